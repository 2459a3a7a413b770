import pytest
from PySide6.QtWidgets import QApplication

from core.formats.umr_writer import write_sentence
from core.model import Tier
from gui.tier_dialog import TierDialog
from tests.helpers import graph_sentence

GLOSSED = graph_sentence(
    "Anna kam und sass",
    "(s1k / kommen~e.1 :actor (s1p / person~e.0) :subevent (s1s / sitzen~e.3))",
    tiers=(Tier("Gloss", "Anna  come.PST and sit.PST"), Tier("Translation", "Ann came")),
)


@pytest.fixture
def driver(launch, tmp_path):
    path = tmp_path / "glossed.umr"
    second = graph_sentence("Ende", "(s2e / Ende~e.0)", number=2)
    path.write_text(write_sentence(GLOSSED) + write_sentence(second), encoding="utf-8")
    return launch(path)


def texts(driver):
    driver.settle()
    return [(s.number, s.text) for s in driver.editor.document]


def test_split_merge_insert_delete_and_undo(driver):
    actions, original = driver.desk.actions, driver.editor.document.entries
    driver.click(driver.word("und"))
    actions["sentence.split"].trigger()
    driver.press("Return")
    assert texts(driver) == [(1, "Anna kam"), (2, "und sass"), (3, "Ende")]
    assert "kommen :subevent sitzen was cut" in driver.desk.notices.texts["sentences"]
    actions["sentence.merge"].trigger()
    assert texts(driver) == [(1, "Anna kam und sass"), (2, "Ende")]
    actions["sentence.insert-before"].trigger()
    driver.type("Ein Tag\n")
    assert texts(driver)[:2] == [(1, "Ein Tag"), (2, "Anna kam und sass")]
    for _ in range(3):
        actions["sentence.delete"].trigger()
        driver.settle()
    assert texts(driver) == []
    driver.press(*["Ctrl+Z"] * 6)
    assert driver.editor.document.entries == original


def open_table(driver):
    driver.press("W")
    dialog = driver.window.findChild(TierDialog)
    driver.qtbot.waitUntil(lambda: QApplication.focusWidget() is dialog.table)
    return dialog


def test_typing_glosses_and_words_is_one_step(driver):
    dialog = open_table(driver)
    driver.type("Anna Lee\n")
    driver.press("Right")
    driver.type("arrive\nplus")
    dialog.ok.click()
    stored = driver.editor.stored
    assert stored.words == ("Anna", "Lee", "kam", "und", "sass")
    assert stored.tiers[0].cells(5) == ["Anna", "_", "arrive", "plus", "sit.PST"]
    assert stored.graph.words("s1s") == (5,)
    assert len(driver.editor.session.done) == 1


def test_looking_at_the_table_changes_nothing_and_a_translation_can_be_added(driver):
    dialog = open_table(driver)
    dialog.new_name.setCurrentText("Words")
    dialog.add.click()
    assert "cannot name a tier" in dialog.problem.text()
    dialog.new_name.setCurrentText("Sentence Gloss (es)")
    dialog.add.click()
    driver.type("Ana vino\n")
    assert driver.editor.stored.tiers == (*GLOSSED.tiers, Tier("Sentence Gloss (es)", "Ana vino"))
