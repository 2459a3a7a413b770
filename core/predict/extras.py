"""The optional packages that some predictors need, checked without importing them."""

from importlib.util import find_spec

from core.errors import Unavailable

_MODULES = {
    "stanza": ("stanza",),
    "seq2seq": ("torch", "transformers", "sentencepiece", "ctranslate2"),
    "train": ("torch", "transformers", "onnx"),
}


def lacking(extra: str) -> str | None:
    """What to install for this extra of the wheel; None if it is all there."""
    missing = [module for module in _MODULES[extra] if find_spec(module) is None]
    if not missing:
        return None
    return f"This needs more packages. Install them with: pip install {' '.join(missing)}"


def require(extra: str) -> None:
    if problem := lacking(extra):
        raise Unavailable(problem)
