import pytest

from gui.features.attributes import AttributeGrid
from tests.gui.kayak import open_kayak


@pytest.fixture
def d(launch, tmp_path):
    return open_kayak(launch, tmp_path, size=(1366, 768))


def open_grid(d):
    d.press("G")
    return d.window.findChild(AttributeGrid)


def listed(grid):
    return [grid.lattice.topLevelItem(n) for n in range(grid.lattice.topLevelItemCount())]


def test_one_key_fills_a_cell_and_goes_on_and_is_no_shortcut(d):
    d.click(d.node("promise-01"))
    open_grid(d)
    d.type("p1a3")
    values = [d.graph.value(v, r) for v in ("s2p", "s2l") for r in (":aspect", ":modal-strength")]
    assert values == ["performance", "full-affirmative", "activity", "neutral-affirmative"]
    assert d.editor.index == 1
    assert d.editor.sentence.status != "accepted"


def test_it_starts_at_the_first_gap_and_the_selection_follows(d):
    grid = open_grid(d)
    assert grid.cell[:2] == ("s2p", ":modal-strength")
    d.press("Space")
    assert d.desk.selection.node == "s2l"
    d.click(d.node("person"))
    assert grid.cell[:2] == ("s2p2", ":refer-person")


def test_delete_clears_the_cell_not_the_node_and_undo_works(d):
    d.click(d.node("promise-01"))
    open_grid(d)
    d.press("Del")
    assert d.graph.value("s2p", ":aspect") is None
    d.press("Ctrl+Z")
    assert d.graph.value("s2p", ":aspect") == "state"


def test_the_lattice_has_help_unfolds_and_can_be_clicked(d):
    d.click(d.node("lend-01"))
    grid = open_grid(d)
    coarse = len(listed(grid))
    d.type("+")
    assert len(listed(grid)) == len(d.editor.lexicon.values(":aspect")) > coarse
    assert all(item.text(0) and item.text(2) for item in listed(grid))
    d.click_widget(grid.lattice.viewport(), grid.lattice.visualItemRect(listed(grid)[0]).center())
    assert d.graph.value("s2l", ":aspect") == "habitual"


def test_escape_brings_the_drafts_back(d):
    grid = open_grid(d)
    assert not d.workspace.converted.isVisible()
    d.press("Escape")
    assert d.workspace.converted.isVisible()
    assert grid.isHidden()
