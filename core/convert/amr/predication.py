"""Rules for clauses without a verb, and for degrees and comparisons."""

from core.convert.amr.rewrite import Link, Rewrite
from core.convert.amr.words import (
    PARTS,
    PLAIN_ADJECTIVES,
    determiner_of,
    is_nominal,
    is_speech,
    lemma_of,
    position_of,
    word_set,
)
from core.lexicon.english import senses
from core.model import Kind

_DEGREES = dict.fromkeys(
    word_set("very so such much extreme all altogether full great quite really true truly high")
    | word_set("thorough total complete absolute deep entire utter super lot"),
    "intensifier",
) | dict.fromkeys(
    word_set("little bit slight somewhat some rather scarce bare hardly kind-of sort-of fair"),
    "downtoner",
)
# Each comparing word, with the argument of have-degree-91 that its standard takes.
_COMPARING = dict.fromkeys(("more", "less", "equal"), ":ARG4")
_COMPARING |= dict.fromkeys(("most", "least"), ":ARG5") | dict.fromkeys(("too", "enough"), ":ARG6")
_ATTESTED = 3
"""In how many training sentences a sense must occur to be preferred to the bare adjective."""
_MODIFYING = (":mod", ":manner", ":degree", ":extent", ":frequency", ":duration", ":quant")
_FORMS_OF_BE = word_set("is are was were 's")
_OF_THE_CLAUSE = (":polarity", ":mode", ":time", ":condition", ":concession", ":modal-strength")


def degrees(graph: Rewrite) -> None:
    """Turn “very” or “a little” into the attribute `:degree intensifier` or `downtoner`."""
    for link in reversed(list(graph.having(":degree"))):  # “so” before “much” in “so much”
        concept = graph.concept_at(link)
        exclaimed = concept == "amr-unknown" and "?" not in graph.words
        value = "intensifier" if exclaimed else _DEGREES.get(concept)
        if not value or link.inverted:
            continue
        if concept == "much" and graph.concepts[link.source] in ("more", "less"):
            graph.relabel(link, ":quant", "“Much” measures the difference.")
            continue
        if all(
            k is link or (k.role == ":degree" and k.is_attribute)
            for k in graph.touching(link.target)
        ):
            graph.remove(link.target)
            graph.set(link.source, ":degree", value, f"The degree word “{concept}”.")


def comparisons(graph: Rewrite) -> None:
    """Give “more”, “most”, “too” and the like the predicate `have-degree-91`."""
    for degree in graph.having(":degree"):
        word, quality = graph.concept_at(degree), degree.source
        if word not in _COMPARING or degree.inverted:
            continue
        standard = graph.link(quality, ":compared-to")
        if not standard and is_nominal(graph, quality):
            graph.relabel(degree, ":mod", f"“{word}” modifies a noun, which has no degree.")
            continue
        reason = f"A comparison with “{word}”."
        var = graph.new_node("have-degree-91", reason)
        _attach_comparison(graph, var, quality, reason)
        graph.connect(var, ":ARG2", quality, reason)
        for link, role in ((degree, ":ARG3"), (standard, _COMPARING[word])):
            if link:
                link.source = var
                graph.relabel(link, role, reason)


def _attach_comparison(graph: Rewrite, var: str, quality: str, reason: str) -> None:
    """Put have-degree-91 into the graph, with what has the quality as its ARG1."""
    parent = graph.parent(quality)
    if parent and (parent.inverted or parent.role in _MODIFYING):
        holder = parent.inside
        if parent.role in (":mod", ":manner", ":degree", ":domain"):
            graph.links.remove(parent)  # have-degree-91 says it all
        else:
            parent.inverted, parent.kind = False, Kind.REFERENCE
        graph.connect(var, ":ARG1", holder, reason).inverted = True
        return
    graph.take_place(var, quality)
    if domain := graph.link(quality, ":domain"):
        domain.source = var
        graph.relabel(domain, ":ARG1", reason)
    elif holder_var := graph.node_at(quality, ":ARG1") or graph.node_at(quality, ":ARG0"):
        graph.connect(var, ":ARG1", holder_var, reason, Kind.REFERENCE)
    for link in graph.touching(quality):
        if link.inside == quality and not link.role.startswith((":ARG", ":degree", ":compared")):
            link.move(quality, var)


def copulas(graph: Rewrite) -> None:
    """Turn `:domain` into a predicate: a role, an identity or, in full style, a property."""
    for domain in graph.having(":domain"):
        var = domain.source
        if domain.inverted or domain.is_attribute:
            continue
        if is_nominal(graph, var) or graph.concept_at(domain) == "amr-unknown":
            definite = determiner_of(graph, var) not in ("a", "an", "no", "another", None)
            if definite or graph.link(var, ":name") or graph.concept_at(domain) == "amr-unknown":
                _reify(graph, domain, "identity-91", ":ARG2", "Two ways to refer to one thing.")
            else:
                _reify(graph, domain, "have-role-91", ":ARG3", "A noun says what something is.")
        elif graph.options.style == "full":
            _reify(graph, domain, "have-mod-91", ":ARG2", "A property is predicated of something.")


def _reify(graph: Rewrite, domain: Link, concept: str, role: str, reason: str) -> None:
    predicate = domain.source
    var = graph.new_node(concept, reason, guess=concept != "have-mod-91")
    domain.source = var
    graph.relabel(domain, ":ARG1", reason)
    _predicate(graph, var, role, predicate, reason)
    graph.set(var, ":aspect", "state", "Being something is a state.")


def _predicate(graph: Rewrite, var: str, role: str, old: str, reason: str) -> None:
    """Make `var` the head of the clause that `old` headed, with `old` in this role."""
    graph.take_place(var, old)
    graph.connect(var, role, old, reason)
    for link in graph.having(*_OF_THE_CLAUSE):
        if link.source == old:
            link.source = var


def adjectives(graph: Rewrite) -> None:
    """Give an adjective its PropBank sense, with what it describes as `:ARG1`."""
    for link in graph.having(":domain", ":mod"):
        if link.is_attribute:
            continue
        var = link.source if link.role == ":domain" else link.target
        sense = _adjective_sense(graph, var)
        if sense and not is_nominal(graph, var):
            reason = "An adjective with a PropBank sense is a predicate itself."
            graph.rename(var, sense, reason)
            if link.role == ":mod":
                link.turn()
            graph.relabel(link, ":ARG1", reason)


def _adjective_sense(graph: Rewrite, var: str) -> str | None:
    """The adjective's own sense, if English UMR uses it and its ARG1 has the property."""
    concept = graph.concepts[var]
    for sense in senses(concept, "j") if concept not in PLAIN_ADJECTIVES else ():
        if (
            sense.prose >= _ATTESTED
            and sense.id.rpartition("-")[0] == concept
            and sense.role(":ARG1")
        ):
            return sense.id
    return None


def parts(graph: Rewrite) -> None:
    """Turn having one's own part into `have-part-91`."""
    for var in graph.nodes("have-03"):
        whole, part = graph.link(var, ":ARG0"), graph.link(var, ":ARG1")
        if not whole or not part:
            continue
        stated = {(link.source, link.target) for link in graph.having(":part")}
        if (whole.target, part.target) in stated or graph.concept_at(part) in PARTS:
            reason = "What is had is a part of its owner."
            graph.rename(var, "have-part-91", reason)
            graph.relabel(whole, ":ARG1", reason)
            graph.relabel(part, ":ARG2", reason)


def existentials(graph: Rewrite) -> None:
    """Give the noun of “there is” the predicate `have-place-91`, or `exist-91` with no place."""
    pairs = list(enumerate(zip(graph.words, graph.words[1:], strict=False)))
    there = [index for index, pair in pairs if "there" in pair and _FORMS_OF_BE.intersection(pair)]
    for var in graph.nodes():
        position, parent = position_of(graph, var), graph.parent(var)
        if position is None or not any(0 < position - index <= 5 for index in there):
            continue
        if graph.is_predicate(var) or graph.link(var, ":domain") or graph.link(var, ":op1"):
            continue
        if parent and (parent.inverted or not _takes_clause(graph, parent)):
            continue
        place = graph.link(var, ":location")
        if not place and graph.options.style == "partial":
            continue  # the release's partial conversions mostly leave the bare noun
        reason = "“There is” says that something exists, or where it is."
        predicate = graph.new_node("have-place-91" if place else "exist-91", reason, guess=True)
        _predicate(graph, predicate, ":ARG1" if place else ":ARG2", var, reason)
        if place:
            place.source = predicate
            graph.relabel(place, ":ARG2", reason)


def _takes_clause(graph: Rewrite, link: Link) -> bool:
    coordination = lemma_of(graph, link.source) in ("and", "contrast")
    return coordination or (is_speech(graph, link.source) and link.role != ":ARG0")
