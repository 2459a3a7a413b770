"""Smatch of converted AMRs of The Little Prince against the same sentences in UMR 3.0.

python -m tests.benchmarks.amr_to_umr DATA [--part dev|train] [--ablate] [--oracle]

DATA holds amr/little-prince.PART.amr and umr/english/PART/.
"""

import argparse
from pathlib import Path

from core.compare.counts import Counts
from core.compare.smatch import corpus_smatch
from core.convert.amr import RULES, convert
from core.formats.load import load
from core.formats.penman import format_graph
from core.model import Graph, Options, Sentence

PRONOUNS = frozenset({"i", "we", "you", "he", "she", "it", "they"})


def read_pairs(data: Path, part: str) -> list[tuple[Sentence, Graph]]:
    gold = {}
    for path in sorted((data / "umr" / "english" / part).glob("*.umr")):
        if b"lpp_1943" in path.read_bytes():
            gold |= {sentence.sent_id: sentence.graph for sentence in load(path)}
    amrs = load(data / "amr" / f"little-prince.{part}.amr")
    return [(amr, gold[amr.sent_id]) for amr in amrs if gold.get(amr.sent_id)]


def oracle_f1(pairs: list[tuple[Graph, Graph]]) -> float:
    """The same score from the smatchpp package: ILP, generic standardiser, micro average."""
    from smatchpp import Smatchpp, solvers
    from smatchpp.formalism.generic.tools import GenericStandardizer

    scorer = Smatchpp(alignmentsolver=solvers.ILP(), graph_standardizer=GenericStandardizer())
    total = Counts()
    for pair in pairs:
        texts = (format_graph(graph, standard=True) for graph in pair)
        matched, _, predicted, gold = scorer.process_pair(*texts)[0]["main"]
        total += Counts(matched, predicted, gold)
    return total.f1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=("dev", "train"), default="dev")
    parser.add_argument("--ablate", action="store_true", help="also score without each rule")
    parser.add_argument("--oracle", action="store_true", help="score with smatchpp")
    args = parser.parse_args()
    pairs = read_pairs(args.data, args.part)
    options = Options("en", style="partial")

    def score(graphs: list[tuple[Graph, Graph]]) -> float:
        return oracle_f1(graphs) if args.oracle else corpus_smatch(graphs).f1

    def report(name: str, chosen: list[tuple[Sentence, Graph]]) -> float:
        before = score([(amr.graph, gold) for amr, gold in chosen])
        after = score([(convert(amr, options).graph, gold) for amr, gold in chosen])
        print(f"{name}, {len(chosen)} sentences: AMR {before:.2f}, converted {after:.2f}, ", end="")
        print(f"{100 * (after - before) / (100 - before):.1f}% less error")
        return after

    after = report("all", pairs)
    # Some of the release's documents were left with AMR's pronouns, which no converter can know.
    marked = [pair for pair in pairs if PRONOUNS.isdisjoint(pair[1].concepts.values())]
    report("with no AMR pronoun left in the gold", marked)
    for rule in RULES if args.ablate else ():
        without = score([(convert(amr, options, {rule}).graph, gold) for amr, gold in pairs])
        print(f"{rule:14} adds {after - without:+.2f}")


if __name__ == "__main__":
    main()
