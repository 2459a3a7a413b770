import pytest

from core.compare.diff import diff
from core.editing.review import Reason
from core.formats.penman import parse_graph
from core.model import Draft, Part
from gui.drafts import Source
from gui.features.problems import Checker
from gui.features.review import ReviewBar
from tests.gui.kayak import CORRECT, FAULTY, open_kayak


@pytest.fixture
def d(launch, tmp_path):
    """The graph is the converter's, and the model is right."""
    driver = open_kayak(launch, tmp_path)
    for source, text in ((Source.CONVERTED, FAULTY), (Source.PREDICTED, CORRECT)):
        driver.desk.drafts.stand_ins[source] = lambda draft=Draft(parse_graph(text)): draft  # noqa: B008
    driver.editor.refresh()
    driver.bar = driver.window.findChild(ReviewBar)
    return driver


def is_correct(graph):
    found = diff(graph, parse_graph(CORRECT))
    return found.same and not found.misaligned


def walk_to(d, question):
    for _ in range(20):
        d.press("Space")
        if d.bar.question.text() == question:
            return
    pytest.fail(f"Never asked: {question}")


def test_walking_shows_both_sides_selects_the_part_and_changes_nothing(d):
    walk_to(d, "What is the role of kayak?")
    shown = [option.version for option in d.bar.options if option.isVisible()]
    assert shown == ["lend-01 :mod kayak", "lend-01 :ARG1 kayak"]
    assert d.bar.options[0].about.startswith("Keep, as the converter has it")
    assert d.desk.selection.part == Part("s2l", ":mod", "s2k")
    assert not d.editor.session.done


def test_one_key_a_doubt_gives_the_models_graph(d):
    d.press("Space")
    for _ in range(7):
        d.press("2")
    assert is_correct(d.graph)


def test_what_is_kept_is_not_asked_again_but_can_be_gone_back_to(d):
    d.press("Space")
    first = d.bar.doubt.key
    d.press("K", "Shift+Space")
    assert d.bar.doubt.key == first
    assert "answered" in d.bar.reason.text()
    for _ in range(20):
        d.press("Space")
        assert d.bar.doubt.key != first


def test_taking_everything_is_one_step_whose_undoing_reopens_the_doubts(d):
    d.press("Space")
    before, left = d.editor.sentence, d.bar.left.text()
    d.press("Alt+2")
    assert is_correct(d.graph)
    d.press("Ctrl+Z")
    assert (d.editor.sentence, d.bar.left.text()) == (before, left)


def test_a_correction_by_hand_answers_the_doubt(d):
    walk_to(d, "What is the role of kayak?")
    d.type("r2")
    assert d.graph.value("s2l", ":ARG2") == "s2k"
    assert d.bar.question.text() != "What is the role of kayak?"


def test_a_version_can_be_clicked(d):
    walk_to(d, "What is the :aspect of promise-01?")
    d.click_widget(d.bar.options[2])
    assert d.graph.value("s2p", ":aspect") == "performance"


def test_problems_come_last_with_their_fix(d):
    d.type(";k :op2 yellow\n")
    d.press("Escape")
    d.qtbot.waitUntil(lambda: d.window.findChild(Checker).is_current)
    d.press("Space")
    for _ in d.bar.doubts:
        if ":op" not in d.bar.question.text():
            d.press("Space")
    assert d.bar.doubt.reason is Reason.PROBLEM
    d.press("3")
    assert d.graph.value("s2k", ":op1") == d.var("yellow")


def test_answers_do_nothing_once_the_strip_is_closed(d):
    d.press("Space", "Escape", "2")
    assert d.bar.isHidden()
    assert not d.editor.session.done


def test_an_event_without_a_time_is_offered_the_likeliest_ones(d):
    d.type(";dct :before promise; lend :aspect state\n")
    d.press("Escape")
    d.qtbot.waitUntil(lambda: d.window.findChild(Checker).is_current)
    d.desk.drafts.hidden = True
    d.press("Space")
    for _ in d.bar.doubts:
        if "no temporal relation" not in d.bar.question.text():
            d.press("Space")
    assert d.bar.options[3].version == "lend contained Yesterday"
    d.press("3")
    assert (":temporal", "s2y", ":contained", "s2l") in d.editor.sentence.relations


def test_what_was_corrected_before_the_review_is_not_asked_until_it_is_undone(d):
    def asked():
        questions = set()
        for _ in range(12):
            d.press("Space")
            questions.add(d.bar.question.text())
        return "What is the :aspect of promise-01?" in questions

    d.type(";promise :aspect performance\n")
    d.press("Escape")
    assert not asked()
    d.press("Ctrl+Z")
    assert asked()
