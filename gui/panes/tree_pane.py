"""The sentence's UD tree."""

from collections.abc import Callable, Hashable

from core.errors import TriptychError
from core.model import Tree
from gui.desk import Desk
from gui.drafts import Source
from gui.drawing import tree_layout
from gui.drawing.canvas import Canvas
from gui.drawing.painting import Marks
from gui.drawing.picture import Picture
from gui.panes.pane import CanvasPane
from gui.widgets import Button


class TreePane(CanvasPane):
    """Attributes:
    why_no_tree: says why no parser will give this sentence a tree, and what to do; or None.
    """

    forms = tree_layout.FORMS

    def __init__(self, desk: Desk):
        super().__init__(desk, "UD tree", Canvas(Source.TREE, desk.selection, desk.theme))
        self.why_no_tree: Callable[[], tuple[str, list[Button]] | None] = lambda: None

    def refresh(self) -> None:
        drafts = self.desk.drafts
        tree = drafts.parsed.tree
        made = tree is not None and tree is not self.desk.editor.stored.tree
        self.summary.show_text("parsed automatically" if made else "")
        if tree:
            self.canvas.show_picture(self.picture_of(tree), Marks())
        elif not drafts.parsed.words:
            self.canvas.show_message("This sentence has no words.")
        elif reason := self.why_no_tree():
            self.canvas.show_message(*reason)
        elif drafts.proposal and isinstance(drafts.proposal.tree, TriptychError):
            self.canvas.show_message(
                str(drafts.proposal.tree), [("Try again", self.desk.predictions.forget)]
            )
        else:
            self.canvas.show_message("Parsing…")

    def picture_of(self, tree: Tree) -> Picture:
        return tree_layout.lay_out(tree, self.form, self.canvas.room)

    def describe(self, key: Hashable) -> str:
        tree = self.desk.drafts.parsed.tree
        if not tree or not isinstance(key, int):
            return ""
        word = tree.word(key)
        head = f" of {tree.word(word.head).form}" if word.head > 0 else ""
        lines = [f"{word.id} {word.form}", f"{word.lemma}, {word.upos}, {word.deprel}{head}"]
        lines += [word.feats.replace("|", " "), word.deps, word.misc]
        lines += [f"Part of “{token.columns[0]}”" for token in tree.tokens if key in token.span]
        return "\n".join(line for line in lines if line != "_")
