import pytest
from PySide6.QtWidgets import QApplication, QMenu

from gui.selection import Focus
from tests.gui.kayak import open_kayak


@pytest.fixture
def d(launch, tmp_path):
    yield open_kayak(launch, tmp_path)
    QApplication.clipboard().clear()


def test_a_subgraph_is_pasted_into_another_sentence(d):
    d.click(d.node("lend-01"))
    d.press("Ctrl+C", "PgUp")
    assert QApplication.clipboard().text().startswith("(s2l / lend-01\n")
    d.click(d.node("buy-01"))
    d.press("Ctrl+V")
    assert ":ARG2 (s1l / lend-01 :mod (s1k2 / kayak)" in d.penman
    assert d.graph.words("s1l") == ()
    assert d.desk.selection.node == "s1l"


def test_text_that_is_no_graph_is_refused(d):
    QApplication.clipboard().setText("milk, eggs")
    d.press("Ctrl+V")
    assert "no PENMAN graph" in d.window.status.message.text()
    assert not d.editor.session.done


def test_reify_and_dereify(d):
    before = d.graph
    d.click(d.node("yesterday"))
    menu = QMenu(d.window)
    d.window.gestures.filling_menu.emit(menu, Focus(*d.edge("lend-01", ":temporal")))
    next(action for action in menu.actions() if action.text() == "Reify the role").trigger()
    assert ":ARG1-of (s2h / have-temporal-91 :ARG2 (s2y / yesterday))" in d.penman
    d.desk.actions["graph.dereify"].trigger()
    assert d.graph == before
