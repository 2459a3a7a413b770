"""The modal triples that a sentence's graph implies.

The guidelines let annotators write `:modal-strength`, `:quote` and `:modal-predicate` in the
sentence, and derive the modal dependency structure from them:

    She left.              (root :modal author) (author :full-affirmative leave)
    Ann said he may go.    (author :full-affirmative Ann) (Ann :neutral-affirmative go)
    He wants to go.        (want :unspecified go)
    If it rains, we stay.  (author :neutral-affirmative have-condition-91), and both under that
"""

from core.discourse.mentions import governed
from core.lexicon.inventory import standard_labels
from core.model import Graph, Relation, Sentence

MODAL = ":modal"
ROOT = Relation(MODAL, "root", ":modal", "author")
_CONDITION = "have-condition-91"


def strength_of(graph: Graph, var: str) -> str | None:
    """A node's `:modal-strength` as a document-level relation, such as `:full-negative`."""
    labels = standard_labels()
    for edge in graph.outgoing(var):
        if labels.standard_role(edge.role) == ":modal-strength":
            value = graph.concepts.get(edge.target, edge.target)  # Chinese has it as a node.
            role = labels.standard_relation(MODAL, ":" + value)
            return role if role in labels.relations(MODAL) else None
    return None


def implied_modals(sentence: Sentence) -> list[Relation]:
    """The implied triples, for the events that have no place in the modal structure yet."""
    graph = sentence.graph
    placed = {relation.target for relation in sentence.relations if relation.group == MODAL}
    # The conceiver of a purpose is its agent, in a space of its own: that takes a person to say.
    purposes = {edge.part.target for edge in graph.edges if edge.part.role == ":purpose"}
    triples = [
        triple
        for var in graph.concepts
        if var not in placed and var not in purposes
        for triple in _path_to(graph, var)
        if triple.target not in placed and triple.source != triple.target
    ]
    if "author" not in placed and any(triple.source == "author" for triple in triples):
        triples.insert(0, ROOT)
    return list(dict.fromkeys(triples))


def _path_to(graph: Graph, var: str) -> list[Relation]:
    """The triples that lead to an event, from the author or from its modal predicate."""
    strength = strength_of(graph, var)
    if predicates := governed(graph, var, ":modal-predicate"):
        return [Relation(MODAL, predicates[0], strength or ":unspecified", var)]
    if not strength:
        return []
    path, conceiver = [], "author"
    for report in governed(graph, var, ":quote")[:1]:
        speaker = next(iter(governed(graph, report, ":ARG0", ":actor")), "null-conceiver")
        path.append(
            Relation(MODAL, conceiver, strength_of(graph, report) or ":full-affirmative", speaker)
        )
        conceiver = speaker
    conditions = (edge.part for edge in graph.edges if edge.part.role == ":condition")
    if any(var in (part.var, part.target) for part in conditions):
        path.append(Relation(MODAL, conceiver, ":neutral-affirmative", _CONDITION))
        conceiver = _CONDITION
    return [*path, Relation(MODAL, conceiver, strength, var)]
