"""Colours, fonts and icons. Differences use Okabe and Ito's colour-blind-safe hues, and shapes."""

from functools import cache

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from core.paths import RESOURCES

_COLOURS = {  # name: light, dark
    "window": ("#eceef2", "#17191e"),
    "paper": ("#ffffff", "#22252c"),
    "raised": ("#f5f6f9", "#2c3039"),
    "chip": ("#e9ecf2", "#3a3f4b"),
    "border": ("#d3d7df", "#3b404b"),
    "line": ("#98a0ae", "#717a8b"),
    "text": ("#1b1f27", "#e7e9ee"),
    "muted": ("#5f6877", "#a3abba"),
    "accent": ("#3d55c4", "#94a7ff"),
    "on_accent": ("#ffffff", "#12141a"),
    "selected": ("#dfe5ff", "#39426e"),
    "lit": ("#fff2ad", "#574e1f"),
    "role": ("#4a5590", "#aab6ee"),
    "string": ("#00694f", "#5fd3ae"),
    "good": ("#007a5a", "#3ec9a0"),
    "different": ("#b34a00", "#f5ab3d"),
    "different_fill": ("#ffeedd", "#4a3720"),
    "extra": ("#00679f", "#6cc0f0"),
    "extra_fill": ("#e3f3fd", "#203b4c"),
    "guess": ("#a23a78", "#e89ac6"),
    "error": ("#bd2c1a", "#ff8a78"),
}

_STYLE = """
QMenuBar {{ background: {window}; }}
QMenu {{ background: {paper}; border: 1px solid {border}; padding: 4px; }}
QMenu::item {{ padding: 4px 20px 4px 10px; border-radius: 4px; }}
QMenu::item:selected {{ background: {selected}; color: {text}; }}
QMenu::item:disabled {{ color: {line}; }}
QMenu::separator {{ height: 1px; background: {border}; margin: 4px 6px; }}
QToolTip {{ background: {paper}; color: {text}; border: 1px solid {border}; padding: 4px; }}
QSplitter::handle {{ background: transparent; }}
#card {{ background: {paper}; border: 1px solid {border}; border-radius: 6px; }}
#popup {{ background: {paper}; border: 1px solid {accent}; border-radius: 6px; }}
#notice {{ background: {selected}; border-radius: 6px; }}
#title {{ font-weight: 600; }}
#muted {{ color: {muted}; }}
#error {{ color: {error}; }}
QToolButton {{ border: none; border-radius: 4px; padding: 3px; }}
QToolButton:hover, QToolButton:focus {{ background: {chip}; }}
QToolButton:checked {{ background: {selected}; }}
QToolButton::menu-indicator {{ image: none; }}
QPushButton {{ background: {raised}; border: 1px solid {border}; border-radius: 5px;
    padding: 3px 10px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:disabled {{ color: {line}; }}
#primary {{ background: {accent}; color: {on_accent}; border: none; font-weight: 600;
    padding: 4px 12px; }}
#primary:disabled {{ background: {line}; }}
QLineEdit {{ background: {paper}; border: 1px solid {border}; border-radius: 5px;
    padding: 3px 6px; }}
QLineEdit:focus {{ border-color: {accent}; }}
QAbstractItemView, QPlainTextEdit, QScrollArea {{ border: none; }}
QHeaderView::section {{ background: {paper}; color: {muted}; border: none;
    border-bottom: 1px solid {border}; padding: 3px 6px; }}
QTabWidget::pane {{ border: none; }}
QTabBar::tab {{ color: {muted}; padding: 4px 7px; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {border}; border-radius: 3px; margin: 2px;
    min-height: 24px; min-width: 24px; }}
QScrollBar::handle:vertical {{ min-width: 0; }}
QScrollBar::handle:horizontal {{ min-height: 0; }}
QScrollBar::handle:hover {{ background: {line}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QProgressBar {{ background: {border}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
"""

_FONTS = {  # name: size relative to the application's font, weight
    "text": (1.0, QFont.Weight.Normal),
    "strong": (1.0, QFont.Weight.DemiBold),
    "small": (0.88, QFont.Weight.Normal),
    "tiny": (0.72, QFont.Weight.Normal),
    "word": (1.2, QFont.Weight.Normal),
    "heading": (2.2, QFont.Weight.DemiBold),
}

Colours = dict[str, QColor]
LIGHT: Colours = {name: QColor(pair[0]) for name, pair in _COLOURS.items()}
DARK: Colours = {name: QColor(pair[1]) for name, pair in _COLOURS.items()}


class Theme(QObject):
    """The application's look. `mode` is system, light or dark.

    Signals:
        changed: the colours are different; repaint, and fetch icons again.
    """

    changed = Signal()

    def __init__(self, mode: str, parent: QObject):
        super().__init__(parent)
        self.colours = LIGHT
        self.mode = mode
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def __getitem__(self, name: str) -> QColor:
        return self.colours[name]

    def set_mode(self, mode: str) -> None:
        self.mode = mode
        self._apply()

    def icon(self, name: str, colour: str = "muted") -> QIcon:
        """One of resources/icons, in a colour of the theme."""
        return _icon(name, self[colour].name())

    def _apply(self) -> None:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.mode == "dark" or (self.mode != "light" and system_is_dark)
        self.colours = DARK if dark else LIGHT
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        style = _STYLE.format(**{name: colour.name() for name, colour in self.colours.items()})
        if app.styleSheet() != style:
            if not app.styleSheet():
                app.setStyle("Fusion")
                base = app.font()
                base.setPointSizeF(max(base.pointSizeF(), 9.75))
                app.setFont(base)
            app.setPalette(self._palette())
            app.setStyleSheet(style)
        self.changed.emit()

    def _palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(self["raised"], self["window"])
        for name, roles in {
            "paper": (role.Base, role.ToolTipBase),
            "raised": (role.AlternateBase, role.Button),
            "text": (role.Text, role.WindowText, role.ButtonText, role.HighlightedText),
            "muted": (role.PlaceholderText,),
            "selected": (role.Highlight,),
            "accent": (role.Link, role.Accent),
        }.items():
            for each in roles:
                palette.setColor(each, self[name])
        for each in (role.Text, role.WindowText, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self["line"])
        return palette


@cache
def font(name: str) -> QFont:
    """text, strong, small, tiny, word, heading or code."""
    result = QFont(QApplication.font())
    size = result.pointSizeF()
    if name == "code":
        result = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        result.setFamilies(["DejaVu Sans Mono", "Menlo", "Consolas", result.family()])
        result.setPointSizeF(size * 0.95)
    else:
        result.setPointSizeF(size * _FONTS[name][0])
        result.setWeight(_FONTS[name][1])
    return result


@cache
def _icon(name: str, colour: str) -> QIcon:
    svg = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(128, 128) if name == "triptych" else QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.replace(b"currentColor", colour.encode()))).render(painter)
    return QIcon(pixmap)
