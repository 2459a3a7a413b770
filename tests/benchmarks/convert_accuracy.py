"""Smatch of the UD converter and of UD2UMR against gold graphs for PUD sentences.

    python -m tests.benchmarks.convert_accuracy FOLDER [--smatchpp]

FOLDER holds LANG.conllu, LANG.gold.umr and LANG.ud2umr.umr. The rules were written with the odd
sentences in view; the even ones are the unseen check.
"""

import argparse
from pathlib import Path

from core.compare.counts import Counts
from core.compare.smatch import smatch
from core.convert import ud
from core.formats.load import load
from core.formats.penman import format_graph
from core.model import Options
from core.model.labels import without_sense


def reference_smatch(predicted, gold):
    """The same counts from Smatch++ itself: ILP, generic standardiser."""
    from smatchpp import Smatchpp, solvers
    from smatchpp.formalism.generic.tools import GenericStandardizer

    measure = Smatchpp(alignmentsolver=solvers.ILP(), graph_standardizer=GenericStandardizer())
    match = measure.process_pair(format_graph(predicted), format_graph(gold))[0]["main"]
    return Counts(round(match[0]), round(match[2]), round(match[3]))


def plain(graph):
    """The graph without PropBank sense numbers, which most of the gold graphs lack."""
    concepts = {
        var: concept if concept.endswith(("-91", "-92")) else without_sense(concept)
        for var, concept in graph.concepts.items()
    }
    return graph.changed(concepts=concepts)


def row(name, counts):
    halves = (counts, counts[0::2], counts[1::2])
    print(f"{name:28}" + "".join(f"{sum(half, Counts()).f1:8.1f}" for half in halves))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--smatchpp", action="store_true", help="score with Smatch++ itself")
    args = parser.parse_args()
    score = reference_smatch if args.smatchpp else smatch
    print(f"{'':28}{'all':>8}{'odd':>8}{'even':>8}")
    for trees in sorted(args.folder.glob("*.conllu")):
        lang = trees.stem
        options = Options(lang, "generic")
        sentences = list(load(trees))
        gold = {s.sent_id: s.graph for s in load(args.folder / f"{lang}.gold.umr")}
        golds = [gold[s.sent_id] for s in sentences]
        ours = [ud.convert(s, options).graph for s in sentences]
        theirs = [s.graph for s in load(args.folder / f"{lang}.ud2umr.umr")]
        row(f"{lang} UD2UMR", [score(*pair) for pair in zip(theirs, golds, strict=True)])
        row(f"{lang} Triptych", [score(*pair) for pair in zip(ours, golds, strict=True)])
        if ud.default_roles(lang) == "numbered":
            pairs = zip(map(plain, ours), map(plain, golds), strict=True)
            row(f"{lang} Triptych, senses aside", [score(*pair) for pair in pairs])
        bare = [ud.convert(s, Options(None, "generic")).graph for s in sentences]
        row(f"{lang} Triptych, no word lists", [score(*p) for p in zip(bare, golds, strict=True)])


if __name__ == "__main__":
    main()
