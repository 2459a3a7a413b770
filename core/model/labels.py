"""How roles, constants, concepts and variables are spelled."""

import re
import unicodedata
from collections.abc import Container

_NOT_INVERSES = frozenset({":consist-of", ":prep-on-behalf-of", ":prep-out-of"})
_SENSE = re.compile(r"(?<=.)-\d{2,3}$")
_ESCAPE = re.compile(r'\\(["\\])')


def is_inverse(role: str) -> bool:
    """Whether the role points from the dependent to its head, as `:ARG0-of` does."""
    return role.endswith("-of") and role not in _NOT_INVERSES


def invert(role: str) -> str:
    """`:ARG0` for `:ARG0-of`, and the reverse."""
    return role[:-3] if is_inverse(role) else role + "-of"


def quote(text: str) -> str:
    """The text as a PENMAN string constant."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def is_quoted(value: str) -> bool:
    return len(value) > 1 and value[0] == value[-1] == '"'


def unquote(value: str) -> str:
    """The text of a string constant; any other value as it is."""
    return _ESCAPE.sub(r"\1", value[1:-1]) if is_quoted(value) else value


def without_sense(concept: str) -> str:
    """`buy` for `buy-01`."""
    return _SENSE.sub("", concept)


def new_variable(concept: str, number: int, taken: Container[str]) -> str:
    """A free variable for a concept in sentence `number`: s3b, then s3b2; s3x for 书."""
    letter = unicodedata.normalize("NFD", concept[:1])[:1].lower()
    stem = f"s{number}{letter if 'a' <= letter <= 'z' else 'x'}"
    variable, count = stem, 1
    while variable in taken:
        count += 1
        variable = f"{stem}{count}"
    return variable
