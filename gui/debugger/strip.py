"""The strip that says when the converted pane is not showing the usual conversion."""

from PySide6.QtWidgets import QFrame

from gui.debugger.bench import Bench
from gui.theme import font
from gui.widgets import Line, button, row, tool


class AlteredStrip(QFrame):
    def __init__(self, bench: Bench):
        super().__init__()
        self.setObjectName("notice")
        self._bench, actions = bench, bench.desk.actions
        self.text = Line("")
        self.text.setFont(font("strong"))
        self._arrows = [tool(actions[id]) for id in ("debug.back", "debug.on")]
        self.restore = button("Restore", actions["debug.restore"].trigger)
        self.restore.setToolTip(actions["debug.restore"].toolTip())
        self.setLayout(layout := row(self.text, *self._arrows, self.restore, gap=2))
        layout.setContentsMargins(8, 2, 2, 2)
        self.hide()
        bench.desk.editor.changed.connect(self._refresh)
        bench.traced.connect(self._refresh)

    def _refresh(self) -> None:
        bench = self._bench
        self.setVisible(bench.altered)
        if not bench.altered:
            return
        states = [f"without {', '.join(sorted(bench.off))}"] if bench.off else []
        marks = "Marks show how this differs from the usual conversion."
        if bench.stop:
            names = [step.rule for step in bench.trace]
            place = (
                f"step {names.index(bench.stop) + 1} of {len(names)}"
                if bench.stop in names
                else "up to"
            )
            states.insert(0, f"{place}: {bench.stop}")
            marks = "Marks show what this rule changed."
        text = "; ".join(states)
        text = text[0].upper() + text[1:]
        self.text.show_text(text, f"{text}\n{marks}")
        for arrow in self._arrows:
            arrow.setVisible(bool(bench.stop))
