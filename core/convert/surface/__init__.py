"""UD trees as the shallow and deep structures of the Surface Realisation shared task."""

from core.convert.surface.deep import RULES, deep_draft, exclusion
from core.convert.surface.tracks import deep_text, shallow_text

__all__ = ["RULES", "deep_draft", "deep_text", "exclusion", "shallow_text"]
