"""What the window remembers between starts, as JSON in the user's data folder."""

import contextlib
import json
from typing import Any, TypeVar

from core.errors import InputError
from core.formats.files import read_text, write_atomically
from core.paths import user_folder

T = TypeVar("T")


class Settings:
    """Values by key. A stored value of the wrong type gives way to the default.

    Attributes:
        problem: why the settings could not be read, if they could not.
    """

    def __init__(self) -> None:
        self.path = user_folder("settings.json")
        self.problem = ""
        self._values: dict[str, Any] = {}
        try:
            if self.path.exists():
                self._values = {**json.loads(read_text(self.path).removeprefix("\ufeff"))}
        except (InputError, ValueError, TypeError):
            broken = self.path.with_suffix(".broken")
            with contextlib.suppress(OSError):
                self.path.replace(broken)
            self.problem = (
                f"The settings were damaged and have been reset. The old ones are in {broken}."
            )

    def get(self, key: str, default: T) -> T:
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        self._values[key] = value
        with contextlib.suppress(OSError, InputError):  # Preferences are not worth a dialog.
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, json.dumps(self._values, indent=1))
