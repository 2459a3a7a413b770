import pytest

from core.formats.load import load
from core.model import Relation, Status
from gui.drafts import Source
from gui.features.adjudication import Adjudicating
from tests.annotated import annotators_files


def ready(d):
    """The strip, once it has caught up."""
    adjudicating = d.window.findChild(Adjudicating)
    d.qtbot.waitUntil(
        lambda: (
            not adjudicating.job.busy and bool(adjudicating.bar and adjudicating.bar.isVisible())
        ),
        timeout=30_000,
    )
    d.qtbot.wait(40)
    d.settle()
    return adjudicating.bar


@pytest.fixture
def adjudicate(launch, answers, tmp_path):
    def adjudicate(*names):
        d = launch()
        answers.extend([annotators_files(tmp_path, *names), tmp_path / "merged.umr"])
        d.press("Ctrl+Shift+A")
        return d, ready(d)

    return adjudicate


def offered(bar):
    return [(option.about, option.version) for option in bar.options if option.isVisible()]


def test_walking_the_disagreements_gives_a_merged_file(adjudicate, tmp_path):
    d, bar = adjudicate("Ann", "Bo")
    before = {path: path.read_bytes() for path in tmp_path.glob("tale-*")}
    assert d.penman == "(s1b / bark-01 :ARG0 (s1d / dog))"
    assert [title.text() for title in bar.panes.titles.values()] == ["Ann ▾", "Bo ▾"]
    assert offered(bar) == [("Ann", ":aspect activity"), ("Bo", ":aspect habitual")]
    assert "2 sentences to settle" in bar.left.text()
    d.press("2")
    while ready(d).current:
        d.press("1" if offered(bar)[0][1] != "none" else "2")
    assert sorted(d.graph.concepts.values()) == ["bark-01", "dog", "loud", "old"]
    assert d.graph.value("s1b", ":aspect") == "habitual"
    d.press("A")
    assert ready(d).question.text() == "This sentence is settled."
    d.press("Space")
    assert d.editor.index == 2
    d.click_widget(ready(d).options[1])
    d.click_widget(ready(d).options[0])
    assert offered(ready(d)) == [("All sentences are settled", "Save")]
    d.press("Ctrl+S")
    merged = load(tmp_path / "merged.umr")
    assert [sentence.status for sentence in merged] == [Status.ACCEPTED] * 3
    assert merged[2].graph.value("s3s", ":ARG1") == "s3c"
    assert {path: path.read_bytes() for path in before} == before


def test_a_double_click_takes_a_node_with_its_alignment_and_relations(adjudicate):
    d, _ = adjudicate("Ann", "Bo")
    d.double_click(d.node("loud", Source.PREDICTED))
    assert d.graph.words(loud := d.var("loud")) == (4,)
    assert d.editor.sentence.relations == (Relation(":modal", "author", ":full-affirmative", loud),)
    d.press("Ctrl+Z")
    assert "loud" not in d.penman and not d.editor.sentence.relations


def test_skipping_undoing_and_taking_all_from_one_side(adjudicate):
    d, bar = adjudicate("Ann", "Bo")
    first = bar.current
    d.press("Space")
    assert bar.current != first
    d.press("Shift+Space", "1")
    assert first not in ready(d).open
    d.press("Ctrl+Z")
    assert ready(d).current == first
    d.press("Alt+1")
    assert not ready(d).open
    assert "old" in d.penman and "loud" not in d.penman and "activity" in d.penman


def test_accepting_too_early_is_pointed_out(adjudicate):
    d, _ = adjudicate("Ann", "Bo")
    d.press("A")
    assert "Sentence 1 was accepted with disagreements" in d.desk.notices.texts["unanswered"]


def test_of_three_annotators_the_panes_show_two_who_disagree(adjudicate):
    d, bar = adjudicate("Ann", "Bo", "Cy")
    assert offered(bar)[1][0] == "Bo, Cy"
    d.click_widget(bar.scores)
    d.settle()
    pairs = bar.agreement.pairs
    assert pairs.text_of(2) == "Bo and Cy 92.9\n3 sentences, 2 with the same graph"
    d.click_widget(pairs.viewport(), pairs.rect_of(2).center())
    assert [*bar.panes.sides.values()] == [1, 2]
    d.press("Space")
    assert [*bar.panes.sides.values()] == [0, 1]
    d.editor.go_to(2)
    ready(d)
    d.press("3")
    assert ":experiencer" in d.penman


def test_an_annotators_file_is_never_overwritten(adjudicate, answers, tmp_path):
    d, _ = adjudicate("Ann", "Bo")
    before = (theirs := tmp_path / "tale-Bo.umr").read_bytes()
    answers += [theirs, None, theirs]
    d.press("1", "Ctrl+Shift+S")
    assert "never overwritten" in answers.asked[-1]
    d.press("Ctrl+E")
    d.settle()
    answers += [[tmp_path / "tale-Ann.umr", theirs], "Start a new file…", theirs, "Save"]
    d.press("Ctrl+Shift+A")
    d.qtbot.waitUntil(lambda: "never overwritten" in d.desk.notices.texts.get("adjudication", ""))
    assert theirs.read_bytes() == before


def test_it_resumes_with_the_merged_file_and_ends_with_it(adjudicate, answers, story, tmp_path):
    d, bar = adjudicate("Ann", "Bo")
    d.press("1", "Ctrl+S")
    left = ready(d).open
    d.open(story)
    assert bar.isHidden() and not d.desk.drafts.stand_ins
    assert d.workspace.converted.title.isVisible() and d.desk.actions["review.next"].isEnabled()
    d.open(tmp_path / "merged.umr")
    assert ready(d).open == left
    answers += [sorted(tmp_path.glob("tale-*"), reverse=True), "Go on"]
    with d.qtbot.waitSignal(d.editor.opened):
        d.press("Ctrl+Shift+A")
    assert ready(d).open == left


def test_files_that_cannot_be_compared_are_refused(launch, answers, story, tmp_path):
    d = launch()
    answers += [annotators_files(tmp_path, "Ann"), [story]]
    d.press("Ctrl+Shift+A")
    d.qtbot.waitUntil(lambda: "adjudication" in d.desk.notices.texts)
    assert "no sentence in common" in d.desk.notices.texts["adjudication"]


def test_the_web_page_shows_the_annotators(adjudicate, answers, tmp_path):
    d, _ = adjudicate("Ann", "Bo", "Cy")
    answers.append(tmp_path / "page.html")
    d.desk.actions["export.html"].trigger()
    d.settle()
    assert (tmp_path / "page.html").read_text("utf-8").count("<h3><bdi>Cy</bdi>") == 3
    assert "Exported 1 of 3 graphs" in d.desk.notices.texts["export"]


def test_a_merged_file_from_elsewhere_is_taken_up_not_replaced(adjudicate, answers, tmp_path):
    d, _ = adjudicate("Ann", "Bo")
    d.press("1", "Ctrl+S")
    left = ready(d).open
    d.desk.actions["adjudicate.stop"].trigger()
    assert not d.desk.drafts.stand_ins and d.workspace.tree.isVisible()
    answers += [sorted(tmp_path.glob("tale-*")), tmp_path / "merged.umr", "Go on"]
    d.press("Ctrl+Shift+A")
    assert ready(d).open == left
