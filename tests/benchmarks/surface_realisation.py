"""Agreement with the official structures of the Surface Realisation shared task.

python -m tests.benchmarks.surface_realisation FOLDER [--part dev|train]

FOLDER holds PART.ud.conllu, PART.shallow.conllu and PART.deep.conllu. Where the official files
have no `original_id`, a node is known by its lemma and part of speech.
"""

import argparse
from collections import Counter
from pathlib import Path

from core.compare.counts import Counts
from core.convert.surface import deep_text, shallow_text
from core.formats.load import load
from core.model import Options


def structures(text):
    """Each structure as a mapping from line number to (lemma, upos, features, head, relation)."""
    for block in text.strip().split("\n\n"):
        rows = (line.split("\t") for line in block.splitlines())
        yield {
            r[0]: (r[1], r[3], dict(f.split("=", 1) for f in r[5].split("|") if f != "_"), *r[6:8])
            for r in rows
        }


def facts(nodes, shallow, by_id):
    """The edges, features and alignments of one structure, in terms that survive shuffling."""

    def name(line):
        if line == "0":
            return "root"
        lemma, upos, features, _, _ = nodes[line]
        return features.get("original_id", "inserted") if by_id else (lemma, upos)

    found = {"edges": Counter(), "features": Counter(), "alignments": Counter()}
    for line, (_, _, features, head, relation) in nodes.items():
        found["edges"][name(head), relation, name(line)] += 1
        for key, value in features.items():
            if not key.startswith("id") and key != "original_id":
                found["features"][name(head), name(line), key, value] += 1
            elif by_id and key != "original_id" and "original_id" in features:
                found["alignments"][name(line), key == "id1", shallow[value][2]["original_id"]] += 1
    return found


def evaluate(folder, part):
    sentences, options = list(load(folder / f"{part}.ud.conllu")), Options("en")
    ours, official = {}, {}
    for track, write in (("shallow", shallow_text), ("deep", deep_text)):
        ours[track] = list(structures("".join(write(s, options) for s in sentences)))
        official[track] = list(structures((folder / f"{part}.{track}.conllu").read_text("utf-8")))
    by_id = "original_id" in official["shallow"][0]["1"][2]
    totals = {}
    for track in ours:
        for index in range(len(sentences)):
            left, right = (
                facts(s[track][index], s["shallow"][index], by_id) for s in (ours, official)
            )
            for kind in left:
                both = left[kind] & right[kind]
                counts = Counts(both.total(), left[kind].total(), right[kind].total())
                totals[track, kind] = totals.get((track, kind), Counts()) + counts
    return {key: counts for key, counts in totals.items() if counts.gold}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=("dev", "train"), default="dev")
    args = parser.parse_args()
    for (track, kind), c in evaluate(args.folder, args.part).items():
        print(f"{track:8}{kind:11} P {c.precision:.2f} R {c.recall:.2f} F1 {c.f1:.2f} of {c.gold}")


if __name__ == "__main__":
    main()
