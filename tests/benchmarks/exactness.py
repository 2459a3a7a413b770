"""Counts pairs on which `smatch` and `smatchpp` differ from the smatchpp package's ILP.

python -m tests.benchmarks.exactness [--data FOLDER]
"""

import argparse
import random
from itertools import pairwise
from pathlib import Path

from core.compare.pairs import fault_of
from core.compare.smatch import smatch, smatchpp
from core.formats.load import load
from core.formats.penman import format_graph
from core.model.labels import quote
from tests.benchmarks.scoring import ROOT, pud_pairs
from tests.compare.graphs import damaged, oracle

SAMPLED = (
    "amr/little-prince.dev.amr",
    "amr/bio-isi-aligned.amr",
    "umr/latin/latin_umr-0001.umr",
    "umr/chinese/chinese_umr-0002.umr",
    "umr/arapaho/arapaho_umr-0001.umr",
    "two-annotators/pdtc-ML.umr",
)


def pairs_in(data):
    """PUD's real pairs; then graphs beside damaged copies, and beside unrelated graphs."""
    chance = random.Random(0)
    pairs = [(predicted.graph, gold.graph) for predicted, gold in pud_pairs(data)]
    for name in SAMPLED:
        graphs = [s.graph for s in load(data / name)[:60] if not fault_of(s)]
        graphs = [graph for graph in graphs if 1 < len(graph.concepts) < 25]
        pairs += [(damaged(graph, chance, 0.2), graph) for graph in graphs]
        pairs += pairwise(graphs[:20])
    return pairs


def readable(graph):
    """The package takes an apostrophe in a bare concept for the start of a string."""
    concepts = {var: quote(c) if "'" in c else c for var, c in graph.concepts.items()}
    return format_graph(graph.changed(concepts=concepts), standard=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    pairs = pairs_in(parser.parse_args().data)
    for metric in (smatch, smatchpp):
        expected, differing = oracle(amr=metric is smatchpp), 0
        for pair in pairs:
            texts = [readable(graph) for graph in pair]
            if (ours := metric(*pair)) != (theirs := expected(*texts)):
                differing += 1
                print(ours, theirs, *texts, sep="\n")
        print(f"{metric.__name__}: {differing} of {len(pairs)} pairs differ")


if __name__ == "__main__":
    main()
