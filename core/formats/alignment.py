"""The alignment block: one line per node, such as `s1a: 2-3,6-6`."""

import re
from collections.abc import Iterable

from core import limits

_LINE = re.compile(r"\s*([^\s:#]+)\s*:\s*(.*?)\s*(#.*)?")
_RANGE = re.compile(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?(?:\s*[,-]\s*|\s+|$)")
_UNALIGNED = ("0-0", "-1--1")


def parse_line(line: str) -> tuple[str, tuple[int, ...] | None]:
    """A line's variable and word positions; None for positions that make no sense."""
    match = _LINE.fullmatch(line)
    if not match:
        return "", None
    var, ranges = match.group(1, 2)
    if ranges in _UNALIGNED:
        return var, ()
    positions: set[int] = set()
    offset = 0
    while offset < len(ranges):
        found = _RANGE.match(ranges, offset)
        if not found:
            return var, None
        first, last = int(found[1]), int(found[2] or found[1])
        if not 0 < first <= last <= limits.SENTENCE_WORDS:
            return var, None
        positions.update(range(first, last + 1))
        offset = found.end()
    return var, tuple(sorted(positions)) or None


def runs(positions: Iterable[int]) -> list[tuple[int, int]]:
    """Sorted positions as inclusive ranges."""
    ranges: list[tuple[int, int]] = []
    for position in positions:
        if ranges and ranges[-1][1] == position - 1:
            ranges[-1] = ranges[-1][0], position
        else:
            ranges.append((position, position))
    return ranges


def format_ranges(positions: Iterable[int]) -> str:
    """`2-3,6-6`, or `0-0` for none."""
    return ",".join(f"{first}-{last}" for first, last in runs(positions)) or "0-0"
