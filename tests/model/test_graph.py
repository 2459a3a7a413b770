import pytest

from core.errors import EditError
from core.formats.penman import format_graph, parse_graph
from core.model import ALIGNMENT, Edge, Graph, Kind, Part
from core.model.labels import invert, new_variable


def flat(graph):
    return " ".join(format_graph(graph).split())


def test_build_inverts_the_edges_that_point_at_the_top():
    graph = Graph.build("d", {"b": "bark-01", "d": "dog"}, [Edge("b", ":ARG0", "d")])
    assert flat(graph) == "(d / dog :ARG0-of (b / bark-01))"
    assert graph.edges[0].part == Part("b", ":ARG0", "d")


def test_build_defines_a_shared_node_once():
    edges = [Edge("w", ":ARG0", "b"), Edge("w", ":ARG1", "g"), Edge("g", ":ARG0", "b")]
    graph = Graph.build("w", {"w": "want", "b": "boy", "g": "go"}, edges)
    assert [edge.kind for edge in graph.edges] == [Kind.CHILD, Kind.CHILD, Kind.REFERENCE]


def test_build_refuses_a_loose_node():
    with pytest.raises(EditError, match="cut b off"):
        Graph.build("a", {"a": "x", "b": "y"}, [])


def test_build_drops_stale_alignments_and_guesses():
    guesses = [Part("a"), Part("z", ALIGNMENT), Part("a", ":mod", "z")]
    graph = Graph.build("a", {"a": "x"}, [], {"a": (1,), "z": (2,)}, guesses)
    assert (graph.alignment, graph.guessed) == ({"a": (1,)}, {Part("a")})


def test_forward_references_become_definitions():
    graph = parse_graph("(w / want :ARG1 (g / go :ARG0 b) :ARG0 (b / boy))")
    assert (
        flat(graph.without_forward_references())
        == "(w / want :ARG1 (g / go :ARG0 (b / boy)) :ARG0 b)"
    )


def test_consist_of_is_no_inverse():
    assert invert(":consist-of") == ":consist-of-of"
    assert invert(":ARG0-of") == ":ARG0"


@pytest.mark.parametrize(("concept", "variable"), [("žena", "s4z"), ("书", "s4x"), ("Buy", "s4b3")])
def test_new_variables_are_plain_and_free(concept, variable):
    assert new_variable(concept, 4, {"s4b", "s4b2"}) == variable
