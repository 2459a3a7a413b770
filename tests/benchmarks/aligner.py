"""Scores the aligner against files that people aligned: `python -m tests.benchmarks.aligner IN…`.

Alignments are removed and found again. A node is right when its words are exactly the gold's.
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from core.align import align
from core.formats.load import load


def f1(right, found, gold):
    return 200 * right / max(found + gold, 1)


def measure(path, show):
    counts = Counter()
    for file in sorted(path.glob("*.umr")) if path.is_dir() else [path]:
        for sentence in load(file):
            gold = sentence.graph.alignment
            if not any(gold.values()):
                continue
            graph = align(replace(sentence, graph=sentence.graph.changed(alignment={})))
            for var, wanted in gold.items():
                found = graph.words(var)
                if not wanted:
                    counts["spurious"] += bool(found)
                    continue
                counts.update(gold=1, found=bool(found), right=found == wanted)
                counts["overlap"] += bool(set(found) & set(wanted))
                counts.update(words=len(wanted), links=len(found), hits=len({*found} & {*wanted}))
                if show and found != wanted:
                    texts = ([(p, *sentence.words[p - 1 : p]) for p in s] for s in (wanted, found))
                    print(file.stem, sentence.number, graph.concepts[var], *texts)
    c = counts
    print(
        f"{path}: {c['gold']} aligned nodes, F1 {f1(c['right'], c['found'], c['gold']):.1f}; "
        f"node-word links {f1(c['hits'], c['links'], c['words']):.1f}; "
        f"overlapping {f1(c['overlap'], c['found'], c['gold']):.1f}; "
        f"counting 0-0 nodes {f1(c['right'], c['found'] + c['spurious'], c['gold']):.1f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=Path, nargs="+")
    parser.add_argument("--errors", action="store_true", help="print each wrong node")
    args = parser.parse_args()
    for path in args.inputs:
        measure(path, args.errors)
