"""A line's tokens, and the labels that abbreviations stand for."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.editing.commands.context import Context
from core.editing.naming import free_operand
from core.editing.spelling import role_of
from core.errors import EditError
from core.lexicon.inventory import Label
from core.model.labels import is_inverse

SEPARATOR = ";"
CONCEPT = "/"
WORDS = "="

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"?|\(.*\)|;|(?<!\S)[/=]|[^\s;]+')
_BARE_ARGUMENT = re.compile(r"arg\d+(-of)?", re.IGNORECASE)
_ARGUMENT = re.compile(r":(?:a|arg)?(\d+)", re.IGNORECASE)


class Token(NamedTuple):
    text: str
    start: int


def tokenize(line: str) -> Iterator[Token]:
    """Words, quoted strings and PENMAN in brackets, each whole."""
    return (Token(match[0], match.start()) for match in _TOKEN.finditer(line))


def is_role(text: str) -> bool:
    return text.startswith(":") or bool(_BARE_ARGUMENT.fullmatch(text))


def document_roles(context: Context) -> dict[str, Label]:
    labels = context.lexicon.labels
    return {
        name: label for group in labels.groups for name, label in labels.relations(group).items()
    }


def expand_role(context: Context, text: str, var: str | None) -> str:
    """`:0` gives `:ARG0`, `:op` the next free member, `:poss` `:possessor`, `:asp` `:aspect`.

    A role that is no abbreviation stays as it is, so that a project can have its own.
    """
    labels, role = context.lexicon.labels, role_of(text)
    if any(edge.role == role for edge in context.graph.edges):
        return role
    known = [*labels.roles, *document_roles(context)]
    spellings = [labels.standard_relation(group, role) for group in labels.groups]
    for spelling in (labels.standard_role(role), *spellings):
        if spelling in known or labels.role(spelling):
            return spelling
    stem, inverse = (role[:-3], "-of") if is_inverse(role) else (role, "")
    if number := _ARGUMENT.fullmatch(stem):
        return f":ARG{number[1]}{inverse}"
    if stem.lower() == ":op":
        return free_operand(context.graph, var or "") + inverse
    longer = [name for name in known if len(stem) > 2 and name.lower().startswith(stem.lower())]
    return _only(text, longer) + inverse if longer else role


def expand_value(context: Context, role: str, text: str) -> str:
    """`perf` gives `performance` and `fn` `full-negative`. Where the list is closed, it must."""
    labels = context.lexicon.labels
    values, value = labels.values(labels.standard_role(role)), labels.standard_value(role, text)
    if value in values or not values:
        return value
    found = fitting(values.values(), text)
    common = [label for label in found if "common" in label.flags]
    if not found and labels.is_closed(labels.standard_role(role)):
        raise EditError(f"{role} has no value “{text}”.")
    return _only(text, [label.name for label in common or found]) if found else text


def fitting(labels: Iterable[Label], text: str) -> list[Label]:
    """The labels that start so, or that have these initials."""
    key = text.lower()
    return [
        label
        for label in labels
        if label.name.lower().startswith(key)
        or key == "".join(word[:1] for word in label.name.lower().split("-"))
    ]


def _only(text: str, names: list[str]) -> str:
    """The one name, or the one with which all the others start."""
    shortest = min(names, key=len)
    if all(name.startswith(shortest) for name in names):
        return shortest
    raise EditError(f"“{text}” could be {', '.join(names[:5])}.")
