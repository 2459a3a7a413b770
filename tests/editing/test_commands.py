from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.editing.commands import USAGE, Context, complete, run
from core.errors import TriptychError
from core.formats.document import Document, Entry
from core.formats.penman import format_graph, parse_graph
from core.formats.umr_writer import write_sentence
from core.lexicon.lexicon import Lexicon
from core.model import EMPTY, Relation
from tests.helpers import graph_sentence

ENGLISH = Lexicon("en")
WORDS = "The boy wants to go and Ada Byron bought a red book for the other boy"
GRAPH = "(s2w / want-01~e.2 :ARG0 (s2b / boy~e.1) :ARG1 (s2g / go-02~e.4 :aspect process))"
EARLIER = graph_sentence("A lad met Grace", "(s1m / meet-03~e.2 :ARG0 (s1l / lad~e.1))")


def context(graph=GRAPH, selected=None, words=WORDS):
    sentence = graph_sentence(words, graph, number=2)
    entries = tuple(Entry(write_sentence(s), s.number) for s in (EARLIER, sentence))
    document = Document(entries=entries)
    return Context(sentence, ENGLISH, selected, (), document, 1)


def text(sentence):
    return " ".join(format_graph(sentence.graph, markers=True).split())


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("w :ARG2 buy-01", ":ARG2 (s2b2 / buy-01~e.8)"),
        ("want :2 +wants", ":ARG2 (s2w2 / want-01~e.2"),
        ("wants arg2 @12", ":ARG2 (s2b2 / book~e.11"),
        ("w :ARG2 novel @12", ":ARG2 (s2n / novel~e.11)"),
        ("@3 :ARG2 book", ":ARG2 (s2b2 / book~e.11"),
        ("b :mod red :mod book; del b :mod red", "boy~e.1 :mod (s2b2 / book"),
        ("w :ARG2 zebra", ":ARG2 (s2z / zebra)"),
        ("w :ARG2 ice cream", "(s2i / ice-cream)"),
        ("g :ARG0 b", ":aspect process :ARG0 s2b)"),
        ("g :ARG0 boy", ":ARG0 (s2b2 / boy~e.15"),
        ("b :ARG0-of go", ":ARG0-of s2g"),
        ("b :mod +go-02", ":mod (s2g2 / go-02)"),
        ("g :0 person ada byron", '(s2p / person~e.6,7 :name (s2n / name~e.6,7 :op1 "Ada" :op2'),
        ("g :0 person @7-8", ':op1 "Ada" :op2 "Byron"'),
        ("g :0 dog Rex", '(s2d / dog :name (s2n / name :op1 "Rex"))'),
        ("name b Ada", '(s2b / boy~e.1 :name (s2n / name~e.6 :op1 "Ada"))'),
        ("g :asp perf", ":aspect performance"),
        ("g :modstr fn", ":modal-strength full-negative"),
        ("g :polarity - :quant 3", ":polarity - :quant 3"),
        ("g :mode imp", ":mode imperative"),
        ("b :wiki Q42", ':wiki "Q42"'),
        ("b :poss book", ":possessor (s2b2 / book~e.11"),
        ("b :x 3", ":x 3"),
        ("b :mod (r / red :degree intensifier)", "(s2r / red~e.10 :degree intensifier)"),
        ("b :ARG2", ":ARG2 (s2b / boy"),
        ("role w :ARG1 :purpose", ":purpose (s2g"),
        ("invert b", ":ARG0-of (s2b"),
        ("b / girl", "(s2b / girl~e.1)"),
        ("b = 15-16", "boy~e.14,15"),
        ("align b to red book", "boy~e.10,11"),
        ("unalign b; align b", "boy~e.1)"),
        ("move b to g", ":aspect process :ARG0 (s2b"),
        ("mv boy go :1", ":aspect process :ARG1 (s2b"),
        ("del b", "want-01~e.2 :ARG1"),
        ("del g :aspect", "go-02~e.4))"),
        ("top g", "(s2g / go-02~e.4 :aspect process :ARG1-of (s2w"),
        ("top and; a :op book", "(s2a / and~e.5 :op1 (s2w"),
        ("top and; a :op book", ":op2 (s2b2 / book"),
        ("b :mod red; reify r", ":ARG1-of (s2h / have-mod-91 :ARG2 (s2r"),
        ("b :mod red; reify b :mod; dereify", "boy~e.1 :mod (s2r"),
        ("b / lad; renumber", "(s2l / lad~e.1)"),
        ("rename b x", "(s2x / boy"),
        ("dissolve w", "(s2b / boy~e.1 :ARG1 (s2g"),
    ],
)
def test_commands(line, expected):
    assert expected in text(run(line, context()).sentence)


def test_the_selected_node_is_the_default_and_stays_selected():
    outcome = run(":ARG0 b :aspect state", context(selected="s2g"))
    assert ":aspect state :ARG0 s2b" in text(outcome.sentence)
    assert outcome.selected == "s2g"
    assert outcome.summary == "Re-entrancy: go-02 :ARG0 boy; Set go-02 :aspect state"


def test_a_name_alone_selects_and_changes_nothing():
    start = context()
    outcome = run("wants", start)
    assert (outcome.sentence, outcome.selected) == (start.sentence, "s2w")


def test_a_graph_can_be_begun():
    empty = replace(context(), sentence=replace(context().sentence, graph=EMPTY))
    assert text(run("want-01 :0 book", empty).sentence).startswith("(s2w / want-01~e.2 :ARG0 (s2b")


def test_a_word_that_stands_twice_is_not_aligned_by_guess():
    sentence = run("w :ARG0 boy", context("(s2w / want-01~e.2)")).sentence
    assert sentence.graph.words("s2b") == ()


def test_a_node_may_be_called_like_a_verb():
    outcome = run("move :ARG0 book", context("(s2m / move-01)"))
    assert ":ARG0 (s2b / book" in text(outcome.sentence)


def test_an_older_spelling_of_an_attribute_is_not_doubled():
    outcome = run("w :modal-strength fn", context("(s2w / want-01 :modstr FullAff)"))
    assert text(outcome.sentence) == "(s2w / want-01 :modstr full-negative)"


def test_renamings_add_up_so_that_relations_can_follow():
    names = run("rename b x; rename x y", context()).names
    assert names == {"s2b": "s2y"}


@pytest.mark.parametrize(
    ("line", "relation"),
    [
        ("dct :before w", (":temporal", "document-creation-time", ":before", "s2w")),
        ("author :FullAff", (":modal", "author", ":full-affirmative", "s2b")),
        ("lad :same-entity b", (":coref", "s1l", ":same-entity", "s2b")),
        (":same-en lad", (":coref", "s1l", ":same-entity", "s2b")),
        ("s1m :aft wants", (":temporal", "s1m", ":after", "s2w")),
    ],
)
def test_document_relations(line, relation):
    start = context(selected="s2b")
    assert run(line, start).sentence.relations == (Relation(*relation),)
    assert run(f"{line}; del {line}", start).sentence.relations == ()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (":ARG0 boy", "Select a node first"),
        ("q :ARG0 boy", "No node is called “q”"),
        ("g :aspect nonsense", "has no value"),
        ("g :aspect", "needs a value"),
        ("g :co boy", "could be"),
        ("w :ARG1", "is the top"),
        ("move w to g", "hangs under"),
        ("b :mod boy; del boy", "could be b .*b2"),
        ("b = 99", "no word"),
        ("b = the", "could be word 1 or 14"),
        ("del w :mod", "has no :mod"),
        ("b :mod (r / red", "Expected|never closed|cannot be|bracket"),
        ("nobody :before w", "No node here"),
    ],
)
def test_refusals_name_the_cause(line, message):
    with pytest.raises(TriptychError, match=message):
        run(line, context())


def offered(line, **options):
    return [completion.text for completion in complete(line, context(**options))]


def test_completion():
    assert offered("w :")[0] == ":ARG2"  # the first that want-01 has free
    assert "buy-01" in offered("w :ARG2 bou")[:2]
    assert offered("w :ARG2 b")[0] == "b"
    assert offered("g :aspect p")[:2] == ["process", "performance"]
    assert offered("mo") == ["move"]
    assert offered("move b to wan") == ["w"]
    assert offered("del g :") == [":aspect"]
    assert offered("b = bo") == ["bought", "book", "@16", "@2"]
    assert offered(":same-entity ", selected="s2b")[0] == "s1l"
    assert "go-01" in offered("g / ")


def test_completion_keeps_the_rest_of_the_line_and_explains_roles():
    first = complete("del b; g :0", context())[0]
    assert first.line == "del b; g :ARG0 "
    assert first.help == ENGLISH.meaning("go-02", ":ARG0")


PIECES = [piece for example, _ in USAGE for piece in example.split()]
PIECES += [
    ";",
    '"',
    '""',
    "(",
    ")",
    "()",
    "@",
    "@0",
    "@99",
    "+",
    ".",
    ":",
    "-",
    "书",
    "<b>",
    ":op",
    "3-1",
]


@given(st.lists(st.sampled_from(PIECES), max_size=6), st.sampled_from([GRAPH, ""]))
def test_any_line_is_run_or_refused_and_gives_a_readable_graph(pieces, graph):
    start, line = context(graph, "s2g"), " ".join(pieces)
    complete(line, start)
    complete(line + " ", start)
    try:
        result = run(line, start).sentence.graph
    except TriptychError:
        return
    assert parse_graph(format_graph(result)).edges == result.edges
