"""Which words head an event or a state, and the abstract predicates of clauses with no verb."""

from core.convert.ud.rule import Family
from core.convert.ud.rules.names import PERSONS, derived_from
from core.convert.ud.work import Node, Work, spell

rules = Family()

_OF_THE_CLAUSE = frozenset(
    [
        "nsubj",
        "csubj",
        "advcl",
        "obl",
        "advmod",
        "aux",
        "cop",
        "vocative",
        "discourse",
        "dislocated",
    ]
)


def _begin_event(work: Work, word: Node, event: Node) -> None:
    """Record what later rules need to know of a clause."""
    word.event = event
    work.events.append(word)
    word.finite = word.feats.get("VerbForm") == "Fin" or "Mood" in word.feats
    word.passive = word.feats.get("Voice") == "Pass"
    for dep in word.deps:
        if dep.rel in ("nsubj", "csubj"):
            word.subject = word.subject or dep
        elif dep.rel in ("aux", "cop"):
            word.finite |= dep.feats.get("VerbForm") == "Fin" or "Mood" in dep.feats
            word.finite |= _is_bare_past(dep)
        if dep.deprel.endswith(":pass"):
            word.passive = True
    word.finite |= _is_bare_past(word)
    if not word.finite and word.feats.get("Tense") == "Past" and not word.dep("aux", "obj"):
        word.passive |= word.rel in ("acl", "amod", "advcl", "xcomp") and word.subject is None


def _is_bare_past(word: Node) -> bool:
    """The Slavic past tense, which is a participle by form."""
    feats = word.feats
    return (feats.get("VerbForm"), feats.get("Tense"), feats.get("Voice")) == (
        "Part",
        "Past",
        "Act",
    )


def _as_verb(work: Work, word: Node, verb: str, *read: Node | str) -> None:
    word.lists = {**word.lists, **work.lists.about(verb.replace("-", "_"))}
    work.name(word, spell(verb) or word.concept, *read)
    _begin_event(work, word, word)


def _verb_behind(work: Work, word: Node) -> str:
    """The verb that a participle or verbal noun comes from, by the treebank or by its ending."""
    found = work.lists.by_ending("verb-endings", word.key)
    if not found and "VerbForm" not in word.feats:
        return ""
    by_ending = word.key.removesuffix(found[0]) + found[1] if found else word.key
    return derived_from(word).lower() or by_ending


@rules.on(upos="VERB AUX")
def verb(work: Work, word: Node) -> None:
    """A verb names an event or a state."""
    if word.rel not in ("cop", "aux") and not word.kind:
        work.name(word, word.concept, f"lemma={word.lemma}")
        _begin_event(work, word, word)


@rules.on(upos="ADJ")
def participle(work: Work, word: Node) -> None:
    """A participle that has participants or an auxiliary names its verb's event."""
    if word.kind or (word.rel == "amod" and not word.deps):
        return
    is_passive = any(dep.deprel == "aux:pass" for dep in word.deps)
    has_participants = word.dep("obj", "obl", "iobj", "xcomp", "ccomp", "nmod")
    if (
        is_passive or has_participants or (word.has("VerbForm", "Part") and word.rel != "amod")
    ) and ((verb := _verb_behind(work, word)) or is_passive):
        _as_verb(work, word, verb or word.key, word.feature("VerbForm"))
        word.passive = not word.has("Voice", "Act") and not word.dep("obj")


@rules.on(upos="NOUN")
def event_noun(work: Work, word: Node) -> None:
    """A noun such as "arrival", with a participant of its own, names its verb's event."""
    if word.deps and not word.kind and word.dep("nmod", "acl", "obl"):
        verb = word.lists.get("event-nouns") or _verb_behind(work, word)
        parts = [d for d in word.live("nmod", "acl", "obl") if d.deprel != "acl:relcl"]
        if verb and parts and not word.dep("cop", "nummod") and "nouns" not in word.lists:
            _as_verb(work, word, verb, word.feature("VerbForm"))


@rules.on(upos="NOUN", listed="aspect")
def process_noun(work: Work, word: Node) -> None:
    """A noun such as "war" or "journey" names an event wherever it stands."""
    if (
        word.lists["aspect"] == "process"
        and not word.kind
        and not word.event
        and word.rel != "compound"
        and not word.dep("cop")
    ):
        _as_verb(work, word, word.lists.get("event-nouns", word.key))


@rules.on(upos="VERB AUX", listed="abstract-verbs")
def being_and_having(work: Work, word: Node) -> None:
    """Verbs of existence and possession are the same abstract predicates in every language."""
    concept, subject = word.lists["abstract-verbs"], word.subject
    if not word.event or word.dep("xcomp") or (concept == "have-91" and not word.dep("obj")):
        return
    if concept == "have-91" and word.dep("expl") and not subject:  # "il y a"
        concept = "exist-91"
    elif concept == "exist-91" and word.dep("ccomp"):
        concept = "identity-91"
    elif concept == "exist-91" and subject and subject.id < word.id and not word.dep("expl"):
        concept = "have-place-91" if word.dep("obl") and not word.dep("obj") else concept
    work.name(word, concept)


def _abstract_predicate(word: Node) -> tuple[str, str, bool]:
    """The predicate for a non-verbal clause, its role for this word, and whether it is a guess."""
    roles = [marker.lists.get("adpositions", "") for marker in word.markers if marker.rel == "case"]
    if (
        word.lists.get("adverbs") == ":place" or any(r.startswith(":place") for r in roles)
    ) and word.kind != "time":
        return "have-place-91", ":ARG2", False
    if word.kind == "time":
        return "have-temporal-91", ":ARG2", False
    if roles and roles[0] in (":cause", ":purpose", ":source", ":topic", ":companion"):
        return f"have-{roles[0][1:]}-91", ":ARG2", True
    if any("likeness-markers" in marker.lists for marker in word.markers):
        return "resemble-91", ":ARG2", False
    if word.kind in ("quantity", "duration") and not roles:
        return "have-quant-91", ":ARG2", True
    if word.upos in ("ADJ", "ADV") or roles:
        return "have-mod-91", ":ARG2", bool(roles)
    if word.dep("expl") and not word.dep("nsubj", "csubj"):  # "there is"
        return "exist-91", ":ARG2", False
    noun = word.lists.get("nouns")
    if noun in PERSONS and not word.kind:
        return {"kin": "have-rel-role-92"}.get(noun or "", "have-role-91"), ":ARG3", False
    return "identity-91", ":ARG2", False


def _predicate(work: Work, word: Node, *read: Node | str) -> None:
    concept, role, guess = _abstract_predicate(word)
    clause = work.wrap(word, word, concept, role, *read)
    work.name(clause, concept, word, *read, f"upos={word.upos}", guess=guess)
    for dep in word.deps:
        if dep.rel in _OF_THE_CLAUSE and dep.top.parent is word:
            grades = word.upos in ("ADJ", "ADV") and "degree" in dep.lists and dep.rel == "advmod"
            if not grades and not (dep.rel == "advmod" and "comparison" in dep.lists):
                dep.top.parent = clause
    _begin_event(work, word, clause)


@rules.on(rel="cop")
def copula(work: Work, word: Node) -> None:
    """A copula says that its subject has a property, a place, a role or an identity."""
    head = word.head
    if head and head.id:
        if not head.event:
            _predicate(work, head, word)
        work.absorb(word, head.event or head, align=head.event is not head)


@rules.on(rel="nsubj csubj")
def verbless_clause(work: Work, word: Node) -> None:
    """A noun or adjective with a subject is a predicate even with no copula."""
    head = word.head
    if head and head.id and not head.event and not head.into:
        _predicate(work, head, word, word.deprel)
