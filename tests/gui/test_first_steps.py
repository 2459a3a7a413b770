"""Small things that mislead a new user."""

from PySide6.QtCore import QPoint, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.features.command_bar import CommandBar
from gui.features.node_panel import NodePanel
from gui.features.review import ReviewBar
from tests.gui.driving import LEFT, NONE


def test_space_after_a_question_reviews_and_presses_no_button(launch, english):
    d = launch(english)
    QApplication.focusWidget().clearFocus()
    d.press("Ctrl+G", "2", "Return", "Space")
    assert d.window.findChild(ReviewBar).isVisible()
    assert not d.editor.session.done


def test_a_free_role_in_the_node_tab_adds_its_child(launch, english):
    d = launch(english)
    d.type(";del bakery\nopen\n")
    d.press("Escape")
    panel = d.window.findChild(NodePanel)
    panel.refresh()
    link = panel.document().find("+ :ARG1").charFormat().anchorHref()
    panel.anchorClicked.emit(QUrl(link))
    d.type("bak\n")
    assert d.graph.words(d.graph.value(d.var("open-01"), ":ARG1")) == (8,)


def test_a_role_under_a_name_is_no_constant(launch, english):
    d = launch(english)
    d.type(";s1n :mod o\n")
    assert not [edge for edge in d.graph.attributes("s1n") if edge.role == ":mod"]


def test_a_small_screen_holds_every_menu_and_the_command_bar_stays_put(launch, english):
    d = launch(english, size=(1366, 768))
    menus = [action.menu() for action in d.window.menuBar().actions()]
    assert max(menu.sizeHint().height() for menu in menus) < 650
    bar = d.window.findChild(CommandBar)
    before = bar.geometry()
    d.press("F")
    assert bar.geometry() == before


def test_typing_after_a_double_click_that_missed_accepts_nothing(launch, english):
    d = launch(english)
    pane = d.workspace.own.canvas.viewport()
    point = pane.mapTo(d.window, pane.rect().bottomRight() - QPoint(20, 20))
    QTest.mouseDClick(d.window.windowHandle(), LEFT, NONE, point)
    d.type("at-least")
    assert d.desk.picker.field.text() == "at-least"
    assert not d.editor.session.done
