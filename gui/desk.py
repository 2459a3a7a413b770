"""What every pane and feature works with."""

from PySide6.QtWidgets import QMainWindow

from gui.actions import Actions
from gui.drafts import Drafts
from gui.editor import Editor
from gui.jobs import Jobs
from gui.notices import Notices
from gui.picker import Picker
from gui.predictions import Predictions
from gui.selection import Selection
from gui.settings import Settings
from gui.theme import Theme


class Desk:
    """One window's state and services. Their signals reach views in the order of creation."""

    def __init__(self, window: QMainWindow):
        self.window = window
        self.settings = Settings()
        self.theme = Theme(self.settings.get("theme", "system"), window)
        self.actions = Actions(window, self.theme, self.settings)
        self.jobs = Jobs(window)
        self.editor = Editor(window)
        self.editor.changing.connect(self.jobs.give_way)
        self.predictions = Predictions(self.editor, self.jobs, self.settings)
        self.drafts = Drafts(self.editor, self.predictions)
        self.selection = Selection(self.editor, self.drafts)
        self.selection.relit.connect(self.jobs.give_way)
        self.notices = Notices()
        self.picker = Picker(window, self.theme)
        self.drafts.engaged = lambda: bool(self.selection.focus) or self.picker.isVisible()
        self.editor.moved.connect(self.picker.dismiss)
        self.editor.stepped.connect(self.picker.dismiss)

    def say(self, message: str, *, refusal: bool = False) -> None:
        """Show a passing message in the status bar."""
        self.editor.said.emit(message, refusal)
