"""What the rules need to know about English words, which an AMR does not say."""

from core.convert.amr.rewrite import Rewrite
from core.lexicon.english import senses
from core.model.labels import without_sense


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The English word lists give verbs of speech and motion, and nouns for people. These add to them.
_ALSO_QUOTING = word_set(
    """agree assure beg call confide continue cry-out direct echo go-on inquire interrupt murmur
    mutter object observe protest question remind retort scream sigh think"""
)
_ALSO_MOVING = word_set("bring carry descend drag drop fall lift pull push rise roll slide throw")
PARTS = word_set(
    """arm beak branch claw door ear eye face feather finger foot hair hand head horn leaf leg mouth
    neck nose paw petal roof root skin stem tail thorn tooth wheel window wing"""
)
# They have PropBank senses, but the release's training files write these modifiers bare more often.
PLAIN_ADJECTIVES = word_set(
    """alone around back big difficult equal even just kind large little old other red rich right
    well white yellow"""
)
_ALSO_ANIMATE = word_set(
    """i you he she we they one anyone anybody everyone everybody someone somebody nobody crowd
    troop government-organization political-party ethnic-group military animal ant bee bird cat
    cattle chicken cow dog elephant fish fox horse insect lion monkey mouse pig rabbit rat sheep
    snake tiger wolf"""
)
_DETERMINERS = word_set("a an the my your his her its our their no another")
_CLAUSE_WORDS = word_set("am is are was were be been being , . ; : of and so too very")
_ADJECTIVE_ENDINGS = ("ous", "ful", "less", "able", "ible", "ive", "ish", "ic", "al", "ary")


def lemma_of(graph: Rewrite, var: str) -> str:
    return without_sense(graph.concepts[var])


def _listed(graph: Rewrite, var: str, name: str) -> str:
    return graph.lists.about(lemma_of(graph, var).replace("-", "_")).get(name, "")


def is_speech(graph: Rewrite, var: str) -> bool:
    speech = _listed(graph, var, "verbs") == "speech" or lemma_of(graph, var) in _ALSO_QUOTING
    return speech and graph.is_predicate(var)


def is_motion(graph: Rewrite, var: str) -> bool:
    return _listed(graph, var, "verbs") == "motion" or lemma_of(graph, var) in _ALSO_MOVING


def _names_a_being(graph: Rewrite, var: str) -> bool:
    listed = _listed(graph, var, "nouns") in ("person", "kin", "office", "organization")
    return graph.concepts[var] in _ALSO_ANIMATE or (listed and not graph.is_predicate(var))


def is_animate(graph: Rewrite, var: str) -> bool:
    """A person, animal or organisation, anyone who speaks, or a coordination of these."""
    if graph.concepts[var] in ("and", "or"):
        var = graph.node_at(var, ":op1") or var
    return _names_a_being(graph, var) or any(
        link.role == ":ARG0" and link.source != var and is_speech(graph, link.source)
        for link in graph.touching(var)
    )


def position_of(graph: Rewrite, var: str) -> int | None:
    """The index of a node's first word in `graph.words`."""
    span = graph.spans.get(var)
    return span[0] - 1 if span and span[0] <= len(graph.words) else None


def determiner_of(graph: Rewrite, var: str) -> str | None:
    """The article or possessive in front of a node's word and its adjectives."""
    position = position_of(graph, var) or 0
    for word in reversed(graph.words[max(position - 4, 0) : position]):
        if word in _DETERMINERS:
            return word
        if word in _CLAUSE_WORDS:
            break
    return None


def is_nominal(graph: Rewrite, var: str) -> bool:
    """Whether a predicate with a `:domain` is a noun; AMR writes nouns and adjectives alike."""
    concept, position = graph.concepts[var], position_of(graph, var)
    if _names_a_being(graph, var) or concept == "thing" or graph.link(var, ":name"):
        return True
    if graph.link(var, ":degree") or position is None:
        return False
    if graph.words[position] not in (concept, without_sense(concept)):
        return graph.words[position].endswith("s")
    adjective = bool(senses(concept, "j")) or concept.endswith(_ADJECTIVE_ENDINGS)
    return determiner_of(graph, var) is not None and not adjective
