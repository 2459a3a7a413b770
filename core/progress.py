"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[int, int, str], None]
"""Called with (done, total, what); total is 0 when unknown. It raises Cancelled to stop."""


def silent(done: int, total: int, what: str) -> None:
    """The Progress of a caller that does not care."""
