"""What the panes that show a graph have in common."""

from collections.abc import Hashable
from dataclasses import replace

from core.compare.summary import part_text
from core.editing.naming import words_text
from core.editing.suggestions import describe_concept
from core.model import ALIGNMENT, EMPTY, Graph, Part
from gui.desk import Desk
from gui.drafts import Source
from gui.drawing import graph_layout
from gui.drawing.canvas import Canvas
from gui.drawing.painting import Marks
from gui.drawing.picture import Picture
from gui.panes.pane import CanvasPane


class GraphPane(CanvasPane):
    forms = graph_layout.FORMS

    def __init__(self, desk: Desk, title: str, canvas: Canvas):
        super().__init__(desk, title, canvas)
        self._drawn: tuple[Graph, object, str] = EMPTY, None, ""
        desk.editor.moved.connect(self._forget_form)

    def _forget_form(self) -> None:
        self._drawn = EMPTY, None, ""

    def _picture_of(self, graph: Graph, form: str = "") -> tuple[str, Picture]:
        canvas = self.canvas
        return graph_layout.lay_out(
            graph, self.form or form, canvas.room, canvas.source is Source.OWN
        )

    def draw(self, graph: Graph, marks: Marks) -> None:
        """Within a sentence the form stays as it is, so that no edit turns the picture."""
        old, conditions, form = self._drawn
        wanted = self.canvas.room, self.form, self.canvas.source
        picture = self.canvas.picture
        if graph != old or wanted != conditions or not picture.pieces:
            related = 2 * len(old.concepts.items() & graph.concepts.items()) >= len(graph.concepts)
            form, picture = self._picture_of(
                graph, form if related and wanted == conditions else ""
            )
            self._drawn = graph, wanted, form
        self.canvas.show_picture(picture, _with_guesses(marks, graph))

    def prepare(self, graph: Graph, marks: Marks) -> None:
        self.canvas.prepare(self._picture_of(graph)[1], _with_guesses(marks, graph))

    def describe(self, key: Hashable) -> str:
        assert isinstance(key, Part)
        editor, graph = self.desk.editor, self.desk.drafts.graph(self.canvas.source)
        if key.var not in graph.concepts:
            return ""
        concept = graph.concepts[key.var]
        if key.role:
            lines = [part_text(graph, key), editor.lexicon.meaning(concept, key.role)]
        else:
            words = words_text(editor.sentence, graph.words(key.var))
            guess = " (a guess)" if Part(key.var, ALIGNMENT) in graph.guessed else ""
            _, help, detail = describe_concept(concept, editor.lexicon)
            lines = [
                f"{key.var} / {concept}",
                f"Aligned to “{words}”{guess}" if words else "Not aligned",
            ]
            lines += [help, detail]
        if key in graph.guessed:
            lines.append("A guess: please check it.")
        return "\n".join(filter(None, lines))


def _with_guesses(marks: Marks, graph: Graph) -> Marks:
    return replace(marks, guessed={part for part in graph.guessed if part.role != ALIGNMENT})
