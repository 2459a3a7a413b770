"""Smatch++ by genre and speed of any predictor, on a seeded sample of English UMR.

    python -m tests.benchmarks.predictors DEV --models converter builtin FOLDER… [--sample N]

Each sentence is predicted in the style of its gold graph. Trees come from the built-in parser and
are not timed; nor is loading. `converter` is the rule-based conversion, for comparison.
"""

import argparse
import random
import time
from pathlib import Path

from core.compare.counts import Counts
from core.compare.smatch import smatchpp
from core.convert import ud
from core.formats.load import expand, load
from core.model import Options
from core.predict import parsing, registry
from core.predict.drafting import drafts
from core.predict.roles.predictor import style_of

GENRES = ("prose", "chat", "action")


def by_genre(inputs, trees=None):
    """Gold sentences: Minecraft's action templates, the rest of its dialogues, and all else."""
    genres = {genre: [] for genre in GENRES}
    for path in expand(inputs):
        gold = [s for s in load(path, trees) if s.words and not s.why_not_gold]
        starts = ["".join(s.words[:2]) for s in gold]
        minecraft = any(
            start.startswith(("[Builder", "<Builder", "<Architect")) for start in starts
        )
        for sentence, start in zip(gold, starts, strict=True):
            genre = "action" if start.startswith("[Builder") else "chat" if minecraft else "prose"
            genres[genre].append(sentence)
    return genres


def predicted(model, sentences, setup):
    """(draft, sentence) pairs, style by style."""
    styles = {}
    for sentence in sentences:
        styles.setdefault(style_of(sentence, Options("en")), []).append(sentence)
    for options, group in styles.items():
        if model == "converter":
            yield from ((ud.convert(sentence, options), sentence) for sentence in group)
        else:
            yield from zip(drafts(model, group, options, setup), group, strict=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--models", nargs="+", required=True)
    parser.add_argument("--sample", type=int, default=40, help="sentences per genre")
    parser.add_argument("--exact", action="store_true", help="checkpoints in 32 bits")
    args = parser.parse_args()
    setup = registry.Setup(exact=args.exact)
    samples = {
        genre: parsing.with_trees(
            random.Random(0).sample(gold, min(args.sample, len(gold))), "en", "builtin"
        )
        for genre, gold in by_genre(args.inputs).items()
    }
    for model in args.models:
        if model != "converter":
            registry.load(model, setup)
        for genre, sentences in samples.items():
            began = time.process_time()
            pairs = list(predicted(model, sentences, setup))
            seconds = time.process_time() - began
            counts = sum((smatchpp(draft.graph, s.graph) for draft, s in pairs), Counts())
            repaired = sum("Repaired" in "".join(draft.notes) for draft, _ in pairs)
            print(
                f"{Path(model).name:16}{genre:8}{len(pairs):5} sentences  F1 {counts.f1:5.1f}  "
                f"{1000 * seconds / len(pairs):7.1f} CPU ms each  {repaired} repaired  "
                f"{sum(not draft.graph for draft, _ in pairs)} failed",
                flush=True,
            )


if __name__ == "__main__":
    main()
