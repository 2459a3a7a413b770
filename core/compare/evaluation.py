"""One source of drafts against a document's gold graphs, for the window and the HTML page."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from core.compare.report import Report, corpus_report
from core.convert import ud
from core.convert.debug.audit import roles_of
from core.errors import TriptychError, Unavailable
from core.model import EMPTY, Draft, Options, Sentence
from core.predict import parsing
from core.predict.drafting import drafts, failure
from core.predict.registry import CHOICES, USUAL, Setup
from core.progress import Progress, silent

CONVERSION = ""
"""In place of a predictor's name: the converter."""


class Evaluation(NamedTuple):
    """`drafts` are by sentence index, and were made with `options`."""

    report: Report
    drafts: Mapping[int, Draft]
    options: Options
    notes: tuple[str, ...]


def title_of(model: str) -> str:
    titles = {CONVERSION: "Conversion"} | {choice.name: choice.title for choice in CHOICES}
    return titles.get(model) or Path(model).name


def options_like(golds: Sequence[Sentence], options: Options) -> Options:
    """Roles and style as the gold has them, since `:ARG0` is no mistake for `:actor`."""
    if not golds:
        return options
    partial = 2 * sum(gold.meta.get("type") == "partial_conversion" for gold in golds) > len(golds)
    return replace(
        options, roles=roles_of(golds) or options.roles, style="partial" if partial else "full"
    )


def parsed(
    sentences: Sequence[Sentence], lang: str | None, setup: Setup, progress: Progress
) -> list[Sentence]:
    """The sentences, with the trees that they lack if the language has a parser."""
    how = lang, setup.parser, setup.stanza_models
    if not parsing.readiness(*how).parser:
        return list(sentences)
    return parsing.with_trees(sentences, *how, progress)


def drafts_by(
    model: str,
    sentences: Sequence[Sentence],
    options: Options,
    setup: Setup = USUAL,
    disabled: frozenset[str] = frozenset(),
    progress: Progress = silent,
) -> list[Draft]:
    """A predictor's drafts, or the CONVERSION's without the `disabled` rules.

    Neither sees the sentences' graphs. A draft that fails alone has no graph, and a note.
    """
    if model != CONVERSION:
        return drafts(model, sentences, options, setup, progress)
    sentences = parsed(sentences, options.lang, setup, progress)
    if not any(map(parsing.has_tree, sentences)):
        raise Unavailable("The conversion needs UD trees, and these sentences have none.")
    converted = []
    for done, sentence in enumerate(sentences, 1):
        try:
            converted.append(ud.convert(sentence.with_draft(EMPTY), options, disabled))
        except TriptychError as error:
            converted.append(failure(str(error)))
        progress(done, len(sentences), "Converting")
    return converted


def evaluate(
    document: Collection[Sentence],
    model: str,
    metric: str,
    options: Options,
    setup: Setup = USUAL,
    disabled: frozenset[str] = frozenset(),
    known: Mapping[int, Draft] | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Score the drafts of the gold sentences. Those that are `known` are not made again."""
    golds = {}
    for index, sentence in enumerate(document):
        progress(index, len(document), "Reading the sentences")
        if not sentence.why_not_gold:
            golds[index] = sentence
    if not golds:
        raise Unavailable("There is no gold to score against: accept some sentences first.")
    options = options_like([*golds.values()], options)
    if not known:
        made = drafts_by(model, [*golds.values()], options, setup, disabled, progress)
        known = {index: Draft(draft.graph) for index, draft in zip(golds, made, strict=True)}
    pairs = {index: (gold.with_draft(known[index].graph), gold) for index, gold in golds.items()}
    guessed_trees = sum(
        bool(known[index].graph) and not parsing.has_tree(gold)
        for index, gold in golds.items()
        if model in (CONVERSION, "merged", "roles")
    )
    counted = (
        ("Not gold, so left out", len(document) - len(golds)),
        ("Parsed automatically", guessed_trees),
        ("Without a draft, so wrong", sum(not draft.graph for draft in known.values())),
    )
    notes = [f"{what}: {count:,}." for what, count in counted if count]
    if disabled and model == CONVERSION:
        notes.append(f"Rules switched off: {', '.join(sorted(disabled))}.")
    return Evaluation(corpus_report(pairs, metric, progress), known, options, tuple(notes))
