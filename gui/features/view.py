"""The View menu: panes, zoom and theme."""

from functools import partial

from PySide6.QtGui import QActionGroup

from gui.window import Window

ORDER = 10


def install(window: Window) -> None:
    desk, workspace = window.desk, window.workspace
    add, separate = desk.actions.add, partial(desk.actions.separate, "View")

    def zoom(factor: float | None) -> None:
        for canvas in workspace.canvases:
            canvas.set_zoom(canvas.zoom * factor if factor else 1.0)
        desk.settings.set("zoom", workspace.own.canvas.zoom)

    def set_theme(mode: str) -> None:
        desk.settings.set("theme", mode)
        desk.theme.set_mode(mode)

    def next_pane() -> None:
        panes = [
            workspace.own,
            workspace.penman,
            workspace.words.canvas,
            workspace.tree,
            workspace.converted,
            workspace.predicted,
        ]
        shown = [pane for pane in panes if pane.isVisible()]
        current = next((n for n, pane in enumerate(shown) if pane.hasFocus()), -1)
        shown[(current + 1) % len(shown)].setFocus()

    def without_drafts() -> set[str]:
        return {*desk.settings.get("languages_without_drafts", list[str]())}

    def toggle_drafts() -> None:
        """A language without a parser or model has no use for the row, in any document."""
        languages = without_drafts() ^ {desk.editor.options.lang or ""}
        desk.settings.set("languages_without_drafts", sorted(languages))
        show_drafts()
        desk.say(f"{desk.actions.keys('view.drafts')} shows or hides the tree and the drafts.")

    def show_drafts() -> None:
        workspace.drafts.setVisible((desk.editor.options.lang or "") not in without_drafts())

    desk.editor.opened.connect(show_drafts)
    workspace.converted.while_no_tree = [("Hide these three panes", toggle_drafts)]
    tiers = desk.actions.menu("View/Tiers")
    tiers.aboutToShow.connect(partial(workspace.words.fill_tier_menu, tiers))
    add(
        "view.drafts", "Show or hide the tree and the drafts", "View", toggle_drafts, "Ctrl+Shift+B"
    )
    tabs, sidebar = workspace.converted.tabs, workspace.sidebar
    add(
        "view.maximise",
        "Maximise or restore the pane",
        "View",
        workspace.maximise,
        "Z F11",
        icon="maximise",
    )
    add(
        "view.deep",
        "Switch between UMR and the deep graph",
        "View",
        lambda: tabs.setCurrentIndex(1 - tabs.currentIndex()),
        "Shift+D",
    )
    add(
        "view.sidebar",
        "Show or hide the sentence list",
        "View",
        lambda: sidebar.setVisible(sidebar.isHidden()),
        "Ctrl+B",
    )
    add("view.next-pane", "Go to the next pane", "View", next_pane, "F6")
    add("view.graph", "Go to your graph", "View", workspace.own.setFocus, "Ctrl+Shift+G")
    add("view.penman", "Go to the PENMAN text", "View", workspace.penman.setFocus, "P")
    add("view.reset", "Reset the layout", "View", workspace.reset_layout)
    separate()
    add("view.zoom-in", "Larger", "View", lambda: zoom(1.1), "Ctrl++ Ctrl+=")
    add("view.zoom-out", "Smaller", "View", lambda: zoom(1 / 1.1), "Ctrl+-")
    add("view.zoom-reset", "Usual size", "View", lambda: zoom(None), "Ctrl+0")
    separate()
    group = QActionGroup(window)
    for mode, text in (("system", "Follow the system"), ("light", "Light"), ("dark", "Dark")):
        chosen = desk.theme.mode == mode
        group.addAction(
            add(
                f"view.theme-{mode}",
                text,
                "View/Theme",
                partial(set_theme, mode),
                always=True,
                checked=chosen,
            )
        )
    for canvas in workspace.canvases:
        canvas.set_zoom(desk.settings.get("zoom", 1.0))
