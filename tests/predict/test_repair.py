import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.compare.smatch import smatch
from core.formats.penman import format_graph, parse_graph
from core.model import Kind
from core.predict.linear import as_penman, linearize
from core.predict.repair import repair

WANTING = "(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))"


def read(output):
    graph, notes = repair(as_penman(output))
    return graph, " ".join(notes)


def same(graph, penman):
    return smatch(graph, parse_graph(penman)).f1 == 100


@pytest.mark.parametrize(
    "penman",
    [
        WANTING,
        "(s / see-01 :ARG0 (p / person) :ARG1 (q / person :possessor p) :companion q)",
        "(h / have-91 :ARG1 (s / state) :ARG2 (t / top :part-of s) :aspect state)",
        '(c / city :name (n / name :op1 "St. (Old)" :op2 "a :b" :op3 "x / y") :quant -2.5)',
        "(w / wall :size (d / side :value 3) :size (e / side :value 3) :mod (x / 书_2))",
    ],
)
def test_a_graph_survives_losing_its_variables(penman):
    graph, notes = read(linearize(parse_graph(penman)))
    assert same(graph, penman)
    assert not notes


@pytest.mark.parametrize(
    "output",
    [
        WANTING,
        "( want-01 :ARG0 ( boy_1 ) :ARG1 ( go-02 :ARG0 boy_1 ) )",
        "(want-01:ARG0 (boy):ARG1 (go-02:ARG0 boy))",
        "<s> ( <pointer:0> want-01 :ARG0 ( <pointer:1> boy ) :ARG1 ( <pointer:2> go-02 "
        ":ARG0 <pointer:1> ) )</AMR>",
    ],
)
def test_the_notations_of_published_parsers(output):
    graph, notes = read(output)
    assert same(graph, WANTING)
    assert not notes


def test_a_marked_literal_is_a_string():
    graph, _ = read("( <pointer:0> name :op1 <lit> New York </lit> )")
    assert graph.name_words(graph.top) == ["New York"]


@pytest.mark.parametrize(
    ("output", "expected", "said"),
    [
        (WANTING[:-2], WANTING, "closed a bracket"),
        (WANTING + "))", WANTING, "removed a bracket"),
        ("(want-01 :ARG0 (boy)) :ARG1 (go-02 :ARG0 boy))", WANTING, "attached to the top"),
        (WANTING[:-1] + " :ARG2", WANTING, "role without a value"),
        (WANTING[:-1] + " :ARG2 z9)", WANTING, "does not exist"),
        (WANTING[:-1] + " :ARG2 w)", WANTING, "to itself"),
        ("(a / a :mod (b / b) :place (b / c))", "(a / a :mod (b / b) :place (c / c))", "twice"),
        ("(go-02 :ARG0 boy)", "(g / go-02 :ARG0 (b / boy))", "bare concept"),
        ("(go :aspect state :aspect activity)", "(g / go :aspect state)", "repeated"),
        ("(and :op1 (a) :op1 (b))", "(x / and :op1 (a / a) :op2 (b / b))", "operands"),
        ("(go :ARG0 (a) :ARG0 (b :mod (c)))", "(g / go :ARG0 (a / a))", "repeated"),
        ("(a" + " :mod (big)" * 9, "(a / a :mod (b / big) :mod (c / big))", "repeated"),
    ],
)
def test_a_repair_is_made_and_said(output, expected, said):
    graph, notes = read(output)
    assert same(graph, expected)
    assert said in notes


def test_a_cycle_is_written_from_its_top():
    cyclic = "(b / boy :mod (g / go-02 :ARG0 b))"
    graph, notes = read(cyclic)
    assert same(graph, cyclic) and not notes
    assert [e.role for e in graph.edges if e.kind is Kind.REFERENCE] == [":ARG0-of"]


def test_prose_is_no_graph():
    assert not read("Der Junge will gehen.")[0]


PIECES = ["(", ")", "(go-02", "(boy", "boy", "(b /", "b", ":ARG0", ":mod", ":", '"', '"A"', "/"]


@given(st.lists(st.sampled_from([*PIECES, "#", "-", "<pointer:1>", ":aspect"]), max_size=25))
def test_whatever_a_model_writes_becomes_a_graph_that_reads_back(pieces):
    graph, _ = read("(see-01 " + " ".join(pieces))
    graph = graph.renamed(graph.standard_names(1))
    assert graph and parse_graph(format_graph(graph)) == graph
