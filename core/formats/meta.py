"""The `# meta-info :: key = value` line, and Triptych's fields on it."""

import contextlib
import json
import re
from collections.abc import Iterable, Mapping
from urllib.parse import unquote

from core.model import ALIGNMENT, Graph, Part

WORKING_FIELDS = ("status", "annotator", "date", "note", "guessed", "settled")
"""What gold export strips. Our other field, `lang`, stays."""

_FIELD = re.compile(r'::\s*([^\s=:]+)\s*(?:=\s*("(?:[^"\\]|\\.)*"(?=\s*(?:::|$))|.*?(?=\s*::|$)))?')
_NEEDS_QUOTES = re.compile(r'::|^[\s"]|[\s:]$|[\x00-\x1f\x85\u2028\u2029]')
_ESCAPED = re.compile(r"(?<=:):|[\x85\u2028\u2029]")
_PERCENT = str.maketrans({"%": "%25", ",": "%2C", " ": "%20"})
_OUR_KEYS = frozenset({*WORKING_FIELDS, "lang", "sent_id"})


def parse_meta(line: str) -> dict[str, str]:
    fields = {}
    for key, value in _FIELD.findall(line.rstrip()):
        if value.startswith('"'):
            with contextlib.suppress(ValueError):
                value = json.loads(value)
        fields[key.lower() if key.lower() in _OUR_KEYS else key] = value
    return fields


def format_meta(fields: Mapping[str, str]) -> str:
    """The line. Free text is a JSON string in which not even `::` is left for others to split."""
    line = "# meta-info"
    for key, value in fields.items():
        if key == "note" or _NEEDS_QUOTES.search(value):
            value = json.dumps(value, ensure_ascii=False)
            value = _ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", value)
        line += f" :: {key} = {value}" if value else f" :: {key}"
    return line


def format_guessed(parts: Iterable[Part]) -> str:
    """`s1b` for a concept, `s1b,~` for its alignment, `s1b,ARG0,s1p` for an edge or attribute."""

    def spell(part: Part) -> str:
        pieces = (part.var, part.role.removeprefix(":"), part.target)
        return ",".join(piece.translate(_PERCENT) for piece in pieces if piece)

    return " ".join(sorted(map(spell, parts)))


def parse_guessed(text: str, graph: Graph) -> frozenset[Part]:
    """The listed parts that the graph still has."""
    present = {edge.part for edge in graph.edges}
    present.update(Part(var, role) for var in graph.concepts for role in ("", ALIGNMENT))
    parts = set()
    for item in text.split(" "):
        var, role, target = [*map(unquote, item.split(",")), "", ""][:3]
        parts.add(Part(var, ":" + role if target else role, target))
    return frozenset(parts & present)
