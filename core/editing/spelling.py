"""What the annotator types for a concept, role, value or variable, as a graph must spell it."""

import re
import unicodedata

from core.errors import EditError
from core.formats.alignment import parse_line
from core.model.labels import is_quoted, quote, unquote


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def concept_of(text: str) -> str:
    """`ice cream` gives `ice-cream`."""
    concept = _tidy(text).replace(" ", "-")
    if not concept or re.search(r"[()]|^:|~(e\.?)?\d", concept):
        raise EditError(f"“{text}” cannot be a concept. Write one such as dog or buy-01.")
    return concept


def role_of(text: str) -> str:
    """`arg0` gives `:ARG0`."""
    name = _tidy(text).removeprefix(":")
    if not re.fullmatch(r"[^\s():\"/~]+", name):
        raise EditError(f"“{text}” cannot be a role. Write one such as :ARG0 or :mod.")
    return ":" + re.sub(r"^arg(?=\d)", "ARG", name, flags=re.IGNORECASE)


def value_of(text: str, *, string: bool = False) -> str:
    """A constant. It gets quotes only if `string`, or if it could not be read without them."""
    value = _tidy(text)
    if not value:
        raise EditError("An attribute needs a value.")
    if is_quoted(value) or string or re.search(r'[\s()"/:~]|^#', value):
        return quote(unquote(value))
    return value


def variable_of(text: str) -> str:
    variable = _tidy(text)
    if not re.fullmatch(r"[^\W\d_]\w*", variable):
        raise EditError(f"“{text}” cannot be a variable. Write one such as s1b2.")
    return variable


def positions_of(text: str) -> tuple[int, ...]:
    """`2-3, 6` gives 2, 3 and 6."""
    positions = parse_line(f"x: {text}")[1]
    if positions is None:
        raise EditError(f"“{text}” are not word numbers. Write them as in 2-3,6.")
    return positions
