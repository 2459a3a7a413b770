"""Word senses and numbered roles: PropBank's for English, by position for other languages."""

from functools import lru_cache

from core.convert.ud.prepositions import numbers_by_preposition
from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work
from core.lexicon import english
from core.lexicon.roleset import Roleset

rules = Family()

_FUNCTIONS = {
    ":goal": ("destination", "GOL", "recipient"),
    ":recipient": ("recipient", "GOL"),
    ":affectee": ("beneficiary", "recipient", "GOL"),
    ":source": ("source", "initial_location", "DIR"),
    ":start": ("initial_location", "source", "DIR"),
    ":place": ("location", "destination", "LOC"),
    ":instrument": ("instrument", "MNR", "COM"),
    ":companion": ("co_agent", "co-agent", "COM"),
    ":extent": ("extent", "EXT"),
    ":topic": ("topic",),
    ":material": ("material",),
}
"""For a generic role, the VerbNet roles and PropBank function tags that can express it."""


def has_lexicon(lang: str | None) -> bool:
    return lang == "en"


@lru_cache(maxsize=8192)
def _likeliest_sense(lemma: str, transitive: bool) -> tuple[Roleset | None, bool]:
    """A verb's commonest sense, and whether another is a serious rival.

    A verb with an object prefers the senses that have an agent: "close the door" is no nearing.
    """
    found = [s for s in english.senses(lemma, "v") if not s.id.endswith(("-91", "-92"))]
    found = [s for s in found if transitive and s.role(":ARG0")] or found
    found = found or list(english.senses(lemma))
    if not found and lemma.endswith(("ise", "yse")):  # PropBank spells as Americans do.
        found = list(english.senses(lemma[:-2] + "ze", "v"))
    if not found:
        return None, False
    counts = [sense.prose + sense.chat / 10 for sense in found]
    return found[0], len(found) > 1 and counts[0] + 1 < 0.75 * (sum(counts) + len(found) / 2 + 1)


def _has_object(word: Node) -> bool:
    return any(dep.slot == "object" for dep in word.deps)


def _lexical_events(work: Work) -> list[Node]:
    return [w for w in work.events if w.event is w and not w.concept.endswith(("-91", "-92"))]


@rules.on(over=_lexical_events)
def word_sense(work: Work, word: Node) -> None:
    """An English predicate gets its commonest PropBank sense."""
    if has_lexicon(work.options.lang):
        sense, doubtful = _likeliest_sense(word.concept, _has_object(word))
        if sense:
            word.sense = sense
            work.name(word, sense.id, f"lemma={word.concept}", guess=doubtful)


def _core_numbers(word: Node, free: list[int]) -> dict[str, int]:
    """The number of each slot: the subject takes the lowest, and the others follow in order."""
    has_object = _has_object(word)
    is_inactive = word.lists.get("verbs") in ("change", "happen") and 1 in free
    rest = free[1:] if free[0] == 0 or not word.passive else free
    rest = rest or [free[0] + 1]
    third = rest[1] if len(rest) > 1 else rest[0] + 1
    numbers = {"subject": free[0], "only": 1 if is_inactive else free[0], "object": rest[0]}
    numbers["clause"] = numbers["predicate"] = third if has_object else rest[0]
    numbers["recipient"] = third
    return numbers


def _numbered_events(work: Work) -> list[Node]:
    return _lexical_events(work) if work.options.roles == "numbered" else []


@rules.on(rel="xcomp")
def raised_object(work: Work, word: Node) -> None:
    """In "let it go", a verb with two roles takes the clause, and "it" belongs to that clause."""
    verb, subject = word.head, word.subject
    if (
        verb
        and verb.sense
        and len(verb.sense.roles) == 2
        and subject
        and subject.same
        and subject.same.head is verb
        and subject.same.rel == "obj"
    ):
        subject.same.slot, subject.same.top.parent = "", None


@rules.on(over=_numbered_events)
def numbered_roles(work: Work, word: Node) -> None:
    """Core participants are numbered as in the predicate's roleset, or else from the subject on."""
    participants = [dep for dep in word.deps if dep.slot and not dep.into]
    free = _numbers(word.sense.id) if word.sense else []
    numbers = _core_numbers(word, free or [0, 1, 2]) if participants else {}
    taken = set()
    for dep in participants:
        if (number := numbers[dep.slot]) not in taken and (not free or number in free):
            taken.add(number)
            _renumber(work, dep, number, word, bool(dep.top.role_why and dep.top.role_why[2]))


@lru_cache(maxsize=8192)
def _numbers(roleset: str) -> list[int]:
    sense = english.roleset(roleset)
    return [role.number for role in (sense.roles if sense else ()) if role.number is not None]


@rules.on(rel="obl nmod advcl")
def numbered_oblique(work: Work, word: Node) -> None:
    """A phrase is numbered too if the roleset has a role for its preposition or its meaning."""
    verb, top = word.head, word.top
    if not (verb and verb.sense and word.markers and work.options.roles == "numbered"):
        return
    if word.slot or top is not (word.event or word) or top.role in (":temporal", ":duration"):
        return
    taken = {dep.top.role for dep in verb.deps}
    attested = numbers_by_preposition(verb.sense.id).get(word.markers[0].key)
    if attested and f":ARG{attested}" not in taken and attested in _numbers(verb.sense.id):
        _renumber(work, word, attested, verb, guess=False)
        return
    for name in _FUNCTIONS.get(top.role, ()):
        for role in verb.sense.roles:
            if (
                (name == role.function or name in role.verbnet)
                and role.label not in taken
                and role.number
            ):
                _renumber(work, word, role.number, verb, guess=True)
                return


def _renumber(work: Work, dep: Node, number: int, verb: Node, guess: bool) -> None:
    work.label(dep, f":ARG{number}", verb, *dep.markers, dep.deprel, dep.top.role, guess=guess)
