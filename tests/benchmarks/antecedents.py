"""How high the annotated partner of a node stands among the proposals.

python -m tests.benchmarks.antecedents FILE_OR_FOLDER...
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from core.discourse.proposals import proposals
from core.formats.load import expand, load


def ranks(document):
    """(group, rank within the group or None) per relation, with its sentence's relations hidden."""
    for index, entry in enumerate(document.entries):
        sentence = entry.sentence
        if not sentence.relations or sentence.unreadable:
            continue
        bare = entry.changed(replace(sentence, relations=()))
        so_far = replace(document, entries=(*document.entries[:index], bare))
        for group, source, _, target in sentence.relations:
            node, partner = (
                (target, source) if target in sentence.graph.concepts else (source, target)
            )
            if node in sentence.graph.concepts:
                offered = [p for p in proposals(so_far, index, node) if p.relation.group == group]
                partners = [proposal.partner.var for proposal in offered]
                yield group, partners.index(partner) + 1 if partner in partners else None


def main(paths):
    found = defaultdict(list)
    for path in expand(paths):
        for group, rank in ranks(load(path)):
            found[group].append(rank)
    for group, results in sorted(found.items()):
        shares = (sum(bool(r and r <= n) for r in results) / len(results) for n in (1, 5, 10**6))
        print("{:10} {:5} relations: first {:.0%}, in five {:.0%}, listed {:.0%}".format(
            group, len(results), *shares
        ))  # fmt: skip


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
