import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from core.editing.graph_edits import set_concept
from core.formats import umr
from core.formats.umr_writer import write_sentence
from gui.features.find import Finding
from tests.helpers import graph_sentence

ROWS = [
    ("They book it", "book-01~e.1 :aspect state", {"status": "accepted"}),
    ("We book <b>rooms", "book-01~e.1 :aspect nonsense :colour red", {"status": "flagged"}),
    ("A red book", "book~e.2", {"status": "draft", "guessed": "s3b"}),
    ("You book it", "book-01~e.1 :aspect state", {}),
]
TEXT = "".join(
    write_sentence(graph_sentence(words, f"(s{n}b / {node})", number=n, meta=meta))
    for n, (words, node, meta) in enumerate(ROWS, 1)
)


@pytest.fixture
def driver(launch, tmp_path):
    (tmp_path / "a.umr").write_text(TEXT, encoding="utf-8")
    (tmp_path / "b.umr").write_text(TEXT.replace("A red", "A blue"), encoding="utf-8")
    return launch(tmp_path)


def wait(driver, job):
    driver.qtbot.waitUntil(lambda: not job.busy)
    driver.settle()


def listed(driver):
    wait(driver, driver.workspace.sentences.searching)
    return list(driver.workspace.sentences.listed)


def concepts(driver):
    return [sentence.graph.concepts[sentence.graph.top] for sentence in driver.editor.document]


def test_the_list_searches_and_walks_its_results(driver):
    driver.press("Ctrl+F")
    driver.type('"book it"')
    assert listed(driver) == [0, 3]
    driver.press("Return")
    assert driver.editor.index == 3
    driver.type(" (")
    listed(driver)
    assert "never closed" in driver.workspace.sentences.state.text()
    driver.press("Esc")
    assert listed(driver) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("title", "first"),
    [("Still to do", [1, 2]), ("By status", [1, 2, 0, 3]), ("Most problems first", [1]),
     ("Least confident first", [2, 0])],
)  # fmt: skip
def test_the_list_filters_and_sorts(driver, title, first):
    sentences = driver.workspace.sentences
    menu = sentences.menu.menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == title).trigger()
    assert listed(driver)[: len(first)] == first
    driver.click_widget(sentences.view.viewport(), sentences.view.rect_of(0).center())
    assert driver.editor.index == first[0]
    driver.press("F3")
    assert driver.editor.index == sentences.listed[1]


def test_progress_follows_edits(driver):
    sentences = driver.workspace.sentences
    wait(driver, sentences.counting)
    assert sentences.progress.text() == "2 of 4 done, 1 flagged"
    driver.press("PgDown", "A")
    assert sentences.progress.text() == "3 of 4 done"
    driver.qtbot.waitUntil(lambda: "●" in sentences.view.text_of(1))


def test_a_long_list_parses_only_what_is_in_view(launch, tmp_path, monkeypatch):
    (tmp_path / "long.umr").write_text(TEXT * 1000, encoding="utf-8")
    parsed, read = [], umr.read_sentence
    monkeypatch.setattr(umr, "read_sentence", lambda *args: parsed.append(1) or read(*args))
    driver = launch(tmp_path / "long.umr")
    for job in (driver.workspace.sentences.counting, driver.workspace.sentences.checking):
        wait(driver, job)
    assert driver.workspace.sentences.counts.total() == 4000
    assert 0 < len(parsed) < 100


def test_a_correction_is_offered_previewed_and_undone_in_one_step(driver):
    finding = driver.window.findChild(Finding)
    driver.editor.edit("Change a concept", set_concept, "s1b", "book-02")
    wait(driver, finding.offering)
    assert finding.offer.text() == "Same fix in 2 more…"
    driver.click_widget(finding.offer)
    dialog = finding.dialog
    wait(driver, dialog.job)
    assert dialog.list.text_of(0) == "☑ We book <b>rooms\nsnt2 book-01 → book-02"
    assert concepts(driver) == ["book-02", "book-01", "book", "book-01"]
    dialog.apply.click()
    assert concepts(driver) == ["book-02", "book-02", "book", "book-02"]
    driver.editor.undo()
    assert concepts(driver) == ["book-02", "book-01", "book", "book-01"]
    wait(driver, dialog.job)
    box = QPoint(10, dialog.list.rect_of(0).top() + 8)
    QTest.mouseClick(dialog.list.viewport(), Qt.MouseButton.LeftButton, pos=box)
    dialog.apply.click()
    assert concepts(driver) == ["book-02", "book-01", "book", "book-02"]


def test_a_hit_in_another_file_opens_there(driver):
    driver.press("Ctrl+H")
    dialog = driver.window.findChild(Finding).dialog
    driver.qtbot.waitUntil(dialog.query.hasFocus)
    dialog.scope.setCurrentIndex(1)
    driver.type("blue (book)")
    wait(driver, dialog.job)
    driver.press("Return", "Return")
    driver.settle()
    assert driver.editor.document.path.name == "b.umr"
    assert (driver.editor.index, driver.desk.selection.node) == (2, "s3b")


def test_how_a_word_was_annotated_before(driver):
    driver.press("PgDown", "PgDown")
    driver.click(driver.word("book"))
    driver.press("H")
    wait(driver, driver.window.findChild(Finding).recalling)
    assert driver.desk.picker.suggestions[0][:2] == ("book-01", "4×   top, state")
    driver.press("Return")
    assert concepts(driver)[2] == "book-01"
