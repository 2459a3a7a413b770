"""Participants that a clause leaves unsaid or mentions again: the graph's re-entrancies."""

from collections.abc import Iterator

from core.convert.ud.rule import Family
from core.convert.ud.rules.pronouns import NUMBER, PERSON, is_possessive, refer
from core.convert.ud.work import Node, Work

rules = Family()

_CLAUSAL = ("acl", "advcl", "ccomp", "csubj", "parataxis", "conj", "appos")


def _relative_word(clause: Node) -> Node | None:
    """The relative pronoun of a clause, however deep in its first phrase."""
    queue = [dep for dep in clause.deps if dep.rel not in _CLAUSAL and dep.id < clause.id]
    queue += [*clause.live("xcomp"), clause]
    for word in queue:
        if not word.into and ("relatives" in word.lists or word.has("PronType", "Rel")):
            return word
        if word is not clause:
            queue += [dep for dep in word.deps if dep.rel not in _CLAUSAL]
    return None


def _agreement(clause: Node) -> tuple[str, str, Node]:
    """The person and number that a clause's finite word shows, and that word."""
    words = [dep for dep in clause.deps if dep.rel in ("aux", "cop")]
    words += [clause] if clause.event is clause else []
    bearer = next((word for word in words if "Person" in word.feats), words[0] if words else clause)
    numbers = (NUMBER.get(word.feats.get("Number", "")) for word in (bearer, *words))
    return (
        PERSON.get(bearer.feats.get("Person", ""), "3rd"),
        next(filter(None, numbers), ""),
        bearer,
    )


def _agrees(noun: Node, person: str, number: str) -> bool:
    noun = noun.referent
    own = noun.attribute(":refer-number") or NUMBER.get(noun.feats.get("Number", ""), "")
    own = "plural" if noun.dep("conj") and not noun.event else own
    same_person = (noun.attribute(":refer-person") or "3rd") == person
    return same_person and (own == number or not own or not number)


def _subjects_above(word: Node) -> Iterator[Node]:
    """The subjects of the clauses that this word is inside, nearest first."""
    clause = word.head
    while clause:
        subject = clause.subject
        if subject and subject.rel == "nsubj" and not _is_within(word, subject):
            yield subject
        elif clause.event and clause.finite and not subject and clause.rel != "conj":
            return
        clause = clause.head


def _subject_above(word: Node) -> Node | None:
    return next(_subjects_above(word), None)


def _is_within(word: Node, phrase: Node) -> bool:
    above: Node | None = word
    while above and above is not phrase:
        above = above.head
    return above is not None or phrase.referent is word


def _subjectless(work: Work) -> list[Node]:
    return [word for word in work.events if word.subject is None]


def _lacks_subject(word: Node) -> bool:
    """An event noun needs none."""
    return word.subject is None and (word.upos != "NOUN" or word.event is not word)


@rules.on(rel="acl amod advcl")
def relative_gap(work: Work, word: Node) -> None:
    """The noun that a relative clause or participle describes is one of its participants."""
    noun = word.head
    if not word.event or not noun or not noun.id:
        return
    is_relative = word.deprel.endswith(":relcl")
    if word.rel == "advcl":  # "…, which surprised us"
        subject = word.subject
        if subject and subject.has("PronType", "Rel") and not word.markers:
            word.gap = subject
            work.merge(subject, noun.event or noun, word.deprel)
        return
    pronoun = _relative_word(word) if word.finite or is_relative else None
    if pronoun and pronoun is not word:
        word.gap = pronoun
        work.merge(pronoun, noun, word.deprel)
    elif word.subject is None and (is_relative or not word.markers or word.rel == "amod"):
        if not word.has("VerbForm", "Inf") or word.finite:
            word.gap = work.supply(word, "nsubj", noun, noun, word.deprel)
    elif is_relative and word.event is word:
        word.gap = work.supply(word, "obl" if word.dep("obj", "ccomp") else "obj", noun, noun)


@rules.on(rel="xcomp conj")
def enhanced_subject(work: Work, word: Node) -> None:
    """The enhanced dependencies say whose subject or object this clause shares."""
    if not word.event or word.enhanced == "_":
        return
    for rel in ("nsubj", "obj"):
        if not word.dep(rel, "csubj") and (rel == "nsubj" or word.event is word):
            wanted = f"|{word.id}:{rel}"
            shared = next((w for w in work.words if wanted in "|" + w.enhanced), None)
            if shared and shared.rel != "conj" and shared.referent is not word:
                work.supply(word, rel, shared, shared, f"deps={shared.enhanced}")


@rules.on(over=_subjectless)
def dropped_subject(work: Work, word: Node) -> None:
    """A finite verb with no subject has the one that its agreement or its mood points to."""
    if not word.finite or word.subject:
        return
    person, number, bearer = _agreement(word)
    is_command = word.has("Mood", "Imp") or bearer.has("Mood", "Imp")
    above = _subject_above(word)
    if word.rel == "conj" and above and (is_command or _agrees(above, person, number)):
        return
    read = (bearer, bearer.feature("Person"), bearer.feature("Number"))
    if not is_command:
        is_neuter = any(w.feats.get("Gender") == "Neut" for w in (word, bearer))
        impersonal = any(d.deprel in ("expl:impers", "expl:pass") for d in word.deps)
        if "overt-subjects" in work.lists.settings or word.concept == "exist-91" or impersonal:
            return
        if person == "3rd" and is_neuter and number == "singular":
            return
        if above and word.rel in _CLAUSAL and _agrees(above, person, number):
            work.supply(word, "nsubj", above, above, *read)
            return
    subject = work.supply(word, "nsubj", None, *read)
    is_thing = person == "3rd" and word.lists.get("verbs") in ("relation", "happen")
    subject.kind = "thing" if is_thing else "person"
    work.name(subject, subject.kind, *read, guess=is_thing)
    refer(work, subject, "2nd" if is_command and person == "3rd" else person, number, *read)


@rules.on(rel="conj")
def shared_subject(work: Work, word: Node) -> None:
    """A conjoined clause with no subject shares that of the first conjunct."""
    first = word.head
    if word.event and _lacks_subject(word) and first and (subject := first.subject):
        word.passive |= first.passive and not word.finite and not word.dep("obj", "aux")
        work.supply(word, "nsubj", subject, subject, word.deprel)


@rules.on(over=_subjectless)
def control(work: Work, word: Node) -> None:
    """An infinitive's subject is the object of the verb above it, or else that verb's subject."""
    clause = word.head if word.rel == "conj" else word
    head = clause.head if clause else None
    if not clause or not head or not _lacks_subject(word) or word.finite:
        return
    controller = None
    if clause.rel == "xcomp" and "subject-control" not in head.lists:
        datives = (d for d in head.live("obl") if d.has("Case", "Dat") and not d.markers)
        controller = head.dep("obj", "iobj") or next(datives, None)
    if any(marker.lists.get("adpositions") == ":source" for marker in clause.markers):
        controller = controller or head.dep("obj")  # "keep them from leaving"
    if clause.rel == "acl" and clause.markers:
        owners = (d for d in head.live("nmod", "det") if is_possessive(d) or d.kind == "person")
        controller = next(owners, None)
        head = head.head if head.head and head.rel in ("obj", "obl") else head
    if clause.rel in ("xcomp", "ccomp") or (head.upos == "VERB" and not head.passive):
        controller = controller or (_subject_above(clause) if clause.rel != "csubj" else None)
    if controller and controller.referent is not word:
        work.supply(word, "nsubj", controller, controller, clause.deprel)


def _pronouns(work: Work) -> list[Node]:
    return [w for w in work.nodes if w.kind in ("person", "thing") and w.upos != "PROPN"]


@rules.on(over=_pronouns)
def coreferent_pronoun(work: Work, word: Node) -> None:
    """A reflexive, a repeated "I" or "you", or a pronoun that agrees with the subject above it,
    mentions a node again."""
    person, number = word.attribute(":refer-person"), word.attribute(":refer-number")
    if word.same or word.event or word.live():
        return
    if "reflexives" in word.lists or word.has("Reflex", "Yes"):
        if subject := _subject_above(word):
            work.merge(word, subject, word.feature("Reflex"))
    elif person in ("1st", "2nd"):
        for other in _pronouns(work):
            if other is word:
                break
            if other.attribute(":refer-person") == person and _agrees(other, person, number):
                work.merge(word, other)
                break
    elif person and word.id and word.head and (word.rel == "nsubj" or is_possessive(word)):
        start = word if is_possessive(word) else word.head
        for subject in _subjects_above(start):
            if _agrees(subject, person, number) and _is_like(word, subject.referent):
                work.merge(word, subject, word.feature("Number"), guess=True)
                break


def _is_like(pronoun: Node, noun: Node) -> bool:
    """Whether both are people or both are things, and of one gender, as far as is known."""
    if "Number[psor]" in pronoun.feats:  # Its gender is that of what is owned.
        return True
    if len({word.feats.get("Gender") for word in (pronoun, noun)} - {None}) > 1:
        return False
    if pronoun.attribute(":refer-number") == "plural":
        return True
    is_person = noun.kind == "person" or noun.lists.get("nouns") == "person"
    return is_person == (pronoun.concept == "person")
