"""Blind mode, for agreement studies: no machine's draft is shown or suggested."""

from gui import dialogs
from gui.widgets import button
from gui.window import Window

ORDER = 72


def install(window: Window) -> None:
    desk, workspace = window.desk, window.workspace

    def apply(hidden: bool) -> None:
        desk.drafts.hidden = hidden
        action.setChecked(hidden)
        badge.setVisible(hidden)
        if workspace.isVisible() and not workspace.own.isVisible():
            workspace.maximise()  # The pane that fills the window may be about to go.
        for pane in (workspace.converted, workspace.predicted):
            pane.setVisible(not hidden)
            if hidden:
                pane.refresh()  # Or its last picture could still be exported.

    def toggle() -> None:
        """A slip of the hand must not spoil a study."""
        hidden = desk.drafts.hidden
        if not hidden or dialogs.ask(window, "Leave blind mode and show the drafts?", "Show them"):
            hidden = not hidden
        desk.settings.set("blind", hidden)
        apply(hidden)
        desk.selection.clear()
        desk.picker.dismiss()
        desk.editor.refresh()

    text = "Blind mode: hide all drafts"
    action = desk.actions.add("view.blind", text, "View", toggle, always=True, checked=False)
    badge = button("Blind mode: drafts are hidden", toggle, primary=True)
    badge.setToolTip("Click to leave blind mode.")
    window.status.row.insertWidget(window.status.row.indexOf(window.status.saved), badge)
    apply(desk.settings.get("blind", False))
