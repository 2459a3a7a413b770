"""What a node is likely to be related to at document level, likeliest first.

An entity is mostly coreferent with a recent mention that agrees with it. An event is placed in
time by its own time expression, by the event before it, or by the moment of writing.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.discourse.mentions import Mention, Sort, constant, governed, mentions_in
from core.discourse.modality import MODAL, implied_modals, strength_of
from core.discourse.structure import IDENTITY
from core.formats.document import Document
from core.lexicon.inventory import Inventory, Label, standard_labels
from core.model import Relation, Sentence
from core.model.labels import without_sense
from core.search.query import fold

TEMPORAL, COREF = ":temporal", ":coref"
CREATION = "document-creation-time"
_NEAR, _FAR = 25, 2000
_LASTING = ("state", "activity", "habitual", "generic", "imperfective")
_PRONOUNS = ("person", "thing")
_ANAPHORS = (*_PRONOUNS, "event")


class Proposal(NamedTuple):
    """A relation from `partner` to the chosen node, with the likeliest role.

    Scores order proposals; 1 or more is worth showing unasked.
    """

    relation: Relation
    partner: Mention
    score: float


def proposals(document: Document, index: int, var: str, containing: str = "") -> list[Proposal]:
    """One proposal per possible partner and group, less the pairs that are related already.

    Partners come from the last sentences, and from earlier ones `containing` a text, which is
    by default the node's name or concept.
    """
    sentence, node = document[index], mentions_in(document, index)[var]
    clue = fold(containing or (node.name[-1] if node.name else without_sense(node.concept)))
    far = range(index - _NEAR - 1, max(index - _FAR, 0) - 1, -1)
    holding = (place for place in far if clue in fold(document.entries[place].source))
    places = [*range(index, max(index - _NEAR, 0) - 1, -1), *islice(holding, 8)]
    others = [
        mention
        for place in places
        for mention in mentions_in(document, place).values()
        if mention != node and mention.concept != "name"
    ]
    found = [
        *_coreference(document, node, others),
        *_temporal(document, node, others),
        *_modal(sentence, node, others),
    ]
    pairs = {(r.group, frozenset((r.source, r.target))) for r in sentence.relations}
    settled = {r.group for r in sentence.relations if r.target == var}
    ranked = [
        Proposal(
            Relation(group, partner.var, role, var), partner, score / (1 + 3 * (group in settled))
        )
        for group, partner, role, score in found
        if (group, frozenset((partner.var, var))) not in pairs
    ]
    return sorted(ranked, key=lambda proposal: -proposal.score)


def roles_for(relation: Relation, labels: Inventory | None = None) -> list[Label]:
    """The roles of a relation's group: its own first, then the coarse ones, then the fine."""
    roles = (labels or standard_labels()).relations(relation.group).values()
    return sorted(roles, key=lambda r: (r.name != relation.role, bool(r.parents), r.name == MODAL))


_Scored = Iterator[tuple[str, Mention, str, float]]


def _coreference(document: Document, node: Mention, others: list[Mention]) -> _Scored:
    is_anaphor = bool(node.person) or (node.concept in _ANAPHORS and not node.name)
    scores = {}
    for other in others:
        likeness = _likeness(node, other)
        if _same_word(node, other):
            likeness = 1.5 * max(likeness, 2)
        distance = node.place - other.place
        if not distance:  # Within a sentence, the same referent is the same variable.
            likeness *= 0.15
        # A pronoun looks back a sentence or two; a noun or a name, much further.
        near = max(distance, 1)
        scores[other.var] = likeness / (near**1.3 if is_anaphor else 0.7 + 0.3 * near)
    # A chain is continued at its latest mention, which inherits the likeness of the earlier ones.
    for place in sorted({other.place for other in others} - {node.place}):
        here = document[place].graph.concepts
        for group, source, role, target in document[place].relations:
            earlier, later = (source, target) if target in here else (target, source)
            if group == COREF and role in IDENTITY and later in scores:
                inherited = scores.get(earlier, 0)
                scores[later] = max(1.3 * scores[later], inherited)
                scores[earlier] = inherited / 2
    for other in others:
        of_events = Sort.EVENT in (node.sort, other.sort) or "event" in (
            node.concept,
            other.concept,
        )
        in_part = {node.plurality, other.plurality} == {"singular", "plural"}
        role = ":subset-of" if in_part else ":same-event" if of_events else ":same-entity"
        yield COREF, other, role, scores[other.var]


def _same_word(node: Mention, other: Mention) -> bool:
    """Whether two things are called the same, clitics aside: “he” and “he's”."""
    words = {fold(mention.text).partition("'")[0] for mention in (node, other)}
    return len(words) == 1 and node.sort is other.sort is Sort.ENTITY and node.text != node.concept


def _likeness(node: Mention, other: Mention) -> float:
    """How well two mentions agree in name, concept, person and number."""
    if node.name and other.name:
        shared = set(node.name) & set(other.name)
        return 40 if node.name == other.name else 20 if shared else 0.02
    if node.concept == "event":  # as in “that surprised me”
        return 3 if other.sort is Sort.EVENT else 1 if other.concept == "event" else 0.05
    if node.person or other.person or (node.concept in _PRONOUNS and not node.name):
        return _pronoun_likeness(node, other)
    if without_sense(node.concept) == without_sense(other.concept):
        if node.concept in _PRONOUNS or node.concept.endswith(("-91", "-92")):
            return 1
        return 8 if node.sort is Sort.ENTITY else 3
    if node.sort is other.sort is Sort.ENTITY:
        return 0.4 if other.name else 0.2
    return 0.05 if node.sort is other.sort else 0.02


def _pronoun_likeness(node: Mention, other: Mention) -> float:
    persons = {mention.person or "3rd" for mention in (node, other)}
    if len(persons) > 1 or not {node.sort, other.sort} <= {Sort.ENTITY, Sort.EVENT}:
        return 0.05
    unmarked = not (node.plurality and other.plurality)
    agreement = 1 if node.plurality == other.plurality else 0.7 if unmarked else 0.2
    if node.concept == other.concept:
        return agreement * (6 if node.person and other.person else 3)
    if Sort.EVENT in (node.sort, other.sort):
        return agreement * (0.5 if node.concept == "thing" else 0.05)
    return agreement * (0.3 if node.concept in _PRONOUNS and other.concept in _PRONOUNS else 1.5)


def _temporal(document: Document, node: Mention, others: list[Mention]) -> _Scored:
    sentence = document[node.place]
    graph = sentence.graph
    weight = 1 if node.sort in (Sort.EVENT, Sort.TIME) else 0.01
    lasting = (graph.value(node.var, ":aspect") or "").lower().endswith(_LASTING)
    is_time = node.sort is Sort.TIME
    anchored = ":depends-on" if is_time else _tense(sentence, node.var, lasting)
    for name in standard_labels().constants(TEMPORAL):
        score = (4 if is_time else 2.5) if name == CREATION else 0.4
        yield TEMPORAL, constant(name), anchored, weight * score
    times = governed(graph, node.var, ":temporal")
    above = graph.parent_edge(node.var)
    order = list(graph.concepts)
    last_place = max(
        (o.place for o in others if o.sort is Sort.EVENT and o.place < node.place), default=-1
    )
    for other in others:
        if other.sort not in (Sort.EVENT, Sort.TIME):
            continue
        role = ":overlap" if lasting else ":after"
        if other.sort is Sort.TIME:
            role = ":contained"
        if other.var in times:
            score = 6.0
        elif other.place == node.place:
            follows = order.index(other.var) < order.index(node.var)
            score = 4.5 if above and above.source == other.var else 3.2 if follows else 0.6
        else:
            earlier = document[other.place]
            placed = any(r.group == TEMPORAL and r.target == other.var for r in earlier.relations)
            main = (1 + placed) * (1.3 if other.var == earlier.graph.top else 1)
            score = main * (1.5 if other.place == last_place else 0.8 / (node.place - other.place))
        yield (
            TEMPORAL,
            other,
            ":depends-on" if is_time else role,
            weight * score / (1 + 3 * is_time),
        )


def _tense(sentence: Sentence, var: str, lasting: bool) -> str:
    """An event's relation to the moment of writing, by its verb's tense where a tree has it."""
    if tree := sentence.tree:
        aligned = set(sentence.graph.words(var))
        for id in (id for id, positions in sentence.positions.items() if aligned & set(positions)):
            auxiliaries = [word for word in tree.children(id) if word.relation in ("aux", "cop")]
            for word in (*auxiliaries, tree.word(id)):
                if word.features.get("Tense") == "Fut" or word.lemma in ("will", "shall"):
                    return ":after"
                if word.features.get("Tense") in ("Past", "Imp", "Pqp"):
                    return ":before"
    return ":overlap" if lasting else ":before"


def _modal(sentence: Sentence, node: Mention, others: list[Mention]) -> _Scored:
    implied = {r.source: r.role for r in implied_modals(sentence) if r.target == node.var}
    role = strength_of(sentence.graph, node.var) or ":full-affirmative"
    weight = 1 if node.sort is Sort.EVENT else 0.01
    sources = [constant(name) for name in standard_labels().constants(MODAL) if name != "root"]
    sources += [o for o in others if o.place == node.place and o.sort in (Sort.ENTITY, Sort.EVENT)]
    for source in sources:
        if source.var in implied:
            yield MODAL, source, implied[source.var], 3.5
        elif source.sort is Sort.EVENT:
            yield MODAL, source, ":unspecified", 0.2 * weight
        else:
            usual = source.var == "author" and not implied
            yield MODAL, source, role, weight * (3.5 if usual else 0.5)
