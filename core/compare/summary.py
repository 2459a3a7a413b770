"""A Diff in a few words."""

from core.compare.diff import Diff, Verdict
from core.editing.naming import node_text
from core.model import Graph, Part


def part_text(graph: Graph, part: Part) -> str:
    """`buy-01`, `buy-01 :ARG1 oven` or `oven :quant 2`."""
    if not part.role:
        return node_text(graph, part.var)
    return f"{graph.concepts[part.var]} {part.role} {graph.concepts.get(part.target, part.target)}"


def tally(diff: Diff) -> str:
    """How many parts differ (≠), are only in the draft (+) and are lacking from it (−)."""
    left, right = [*diff.left.values()], [*diff.right.values()]
    counts = left.count(Verdict.DIFFERENT), left.count(Verdict.EXTRA), right.count(Verdict.EXTRA)
    return "  ".join(f"{sign}{count}" for sign, count in zip("≠+−", counts, strict=True) if count)


def lacking(diff: Diff, gold: Graph) -> list[str]:
    """What the draft lacks. A node that is lacking stands for its edges, attributes and name."""
    parts = [part for part, verdict in diff.right.items() if verdict is Verdict.EXTRA]
    nodes = {part.var for part in parts if not part.role}
    names = {edge.target for edge in gold.edges if edge.role == ":name" and edge.source in nodes}
    return [
        part_text(gold, part)
        for part in parts
        if (nodes.isdisjoint((part.var, part.target)) if part.role else part.var not in names)
    ]
