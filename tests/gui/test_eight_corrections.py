"""The cost of eight ordinary corrections, in real mouse and key events.

Every click, drag and key press counts as one, and so does each key that is held down for
another. The sentence starts with nothing selected, and ends with nothing left open.
"""

import pytest
from PySide6.QtCore import QEvent, QObject

from core.compare.diff import diff
from core.formats.load import load
from core.formats.penman import parse_graph
from core.formats.umr_writer import write_sentence
from core.model import Relation
from tests.gui.driving import SHIFT
from tests.gui.kayak import CORRECT, open_kayak
from tests.helpers import graph_sentence

BUDGET = 29


def assert_saved_correctly(d, correct=CORRECT, coreferent=("s1k", "s2k")):
    assert not d.desk.picker.isVisible()
    d.desk.actions["file.save"].trigger()
    d.settle()
    saved = load(d.editor.session.path)[1]
    found = diff(saved.graph, parse_graph(correct))
    assert found.same, d.penman
    assert not found.misaligned
    assert all(saved.graph.words(var) for var in saved.graph.concepts)
    assert saved.relations == (Relation(":coref", coreferent[0], ":same-entity", coreferent[1]),)


@pytest.mark.parametrize("trees", [True, False], ids=["with a tree", "without tree or drafts"])
def test_with_mouse_and_keys(launch, tmp_path, trees):
    d = open_kayak(launch, tmp_path, trees=trees)

    d.drag(d.word("yellow"), d.node("kayak"))  # add an aligned node

    d.click(d.edge("lend-01", ":mod"))  # change a role
    d.type("r1")

    d.drag(d.node("yesterday"), d.node("promise-01"))  # re-attach

    d.drag(d.node("lend-01"), d.node("person"), modifiers=SHIFT)  # add a re-entrancy
    held = 1
    d.type("0")

    d.drag(d.word("Omar"), d.word("Haddad"))  # add a named entity
    d.drag(d.word("Omar"), d.node("lend-01"))

    d.click(d.node("promise-01"))  # set aspect
    d.type("gp")
    d.press("Escape")

    d.drag(d.node("person"), d.word("she"))  # align

    d.click(d.node("kayak"))  # add a document relation
    d.type("d\n\n")

    print(f"{d.count + held} actions")
    assert d.count + held <= BUDGET
    assert_saved_correctly(d)


def test_with_no_tree_lexicon_or_model_and_roles_that_must_be_typed(launch, tmp_path):
    """The same sentences in Indonesian, of which the program knows nothing."""
    first = "(s1m / beli~e.1 :actor (s1o / person~e.0) :theme (s1p / perahu~e.2))"
    second = """(s2j / janji~e.2 :actor (s2o / person :refer-person 3rd) :aspect state
        :theme (s2m / pinjam~e.3 :mod (s2p / perahu~e.4) :temporal (s2k / kemarin~e.0)))"""
    correct = """(j / janji~e.2 :actor (o / person~e.1 :refer-person 3rd) :aspect performance
        :temporal (k / kemarin~e.0)
        :theme (m / pinjam~e.3 :actor o :theme (p / perahu~e.4 :mod (k2 / kuning~e.5))
            :recipient (o2 / person~e.7,8 :name (n / name~e.7,8 :op1 "Omar" :op2 "Haddad"))))"""
    words = "Kemarin dia berjanji meminjamkan perahu kuning kepada Omar Haddad"
    sentences = (
        graph_sentence("Mira membeli perahu", first),
        graph_sentence(words, second, number=2),
    )
    path = tmp_path / "indonesian_boat.umr"
    path.write_text("".join(map(write_sentence, sentences)), encoding="utf-8")
    d = launch(path)
    d.editor.go_to(1)

    d.drag(d.word("kuning"), d.node("perahu"))

    d.click(d.edge("pinjam", ":mod"))
    d.type("rth\n")

    d.drag(d.node("kemarin"), d.node("janji"))

    d.drag(d.node("pinjam"), d.node("person"), modifiers=SHIFT)
    held = 1
    d.type("a\n")

    d.drag(d.word("Omar"), d.word("Haddad"))
    d.drag(d.word("Omar"), d.node("pinjam"))
    d.type("rrec\n")

    d.click(d.node("janji"))
    d.type("gp")
    d.press("Escape")

    d.drag(d.node("person"), d.word("dia"))

    d.click(d.node("perahu"))
    d.type("d\n\n")

    print(f"{d.count + held} actions")
    assert d.count + held <= BUDGET
    assert_saved_correctly(d, correct, ("s1p", "s2p"))


class MouseWatch(QObject):
    used = False

    def eventFilter(self, watched, event):
        self.used |= event.type() == QEvent.Type.MouseButtonPress
        return False


def test_without_the_mouse(launch, tmp_path):
    d, mouse = open_kayak(launch, tmp_path), MouseWatch()
    d.window.windowHandle().installEventFilter(mouse)
    d.type(";")
    d.type("k :mod yellow\n")  # add an aligned node
    d.type("k :1\n")  # change a role
    d.type("mv y p\n")  # re-attach
    d.type("l :0 p2\n")  # add a re-entrancy
    d.type("l :2 person omar haddad\n")  # add a named entity
    d.type("p :asp perf\n")  # set aspect
    d.type("p2 = she\n")  # align
    d.type("kayak :same-en k\n")  # add a document relation
    print(f"{d.count} characters typed")
    assert not mouse.used
    assert_saved_correctly(d)
