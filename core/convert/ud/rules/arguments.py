"""Core participants get generic roles, by their syntactic relation and their verb's class."""

from core.convert.ud.frames import frame_of
from core.convert.ud.rule import Family, events
from core.convert.ud.rules.dates import is_time
from core.convert.ud.rules.names import is_animate
from core.convert.ud.rules.pronouns import is_possessive
from core.convert.ud.work import Node, Work

rules = Family()


def _participant(
    work: Work, word: Node, slot: str, role: str, verb: Node, guess: bool = False
) -> None:
    word.slot = slot
    work.label(word, role, verb, word.deprel, _class(verb), guess=guess)


def _class(verb: Node) -> str:
    return f"verbs={verb.lists['verbs']}" if "verbs" in verb.lists else ""


def _open(word: Node, *rels: str) -> list[Node]:
    """The dependents by these relations that have no role yet."""
    return [d for d in word.deps if d.rel in rels and not d.into and not d.top.role]


def _is_abstract(word: Node) -> bool:
    return word.event is not None and word.event.concept.endswith(("-91", "-92"))


def _abstract_events(work: Work) -> list[Node]:
    return [word for word in work.events if _is_abstract(word)]


@rules.on(over=_abstract_events)
def abstract_roles(work: Work, word: Node) -> None:
    """The participants of an abstract predicate have the same numbers in every language."""
    assert word.event is not None
    first, second = _open(word, "nsubj", "csubj")[:1], _open(word, "obj")[:1]
    if word.event.concept == "exist-91":
        places = [dep for dep in _open(word, "obl") if _is_place(dep)]
        first, second = (first, second) if first and second else (places[:1], first + second)
    elif word.event.concept != "have-91":
        second = second or _open(word, "ccomp")[:1] or _open(word, "obl")[:1]
    for dep in first:
        work.label(dep, ":ARG1", word, dep.deprel)
    for dep in second if word.event is word else ():
        work.label(dep, ":ARG2", word, dep.deprel)


def _is_place(word: Node) -> bool:
    in_place = any(marker.lists.get("adpositions") == ":place" for marker in word.markers)
    return in_place and word.kind not in ("time", "duration")


@rules.on(over=events)
def subject(work: Work, word: Node) -> None:
    """A subject acts, experiences or undergoes, according to its verb's class and voice."""
    dep = word.subject
    if dep and not dep.top.role:
        frame = frame_of(word.lists)
        if word.passive:
            role = ":recipient" if word.dep("obj") else frame.object
            _participant(work, dep, "recipient" if word.dep("obj") else "object", role, word)
        elif word.dep("obj", "ccomp", "xcomp"):
            _participant(work, dep, "subject", frame.subject, word)
        elif "verbs" not in word.lists and _is_middle(word, dep):
            _participant(work, dep, "only", ":undergoer", word, guess=True)
        else:
            _participant(work, dep, "only", frame.only, word)


def _is_middle(verb: Node, subject: Node) -> bool:
    """A reflexive verb with a thing as its subject says what happens to it: "la porta si apre"."""
    clitics = (dep for dep in verb.deps if dep.rel in ("expl", "compound"))
    is_reflexive = any("reflexives" in dep.lists or dep.has("Reflex", "Yes") for dep in clitics)
    return is_reflexive and subject.referent.upos == "NOUN" and not is_animate(subject)


@rules.on(over=events)
def direct_object(work: Work, word: Node) -> None:
    """An object undergoes the event, or is what is moved, said or perceived."""
    for dep in word.deps:
        if (dep.rel == "obj" or dep.deprel == "obl:patient") and not dep.top.role:
            if word.lists.get("verbs") == "speech" and word.dep("ccomp", "xcomp"):
                _participant(work, dep, "recipient", ":recipient", word)
            else:
                _participant(work, dep, "object", frame_of(word.lists).object, word)


@rules.on(rel="iobj obl")
def indirect_object(work: Work, word: Node) -> None:
    """An indirect object or a dative receives what is given or said, or else is affected."""
    verb = word.head
    if not verb or word.top.role:
        return
    if (
        word.rel == "iobj" or (word.feats.get("Case") == "Dat" and not word.markers)
    ) and word.kind not in ("time", "duration"):
        gives = verb.lists.get("verbs") in ("transfer", "speech")
        if gives or verb.dep("obj") or verb.passive or "verbs" not in verb.lists:
            _participant(work, word, "recipient", ":recipient" if gives else ":affectee", verb)
        else:
            _participant(work, word, "object", frame_of(verb.lists).object, verb)


@rules.on(rel="obl")
def agent(work: Work, word: Node) -> None:
    """The agent of a passive has the role of the active subject."""
    verb = word.head
    if verb and not word.top.role and word.kind not in ("time", "duration"):
        marked = verb.passive and any("agent-markers" in m.lists for m in word.markers)
        if marked or word.deprel == "obl:agent":
            _participant(work, word, "subject", frame_of(verb.lists).subject, verb)


@rules.on(rel="ccomp xcomp csubj")
def complement_clause(work: Work, word: Node) -> None:
    """A complement clause is what is said, thought or done; a second predicate is a result."""
    verb = word.head
    if not verb or word.top.role:
        return
    kind = verb.lists.get("verbs")
    aims = (m for m in word.markers if m.lists.get("subordinators") == ":purpose")
    aim = next((m for m in aims if kind == "motion" or "infinitive-markers" not in m.lists), None)
    if aim and word.rel == "xcomp":
        work.label(word, ":purpose", verb, aim)
    elif not word.event and word.rel == "xcomp":
        _participant(work, word, "predicate", ":result", verb)
    else:
        _participant(work, word, "clause", ":stimulus" if kind == "experience" else ":theme", verb)


@rules.on(rel="obl")
def governed_oblique(work: Work, word: Node) -> None:
    """An oblique that its verb requires, as in "look at", stands in for the object."""
    verb = word.head
    if not verb or verb.event is not verb or word.top.role or word.kind in ("time", "duration"):
        return
    kind = verb.lists.get("verbs")
    if word.deprel == "obl:arg":
        is_governed = not word.markers or kind not in ("motion", "transfer", "speech")
    else:
        is_next = bool(word.markers) and word.markers[0].id == verb.id + 1
        is_governed = is_next and kind in ("experience", "relation") and word.kind != "place"
    if (
        is_governed
        and not verb.passive
        and not verb.dep("obj", "ccomp")
        and not any(dep.slot == "object" for dep in verb.deps)
    ):
        _participant(work, word, "object", frame_of(verb.lists).object, verb)


@rules.on(upos="NOUN")
def event_noun_roles(work: Work, word: Node) -> None:
    """The possessor of an event noun is its subject, and its genitive is its object."""
    if word.event is not word:
        return
    frame, has_object = frame_of(word.lists), False
    for dep in _open(word, "acl"):
        if dep.event and not dep.gap:
            _participant(work, dep, "clause", ":theme", word)
            has_object = True
    for dep in _open(word, "nmod", "det", "amod"):
        if is_possessive(dep) or any("agent-markers" in marker.lists for marker in dep.markers):
            _participant(work, dep, "subject", frame.subject, word, guess=True)
        elif (
            dep.rel == "nmod"
            and not is_time(dep)
            and all("genitives" in marker.lists for marker in dep.markers)
        ):
            if has_object or dep.kind == "person" or word.lists.get("verbs") == "motion":
                _participant(work, dep, "only", frame.only, word, guess=True)
            else:
                _participant(work, dep, "object", frame.object, word, guess=True)
                has_object = True
