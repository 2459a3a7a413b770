"""AMR graphs as UMR."""

from core.convert.amr.converter import RULES, convert

__all__ = ["RULES", "convert"]
