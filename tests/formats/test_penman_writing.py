import penman
import pytest

from core.formats.penman import format_graph, parse_graph, scan
from core.formats.relations import scan_relations


@pytest.mark.parametrize(
    "text",
    [
        "(t / tea)",
        '(n / name :op1 "Ada" :op2 "Byron")',
        '(w / want-01 :ARG0 (p / person :name (n / name :op1 "Ada")) :ARG1 (g / go-02 :ARG0 p))',
        "(a / and :op1 (n / name :mod (o / old) :quant 2) :op2 (b / b :x (c / c :y (d / d))) :z -)",
    ],
)
def test_the_quick_writer_agrees_with_the_penman_library(text):
    graph = parse_graph(text)
    assert format_graph(graph) == format_graph(graph, standard=True)
    assert penman.parse(format_graph(graph)) == penman.parse(text)


def test_spans_cover_their_labels_and_no_space():
    text = "(w /  want-01\n  :ARG0 (p / person)  :ARG1 p :polarity -  )"
    found = sorted(
        (span.start, span.kind, text[span.start : span.end]) for span in scan(text).spans
    )
    assert [label for _, _, label in found] == [
        "w", "want-01", ":ARG0", "p", "person", ":ARG1", "p", ":polarity", "-",
    ]  # fmt: skip
    assert [found[6][1], found[8][1]] == ["reference", "constant"]


def test_a_triple_after_a_closed_list_does_not_join_that_group():
    reading = scan_relations("(s1s0 / sentence :temporal ((a :after b)) (root :modal author))")
    assert [relation.group for relation in reading.relations] == [":temporal", ""]
