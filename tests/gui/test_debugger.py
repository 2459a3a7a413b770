from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtTest import QTest

from core.convert import surface, ud
from core.editing import graph_edits
from core.formats.load import load
from core.formats.umr_writer import write_sentence
from core.model import Options
from gui.debugger.strip import AlteredStrip
from gui.debugger.why_panel import WhyPanel
from gui.drafts import Source
from gui.features.debugger import Debugger
from tests.gui.driving import LEFT

CONVERTED, DEEP = Source.CONVERTED, Source.DEEP


@pytest.fixture
def d(launch, english):
    """“Maria Lopez wants to open a small bakery in Lisbon”, with the Why tab open."""
    driver = launch(english)
    driver.press("X")
    return driver


def panel(d):
    return d.window.findChild(WhyPanel)


def says(d, *texts):
    def shown():
        page = " ".join(panel(d).page.toPlainText().split())
        assert all(text in page for text in texts), page

    d.qtbot.waitUntil(shown)


def follow(d, text):
    """Click a link by its text."""
    says(d, text)
    page = panel(d).page
    panel(d).refresh()
    cursor = page.document().find(text)
    cursor.setPosition(cursor.selectionStart() + 1, QTextCursor.MoveMode.MoveAnchor)
    page.setTextCursor(cursor)
    d.click_widget(page.viewport(), page.cursorRect().center())


def strip(d):
    found = d.window.findChild(AlteredStrip)
    return found.text.text() if found.isVisible() else None


def roles(d, source=CONVERTED):
    return {edge.role for edge in d.desk.drafts.graph(source).edges}


def test_nothing_is_built_or_traced_until_it_is_wanted(launch, english):
    d = launch(english)
    d.click(d.node("bakery", CONVERTED))
    d.press("PgDown")
    assert not panel(d)
    assert not d.window.findChild(AlteredStrip)


@pytest.mark.parametrize("source", [CONVERTED, Source.OWN])
def test_an_attribute_shows_its_rule_and_lights_what_it_read(d, source):
    d.click(d.edge("bakery", ":refer-number", source))
    says(d, "bakery :refer-number singular", "noun-number", ud.RULES["noun-number"], "Number=Sing")
    assert panel(d).tags.tags == {8: ("Number=Sing",)}
    assert d.desk.selection.lit[Source.TREE] == {8}


def test_an_edge_shows_the_rules_before_the_last(d):
    d.click(d.edge("want-01", ":ARG0", CONVERTED))
    says(d, "subject → :experiencer", "numbered-roles → :ARG0")
    follow(d, "Lopez")
    assert d.desk.selection.focus == d.tree_word("Lopez")


def test_a_word_shows_what_became_of_it(d):
    d.click(d.word("a"))
    says(d, "Left out by article", ud.RULES["article"])
    d.click(d.tree_word("wants"))
    says(d, "Became want-01 word-sense", "Read for")


def test_the_annotators_own_changes_are_set_against_the_conversion(d):
    d.editor.edit("Change", graph_edits.set_concept, d.var("bakery"), "shop")
    d.editor.edit("Add", graph_edits.add_node, d.var("shop"), ":mod", "cosy", ())
    d.click(d.node("shop"))
    says(d, "bakery", "Yours: shop")
    d.click(d.node("cosy"))
    says(d, "no counterpart")


def test_the_deep_graph_is_explained_stepped_and_switched(d):
    d.press("Shift+D")
    d.click(d.edge("bakery", ":Definite", DEEP))
    says(d, "articles", "Definite=Ind")
    assert d.desk.selection.lit[Source.TREE] == {6}
    follow(d, "switch off")
    assert "a" in concepts(d, DEEP)
    d.press("\\", "]")
    d.qtbot.waitUntil(lambda: ":nsubj" in roles(d, DEEP))
    d.press("Shift+D")
    assert strip(d) is None
    assert not any(d.desk.drafts.disabled.values())


def concepts(d, source=CONVERTED):
    return set(d.desk.drafts.graph(source).concepts.values())


def test_stepping_goes_from_the_tree_to_the_conversion_and_edits_nothing(d):
    whole = d.desk.drafts.graph(CONVERTED)
    d.press("]", "]", "]")
    d.qtbot.waitUntil(lambda: (strip(d) or "").startswith("Step 3 of"))
    says(d, ud.RULES["article"], "− a")
    assert "a" not in concepts(d)
    d.press("[")
    assert "a" in concepts(d)
    assert d.graph == whole
    for _ in range(int(strip(d).split()[3].rstrip(":")) - 2):
        d.press("]")
    assert strip(d)
    assert d.desk.drafts.graph(CONVERTED) == whole
    d.press("]")
    assert strip(d) is None
    d.press("[", "[", "PgDown")
    assert strip(d) is None
    assert not d.editor.session.done


def test_a_rule_stays_off_plainly_until_restored(d, english):
    d.click(d.edge("want-01", ":aspect", CONVERTED))
    d.press("Shift+X", "Return")
    assert strip(d) == "Without aspect"
    assert ":aspect" not in roles(d)
    assert ":aspect" in roles(d, Source.OWN)
    says(d, "aspect is off", "− want-01 :aspect state")
    d.press("PgDown")
    assert strip(d) == "Without aspect"
    d.click_widget(d.window.findChild(AlteredStrip).restore)
    assert strip(d) is None
    assert ":aspect" in roles(d)


def test_blind_mode_gives_nothing_away(d):
    d.desk.drafts.hidden = True
    d.editor.refresh()
    d.click(d.word("wants"))
    d.press("]")
    d.desk.actions["debug.gold"].trigger()
    says(d, "not shown")
    assert strip(d) is None
    assert not d.desk.jobs.running


def test_markup_in_a_word_stays_text(launch, english):
    english.write_text(english.read_text().replace("small", "<b>&amp;<img/src=x>"))
    d = launch(english)
    d.press("X")
    d.click(d.tree_word("<b>&amp;<img/src=x>"))
    says(d, "“<b>&amp;<img/src=x>”")


def test_a_saved_word_list_applies_at_once_and_a_broken_one_says_where(d, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url) or True)
    d.desk.actions["debug.lists"].trigger()
    path = ud.word_list_files("en")[-1]
    assert path.samefile(opened[0].toLocalFile())
    path.write_text("[names]\nisland = Lisbon\n")
    d.qtbot.waitUntil(lambda: "island" in concepts(d))
    path.write_text("[names]\n\n[nmaes]\n")
    says(d, "en.txt:3", "Did you mean names?")


@pytest.fixture
def gold(english, tmp_path):
    """The conversion itself, with one aspect changed in the third sentence."""
    blocks = []
    for index, sentence in enumerate(load(english)):
        graph = ud.convert(sentence, Options("en", "generic")).graph
        sentence = replace(sentence, graph=replace(graph, guessed=frozenset()))
        if index == 2:
            sentence = graph_edits.set_attribute(sentence, graph.top, ":aspect", "habitual")
        blocks.append(write_sentence(sentence.with_meta(status="accepted")))
    (path := tmp_path / "gold.umr").write_text("".join(blocks))
    return path


def column(table, index):
    return [table.topLevelItem(n).text(index) for n in range(table.topLevelItemCount())]


def test_the_rule_table_sorts_and_opens_a_mistake(d, gold, answers):
    d.desk.actions["debug.gold"].trigger()
    dialog = d.window.findChild(Debugger).table
    assert dialog.cancel.isVisible()
    QTest.mouseClick(dialog.cancel, LEFT)
    assert dialog.status.text() == "Cancelled."
    answers.append(gold)
    QTest.mouseClick(dialog.choose, LEFT)
    d.settle()
    table = dialog.table
    assert "gold.umr: 5 gold sentences, generic roles; 1 of" in dialog.status.text()
    assert (column(table, 0)[0], column(table, 2)[:2]) == ("aspect", ["1", "0"])
    assert "gold has :aspect habitual" in dialog.cases.text_of(0)

    QTest.mouseClick(dialog.cases.viewport(), LEFT, pos=dialog.cases.rect_of(0).center())
    assert d.editor.index == 2
    assert d.editor.options.roles == "generic"
    says(d, "say-01 :aspect performance")

    header = table.header()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(1) + 15, 8))
    fired = [int(text) for text in column(table, 1)]
    assert fired in (sorted(fired), sorted(fired, reverse=True))
    assert max(fired) >= 10

    table.setCurrentItem(table.topLevelItem(column(table, 0).index("aspect")))
    QTest.keyClick(table, Qt.Key.Key_Space)
    assert strip(d) == "Without aspect"
    assert "Out of date" in dialog.status.text()


def test_the_rule_table_for_the_deep_rules(d, english, tmp_path, answers):
    path = tmp_path / "deep.conllu"
    text = "".join(surface.deep_text(sentence, Options("en")) for sentence in load(english))
    path.write_text(text.replace("ClauseType=Int", "ClauseType=Dec"))
    d.press("Shift+D")
    d.desk.actions["debug.gold"].trigger()
    dialog = d.window.findChild(Debugger).table
    answers.append(path)
    QTest.mouseClick(dialog.choose, LEFT)
    d.settle()
    assert column(dialog.table, 0)[0] == "punctuation"
    QTest.keyClick(dialog.table, Qt.Key.Key_Return)
    assert d.editor.index == 4
    says(d, ":ClauseType Int", "ends in “?”")
