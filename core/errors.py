"""The errors that users are meant to read. Anything else that is raised is a bug."""

from pathlib import Path


class TriptychError(Exception):
    """Something that the user can put right; the message says what and how."""


class InputError(TriptychError):
    """A file cannot be used."""

    def __init__(self, message: str, path: Path | str | None = None, line: int | None = None):
        super().__init__(message, path, line)
        self.message, self.path, self.line = message, path, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class EditError(TriptychError):
    """An edit was refused and nothing changed."""


class Unavailable(TriptychError):
    """A model, lexicon or optional package is missing, or is not for this language."""


class Cancelled(TriptychError):
    """The user stopped long work."""
