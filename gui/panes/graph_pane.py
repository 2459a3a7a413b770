"""What the panes that show a graph have in common."""

from collections.abc import Hashable
from functools import partial

from core.compare.summary import part_text
from core.editing.naming import short_name, words_text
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
        self._drawn: tuple[Graph, object, Picture] = EMPTY, None, Picture()
        self._kept_form = ""
        desk.editor.moved.connect(self._forget_form)

    def _forget_form(self) -> None:
        self._kept_form = ""

    def draw(self, graph: Graph, marks: Marks) -> None:
        """Within a sentence the form stays as it is, so that no edit turns the picture."""
        room, own = self.canvas.room, self.canvas.source is Source.OWN
        old, conditions, picture = self._drawn
        wanted = room, self.form, self.canvas.source
        if wanted != conditions or graph.concepts != old.concepts or graph.edges != old.edges:
            variable = partial(short_name, graph) if own else None
            related = 2 * len(old.concepts.items() & graph.concepts.items()) >= len(graph.concepts)
            form = self.form or (self._kept_form if wanted == conditions and related else "")
            if form:
                picture = graph_layout.lay_out(graph, form, room, variable)
            else:
                self._kept_form, picture = graph_layout.best_form(graph, room, variable)
            self._drawn = graph, wanted, picture
        marks.guessed = graph.guessed - {part for part in graph.guessed if part.role == ALIGNMENT}
        self.canvas.show_picture(picture, marks)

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
