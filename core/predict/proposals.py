"""All that the window needs from the models for some sentences, in one call to its worker."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.errors import TriptychError
from core.formats.document import Entry
from core.model import Draft, Options, Sentence, Tree
from core.predict import parsing
from core.predict.drafting import drafts
from core.predict.registry import Setup
from core.progress import Progress, silent


class Proposal(NamedTuple):
    """For one sentence: a tree if it had none, the chosen model's draft, and the merged draft.

    Where the tree or the prediction could not be made, the error stands in its place.
    """

    tree: Tree | TriptychError | None
    predicted: Draft | TriptychError
    merged: Draft | None


def proposals(
    model: str,
    sentences: Sequence[Sentence],
    options: Options,
    setup: Setup,
    progress: Progress = silent,
) -> list[Proposal]:
    trees: list[Tree | TriptychError | None] = [None] * len(sentences)
    if parsing.readiness(options.lang, setup.parser, setup.stanza_models).parser:
        try:
            parsed = parsing.with_trees(
                sentences, options.lang, setup.parser, setup.stanza_models, progress
            )
            trees = [
                None if new is old else new.tree for old, new in zip(sentences, parsed, strict=True)
            ]
            sentences = parsed
        except TriptychError as error:
            trees = [error] * len(sentences)

    def drafted(name: str) -> Sequence[Draft | TriptychError]:
        try:
            return drafts(name, sentences, options, setup, progress)
        except TriptychError as error:
            return [error] * len(sentences)

    predicted = drafted(model)
    merged = drafted("merged")
    return [
        Proposal(tree, draft, replace(start, tree=None) if isinstance(start, Draft) else None)
        for tree, draft, start in zip(trees, predicted, merged, strict=True)
    ]


def learn_from(
    name: str, entries: Sequence[Entry], options: Options, setup: Setup, progress: Progress = silent
) -> int:
    """Retrain the role labeller on a document's entries, which are read only in the worker."""
    from core.predict.roles import learn

    return learn(
        name, [entry.sentence for entry in entries if entry.source], options, setup, progress
    )
