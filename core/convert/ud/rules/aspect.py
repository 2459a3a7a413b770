"""The aspect of every event and state."""

from core.convert.ud.rule import Family, events_and_states
from core.convert.ud.work import Node, Work

rules = Family()


def aspect_of(word: Node) -> tuple[str, list[Node | str], bool]:
    """A clause's aspect, the words and features that show it, and whether it is a guess."""
    event = word.event or word
    if event.concept.endswith(("-91", "-92")):
        return "state", [word], False
    helpers = [dep for dep in word.deps if dep.rel in ("aux", "advmod")]
    for helper in helpers:
        if helper.rel == "aux" and "phase-verbs" in helper.lists:
            return helper.lists["phase-verbs"], [word, helper], False
        if helper.lists.get("aspect") == "habitual":
            return "habitual", [word, helper], False
    listed = word.lists.get("aspect")
    kind = word.lists.get("verbs")
    marked = word.feats.get("Aspect") or next(
        (h.feats["Aspect"] for h in helpers if "Aspect" in h.feats and "Mood" not in h.feats), ""
    )
    if listed == "state" or (kind in ("experience", "relation") and not listed):
        if word.feats.get("Aspect") != "Perf" or "Mood" in word.feats:
            return "state", [word, f"aspect={listed}" if listed else f"verbs={kind}"], False
    if marked in ("Perf", "Imp", "Prog", "Hab") and ("Aspect" in word.feats or marked != "Imp"):
        value = {"Perf": "performance", "Hab": "habitual"}.get(marked, "activity")
        return value, [word, f"Aspect={marked}"], False
    if word.upos == "NOUN":
        return listed or "process", [word], True
    tense = word.feats.get("Tense")
    is_participle = word.feats.get("VerbForm") in ("Part", "Ger", "Conv")
    if is_participle and tense != "Past" and word.finite:
        return "activity", [word, *helpers, word.feature("VerbForm")], False
    if listed:
        return listed, [word, f"aspect={listed}"], False
    if tense == "Past":
        return "performance", [word, "Tense=Past"], False
    if tense in ("Pres", "Imp") and kind != "speech" and not is_participle:
        return "activity", [word, f"Tense={tense}"], True
    return "performance", [word, word.feature("VerbForm")], kind != "speech"


@rules.on(over=events_and_states)
def aspect(work: Work, word: Node) -> None:
    """Aspect follows from the verb's marking if there is any, and else from its class and tense."""
    value, read, guess = aspect_of(word)
    work.set(word.event or word, ":aspect", value, *read, guess=guess)
