"""Counts, measures and ranks."""

import re

from core.convert.ud.rule import Family
from core.convert.ud.rules.numbers import ordinal_value
from core.convert.ud.work import Node, Work
from core.model.labels import quote

rules = Family()

_URL = re.compile(r"(https?://|www\.)\S+", re.IGNORECASE)
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


def is_address(word: Node) -> bool:
    """Whether a word is a web or e-mail address."""
    return "." in word.form and bool(_URL.fullmatch(word.form) or _EMAIL.fullmatch(word.form))


def _count(word: Node) -> Node | None:
    return next((dep for dep in word.live("nummod", "compound") if dep.value), None)


@rules.on(listed="symbols")
def symbol(work: Work, word: Node) -> None:
    """A symbol or abbreviation stands for its word: "$" for "dollar"."""
    if not word.kind:
        work.name(word, word.lists["symbols"])


@rules.on(listed="units")
def measure(work: Work, word: Node) -> None:
    """A number with a unit is a quantity of that kind, such as `temporal-quantity`."""
    count, concept = _count(word), word.lists["units"]
    if word.kind or not count:
        return
    if concept == "percentage-entity":
        work.label(count, ":value", word)
    else:
        work.add(word, ":unit", word.concept, word, words=(word.id,))
        work.label(count, ":quant", word)
    work.name(word, concept, count)
    word.kind = "duration" if concept == "temporal-quantity" else "quantity"


@rules.on(upos="ADJ NUM ADV", rel="amod nummod advmod")
def ordinal(work: Work, word: Node) -> None:
    """An ordinal is an `ordinal-entity` with its rank as the value."""
    if word.kind or (word.rel == "advmod" and not word.has("NumType", "Ord")):
        return
    if rank := ordinal_value(word):
        word.kind, word.value = "rank", ""
        work.name(word, "ordinal-entity")
        work.set(word, ":value", rank, word)
        work.label(word, ":ord")


def _numerals(work: Work) -> list[Node]:
    return work.numerals and [word for word in work.numerals if word.value]


@rules.on(over=_numerals)
def approximate_number(work: Work, word: Node) -> None:
    """A word such as "about" or "more than" heads the number that it qualifies."""
    hedges = word.live("advmod", "amod", "compound") + list(word.markers)
    if word.rel == "nummod" and word.head:
        hedges += [
            dep for dep in word.head.live("advmod") if dep.id == word.id - 1 - len(dep.extra)
        ]
    for hedge in hedges:
        if "approximators" in hedge.lists and (word.rel == "nummod" or not hedge.into):
            role = word.role or (":quant" if word.rel == "nummod" else "")
            if role:
                work.label(word, role, word.deprel)
            outer = work.wrap(word, word, hedge.lists["approximators"], ":op1", hedge)
            work.absorb(hedge, outer, align=True)
            return


@rules.on(over=_numerals)
def one_of(work: Work, word: Node) -> None:
    """ "Two of the boys" are two boys who are included in a larger group of boys."""
    whole = word.dep("nmod")
    if (
        whole
        and whole.upos in ("NOUN", "PRON")
        and word.rel != "nummod"
        and whole.id > word.id
        and not whole.has("Number", "Sing")
        and not whole.kind.startswith(("time", "dur"))
    ):
        work.name(word, whole.concept, whole)
        work.set(word, ":quant", word.value, word)
        word.value = ""
        work.attach(whole, work.add_state(word, ":ARG1-of", "include-91", word), ":ARG2", whole)


@rules.on(over=_numerals)
def count(work: Work, word: Node) -> None:
    """A numeral is the `:quant` of what it counts."""
    work.name(word, "thing")
    work.set(word, ":quant", word.value, word)
    word.kind = "quantity"
    noun = word.head
    if noun and not word.top.role and not word.markers:
        is_label = word.id == noun.id + 1 and noun.upos == "NOUN" and noun.has("Number", "Sing")
        if is_label or word.rel == "nummod":  # "room 12", "12 rooms"
            work.label(word, ":value" if is_label else ":quant", word.deprel)


def _unspelled(work: Work) -> list[Node]:
    return [w for w in work.words if not (w.why or w.into) and (not w.concept or is_address(w))]


@rules.on(over=_unspelled)
def literal(work: Work, word: Node) -> None:
    """An address, a code or a symbol that spells no concept is kept as a string."""
    concept = "url-entity" if _URL.fullmatch(word.form) else "email-address-entity"
    work.name(word, concept if is_address(word) else "string-entity")
    work.set(word, ":value", quote(word.form), word)
    word.kind = "name"
