"""The predictors that can be chosen, and how a name becomes one. Importing this loads nothing."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from core.errors import InputError, Unavailable
from core.paths import user_folder

if TYPE_CHECKING:
    from core.predict.builtin import BuiltinPredictor
    from core.predict.interface import Predictor


class Choice(NamedTuple):
    """A named predictor, with what a menu says of it."""

    name: str
    title: str
    needs: str


CHOICES = (
    Choice("merged", "Merged draft", "A tree. Joins the conversion and the built-in model."),
    Choice("builtin", "Built-in model", "Nothing: it comes with Triptych."),
    Choice(
        "roles",
        "Learned from your corrections",
        "A tree. It refines the conversion, and learns from each sentence that you accept.",
    ),
    Choice(
        "translate",
        "Translate, then parse",
        "An English translation in the file, or a translation model that is downloaded once.",
    ),
    Choice(
        "seq2seq",
        "T5 or BART checkpoint",
        "A checkpoint's folder or hub name. `triptych train seq2seq` and `triptych train "
        "completion` make one, and an AMR parser's works too.",
    ),
)


class Setup(NamedTuple):
    """The user's choices for predictors that rest on other models.

    Attributes:
        parser, stanza_models: where missing trees come from, as in `core.predict.parsing`.
        translator: a translation model's folder or hub name; None for the language's Opus-MT.
        retranslate: whether to ignore the translations that the file has.
        english: the predictor that parses translations.
        encoder: a multilingual encoder's folder or hub name, to link a translation's words to the
            sentence's. None takes the usual one if it has been downloaded.
        exact: whether to run checkpoints in 32 bits and not in 8.
    """

    parser: str = "auto"
    stanza_models: Path | None = None
    translator: str | None = None
    retranslate: bool = False
    english: str = "merged"
    encoder: str | None = None
    exact: bool = False


USUAL = Setup()


class Loaded(NamedTuple):
    """A predictor, whether it must be given trees, and how many sentences to give it at once."""

    predictor: Predictor
    needs_trees: bool = False
    batch: int = 64


def load(model: str, setup: Setup = USUAL) -> Predictor:
    """The predictor for a choice's name, a model folder, a hub name or a file of graphs.

    Raises Unavailable, or its kind `core.predict.hub.NeedsDownload`. Never uses the network.
    """
    return loaded(model, setup).predictor


def loaded(model: str, setup: Setup = USUAL) -> Loaded:
    """The same object each time, until the model's files change."""
    if model == "builtin":
        return Loaded(builtin())
    if model in ("merged", "translate"):
        return _composite(model, setup)
    if model == "roles":
        path = user_folder("roles")
        return _learned(path, _stamp(path, "*/triptych.json"))
    if model in ("seq2seq", "completion"):
        raise Unavailable(f"Name the checkpoint itself. {CHOICES[-1].needs}")
    path = Path(model).expanduser()
    if not path.exists():
        from core.predict import hub

        if not hub.is_name(model):
            names = ", ".join(choice.name for choice in CHOICES[:-1])
            raise InputError(
                f"There is no model called {model}. Give one of {names}; a model's folder; "
                "a hub name such as owner/model; or a .umr or AMR file of a parser's output."
            )
        path = hub.locate(model)
    return _stored(path.resolve(), _stamp(path, "*.json"), setup.exact)


@lru_cache(maxsize=1)
def builtin() -> BuiltinPredictor:
    """The one copy of the built-in model, which also makes trees and serves other predictors."""
    from core.predict.builtin import BuiltinPredictor

    return BuiltinPredictor()


def _stamp(path: Path, pattern: str) -> tuple[int, ...]:
    files = [path] if path.is_file() else sorted(path.glob(pattern))
    return tuple(file.stat().st_mtime_ns for file in files)


@lru_cache(maxsize=4)
def _composite(model: str, setup: Setup) -> Loaded:
    if model == "merged":
        from core.predict.merged import MergedPredictor

        return Loaded(MergedPredictor(), needs_trees=True)
    from core.predict.translate import TranslatePredictor

    return Loaded(TranslatePredictor(setup), batch=16)


@lru_cache(maxsize=1)
def _learned(folder: Path, stamp: tuple[int, ...]) -> Loaded:
    from core.predict.roles import RolePredictor

    return Loaded(RolePredictor(), needs_trees=True)


@lru_cache(maxsize=3)
def _stored(path: Path, stamp: tuple[int, ...], exact: bool) -> Loaded:
    if path.is_file():
        from core.predict.from_file import FilePredictor

        # Order tells repeated sentences apart, so it sees them all at once.
        return Loaded(FilePredictor(path), batch=10**9)
    from core.predict import folders

    kind = folders.describe(path)["kind"]
    if kind == "builtin":
        from core.predict.builtin import BuiltinPredictor

        return Loaded(BuiltinPredictor(path))
    if kind == "roles":
        from core.predict.roles import RolePredictor

        return Loaded(RolePredictor(path), needs_trees=True)
    from core.predict.seq2seq import Seq2SeqPredictor

    return Loaded(Seq2SeqPredictor(path, exact), needs_trees=kind == "completion", batch=16)
