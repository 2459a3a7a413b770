"""`score PRED GOLD`: how well one set of graphs agrees with another."""

import argparse
import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from core.commands.common import in_parallel, report
from core.compare import metrics
from core.compare.counts import Average, Counts, averaged
from core.compare.metrics import DOCUMENT_METRICS, METRICS, Settings
from core.compare.pairs import (
    GraphFile,
    Pair,
    Paired,
    counted_graph,
    fault_of,
    graph_files,
    in_common,
    pair_up,
)
from core.errors import InputError, TriptychError
from core.model import Sentence

_GROUPS = {"breakdown": ("smatch", *metrics.BREAKDOWN), "all": METRICS}
_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("predicted", type=Path, metavar="PRED", help="a .umr or AMR file, or a folder")
    option("gold", type=Path, metavar="GOLD", help="the same, to score against")
    option(
        "--metric", action="append", type=str.lower, choices=(*METRICS, *_GROUPS), metavar="M",
        help=f"repeatable: {', '.join((*METRICS, *_GROUPS))} (default: smatch)",
    )  # fmt: skip
    option("--json", action="store_true", help="print the scores as JSON")
    option(
        "--average", choices=("micro", "macro"), default="micro",
        help="weigh every triple alike (the default), or every sentence",
    )  # fmt: skip
    option("--bootstrap", action="store_true", help="add a 95%% confidence interval of F1")
    option("--versus", type=Path, metavar="PRED2", help="test PRED against a second system")
    option(
        "--pair", choices=("text", "id", "order"), default="text",
        help="how sentences pair (default: text); id or order for files in two languages",
    )  # fmt: skip
    option(
        "--common", action="store_true",
        help="score only sentences that have a graph on every side, as for two annotators",
    )  # fmt: skip
    option(
        "--vectors", metavar="FILE_OR_MODEL",
        help="for s2match: word vectors as text, or a Transformers model (default: English)",
    )  # fmt: skip
    option("--download", action="store_true", help="agree to download the --vectors model")
    option(
        "--threshold", type=float, default=metrics.DEFAULTS.threshold, metavar="T",
        help="for s2match: the least similarity that earns credit (default: %(default)s)",
    )  # fmt: skip
    option(
        "--time-limit", type=float, default=metrics.DEFAULTS.time_limit, metavar="SECONDS",
        help="for one pair of graphs; past it, bounds are given (default: %(default)s)",
    )  # fmt: skip


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.threshold <= 1:
        raise TriptychError("--threshold is a similarity from 0 to 1.")
    if not args.time_limit > 0:
        raise TriptychError("--time-limit is a number of seconds above 0.")
    asked = args.metric or ["smatch"]
    names = list(dict.fromkeys(name for group in asked for name in _GROUPS.get(group, (group,))))
    gold = graph_files(args.gold)
    paths = list(filter(None, (args.predicted, args.versus)))
    systems = [_paired(path, gold, args) for path in paths]
    if args.common:
        systems = in_common(systems)
        if not any(systems[0].files):
            raise TriptychError("No sentence has a graph on every side.")
    settings = Settings(args.time_limit, args.threshold)
    if "s2match" in names:
        settings = _with_vectors(settings, systems, args)
    counts = [_count(system, gold, names, settings) for system in systems]
    results = {name: _result([c[name] for c in counts], args) for name in counts[0]}
    problems = [
        f"{problem} ({path})" if args.versus else problem
        for path, system in zip(paths, systems, strict=True)
        for problem in system.problems
    ]
    for problem in problems[:_LISTED]:
        report(problem)
    if len(problems) > _LISTED:
        report(f"…and {len(problems) - _LISTED} more.")
    sentences = sum(map(len, systems[0].files))
    print(json.dumps(results, indent=2) if args.json else _table(results, sentences, args.average))
    return 1 if problems else 0


def _paired(path: Path, gold: list[GraphFile], args: argparse.Namespace) -> Paired:
    paired = pair_up(graph_files(path), gold, args.pair)
    if not any(pair.predicted for file in paired.files for pair in file):
        raise InputError(
            f"no sentence has the same {args.pair} as one in {args.gold}. Files in two languages, "
            "or without their text, need --pair id or --pair order.",
            path,
        )
    return paired


def _with_vectors(settings: Settings, systems: list[Paired], args: argparse.Namespace) -> Settings:
    from core.predict import hub

    pairs = [pair for system in systems for file in system.files for pair in file]
    sentences = [s for pair in pairs for s in pair.sentences if s]
    try:
        return metrics.with_vectors(settings, sentences, args.vectors)
    except hub.NeedsDownload as needed:
        if not args.download:
            raise
        return metrics.with_vectors(settings, sentences, str(hub.download(needed.name)))


def _count(
    system: Paired, gold: list[GraphFile], names: list[str], settings: Settings
) -> dict[str, list[Counts]]:
    """Each metric's counts. What could not be scored is added to the system's problems."""
    placed = [(f, pair) for f, pairs in zip(gold, system.files, strict=True) for pair in pairs]
    by_sentence = [name for name in names if name not in DOCUMENT_METRICS]
    work = partial(_score_pair, by_sentence, settings)
    scored = in_parallel(work, [pair for _, pair in placed], "Scoring")
    for (file, pair), (_, problems) in zip(placed, scored, strict=True):
        system.problems.extend(f"{file.place(pair.gold)}: {text}" for text in problems)
    counts: dict[str, list[Counts]] = {}
    for name in names:
        if name in by_sentence:
            counts[name] = [scores[name] for scores, _ in scored]
            continue
        for scores in in_parallel(partial(_score_document, name), system.files, name):
            for key, units in scores.items():
                counts.setdefault(key, []).extend(units)
    return counts


def _score_pair(
    names: list[str], settings: Settings, pair: Pair
) -> tuple[dict[str, Counts], list[str]]:
    predicted, gold = pair.sentences
    scores = {name: metrics.score_sentence(predicted, gold, name, settings) for name in names}
    return scores, list(_problems(predicted, gold, scores))


def _problems(
    predicted: Sentence | None, gold: Sentence, scores: dict[str, Counts]
) -> Iterator[str]:
    if predicted and not counted_graph(predicted) and not counted_graph(gold):
        return  # Nobody has annotated it, so there is nothing to count.
    for side, sentence in (("predicted", predicted), ("gold", gold)):
        if fault := fault_of(sentence):
            yield f"the {side} sentence {fault}; counted as wrong"
    for name, counts in scores.items():
        if counts.unproved:
            yield f"time ran out; its {name} is between {counts.f1:.2f} and {counts.f1_bound:.2f}"


def _score_document(name: str, pairs: list[Pair]) -> dict[str, list[Counts]]:
    return metrics.score_document([pair.sentences for pair in pairs], name)


def _result(systems: Sequence[list[Counts]], args: argparse.Namespace) -> dict[str, Any]:
    """One metric's entry. Its scores are None where neither side has anything that it counts."""
    counts, score = systems[0], averaged(systems[0], args.average)
    if score is None:
        return dict.fromkeys(("precision", "recall", "f1"))
    result: dict[str, Any] = {key: round(value, 4) for key, value in score._asdict().items()}
    if result["f1_bound"] == result["f1"]:
        del result["f1_bound"]
    if args.bootstrap and len(counts) > 1:
        from core.compare.statistics import interval

        result["interval"] = [round(end, 4) for end in interval(counts, args.average)]
    if args.versus and len(counts) > 1 and (other := averaged(systems[1], args.average)):
        from core.compare.statistics import paired_test

        difference, *ends, p = (round(x, 4) for x in paired_test(counts, systems[1], args.average))
        f1 = round(other.f1, 4)
        result["versus"] = {"f1": f1, "difference": difference, "interval": ends, "p": p}
    return result


def _table(results: dict[str, dict[str, Any]], sentences: int, average: Average) -> str:
    lines = [f"{'':16}{'precision':>10}{'recall':>8}{'F1':>8}"]
    for name, result in results.items():
        if result["f1"] is None:
            lines.append(f"{name:16}  nothing to count")
            continue
        line = f"{name:16}{result['precision']:10.2f}{result['recall']:8.2f}{result['f1']:8.2f}"
        if "f1_bound" in result:
            line += f"  at most {result['f1_bound']:.2f}"
        if "interval" in result:
            line += "  [{:.2f}, {:.2f}]".format(*result["interval"])
        if versus := result.get("versus"):
            line += f"  versus {versus['f1']:.2f}: {versus['difference']:+.2f}"
            line += " [{:+.2f}, {:+.2f}], p = {:.4f}".format(*versus["interval"], versus["p"])
        lines.append(line)
    counted = "1 sentence" if sentences == 1 else f"{sentences:,} sentences"
    return "\n".join([*lines, f"{counted}, {average} average"])
