"""Every command of the window, declared once: for menus, buttons, shortcuts and the command bar."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.settings import Settings
from gui.theme import Theme

MENUS = ("File", "Edit", "Sentence", "Graph", "Tools", "View", "Help")


class Actions(QObject):
    """The actions by id. A key without Ctrl or Alt works wherever no text is being typed.

    Attributes:
        defaults: each action's own keys, separated by spaces.
        places: the menu that each action stands in, such as `File/Export`.
    """

    def __init__(self, window: QMainWindow, theme: Theme, settings: Settings):
        super().__init__(window)
        self._window, self._theme, self._settings = window, theme, settings
        self._menus = {name: window.menuBar().addMenu(f"&{name}") for name in MENUS}
        self._actions: dict[str, QAction] = {}
        self._icons: dict[str, str] = {}
        self._need_sentence: list[QAction] = []
        self._has_sentence = False
        self.defaults: dict[str, str] = {}
        self.places: dict[str, str] = {}
        theme.changed.connect(self._draw_icons)

    def __getitem__(self, id: str) -> QAction:
        return self._actions[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._actions)

    def add(
        self,
        id: str,
        text: str,
        menu: str,
        slot: Callable[[], object],
        keys: str = "",
        *,
        icon: str = "",
        always: bool = False,
        checked: bool | None = None,
    ) -> QAction:
        """Declare an action. Unless `always`, it works only while a sentence is shown."""
        action = self._actions[id] = QAction(text, self._window)
        action.triggered.connect(lambda: slot())
        if checked is not None:
            action.setCheckable(True)
            action.setChecked(checked)
        if icon:
            self._icons[id] = icon
            action.setIcon(self._theme.icon(icon))
        if not always:
            self._need_sentence.append(action)
            action.setEnabled(self._has_sentence)
        self.defaults[id], self.places[id] = keys, menu
        self._bind(id, str(self._settings.get("keys", dict[str, str]()).get(id, keys)))
        self.menu(menu).addAction(action)
        self._window.addAction(action)
        return action

    def menu(self, path: str) -> QMenu:
        """A menu of the bar, or with `File/Export` a submenu, which is made on first use."""
        if path not in self._menus:
            parent, _, name = path.rpartition("/")
            self._menus[path] = self.menu(parent).addMenu(name)
        return self._menus[path]

    def separate(self, menu: str) -> None:
        self.menu(menu).addSeparator()

    def rebind(self, id: str, keys: str) -> None:
        """Give an action other keys, for good."""
        self._bind(id, keys)
        self._settings.set("keys", {**self._settings.get("keys", dict[str, str]()), id: keys})

    def keys(self, id: str) -> str:
        """An action's first key as the system writes it, for hints."""
        return self[id].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def _bind(self, id: str, keys: str) -> None:
        action = self[id]
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        action.setToolTip(action.text().rstrip("…") + (f"  ({self.keys(id)})" if keys else ""))

    def set_has_sentence(self, has_sentence: bool) -> None:
        if has_sentence != self._has_sentence:
            self._has_sentence = has_sentence
            for action in self._need_sentence:
                action.setEnabled(has_sentence)

    def _draw_icons(self) -> None:
        for id, name in self._icons.items():
            self[id].setIcon(self._theme.icon(name))
