"""Universal Dependencies to UMR, by small named rules and per-language word lists."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from core.convert.ud.engine import RULES, Converter, convert, default_roles
from core.convert.ud.restyling import generic_graph, generic_roles, partial_graph, partial_style
from core.convert.ud.wordlists import has_word_lists, word_list_files

if TYPE_CHECKING:
    from core.convert.ud.completion import complete
    from core.convert.ud.explaining import explain
    from core.convert.ud.proposing import propose

__all__ = [
    "RULES",
    "Converter",
    "complete",
    "convert",
    "default_roles",
    "explain",
    "generic_graph",
    "generic_roles",
    "has_word_lists",
    "partial_graph",
    "partial_style",
    "propose",
    "word_list_files",
]

_ON_DEMAND = {
    "complete": "completion",
    "explain": "explaining",
    "propose": "proposing",
}


def __getattr__(name: str) -> Any:
    """Import what plain conversion does not need only when it is asked for."""
    if name not in _ON_DEMAND:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_ON_DEMAND[name]}"), name)
