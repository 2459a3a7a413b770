import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from core.editing import graph_edits
from core.errors import Unavailable
from core.formats.load import load
from core.predict.proposals import Proposal
from gui.drafts import Source

CONVERTED = Source.CONVERTED


@pytest.fixture
def d(launch, english):
    """“Maria Lopez wants to open a small bakery in Lisbon.”"""
    return launch(english)


def word(d, form):
    return d.editor.stored.tree.word(d.tree_word(form)[1])


def parent(d, concept):
    graph = d.desk.drafts.graph(CONVERTED)
    return graph.concepts[graph.parent_edge(d.var(concept, CONVERTED)).source]


def test_dragging_a_head_changes_the_conversion_and_never_the_annotators_graph(d):
    d.editor.edit("Change", graph_edits.set_concept, d.var("small"), "tiny")
    own, tree = d.editor.stored.graph, d.editor.stored.tree
    d.drag(d.tree_word("Lisbon"), d.tree_word("bakery"))
    assert word(d, "Lisbon").head == 8
    assert parent(d, "human-settlement") == "bakery"
    assert d.editor.stored.graph == d.graph == own
    d.press("Ctrl+Z")
    assert d.editor.stored.tree == tree
    assert parent(d, "human-settlement") == "open-01"


def test_the_head_may_be_taken_from_the_line_of_words_and_stores_no_draft(d):
    d.drag(d.tree_word("Lisbon"), d.word("bakery"))
    assert word(d, "Lisbon").head == 8
    assert d.editor.provisional


def test_a_cycle_is_refused(d, qtbot):
    with qtbot.waitSignal(d.editor.said) as said:
        d.drag(d.tree_word("bakery"), d.tree_word("small"))
    assert "cycle" in said.args[0]
    assert not d.editor.session.done


@pytest.mark.parametrize(
    ("key", "text", "column", "value"),
    [
        ("R", "iob\n", "deprel", "iobj"),
        ("R", "obl:own\n", "deprel", "obl:own"),
        ("M", "wan\n", "head", 3),
        ("M", "1\n", "head", 1),
        ("Shift+T", "", "head", 0),
        ("F2", "shop\n", "lemma", "shop"),
        ("U", "prop\n", "upos", "PROPN"),
        ("T", "plur\n", "feats", "Number=Plur"),
        ("T", "acc\n", "feats", "Case=Acc|Number=Sing"),
        ("T", "number=\n", "feats", "_"),
        ("Return", "le\nshop\n", "lemma", "shop"),
    ],
)
def test_keys_in_the_tree_act_on_its_word_though_a_node_is_selected(d, key, text, column, value):
    d.click(d.node("small"))
    d.click(d.tree_word("bakery"))
    d.press(key)
    d.type(text)
    assert getattr(word(d, "bakery"), column) == value
    assert len(d.editor.session.done) == 1
    assert not d.editor.stored.graph
    assert d.workspace.tree.canvas.hasFocus()


def test_the_context_menu_offers_the_edits(d):
    viewport, point = d.locate(d.tree_word("open"))
    d.click(d.tree_word("open"))
    QApplication.sendEvent(
        viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, QPoint())
    )
    menu = next(menu for menu in d.window.findChildren(QMenu) if menu.isVisible())
    next(action for action in menu.actions() if "root" in action.text()).trigger()
    menu.close()
    assert (word(d, "open").head, word(d, "wants").head) == (0, 5)


def test_alignments_follow_a_split_and_a_merge(d):
    d.editor.edit("Change", graph_edits.set_concept, d.var("small"), "tiny")
    d.click(d.tree_word("wants"))
    d.press("S")
    d.type("want s\n")
    assert d.editor.stored.words[2:4] == ("want", "s")
    assert d.graph.words(d.var("bakery")) == (9,)
    d.press("J")
    assert d.editor.stored.words[2] == "wants"
    assert d.graph.words(d.var("bakery")) == (8,)
    d.click(d.tree_word("Maria"))
    d.press("J", "Down", "Return")
    assert d.editor.stored.tree.word(1).form == "Maria Lopez"


def test_a_parsers_tree_becomes_the_sentences_own_at_its_first_real_edit(launch, english, tmp_path):
    (path := tmp_path / "en_text.txt").write_text(load(english)[0].text)
    d = launch(path)
    proposal = Proposal(load(english)[0].tree, Unavailable("No model."), None)
    d.desk.predictions.of = lambda sentence: proposal
    d.editor.refresh()
    d.click(d.tree_word("bakery"))
    d.press("R", "Return")
    assert not d.editor.stored.tree
    d.drag(d.tree_word("Lisbon"), d.tree_word("bakery"))
    assert word(d, "Lisbon").head == 8
    d.press("Ctrl+Z")
    assert not d.editor.stored.tree


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_saving_asks_once_and_rewrites_only_the_edited_lines(launch, english, answers, newline):
    english.write_text(english.read_text() + "\n", newline=newline)
    before = english.read_bytes().splitlines(keepends=True)
    d = launch(english)
    answers.append("Write back")
    for form in ("small", "bakery"):
        d.click(d.tree_word(form))
        d.press("F2")
        d.type("other\n")
        d.press("Ctrl+S")
        assert not d.window.isWindowModified()
    assert len(answers.asked) == 1
    after = english.read_bytes().splitlines(keepends=True)
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    assert [new for _, new in changed] == [
        old.replace(b"\t" + lemma + b"\t" + lemma, b"\t" + lemma + b"\tother")
        for (old, _), lemma in zip(changed, (b"small", b"bakery"), strict=True)
    ]
    assert not english.with_suffix(".umr").exists()


def test_saving_an_annotated_document_writes_both_files(d, english, answers):
    d.editor.edit("Change", graph_edits.set_concept, d.var("small"), "tiny")
    d.drag(d.tree_word("Lisbon"), d.tree_word("bakery"))
    answers += [english.with_suffix(".umr"), "Write back"]
    d.press("Ctrl+S")
    saved = load(english.with_suffix(".umr"))[0]
    assert (saved.graph, saved.tree.word(10).head) == (d.graph, 8)
