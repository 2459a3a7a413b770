"""What the window remembers between starts, as JSON in the user's data folder."""

import contextlib
import json
from typing import Any, TypeVar

from core.errors import InputError
from core.formats.files import read_text, stamp_of, write_atomically
from core.paths import user_folder

T = TypeVar("T")


class Settings:
    """Values by key. A stored value of the wrong type gives way to the default. Lists hold text.

    Attributes:
        problem: why the settings could not be read, if they could not.
    """

    def __init__(self) -> None:
        self.path = user_folder("settings.json")
        self.problem = ""
        self._values: dict[str, Any] = {}
        try:
            if stamp_of(self.path):
                self._values = self._read()
        except (InputError, ValueError, TypeError):
            broken = self.path.with_suffix(".broken")
            with contextlib.suppress(OSError):
                self.path.replace(broken)
            self.problem = (
                f"The settings were damaged and have been reset. The old ones are in {broken}."
            )

    def _read(self) -> dict[str, Any]:
        return {**json.loads(read_text(self.path).removeprefix("\ufeff"))}

    def get(self, key: str, default: T) -> T:
        value = self._values.get(key)
        if isinstance(value, list) and not all(isinstance(item, str) for item in value):
            return default
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        self._values[key] = value
        stored = self._values
        with contextlib.suppress(InputError, ValueError, TypeError):
            stored = {
                **self._values,
                **self._read(),
                key: value,
            }  # Another window may have set some.
        with contextlib.suppress(OSError, InputError):  # Preferences are not worth a dialog.
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, json.dumps(stored, indent=1))
