"""Universal Dependencies to UMR, by small named rules and per-language word lists."""

from core.convert.ud.completion import complete
from core.convert.ud.debugging import explain, steps
from core.convert.ud.engine import RULES, Converter, convert, default_roles
from core.convert.ud.proposing import propose
from core.convert.ud.restyling import generic_graph, generic_roles, partial_graph, partial_style
from core.convert.ud.scoring import RuleScore, rule_table
from core.convert.ud.wordlists import has_word_lists, word_list_files

__all__ = [
    "RULES",
    "Converter",
    "RuleScore",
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
    "rule_table",
    "steps",
    "word_list_files",
]
