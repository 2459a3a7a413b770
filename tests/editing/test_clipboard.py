import pytest

from core.editing.clipboard import Clip, copy, paste
from core.errors import EditError
from core.formats.penman import parse_graph
from core.model import Edge, Kind
from tests.helpers import graph_sentence

SOURCE = graph_sentence(
    "Cats want to chase grey mice",
    "(s1w / want-01~e.1 :ARG0 (s1c / cat~e.0) :ARG1 (s1c2 / chase-01~e.3 :ARG0 s1c"
    " :ARG1 (s1m / mouse~e.5 :mod (s1g / grey~e.4) :quant 2)))",
)


def test_other_programs_get_plain_penman():
    text = copy(SOURCE, "s1m").text
    assert parse_graph(text) == parse_graph("(s1m / mouse :mod (s1g / grey) :quant 2)")


def test_in_its_own_sentence_a_copy_keeps_alignments_and_re_entrancies():
    graph = paste(SOURCE, "s1w", copy(SOURCE, "s1c2")).sentence.graph
    assert graph.words("s1m2") == (6,)
    assert Edge("s1c3", ":ARG0", "s1c", Kind.REFERENCE) in graph.edges


def test_elsewhere_only_the_alignments_that_hold_are_carried():
    target = graph_sentence("Mice fear grey owls and grey cats", "(s2f / fear-01~e.1)", number=2)
    pasted = paste(target, "s2f", copy(SOURCE, "s1c2"))
    assert pasted.sentence.graph.alignment == {"s2f": (2,), "s2c": (), "s2m": (1,), "s2g": ()}
    assert pasted.top == "s2c"
    assert pasted.summary.endswith("left out: 1.")


def test_a_member_gets_the_next_number():
    target = graph_sentence("x", "(a / and :op1 (d / dog))")
    assert paste(target, "a", copy(SOURCE, "s1g")).sentence.graph.value("a", ":op2") == "s1g"


@pytest.mark.parametrize("origin", ["", "[1]", '{"format": 2}'])
def test_penman_from_elsewhere_loses_its_markers(origin):
    clip = Clip("# ::snt Owls\r\n(o / owl~e.0)\r\n", origin)
    graph = paste(SOURCE, "s1w", clip).sentence.graph
    assert (graph.concepts["s1o"], graph.words("s1o")) == ("owl", ())


@pytest.mark.parametrize("text", ["", "a shopping list", "(o / owl"])
def test_other_text_is_refused(text):
    with pytest.raises(EditError, match="no PENMAN graph"):
        paste(SOURCE, "s1w", Clip(text))
