"""Nouns: their number, the roles that people hold, and apposition."""

from core.convert.ud.rule import Family
from core.convert.ud.rules.names import PERSONS
from core.convert.ud.rules.pronouns import NUMBER, is_possessive
from core.convert.ud.work import Node, Work

rules = Family()

_ROLE_PREDICATES = {"kin": "have-rel-role-92", "office": "have-org-role-92"}


@rules.on(upos="NOUN")
def noun_number(work: Work, word: Node) -> None:
    """A noun that refers to something has the number that it is marked for."""
    number = NUMBER.get(word.feats.get("Number", ""))
    if (
        number
        and (not word.kind or word.concept == "person")
        and _refers(work, word, number)
        and (not word.why or word.kind or (number != "singular" and word.event is word))
    ):
        work.set(word, ":refer-number", number, word, word.feature("Number"))


def _refers(work: Work, noun: Node, number: str) -> bool:
    """False where number tells nothing: in a compound, beside a numeral, and on a mass noun."""
    if noun.rel == "compound" or noun.dep("nummod"):
        return False
    if number != "singular" or not work.lists.tables["articles"] or noun.role:
        return True
    phrase = noun.head if noun.rel == "conj" and noun.head else noun
    return any(dep.rel == "det" or is_possessive(dep) for dep in (*noun.deps, *phrase.deps))


def _other_party(work: Work, noun: Node, relation: Node) -> None:
    """Whose relative, or which body's officer, the noun names."""
    for dep in noun.live("nmod", "det", "compound", "amod"):
        if dep.deprel == "nmod:desc" or dep.top.role or dep.kind == "time":
            continue
        is_genitive = all("genitives" in marker.lists for marker in dep.markers)
        if is_possessive(dep) or (is_genitive and (dep.rel == "nmod" or dep.kind)):
            work.attach(dep.top, relation, ":ARG2", dep, noun)
            return


def _describe(work: Work, noun: Node, holder: Node) -> None:
    concept = _ROLE_PREDICATES.get(noun.lists.get("nouns", ""), "have-role-91")
    relation = work.add_state(holder, ":ARG1-of", concept, noun, noun.deprel)
    work.attach(noun.top, relation, ":ARG3", noun)
    _other_party(work, noun, relation)
    noun.kind = "title"


@rules.on(rel="appos nmod compound flat", upos="NOUN PROPN")
def title(work: Work, word: Node) -> None:
    """A noun beside a person's name is a role that this person holds."""
    head = word.head
    if (
        head
        and head.kind == "person"
        and head.upos == "PROPN"
        and not word.kind
        and not word.event
        and (
            word.rel == "appos" or word.deprel == "nmod:desc" or word.lists.get("nouns") in PERSONS
        )
        and not word.markers
        and word.deprel != "nmod:poss"
    ):
        _describe(work, word, head)
        if word.rel != "appos":
            word.attributes = None


@rules.on(listed="nouns", upos="NOUN PROPN")
def relational_noun(work: Work, word: Node) -> None:
    """A word for a relative or an officer is a person who holds that role towards someone."""
    concept = _ROLE_PREDICATES.get(word.lists["nouns"])
    if not concept or word.kind or word.rel == "compound":
        return
    if word.event:
        if word.event is not word and word.role == ":ARG3":
            _other_party(work, word, word.event)
        return
    relation = work.add_state(word, ":ARG1-of", concept, word)
    role = work.add(relation, ":ARG3", word.concept, word, words=(word.id,))
    work.name(word, "person")
    word.kind = "person"
    _other_party(work, word, relation)
    for dep in word.live("amod", "compound"):
        if dep.top.parent is word:
            dep.top.parent = role


@rules.on(rel="appos")
def apposition(work: Work, word: Node) -> None:
    """Two phrases in apposition refer to the same thing."""
    head = word.head
    if not head or not head.id or word.top.role:
        return
    if head.kind == word.kind == "place":
        work.label(word, ":place", head)
    elif word.kind == "time":
        work.label(word, ":temporal", head)
    else:
        identity = work.add_state(head, ":ARG1-of", "identity-91", word, word.deprel)
        work.attach(word.top, identity, ":ARG2", word, word.deprel)
