from dataclasses import replace

import pytest

from core.editing.restructure import dereify, reify, renumber_operands, renumber_variables
from core.errors import EditError
from core.formats.penman import parse_graph
from core.lexicon.inventory import standard_labels
from core.model import Part
from tests.helpers import graph_sentence

LABELS = standard_labels()


def sentence(penman):
    return graph_sentence("some words", penman)


@pytest.mark.parametrize(
    ("plain", "reified"),
    [
        ("(c / cat :place (m / mat))", "(c / cat :ARG1-of (s1h / have-place-91 :ARG2 (m / mat)))"),
        (
            "(m / mat :place-of (c / cat))",
            "(m / mat :ARG2-of (s1h / have-place-91 :ARG1 (c / cat)))",
        ),
        ("(c / cat :possessor (g / girl))", "(c / cat :ARG2-of (s1h / have-91 :ARG1 (g / girl)))"),
        ("(c / cat :quant 3)", "(c / cat :ARG1-of (s1h / have-quant-91 :ARG2 3))"),
    ],
)
def test_reify_and_back(plain, reified):
    start = sentence(plain)
    result = reify(start, start.graph.edges[0].part, LABELS)
    assert result.graph == parse_graph(reified)
    assert dereify(result, "s1h", LABELS).graph == start.graph


def test_what_pointed_at_a_reification_points_at_its_subject():
    inner = "(h / have-place-91 :ARG1 (c / cat) :ARG2 (m / mat) :aspect state)"
    assert dereify(sentence(inner), "h", LABELS).graph == parse_graph("(c / cat :place (m / mat))")
    said = dereify(sentence(f"(s / see-01 :ARG1 {inner})"), "h", LABELS)
    assert said.graph == parse_graph("(s / see-01 :ARG1 (c / cat :place (m / mat)))")


@pytest.mark.parametrize(
    "more", [":polarity -", ":modal-strength full-negative", ":temporal (n / now)"]
)
def test_dereifying_loses_nothing(more):
    with pytest.raises(EditError, match="could not keep"):
        dereify(
            sentence(f"(h / have-place-91 :ARG1 (c / cat) :ARG2 (m / mat) {more})"), "h", LABELS
        )


def test_roles_without_a_reification_are_refused():
    with pytest.raises(EditError, match="no reification"):
        reify(sentence("(g / go-02 :ARG0 (c / cat))"), Part("g", ":ARG0", "c"), LABELS)


def test_operands_keep_their_order_and_their_guesses():
    start = sentence("(a / and :op5 (c / cat) :op2 (d / dog) :op2 (e / eel))")
    start = replace(start, graph=start.graph.changed(guessed=[Part("a", ":op5", "c")]))
    graph = renumber_operands(start).graph
    assert [edge.role for edge in graph.edges] == [":op3", ":op1", ":op2"]
    assert graph.guessed == {Part("a", ":op3", "c")}


def test_variables_take_their_alignments_along():
    result, names = renumber_variables(sentence("(x / cat~e.0 :mod (y / cute~e.1))"))
    assert names == {"x": "s1c", "y": "s1c2"}
    assert result.graph.alignment == {"s1c": (1,), "s1c2": (2,)}
