import pytest

from gui.features.command_bar import CommandBar
from tests.gui.kayak import open_kayak


@pytest.fixture
def d(launch, tmp_path):
    driver = open_kayak(launch, tmp_path)
    driver.bar = driver.window.findChild(CommandBar)
    return driver


def test_the_preview_says_what_enter_does_and_nothing_changes_before(d):
    before = d.editor.sentence
    d.type(";k :mod yellow")
    assert d.bar.preview.text() == "↵  Add yellow (aligned to “yellow”) under kayak as :mod"
    assert d.editor.sentence == before
    d.press("Return")
    assert d.graph.words(d.var("yellow")) == (7,)
    assert (d.bar.text(), d.bar.hasFocus(), d.bar.popup.isVisible()) == ("", True, False)


def test_a_line_is_one_undo_step_also_from_the_bar(d):
    before = d.editor.sentence
    d.type(";del y; k :1\n")
    assert "yesterday" not in d.penman
    d.press("Ctrl+Z")
    assert d.editor.sentence == before


def test_a_colon_begins_a_role_of_the_selected_node_and_tab_completes(d):
    d.click(d.node("lend-01"))
    d.type(":")
    assert d.bar.rows[0].text == ":ARG0"
    d.press("Tab")
    d.type("pers")
    d.press("Tab", "Return")
    assert d.graph.value("s2l", ":ARG0") == "s2p2"


def test_a_refused_line_stays_to_be_mended_and_is_shown_as_text(d):
    before = d.editor.sentence
    d.type(";del <b>zz\n")
    assert d.bar.preview.text() == "No node is called “<b>zz”."
    assert (d.bar.text(), d.editor.sentence) == ("del <b>zz", before)
    d.press("Escape")
    assert d.workspace.own.canvas.hasFocus()


def test_menu_actions_are_found_by_their_words(d):
    d.press("Ctrl+K")
    d.type("prev sent\n")
    assert d.editor.index == 0
    assert not d.bar.popup.isVisible()


def test_a_row_can_be_clicked(d):
    d.type(";p :aspect ")
    rect = d.bar.list.visualItemRect(d.bar.list.topLevelItem(0))
    d.click_widget(d.bar.list.viewport(), rect.center())
    assert d.graph.value("s2p", ":aspect") == "habitual"


def test_up_recalls_earlier_lines(d):
    d.type(";del y\nk :1\n")
    d.press("Up", "Up")
    assert d.bar.text() == "del y"
    d.press("Down")
    assert d.bar.text() == "k :1"


def test_document_relations_follow_a_renaming(d):
    d.type(";dct :before p\nrename p z\n")
    assert [relation.target for relation in d.editor.sentence.relations] == ["s2z"]


def test_without_a_document_it_still_finds_actions(launch):
    d = launch()
    d.press("Ctrl+K")
    d.type("theme dark\n")
    assert d.desk.theme.mode == "dark"
    d.desk.theme.set_mode("system")
