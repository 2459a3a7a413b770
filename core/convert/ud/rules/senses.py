"""Word senses and numbered roles: PropBank's for English, by position for other languages."""

from functools import lru_cache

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
def likeliest_sense(lemma: str) -> tuple[Roleset | None, bool]:
    """A verb's commonest sense, and whether another is a serious rival."""
    found = [s for s in english.senses(lemma, "v") if not s.id.endswith(("-91", "-92"))]
    found = found or list(english.senses(lemma))
    if not found:
        return None, False
    counts = [sense.prose + sense.chat / 10 for sense in found]
    return found[0], len(found) > 1 and counts[0] + 1 < 0.75 * (sum(counts) + len(found) / 2 + 1)


def _lexical_events(work: Work) -> list[Node]:
    return [w for w in work.events if w.event is w and not w.concept.endswith(("-91", "-92"))]


@rules.on(over=_lexical_events)
def word_sense(work: Work, word: Node) -> None:
    """An English predicate gets its commonest PropBank sense."""
    if has_lexicon(work.options.lang):
        sense, doubtful = likeliest_sense(word.concept)
        if sense:
            word.sense = sense
            work.name(word, sense.id, f"lemma={word.concept}", guess=doubtful)


def _core_numbers(word: Node, free: list[int]) -> dict[str, int]:
    """The number of each slot: the subject takes the lowest, and the others follow in order."""
    slots = {dep.slot for dep in word.deps}
    is_inactive = word.lists.get("verbs") in ("change", "happen") and 1 in free
    rest = free[1:] if free[0] == 0 or not word.passive else free
    rest = rest or [free[0] + 1]
    third = rest[1] if len(rest) > 1 else rest[0] + 1
    numbers = {"subject": free[0], "only": 1 if is_inactive else free[0], "object": rest[0]}
    numbers["clause"] = numbers["predicate"] = third if "object" in slots else rest[0]
    numbers["recipient"] = third
    return numbers


@rules.on(over=_lexical_events)
def numbered_roles(work: Work, word: Node) -> None:
    """Participants are numbered as in their predicate's roleset, or else from the subject on."""
    if work.options.roles != "numbered":
        return
    roles = word.sense.roles if word.sense else ()
    free = [role.number for role in roles if role.number is not None]
    numbers = _core_numbers(word, free or [0, 1, 2])
    taken = set()
    for dep in word.deps:
        if dep.slot and not dep.into and (number := numbers[dep.slot]) not in taken:
            if not free or number in free:
                taken.add(number)
                _renumber(work, dep, number, word)
    for dep in word.deps:
        if (
            roles
            and dep.markers
            and not dep.into
            and not dep.slot
            and dep.top is (dep.event or dep)
        ):
            wanted = _FUNCTIONS.get(dep.top.role, ())
            fitting = (
                role.number
                for name in wanted
                for role in roles
                if (name == role.function or name in role.verbnet) and role.number not in taken
            )
            if oblique := next(fitting, None):
                taken.add(oblique)
                _renumber(work, dep, oblique, word, guess=True)


def _renumber(work: Work, dep: Node, number: int, verb: Node, guess: bool = False) -> None:
    was_guess = bool(dep.top.role_why and dep.top.role_why[2])
    read = (verb, *dep.markers, dep.deprel, dep.top.role)
    work.label(dep, f":ARG{number}", *read, guess=guess or was_guess)
