"""Metrics and scores as the window and the HTML page write them."""

from core.compare.counts import Counts

METRIC_TITLES = {  # name: short title, what it measures
    "smatch": ("Smatch", "All triples: concepts, roles, attributes and the top"),
    "smatchpp": ("Smatch++", "All triples, after Smatch++'s AMR standardisation"),
    "s2match": ("S²match", "Smatch with partial credit for similar concepts"),
    "ancast": ("AnCast", "The sentence graph, matched from anchors"),
    "jumatch": ("ju:mætch", "Nodes are matched by their aligned words"),
    "unlabelled": ("Unlabelled", "Smatch without the roles' labels"),
    "no-senses": ("No senses", "Smatch without the rolesets' numbers"),
    "concepts": ("Concepts", "The concepts alone"),
    "named-entities": ("Names", "Named entities"),
    "negation": ("Negation", "What is negated"),
    "reentrancies": ("Re-entrancies", "The edges to nodes that have several"),
    "roles": ("Roles", "Participant roles"),
    "aspect": ("Aspect", "The values of :aspect"),
    "modal-strength": ("Modality", "The values of :modal-strength"),
    "alignment": ("Alignment", "The words that nodes are aligned to"),
}


def f1_text(counts: Counts) -> str:
    """`83.3`; `≥ 83.3` if the search ran out of time; a dash if there was nothing to count."""
    return "–" if counts.is_empty else f"{'≥ ' if counts.unproved else ''}{counts.f1:.1f}"


def counts_text(counts: Counts) -> str:
    if counts.is_empty:
        return "Neither side has anything that this metric counts."
    text = f"Precision {counts.precision:.1f}, recall {counts.recall:.1f}."
    return text + (
        f" Time ran out: F1 is {counts.f1_bound:.1f} at most." if counts.unproved else ""
    )


def count_text(count: int, noun: str) -> str:
    """`1 sentence`, `2,001 sentences`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
