"""Negation, modal strength, mood and reported speech."""

from core.convert.ud.rule import Family, events, events_and_states
from core.convert.ud.rules.pronouns import is_question
from core.convert.ud.work import Node, Work

rules = Family()

_STRENGTHS = ("full", "partial", "neutral")


def _negate(work: Work, word: Node, *read: Node | str) -> None:
    node = word.event or word
    work.set(node.referent, ":polarity", "-", *read)


@rules.on(rel="advmod det")
def negation(work: Work, word: Node) -> None:
    """A negative word gives what it denies `:polarity -`."""
    head, kind = word.head, word.lists.get("negators")
    if not head or not head.id:
        return
    if kind or (word.has("Polarity", "Neg") and word.upos in ("PART", "ADV") and not _graded(word)):
        _negate(work, head, word)
        if kind == "never":
            work.name(word, word.concept)
        else:
            work.absorb(word, head.event or head)


def _graded(word: Node) -> bool:
    return "Degree" in word.feats


@rules.on(over=events)
def negative_form(work: Work, word: Node) -> None:
    """A verb or auxiliary in its negative form gives its clause `:polarity -`."""
    for each in (word, *word.deps):
        if each is word or each.rel in ("aux", "cop"):
            is_negative = each.feats.get("Polarity") == "Neg"
            if is_negative or (each is not word and each.lists.get("negators") == "not"):
                _negate(work, word, each, each.feature("Polarity"))


@rules.on(upos="ADJ ADV NOUN")
def negative_prefix(work: Work, word: Node) -> None:
    """A word whose lemma lacks its negative prefix gets `:polarity -`."""
    if word.feats.get("Polarity") == "Neg" and not word.event and word.form.lower() != word.key:
        work.set(word, ":polarity", "-", word, "Polarity=Neg")


@rules.on(over=events)
def mode(work: Work, word: Node) -> None:
    """Commands and questions are marked as such."""
    assert word.event is not None
    if (word.dep("aux", "cop") or word).feats.get("Mood") == "Imp":
        work.set(word.event, ":mode", "imperative", word, "Mood=Imp")
    elif word.rel in ("root", "ccomp", "parataxis") and is_question(word):
        work.set(word.event, ":mode", "interrogative", word, "?")


@rules.on(listed="politeness", rel="discourse advmod")
def politeness(work: Work, word: Node) -> None:
    """ "Please" makes its clause `:polite +`."""
    if word.head and word.head.event:
        work.set(word.head.event, ":polite", "+", word)
        work.absorb(word, word.head.event)


@rules.on(rel="ccomp")
def reported_speech(work: Work, word: Node) -> None:
    """What someone is reported to say points back to the saying with `:quote`."""
    verb = word.head
    if verb and verb.event and word.event and verb.lists.get("verbs") == "speech":
        work.link(word.event, ":quote", verb.event, word, verb)


@rules.on(rel="xcomp ccomp")
def modal_predicate(work: Work, word: Node) -> None:
    """What is wanted, hoped or believed takes its modality from that verb."""
    verb = word.head
    if verb and verb.event and word.event and "modal-predicates" in verb.lists:
        work.link(word.event, ":modal-predicate", verb.event, word, verb)
        word.modalised = True


def _strength_of(word: Node) -> tuple[str, list[Node | str]]:
    """How certain a clause is, and the words and features that say so."""
    strength, read = "full", [word]
    features: list[Node | str] = []
    for each in (word, *word.deps):
        if each is word or each.rel in ("aux", "cop", "advmod"):
            is_perfect = "abstract-verbs" in each.lists and each.deprel != "aux:verb"
            found = None if each is word or is_perfect else each.lists.get("modals")
            mood = each.feats.get("Mood")
            if (
                not found
                and mood in ("Cnd", "Imp", "Pot", "Opt")
                and (mood != "Cnd" or not word.markers)
            ):
                found = "partial" if mood == "Imp" else "neutral"
                features.append(each.feature("Mood"))
            if found and _STRENGTHS.index(found) > _STRENGTHS.index(strength):
                strength = found
                read.append(each)
    return strength, [*read, *features]


@rules.on(over=events_and_states)
def modal_strength(work: Work, word: Node) -> None:
    """An event is certain unless a modal or its mood weakens it, and denied if it is negated."""
    event = word.event
    if event and not word.modalised:
        strength, read = _strength_of(word)
        is_denied = event.attribute(":polarity") or word.attribute(":polarity")
        side = "negative" if is_denied else "affirmative"
        work.set(event, ":modal-strength", f"{strength}-{side}", *read, guess=strength != "full")


@rules.on(rel="advmod", listed="modals")
def modal_adverb(work: Work, word: Node) -> None:
    """An adverb such as "perhaps" shows in its clause's modal strength."""
    if word.head and word.head.event and not word.head.modalised and not word.live():
        work.absorb(word, word.head.event)
