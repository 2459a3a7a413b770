import pytest

from core.editing.attributes import OF_ENTITIES, OF_EVENTS, choices, fill, rows
from core.formats.penman import parse_graph
from core.lexicon.inventory import parse_inventory, standard_labels
from tests.helpers import graph_sentence

LABELS = standard_labels()
SENTENCE = graph_sentence(
    "Red cats run and jump",
    "(a / and~e.3 :op2 (j / jump-03~e.4 :modstr FullAff) :op1 (r / run-02~e.2"
    " :ARG0 (c / cat~e.1 :mod (r2 / red~e.0))))",
)


def test_rows_follow_the_words_and_read_older_spellings():
    events = rows(SENTENCE.graph, LABELS, OF_EVENTS)
    assert [(row[0].var, row[1].value) for row in events] == [("r", ""), ("j", "full-affirmative")]
    assert [row[0].var for row in rows(SENTENCE.graph, LABELS, OF_ENTITIES)] == ["c"]


def test_a_value_that_is_a_node_is_replaced():
    start = graph_sentence("x", "(r / run-02 :modal-strength (f / full-affirmative))")
    result = fill(start, LABELS, "r", ":modal-strength", "full-negative")
    assert result.graph == parse_graph("(r / run-02 :modal-strength full-negative)")


def test_clearing():
    assert not fill(SENTENCE, LABELS, "j", ":modal-strength", None).graph.outgoing("j")


@pytest.mark.parametrize("role", [*OF_EVENTS, *OF_ENTITIES])
def test_every_value_has_a_key_of_its_own_also_a_projects(role):
    labels = LABELS | parse_inventory(f"[values {role}]\nspecial  Ours.")
    keys = [choice.key for choice in choices(labels, role)]
    assert len(set(keys) - {""}) == len(labels.values(role))


def test_common_values_have_their_initial_and_are_never_folded_away():
    found = {c.label.name: c.key for c in choices(LABELS, ":aspect") if not c.fine}
    assert [found[name] for name in ("state", "performance", "habitual")] == ["s", "p", "h"]
    assert "perfective" in found
    assert "point-state" not in found
