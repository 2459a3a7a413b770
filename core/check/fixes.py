"""The one-click remedies. Each keeps the meaning, or restores a plainly intended spelling.

The editing modules are imported on use: `validate` names remedies and applies none.
"""

from dataclasses import replace

from core.check.problem import Fix
from core.model import Block, Edge, Kind, Relation, Sentence


def change_edge(old: Edge, new: Edge, label: str) -> Fix:
    def apply(sentence: Sentence) -> Sentence:
        from core.editing.graph_edits import with_graph

        edges = [new if edge == old else edge for edge in sentence.graph.edges]
        return with_graph(sentence, sentence.graph.changed(edges=edges))

    return Fix(label, apply)


def change_role(edge: Edge, role: str) -> Fix:
    return change_edge(edge, edge._replace(role=role), f"Change to {role}")


def change_value(edge: Edge, value: str) -> Fix:
    return change_edge(edge, edge._replace(target=value), f"Change to {value}")


def turn_around(edge: Edge) -> Fix:
    """The same relation written inside its other node, after everything that is there."""

    def apply(sentence: Sentence) -> Sentence:
        from core.editing.graph_edits import with_graph

        edges = [other for other in sentence.graph.edges if other != edge]
        turned = edge.inverted()._replace(kind=Kind.REFERENCE)
        return with_graph(sentence, sentence.graph.changed(edges=[*edges, turned]))

    return Fix(f"Write it as {edge.inverted().role} in {edge.target}", apply)


def remove_repeat(edge: Edge) -> Fix:
    def apply(sentence: Sentence) -> Sentence:
        from core.editing.graph_edits import remove_edge

        return remove_edge(sentence, edge.part)

    return Fix("Remove the repeat", apply)


def change_concept(var: str, concept: str) -> Fix:
    def apply(sentence: Sentence) -> Sentence:
        from core.editing.graph_edits import set_concept

        return set_concept(sentence, var, concept)

    return Fix(f"Change to {concept}", apply)


def set_alignment(var: str, words: tuple[int, ...], label: str) -> Fix:
    def apply(sentence: Sentence) -> Sentence:
        from core.editing.graph_edits import align

        return align(sentence, var, words)

    return Fix(label, apply)


def change_relation(old: Relation, new: Relation) -> Fix:
    def apply(sentence: Sentence) -> Sentence:
        relations = (new if relation == old else relation for relation in sentence.relations)
        return replace(sentence, relations=tuple(relations))

    return Fix(f"Change to ({new.source} {new.role} {new.target})", apply)


def _define_first(sentence: Sentence) -> Sentence:
    from core.editing.graph_edits import with_graph

    return with_graph(sentence, sentence.graph.without_forward_references())


def _renumber(sentence: Sentence) -> Sentence:
    from core.editing.restructure import renumber_operands

    return renumber_operands(sentence)


def _drop_repeated_relations(sentence: Sentence) -> Sentence:
    return replace(sentence, relations=tuple(dict.fromkeys(sentence.relations)))


def keep_what_was_read(block: Block, label: str) -> Fix:
    """For a block whose only faults are brackets that decide nothing."""

    def apply(sentence: Sentence) -> Sentence:
        from core.editing.text_edits import discard_text

        return discard_text(sentence, block)

    return Fix(label, apply)


DEFINE_FIRST = Fix("Define nodes at their first mention", _define_first)
RENUMBER_OPERANDS = Fix("Renumber :opN", _renumber)
DROP_REPEATED_RELATIONS = Fix("Remove the repeat", _drop_repeated_relations)
