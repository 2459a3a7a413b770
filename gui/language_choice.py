"""Asking which language a text is in."""

from collections.abc import Callable

from core.editing.suggestions import Suggestion
from core.language import NAMES, code_of, name_of
from gui.desk import Desk


def ask_language(desk: Desk, chosen: Callable[[str], object], prompt: str = "Language") -> None:
    """Any name or code will do; the last choice comes first."""
    last = desk.settings.get("last_language", "en")

    def suggest(text: str) -> list[Suggestion]:
        key = text.strip().lower()
        codes = dict.fromkeys([code_of(key)] if code_of(key) in NAMES else [])
        codes |= dict.fromkeys(c for c in (last, *NAMES) if name_of(c).lower().startswith(key))
        typed = [Suggestion(key, "as typed")] if key and code_of(key) not in codes else []
        return [Suggestion(name_of(code), code) for code in codes] + typed

    def done(value: str) -> None:
        desk.settings.set("last_language", code_of(value))
        chosen(code_of(value))

    desk.picker.ask(prompt, done, suggest)
