from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint

from core.discourse.mentions import Mention
from core.formats.umr_writer import write_sentence
from core.model import Block, Relation
from tests.helpers import graph_sentence

SHE = "person~e.0 :refer-person 3rd :refer-number singular"
STORY = [
    graph_sentence(
        "Ann bought <b>books</b>",
        '(s1b / buy-01~e.1 :ARG0 (s1p / person :name (s1n / name~e.0 :op1 "Ann"))'
        " :ARG1 (s1k / book~e.2))",
        relations=(Relation(":temporal", "document-creation-time", ":before", "s1b"),),
    ),
    graph_sentence(
        "She read",
        f"(s2r / read-01~e.1 :ARG0 (s2p / {SHE}) :modal-strength full-affirmative)",
        number=2,
    ),
]
COREF = Relation(":coref", "s1p", ":same-entity", "s2p")


@pytest.fixture
def show(launch, tmp_path):
    def show(sentences=STORY):
        path = tmp_path / "story.umr"
        path.write_text("".join(map(write_sentence, sentences)), encoding="utf-8")
        driver = launch(path)
        driver.press("PgDown")
        return driver

    return show


def settled(driver, panel):
    driver.qtbot.waitUntil(lambda: not panel.job.busy)
    driver.settle()
    return [panel.list.text_of(row) for row in range(panel.list.count)]


def panel_of(driver):
    driver.press("Ctrl+D")
    panel = driver.workspace.panels.open("Document")
    settled(driver, panel)
    return panel


def click_row(driver, panel, text, *, at_end=False):
    rect = panel.list.rect_of(settled(driver, panel).index(text))
    point = QPoint(rect.right() - 8, rect.center().y()) if at_end else rect.center()
    driver.click_widget(panel.list.viewport(), point)


def test_an_ordinary_relation_takes_a_click_and_three_keys(show):
    driver = show()
    driver.count = 0
    driver.click(driver.node("person"))
    driver.press("D", "Return", "Return")
    assert (driver.editor.stored.relations, driver.count) == ((COREF,), 4)


def test_without_the_mouse_and_by_words(show):
    driver = show()
    driver.press("D")
    driver.type("read\nbou\naf\n")
    assert driver.editor.stored.relations == (Relation(":temporal", "s1b", ":after", "s2r"),)


def test_text_that_fits_nothing_adds_nothing(show):
    driver = show()
    driver.press("D")
    driver.type("read\nzebra\n")
    assert not driver.editor.session.done


def test_offers_are_written_only_on_a_click(show):
    driver = show()
    panel = panel_of(driver)
    driver.click(driver.node("person"))
    assert "author full-affirmative read +" in settled(driver, panel)
    assert not driver.editor.session.done
    click_row(driver, panel, "She same-entity Ann snt1 +")
    assert driver.editor.stored.relations == (COREF,)
    click_row(driver, panel, "Follows from the graph add all")
    assert [r.source for r in driver.editor.stored.relations] == ["s1p", "root", "author"]


def test_changing_and_removing_in_the_list(show):
    driver = show([STORY[0], replace(STORY[1], relations=(COREF,))])
    panel = panel_of(driver)
    click_row(driver, panel, "She same-entity Ann snt1 ×")
    assert driver.desk.selection.node == "s2p"
    settled(driver, panel)
    driver.press("Return")
    driver.type("subset-\n")
    assert driver.editor.stored.relations == (COREF._replace(role=":subset-of"),)
    click_row(driver, panel, "She subset-of Ann snt1 ×")
    settled(driver, panel)
    driver.press("Del")
    assert not driver.editor.stored.relations and "s2p" in driver.graph.concepts
    driver.press("Ctrl+Z")
    click_row(driver, panel, "She subset-of Ann snt1 ×", at_end=True)
    assert not driver.editor.stored.relations


def test_a_malformed_block_is_flagged_and_can_be_mended(show):
    text = "(s2s0 / sentence :coref ((s1p :same-entity s2p))"
    driver = show([STORY[0], replace(STORY[1], unreadable={Block.DOCUMENT: text})])
    panel = panel_of(driver)
    assert "bracket" in panel.fault.text()
    driver.press("D")
    assert not driver.desk.picker.isVisible()
    driver.click_widget(panel.mend)
    driver.press("Ctrl+End")
    driver.type(")")
    stored = driver.editor.stored
    assert (stored.relations, stored.unreadable, stored.typed) == ((COREF,), {}, {})
    assert not panel.trouble.isVisible()


@pytest.mark.parametrize(("view", "var"), [(":coref", "s1p"), (":temporal", "s1b")])
def test_a_click_in_a_drawn_structure_goes_to_that_mention(show, view, var):
    driver = show([STORY[0], replace(STORY[1], relations=(COREF,))])
    panel = panel_of(driver)
    driver.click_widget(panel.buttons[view])
    settled(driver, panel)
    keys = (piece.key for piece in panel.structure.picture.pieces)
    key = next(key for key in keys if isinstance(key, Mention) and key.var == var)
    driver.click_widget(panel.structure.viewport(), panel.structure.rect_of(key).center())
    assert (driver.editor.index, driver.desk.selection.node) == (0, var)
