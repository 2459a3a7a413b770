"""Starting an adjudication, and taking it up again whenever its merged file is opened."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from core.errors import TriptychError
from core.progress import Progress
from gui import dialogs
from gui.latest_job import LatestJob
from gui.scoring.metric import Metric

if TYPE_CHECKING:
    from core.compare.adjudication import Adjudication
    from gui.scoring.adjudication_bar import AdjudicationBar
    from gui.window import Window

ORDER = 71
_MENU = "Tools/Adjudication"
_GO_ON = "{} exists. Go on adjudicating in it?"


def install(window: Window) -> None:
    Adjudicating(window)


class Adjudicating(QObject):
    """The merged file is an ordinary document. The settings say whose files it was made from.

    Attributes:
        bar: None until the first adjudication.
    """

    def __init__(self, window: Window):
        super().__init__(window)
        self._window, self.desk = window, window.desk
        self.bar: AdjudicationBar | None = None
        self.job = LatestJob(self, self.desk.jobs)
        self._prepared: tuple[list[Path], Adjudication] | None = None
        self._sources: list[Path] = []
        add, text = self.desk.actions.add, "Adjudicate annotators' files…"
        add("adjudicate.start", text, _MENU, self._choose, "Ctrl+Shift+A", always=True)
        self._actions = [
            add("adjudicate.agreement", "Agreement between annotators", _MENU, self._agreement),
            add("adjudicate.stop", "Stop adjudicating", _MENU, self._stop),
        ]
        self.desk.editor.opened.connect(self._opened)
        self.desk.editor.moved.connect(self._enable)
        window.saving.saved.connect(self._saved)

    def _memory(self) -> dict[str, list[str]]:
        stored = self.desk.settings.get("adjudications", dict[str, list[str]]())
        return {
            path: [*map(str, files)] for path, files in stored.items() if isinstance(files, list)
        }

    def _remember(self, merged: Path, sources: list[Path]) -> None:
        others = {path: files for path, files in self._memory().items() if path != str(merged)}
        own = {str(merged): [*map(str, sources)]} if sources else {}
        self.desk.settings.set("adjudications", own | others)

    def _choose(self) -> None:
        if self.desk.drafts.hidden:
            self.desk.say("Leave blind mode to see other annotators' graphs.", refusal=True)
            return
        folder = next((path.parent for path in self._window.opening.recent), Path.cwd())
        chosen: list[Path] = []
        while len(chosen) < 2:  # Annotators may have a folder each.
            title = "Choose another annotator's file" if chosen else "Choose the annotators' files"
            more = dialogs.files_to_open(self._window, title, folder, "Graphs (*.umr *.amr)")
            if not more:
                return
            chosen += more
        self._compare(chosen, self._begin)

    def _compare(self, paths: list[Path], done: Callable[[Adjudication], object]) -> None:
        def work(progress: Progress) -> Adjudication:
            from core.compare.annotators import compare_files

            return compare_files(paths, progress)

        self.job.run("Comparing annotators", work, done, self._refuse)

    def _refuse(self, error: TriptychError) -> None:
        self.desk.notices.post("adjudication", f"The annotators cannot be compared. {error}")

    def _ask_target(self, sources: list[Path], suggestion: Path) -> tuple[Path | None, bool]:
        """The merged file, and whether to start it afresh. Earlier work is offered first."""
        window, files = self._window, [*map(str, sources)]
        own = {path.resolve() for path in sources}
        earlier = [Path(path) for path, theirs in self._memory().items() if theirs == files]
        found = (
            path for path in (*earlier, suggestion) if path.exists() and path.resolve() not in own
        )
        if path := next(found, None):
            answer = dialogs.ask(window, _GO_ON.format(path.name), "Go on", "Start a new file…")
            if answer != "Start a new file…":
                return path if answer else None, False
            suggestion = path.with_stem(f"{path.stem}-new")
        path = dialogs.file_to_save(window, "Name the merged file", suggestion)
        if not path or not path.exists() or path.resolve() in own:
            return path, True
        answer = dialogs.ask(window, _GO_ON.format(path.name), "Go on", "Replace it")
        return path if answer else None, answer != "Go on"

    def _begin(self, adjudication: Adjudication) -> None:
        from core.compare import annotators

        sources, window = annotators.paths_of(adjudication), self._window
        path, new = self._ask_target(sources, annotators.merged_path(sources))
        if not path or not window.saving.settle():
            return
        window.opening.show(None)
        try:
            if new:
                self.desk.jobs.wait_for(
                    "Merging", lambda: annotators.write_merged(adjudication, path)
                )
        except TriptychError as error:
            self.desk.notices.post("adjudication", str(error))
            return
        self._remember(path, sources)
        self._prepared = sources, adjudication
        window.opening.open_all([path], annotators.shared_trees(sources))

    def _opened(self) -> None:
        session, prepared = self.desk.editor.session, self._prepared
        self.job.cancel()
        self.desk.notices.remove("adjudication")
        if self.bar:
            self.bar.end()
        files = self._memory().get(str(session.path), []) if session else []
        self._sources, self._prepared = [*map(Path, files)], None
        if session and self._sources:
            session.protected = tuple(self._sources)
            ready = prepared[1] if prepared and prepared[0] == self._sources else None
            if ready:
                self.job.run("", lambda _: ready, self._show)
            else:
                self._compare(self._sources, self._show)

    def _show(self, adjudication: Adjudication) -> None:
        from gui.scoring.adjudication_bar import AdjudicationBar

        metric = self._window.findChild(Metric)
        assert metric
        self.bar = self.bar or AdjudicationBar(self._window, metric)
        self.bar.begin(adjudication)
        self._enable()
        if adjudication.notes:
            more = len(adjudication.notes) - 1
            text = adjudication.notes[0] + (f" There are {more} more such blocks." if more else "")
            details = "\n".join(adjudication.notes)
            listing = ("List them", lambda: dialogs.tell(self._window, text, details))
            self.desk.notices.post("adjudication", text, [listing] if more else [])

    def _enable(self) -> None:
        for action in self._actions:
            action.setEnabled(bool(self.bar and self.bar.adjudication))

    def _saved(self) -> None:
        session = self.desk.editor.session
        if self._sources and session and session.path:
            self._remember(session.path, self._sources)

    def _agreement(self) -> None:
        if self.bar and not self.bar.isHidden():
            self.bar.agreement.present()

    def _stop(self) -> None:
        session = self.desk.editor.session
        assert self.bar and session and session.path
        self._remember(session.path, [])
        self._sources = []
        self.bar.end()
        self._enable()
        self.desk.editor.refresh()
