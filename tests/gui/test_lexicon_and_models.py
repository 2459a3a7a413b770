"""Lexicons, checks, the aligner and the choice of predictor, in the window."""

from core.formats.load import load
from core.model import ALIGNMENT, Part
from core.paths import RESOURCES
from gui.drafts import Source
from tests.lexicon.frames import archive


def document(tmp_path, graph, words="Ada brewed tea"):
    path = tmp_path / "english.umr"
    path.write_text(f"# :: snt1\nWords: {words}\n\n# sentence level graph:\n{graph}\n")
    return path


def problems(app, qtbot, count):
    panel = app.workspace.panels.open("Problems")
    wanted = f"Problems {count}" if count else "Problems"
    tabs = app.workspace.panels.tabs
    qtbot.waitUntil(lambda: tabs.tabText(tabs.currentIndex()) == wanted)
    return panel


def test_an_installed_lexicon_explains_senses_and_roles(launch, answers, tmp_path):
    (frames := tmp_path / "frames.zip").write_bytes(archive())
    app = launch(document(tmp_path, "(s1b / brew :ARG0 (s1t / tea))"))
    answers.append(frames)
    app.desk.actions["lexicon.file"].trigger()
    app.settle()
    app.double_click(app.node("brew"))
    app.type("brew-up-07")
    assert app.desk.picker.suggestions[0].help == "make a hot drink"
    assert "Ada brewed green tea up" in app.desk.picker.detail.text()
    app.press("Return")
    app.double_click(app.edge("brew-up-07", ":ARG0"))
    assert (":ARG1", "tea & such") in [suggestion[:2] for suggestion in app.desk.picker.suggestions]


def test_a_problem_is_fixed_with_one_click_or_adopted_by_the_project(launch, qtbot, tmp_path):
    app = launch(
        document(tmp_path, "(s1a / and :op1 (s1t / tea :steeped-in (s1p / pot)) :op3 (s1c / cake))")
    )
    app.press("Ctrl+L")
    app.click_button(problems(app, qtbot, 2), "Renumber")
    assert ":op2 (s1c" in app.penman
    app.click_button(problems(app, qtbot, 1), "Add to the project")
    problems(app, qtbot, 0)
    assert ":steeped-in" in (tmp_path / "triptych.lexicon").read_text(encoding="utf-8")


def test_a_concept_is_defined_from_its_node(launch, tmp_path):
    app = launch(document(tmp_path, "(s1b / zzbrew-01 :ARG1 (s1t / tea))"))
    app.click(app.node("zzbrew-01"))
    app.desk.actions["lexicon.define"].trigger()
    app.type("steep leaves\n")
    assert app.editor.lexicon.roleset("zzbrew-01").definition == "steep leaves"
    assert app.editor.lexicon.meaning("zzbrew-01", ":ARG1") == "such as tea"


def test_added_alignments_are_guesses_and_the_graph_stays_finished(launch, tmp_path):
    app = launch(path := document(tmp_path, "(s1b / brew-01 :ARG1 (s1t / tea))"))
    app.desk.actions["align.document"].trigger()
    app.settle()
    app.press("Ctrl+S")
    [saved] = load(path)
    assert saved.graph.alignment == {"s1b": (2,), "s1t": (3,)}
    assert Part("s1t", ALIGNMENT) in saved.graph.guessed
    assert saved.why_not_gold is None


def test_another_language_is_translated_and_parsed_again_after_a_correction(launch):
    app = launch(RESOURCES / "samples/spanish_sample.umr", models=True)
    pane = app.workspace.predicted
    assert "is for English" in pane.canvas.empty_state.message.text()
    app.click_button(pane, "Translate")
    assert "turtle" in app.desk.drafts.graph(Source.PREDICTED).concepts.values()
    app.click_button(pane, "Correct")
    app.type("The children found a dog.\n")
    app.settle()
    assert "dog" in app.desk.drafts.graph(Source.PREDICTED).concepts.values()
    assert not app.editor.stored.graph


def test_the_labeller_learns_from_an_accepted_sentence(launch, qtbot, tmp_path):
    first = (
        (RESOURCES / "samples/spanish_sample.conllu").read_text(encoding="utf-8").split("\n\n")[0]
    )
    (path := tmp_path / "spanish.conllu").write_text(f"{first}\n\n" * 2, encoding="utf-8")
    app = launch(path, models=True)
    app.click_button(app.workspace.predicted, "Learned")
    app.click(app.node("playa"))
    app.press("R")
    app.type("source\n")
    app.press("A")

    def has_learned():
        return any(edge.role == ":source" for edge in app.desk.drafts.graph(Source.PREDICTED).edges)

    qtbot.waitUntil(has_learned, timeout=60_000)
    assert app.editor.index == 1
