"""`score` against the smatch and smatchpp packages, whole processes, on the same pairs.

    python -m tests.benchmarks.scoring [--data FOLDER] [--ilp]

Each program reads the same two PENMAN files. Times are CPU seconds, the least of three runs.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from core.compare.diff import diff
from core.compare.pairs import fault_of
from core.compare.smatch import smatch
from core.formats.load import load
from core.formats.penman import format_graph
from tests.compare.graphs import damaged

ROOT = Path(__file__).resolve().parents[2]


def pud_pairs(data):
    """UD2UMR's graphs and the gold ones, in three languages."""
    return [
        pair
        for lang in ("en", "cs", "it")
        for pair in zip(
            *(load(data / f"pud/{lang}.{k}.umr") for k in ("ud2umr", "gold")), strict=True
        )
        if not any(map(fault_of, pair))
    ]


def amr_pairs(data):
    """The Little Prince's graphs of ten nodes or more, each beside a copy with a fifth changed."""
    chance = random.Random(0)
    gold = [s for s in load(data / "amr/little-prince.train.amr") if len(s.graph.concepts) > 9]
    return [(replace(s, graph=damaged(s.graph, chance, 0.2)), s) for s in gold]


def write(path, sentences):
    graphs = (format_graph(sentence.graph, standard=True) for sentence in sentences)
    records = (f"# ::id {n}\n# ::snt sentence {n}\n{graph}\n" for n, graph in enumerate(graphs))
    path.write_text("\n".join(records), encoding="utf-8")
    return str(path)


def timed(*arguments, runs=3):
    """The least CPU and wall time of a Python process, and what it prints."""
    times = []
    for _ in range(runs):
        before, started = os.times(), time.perf_counter()
        done = subprocess.run(
            [sys.executable, *arguments], capture_output=True, text=True, cwd=ROOT
        )
        wall, after = time.perf_counter() - started, os.times()
        times.append((sum(after[2:4]) - sum(before[2:4]), wall))
        if done.returncode:
            raise SystemExit(done.stderr)
    return *map(min, zip(*times, strict=True)), done.stdout


def compare(name, pairs, folder, ilp):
    files = [write(folder / f"{n}.amr", side) for n, side in enumerate(zip(*pairs, strict=True))]
    cpu, wall, printed = timed("main.py", "score", *files, "--json")
    print(f"{name}, {len(pairs)} pairs")
    print(f"  score     {cpu:6.2f} s, wall {wall:6.2f} s  F1 {json.loads(printed)['smatch']['f1']}")
    peers = {"smatch": (("-m", "smatch", "--significant", "4", "-f", *files), 3)}
    if ilp:
        options = ("-solver", "ilp", "-graph_type", "generic", "-score_type", "micro")
        peers["smatchpp"] = (("-m", "smatchpp", "-a", files[0], "-b", files[1], *options), 1)
    for peer, (arguments, runs) in peers.items():
        theirs, their_wall, printed = timed(*arguments, runs=runs)
        result = " ".join(printed[printed.find("F") :].split())[:28]
        print(
            f"  {peer:9} {theirs:6.2f} s, wall {their_wall:6.2f} s  {theirs / cpu:.1f}x  {result}"
        )


def largest(data):
    """The release's largest graph against copies with a part changed."""
    graphs = (sentence.graph for sentence in load(data / "umr/czech/czech_umr-4870.umr"))
    gold = max(graphs, key=lambda graph: len(graph.concepts))
    for share in (0.1, 0.3):
        draft = damaged(gold, random.Random(0), share)
        started = time.process_time()
        diff(draft, gold)
        between = time.process_time()
        counts = smatch(draft, gold)
        print(
            f"{len(gold.concepts)} nodes, {share:.0%} changed: diff {between - started:.3f} s, "
            f"smatch {time.process_time() - between:.1f} s, "
            f"F1 {counts.f1:.2f} to {counts.f1_bound:.2f}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--ilp", action="store_true", help="time smatchpp's ILP too")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        compare("PUD", pud_pairs(args.data), Path(folder), args.ilp)
        compare("English PUD alone", pud_pairs(args.data)[:50], Path(folder), ilp=False)
        compare("The Little Prince", amr_pairs(args.data), Path(folder), args.ilp)
    largest(args.data)


if __name__ == "__main__":
    main()
