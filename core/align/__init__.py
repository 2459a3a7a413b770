"""Finds the words that a graph's nodes stand for, in any language."""

from core.align.aligner import align

__all__ = ["align"]
