import pytest

from core.compare.diff import diff
from core.editing import graph_edits as edits
from core.editing.take import take_node, take_part
from core.editing.text_edits import discard_text, retype
from core.errors import EditError
from core.formats.penman import format_graph, parse_graph
from core.model import Block, Part, Sentence
from tests.helpers import graph_sentence

WORDS = "the boy wants to go home"
WANT = graph_sentence(
    WORDS,
    "(w / want~e.2 :ARG0 (b / boy~e.1 :mod (t / the)) :ARG1 (g / go~e.4 :ARG0 b :polarity -))",
)
ARG1 = Part("w", ":ARG1", "g")


def flat(sentence):
    return " ".join(format_graph(sentence.graph).split())


@pytest.mark.parametrize(
    ("edit", "args", "expected"),
    [
        (edits.delete_node, ["b"], "(w / want :ARG1 (g / go :polarity -))"),
        (edits.delete_node, ["w"], ""),
        (
            edits.remove_edge,
            [Part("w", ":ARG0", "b")],
            "(w / want :ARG1 (g / go :ARG0 (b / boy :mod (t / the)) :polarity -))",
        ),
        (
            edits.dissolve_node,
            ["b"],
            "(w / want :ARG0 (t / the) :ARG1 (g / go :ARG0 t :polarity -))",
        ),
        (
            edits.set_top,
            ["g"],
            "(g / go :ARG0 b :polarity - :ARG1-of (w / want :ARG0 (b / boy :mod (t / the))))",
        ),
        (
            edits.reattach,
            ["t", "g"],
            "(w / want :ARG0 (b / boy) :ARG1 (g / go :ARG0 b :polarity - :mod (t / the)))",
        ),
        (
            edits.move_part,
            [Part("g", ":polarity", "-"), "w"],
            "(w / want :ARG0 (b / boy :mod (t / the)) :ARG1 (g / go :ARG0 b) :polarity -)",
        ),
    ],
)
def test_structure(edit, args, expected):
    assert flat(edit(WANT, *args)) == expected


@pytest.mark.parametrize(
    ("edit", "args", "fragment"),
    [
        (edits.set_role, [ARG1, "arg2"], ":ARG2 (g"),
        (edits.invert_role, [ARG1], ":ARG1-of (g"),
        (edits.add_edge, ["g", "goal", "t"], ":goal t)"),
        (edits.add_node, ["g", ":goal", "ice cream"], ":goal (s1i / ice-cream)"),
        (edits.set_attribute, ["g", ":aspect", "state"], ":aspect state)"),
        (edits.set_attribute, ["g", ":time", "12:30"], ':time "12:30"'),
        (edits.set_attribute, ["g", ":value", "b"], ':value "b"'),
        (edits.set_attribute, ["g", ":polarity", None], "(g / go :ARG0 b))"),
    ],
)
def test_labels(edit, args, fragment):
    assert fragment in flat(edit(WANT, *args))


@pytest.mark.parametrize(
    ("edit", "args"),
    [
        (edits.reattach, ["b", "t"]),
        (edits.add_edge, ["g", ":ARG0", "b"]),
        (edits.set_concept, ["b", "a (b"]),
        (edits.set_concept, ["nobody", "x"]),
        (edits.rename_variable, ["b", "g"]),
        (edits.align, ["b", [7]]),
        (edits.set_role, [ARG1, "two words"]),
    ],
)
def test_refusals(edit, args):
    with pytest.raises(EditError):
        edit(WANT, *args)


def test_alignments_follow_renaming_and_deleting():
    assert edits.rename_variable(WANT, "b", "kid").sentence.graph.alignment["kid"] == (2,)
    assert "b" not in edits.delete_node(WANT, "b").graph.alignment


def test_a_machine_writes_drafts_and_a_person_makes_them_in_progress():
    started = edits.start_from(WANT, WANT.graph).sentence
    assert started.status == "draft"
    assert edits.set_concept(started, "s1b", "lad").status == "in-progress"
    assert edits.set_concept(WANT, "b", "lad").status == ""


def test_changing_a_guess_confirms_it():
    doubtful = edits.with_graph(WANT, WANT.graph.changed(guessed=[Part("b"), ARG1]))
    assert edits.set_concept(doubtful, "b", "boy").graph.guessed == {ARG1}
    assert edits.set_role(doubtful, ARG1, ":ARG1").graph.guessed == {Part("b")}


def test_typing_keeps_alignments_also_of_a_renamed_variable():
    text = format_graph(WANT.graph).replace("(g / go", "(x / go").replace("boy", "lad~e.0,1")
    sentence, names = retype(WANT, Block.GRAPH, text)
    assert names == {"g": "x"}
    assert sentence.graph.alignment == {"w": (3,), "b": (1, 2), "x": (5,)}


def test_text_that_does_not_parse_is_kept_and_protected():
    typed = retype(WANT, Block.GRAPH, "(w / want :ARG0 (").sentence
    assert (typed.graph, typed.typed) == (WANT.graph, {Block.GRAPH: "(w / want :ARG0 ("})
    with pytest.raises(EditError, match="does not parse"):
        edits.delete_node(typed, "b")
    assert discard_text(typed, Block.GRAPH) == WANT


def taken(own, draft, var, **options):
    sentence, source = graph_sentence(WORDS, own), parse_graph(draft)
    pairs = diff(source, sentence.graph).pairs
    if isinstance(var, Part):
        return flat(take_part(sentence, source, var, pairs))
    return flat(take_node(sentence, source, var, pairs, **options))


DRAFT = "(a / want :ARG0 (b / boy) :ARG1 (c / go :ARG0 b :aspect state :goal (d / home)))"


def test_take_a_node_or_all_under_it():
    own = "(w / want :ARG0 (k / boy))"
    assert (
        taken(own, DRAFT, "c")
        == "(w / want :ARG0 (k / boy) :ARG1 (s1g / go :ARG0 k :aspect state))"
    )
    assert ":goal (s1h / home)" in taken(own, DRAFT, "c", whole=True)


def test_take_brings_the_nodes_that_connect():
    assert (
        taken("(w / want)", DRAFT, "d")
        == "(w / want :ARG1 (s1g / go :aspect state :goal (s1h / home)))"
    )


def test_take_an_edge_relabels_or_moves():
    own = "(w / want :mod (g / go) :goal (h / home))"
    assert (
        taken(own, DRAFT, Part("a", ":ARG1", "c")) == "(w / want :ARG1 (g / go) :goal (h / home))"
    )
    assert taken(own, DRAFT, Part("c", ":goal", "d")) == "(w / want :mod (g / go :goal (h / home)))"


def test_take_a_new_top():
    assert taken("(g / go)", "(a / want :ARG1 (c / go))", "a") == "(s1w / want :ARG1 (g / go))"


def test_take_into_an_empty_graph():
    sentence = take_node(Sentence(tuple(WORDS.split())), parse_graph(DRAFT), "a", {}, whole=True)
    assert diff(parse_graph(DRAFT), sentence.graph).same


def test_a_new_node_does_not_capture_a_dangling_reference():
    sentence = edits.add_node(
        graph_sentence(WORDS, "(s1w / want :place s1h)"), "s1w", ":mod", "home"
    )
    assert [*sentence.graph.concepts] == ["s1w", "s1h2"]
