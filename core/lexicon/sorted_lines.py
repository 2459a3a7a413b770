"""Tab-separated lines that are searched as they stand, so that opening them parses nothing."""

from collections.abc import Iterable, Iterator


def sorted_lines(rows: Iterable[Iterable[str]]) -> bytes:
    """The rows as `rows_starting` needs them. No column may hold a tab or a line break."""
    return b"".join(sorted(("\t".join(row) + "\n").encode("utf-8", "replace") for row in rows))


def rows_starting(data: bytes, prefix: str) -> Iterator[list[str]]:
    """The columns of each line that starts with `prefix`, found by binary search."""
    key = prefix.encode("utf-8", "replace")
    low, high = 0, len(data)
    while low < high:
        start = data.rfind(b"\n", 0, (low + high) // 2) + 1
        end = data.index(b"\n", start) + 1
        low, high = (end, high) if data[start:end] < key else (low, start)
    while low < len(data) and data.startswith(key, low):
        end = data.index(b"\n", low)
        yield data[low:end].decode("utf-8").rstrip("\r").split("\t")
        low = end + 1
