"""The aspect of every event and state."""

from core.convert.ud.rule import Family, events_and_states
from core.convert.ud.work import Node, Work

rules = Family()

_MARKED = {"Perf": "performance", "Imp": "activity", "Prog": "activity", "Hab": "habitual"}


def _by_helper(word: Node) -> tuple[str, Node] | None:
    """The aspect that an auxiliary, a phase verb or an adverb gives its clause."""
    for helper in word.deps:
        if helper.rel == "aux" and "phase-verbs" in helper.lists:
            return helper.lists["phase-verbs"], helper
        if helper.rel in ("aux", "advmod") and helper.lists.get("aspect") == "habitual":
            return "habitual", helper
        if (
            helper.rel == "aux"
            and "Mood" not in helper.feats
            and "VerbForm" not in helper.feats
            and (marked := _MARKED.get(helper.feats.get("Aspect", "")))
        ):
            return marked, helper
    return None


def _aspect_of(work: Work, word: Node) -> tuple[str, Node | str, bool]:
    """A clause's aspect, the word or feature that shows it, and whether it is a guess."""
    if (word.event or word).concept.endswith(("-91", "-92")):
        return "state", "", False
    if helped := _by_helper(word):
        return *helped, False
    listed, kind = word.lists.get("aspect"), word.lists.get("verbs")
    if listed == "process" and word.upos != "NOUN":  # "to attack", not "the attack"
        listed = None
    marked, tense = _MARKED.get(word.feats.get("Aspect", "")), word.feats.get("Tense")
    if (
        listed == "state" or (kind in ("experience", "relation") and not listed)
    ) and marked != "performance":
        return "state", f"aspect={listed}" if listed else f"verbs={kind}", False
    if marked:
        return marked, word.feature("Aspect"), False
    is_participle = word.feats.get("VerbForm") in ("Part", "Ger", "Conv")
    if is_participle and tense != "Past" and word.finite and not word.passive:
        return "activity", word.feature("VerbForm"), False
    if listed:
        return listed, f"aspect={listed}", False
    if by_ending := work.lists.by_ending("aspect-endings", word.concept.partition("-")[0]):
        return by_ending[1], f"aspect-endings={by_ending[0]}", False
    if word.passive and [h.feats.get("Tense") for h in word.deps if h.rel == "aux"] == ["Pres"]:
        return "state", "Tense=Pres", True
    if tense == "Past":
        return "performance", "Tense=Past", False
    if tense in ("Pres", "Imp") and kind != "speech" and not is_participle:
        return "activity", f"Tense={tense}", True
    return "performance", word.feature("VerbForm"), kind != "speech"


@rules.on(over=events_and_states)
def aspect(work: Work, word: Node) -> None:
    """Aspect follows from the verb's marking if there is any, and else from its class and tense."""
    value, read, guess = _aspect_of(work, word)
    work.set(word.event or word, ":aspect", value, word, read, guess=guess)
