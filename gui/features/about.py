"""The Help menu's legend and credits."""

from gui import dialogs
from gui.panes.draft_pane import LEGEND
from gui.window import Window

ORDER = 99
_ABOUT = (
    "Triptych is a workbench for Uniform Meaning Representation, under the MIT licence.\n\n"
    "Its English model and roleset table are derived from UMR 3.0, the English Web Treebank and "
    "the PropBank frames, and are under CC BY-SA 4.0."
)


def install(window: Window) -> None:
    add = window.desk.actions.add
    add(
        "help.legend",
        "What the colours mean",
        "Help",
        lambda: dialogs.tell(window, LEGEND),
        always=True,
    )
    add("help.about", "About Triptych", "Help", lambda: dialogs.tell(window, _ABOUT), always=True)
