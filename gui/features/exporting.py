"""The Export menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from core.formats import amr
from core.formats.export import SUFFIXES, Export, export_to
from gui import dialogs
from gui.panes.pane import export_picture
from gui.window import Window

ORDER = 20
_MENU = "File/Export"
_FORMATS = (
    ("penman", "PENMAN with alignments…", "Ctrl+E"),
    ("umr", "Canonical UMR…", ""),
    ("amr", "AMR with ::alignments…", ""),
    ("json", "JSON…", ""),
    ("html", "Web page with the panes and scores…", ""),
)


def install(window: Window) -> None:
    desk, workspace, add = window.desk, window.workspace, window.desk.actions.add

    def export(format: str, path: Path | None = None, include_drafts: bool = False) -> None:
        session, document = desk.editor.session, desk.editor.document
        assert session
        source = session.path or document.path or Path.home() / "untitled"
        suggestion = source.with_name(
            source.stem + (".html" if format == "html" else f"-gold{SUFFIXES[format]}")
        )
        path = path or dialogs.file_to_save(window, "Export", suggestion)
        if not path:
            return
        if path.resolve() in (
            p.resolve()
            for p in (session.path, document.path, document.tree_path, *session.protected)
            if p
        ):
            dialogs.tell(
                window,
                f"{path.name} is open here. An export leaves things out: choose another name.",
            )
            return

        def report(result: Export) -> None:
            text = f"Exported {result.graphs:,} of {len(document):,} graphs to {path}."
            if not result.left_out:
                desk.say(text)
                return
            buttons = [
                (
                    "What was left out",
                    lambda: dialogs.tell(window, text, "\n".join(result.left_out)),
                )
            ]
            if result.unfinished:
                buttons.append(
                    (
                        f"Include the {result.unfinished:,} unfinished",
                        lambda: export(format, path, True),
                    )
                )
            rule = (
                " Only accepted and finished graphs are gold."
                if result.graphs < len(document)
                else ""
            )
            desk.notices.post("export", text + rule, buttons)

        if format == "html":
            from gui.scoring.page import export_web_page

            export_web_page(window, path, include_drafts, report)
            return
        desk.jobs.run(
            "Exporting",
            lambda progress: export_to(path, document, format, include_drafts, progress),
            report,
        )

    def copy() -> None:
        QApplication.clipboard().setText(amr.write_sentence(desk.editor.sentence, markers=True))
        desk.say("Copied this sentence as PENMAN with alignments.")

    for format, text, keys in _FORMATS:
        add(
            f"export.{format}",
            text,
            _MENU,
            partial(export, format),
            keys,
            icon="export" if keys else "",
        )
    desk.actions.separate(_MENU)
    for name, pane in (
        ("The words", workspace.words),
        ("The UD tree", workspace.tree),
        ("The conversion", workspace.converted),
        ("The prediction", workspace.predicted),
        ("Your graph", workspace.own),
    ):
        add(
            f"export.picture-{pane.canvas.source.value}",
            f"{name} as a picture…",
            _MENU,
            partial(export_picture, desk, pane.canvas),
        )
    desk.actions.separate(_MENU)
    add("export.copy", "Copy this sentence as PENMAN", _MENU, copy, "Ctrl+Shift+C")
