"""Correcting a graph with the mouse on the canvas, and by typing PENMAN."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from core.model import Block, Part
from gui.drafts import Source
from tests.gui.driving import CTRL, SHIFT
from tests.samples import STORY


def text_of(app):
    return app.workspace.penman.text.toPlainText()


def test_looking_changes_nothing_and_the_first_edit_stores_the_draft(launch, english):
    app = launch(english)
    assert "want-01" in app.penman and app.editor.provisional
    app.click(app.node("bakery"))
    app.press("PgDown", "PgUp")
    assert not app.editor.session.modified
    app.click(app.node("bakery"))
    app.press("Del")
    assert app.editor.stored.status == "in-progress"
    assert "want-01" in app.editor.stored.graph.concepts.values()


def test_rename_by_double_click(launch, story):
    app = launch(story)
    app.double_click(app.node("#Forn"))
    app.type("again\n")
    assert "(s1f / again)" in app.penman
    assert "(s1f / again)" in text_of(app)


def test_change_and_invert_a_role(launch, story):
    app = launch(story)
    app.double_click(app.edge("wake-01", ":ARG1"))
    app.type("0")
    assert ":ARG0 (s1p / person" in app.penman
    app.press("I")
    assert ":ARG0-of (s1p / person" in app.penman


def test_add_a_child_from_the_handle(launch, story):
    app = launch(story)
    app.click(app.node("wake-01"))
    canvas = app.workspace.own.canvas
    app.click_widget(canvas.viewport(), canvas.handle().center())
    app.type("back\nmanner\n")
    assert ":manner (s1b / back)" in app.penman
    assert app.graph.words("s1b") == (7,)
    assert app.desk.selection.node == "s1b"


def test_drag_a_word_onto_a_node_for_an_aligned_child(launch, story):
    app = launch(story)
    app.drag(app.word("it"), app.node("put-on-08"))
    var = app.desk.selection.node
    assert (app.graph.words(var), app.graph.parent_edge(var).source) == ((6,), "s1p2")


def test_drag_a_span_of_names_for_a_named_entity(launch, english):
    app = launch(english)
    app.click(app.node("person"))
    app.press("Del")
    app.drag(app.word("Maria"), app.word("Lopez"), app.node("want-01"))
    assert ':ARG0 (s1p / person :name (s1n / name :op1 "Maria" :op2 "Lopez"))' in app.penman


def test_drag_re_attaches_and_with_shift_adds_a_re_entrancy(launch, story):
    app = launch(story)
    app.drag(app.node("#Forn"), app.node("wake-01"))
    assert app.graph.parent_edge("s1f")[:2] == ("s1w", ":mod")
    app.drag(app.node("put-on-08"), app.node("#Forn"), modifiers=SHIFT)
    app.type("1")
    assert ":ARG1 s1f" in app.penman


def test_a_refused_drop_says_why_and_changes_nothing(launch, story):
    app = launch(story)
    app.drag(app.node("wake-01"), app.node("person"))
    assert "hangs under" in app.window.status.message.text()
    assert not app.editor.session.modified


def test_align_by_dragging_and_discontinuously_by_picking(launch, story):
    app = launch(story)
    app.drag(app.node("#Forn"), app.word("back"))
    assert app.graph.words("s1f") == (7,)
    app.click(app.word("woke"))
    app.click(app.word("on"), CTRL)
    app.press("L")
    assert app.graph.words("s1f") == (2, 8)


def test_attributes_top_and_delete(launch, story):
    app = launch(story)
    app.click(app.node("put-on-08"))
    app.press("T")
    app.type("endea\n")
    assert app.graph.value("s1p2", ":aspect") == "endeavor"
    app.press("Shift+T")
    assert app.graph.top == "s1p2"
    app.click(app.edge("put-on-08", ":polarity"))
    app.press("Del")
    assert ":polarity" not in app.penman


def test_the_context_menu_offers_the_edits(launch, story, qtbot):
    app = launch(story)
    viewport, point = app.locate(app.node("#Forn"))
    app.right_click(viewport, point)
    menu = QApplication.activePopupWidget()
    delete = next(action for action in menu.actions() if action.text() == "Delete")
    qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(delete).center())
    assert "#Forn" not in app.penman


def test_arrow_keys_walk_the_graph(launch, story):
    app = launch(story)
    app.press("Right")
    assert app.desk.selection.node == "s1a"
    app.click(app.node("wake-01"))
    app.press("Left")
    assert app.desk.selection.part == Part("s1a", ":op1", "s1w")


def test_start_from_nothing_then_take_from_the_draft(launch, english):
    app = launch(english)
    app.press("Ctrl+4")
    assert not app.graph
    app.double_click(app.node("want-01", Source.CONVERTED))
    assert [*app.graph.concepts.values()] == ["want-01"]
    assert (
        app.workspace.converted.canvas.marks.verdicts[app.node("bakery", Source.CONVERTED)[1]]
        == "extra"
    )
    app.drag(
        app.node("open-01", Source.CONVERTED),
        (app.workspace.own.canvas.viewport(), QPoint(400, 300)),
    )
    assert app.graph.words(app.var("bakery")) == (8,)
    app.click_widget(app.workspace.converted.start)
    assert app.workspace.converted.summary.text() == "= yours"


def test_differences_show_what_differs_and_what_the_draft_lacks(launch, english):
    app = launch(english)
    app.double_click(app.node("bakery"))
    app.type("zzshop\n")
    app.press("C")
    app.type("zzmine\nmod\n")
    pane = app.workspace.converted
    assert pane.canvas.marks.verdicts == {app.node("bakery", Source.CONVERTED)[1]: "different"}
    assert pane.footer.text() == "− Lacks: zzmine"


def test_one_selection_lights_every_pane(launch, english):
    app = launch(english)
    app.click(app.tree_word("bakery"))
    lit = app.desk.selection.lit
    assert lit[Source.WORDS] == {8}
    for source in (Source.OWN, Source.CONVERTED, Source.DEEP):
        assert app.node("bakery", source)[1] in lit[source]
    marked = {s.cursor.selectedText() for s in app.workspace.penman.text.extraSelections()}
    assert "bakery" in marked
    app.hover(app.node("want-01", Source.CONVERTED))
    assert app.desk.selection.hovered[Source.WORDS] == {3}


def test_a_click_in_penman_selects_the_node(launch, story):
    app = launch(story)
    editor = app.workspace.penman.text
    cursor = editor.textCursor()
    cursor.setPosition(text_of(app).index("wake-01") + 2)
    app.click_widget(editor.viewport(), editor.cursorRect(cursor).center())
    assert app.desk.selection.node == "s1w"
    assert app.desk.selection.lit[Source.WORDS] == {2, 3}


def test_the_drawing_does_not_jump_after_a_small_edit(launch, english):
    app = launch(english)
    app.press("PgDown")
    canvas = app.workspace.own.canvas
    before = {var: canvas.rect_of(Part(var)).topLeft() for var in app.graph.concepts}
    app.click(app.node("bank"))
    app.press("C")
    app.type("big\nmod\n")
    assert "big" in app.penman
    moves = [
        (canvas.rect_of(Part(var)).topLeft() - old).manhattanLength() for var, old in before.items()
    ]
    assert max(moves) <= 32


def test_typing_updates_the_drawing_as_one_undo_step(launch, story):
    app = launch(story)
    app.press("PgDown", "P")
    app.type("(s2w / well~e.0\n:mode expressive)")
    assert app.penman == "(s2w / well :mode expressive)"
    assert app.workspace.own.canvas.rect_of(Part("s2w"))
    assert app.graph.words("s2w") == (1,)
    app.press("Ctrl+Shift+G", "Ctrl+Z")
    assert app.editor.document.umr_text() == STORY


def test_cut_and_paste_in_penman_keeps_alignments_and_relations(launch, story):
    app = launch(story)
    app.press("P", "Ctrl+A", "Ctrl+X")
    assert not app.graph
    app.press("Ctrl+V")
    assert app.editor.document.umr_text() == STORY


def test_text_that_does_not_parse_is_underlined_and_kept(launch, story):
    app = launch(story)
    app.press("P", "Ctrl+End", "Backspace")
    app.type(" :mod (")
    typed, pane = text_of(app), app.workspace.penman
    assert pane.fault.isVisible() and "starts with its variable" in pane.fault.text()
    assert [
        s.cursor.selectedText()
        for s in pane.text.extraSelections()
        if s.format.underlineStyle().value
    ] == ["("]
    app.press("Alt+Down", "Alt+Up")
    assert text_of(app) == typed
    app.press("Ctrl+S")
    app.window.close()
    again = launch(story)
    assert text_of(again) == typed
    assert "wake-01" in again.penman
    again.click_widget(again.workspace.penman.discard)
    assert Block.GRAPH not in again.editor.sentence.typed


def test_undo_after_moving_on_goes_back_to_the_edited_sentence(launch, story):
    app = launch(story)
    app.click(app.node("person"))
    app.press("Del", "PgDown", "PgDown")
    assert [r.source for r in app.editor.sentence.relations] == ["s1p2"]
    app.press("Ctrl+Z")
    assert app.editor.index == 0
    assert app.editor.document.umr_text() == STORY
    app.press("Ctrl+Shift+Z")
    assert "person" not in app.penman


def test_accept_and_next_flag_and_note(launch, english):
    app = launch(english)
    app.press("A", "F", "N")
    app.type("<b>ask</b> :: later\n")
    first, second = app.editor.document[:2]
    assert (first.status, first.why_not_gold, first.graph.guessed) == (
        "accepted",
        None,
        frozenset(),
    )
    assert (second.status, second.meta["note"]) == ("flagged", "<b>ask</b> :: later")
    assert app.graph, "a flagged sentence still offers its draft"


def test_a_sentence_painted_ahead_looks_the_same(launch, english, qtbot):
    app = launch(english)
    qtbot.waitUntil(lambda: app.workspace.converted.canvas._prepared[0] is not None)
    app.press("PgDown")
    for canvas in app.workspace.canvases[:3]:
        assert canvas._prepared[0] is canvas.picture
        ahead = canvas.viewport().grab().toImage()
        canvas._prepared = None, None, None
        assert canvas.viewport().grab().toImage() == ahead
