"""A correction that was just made, as a pattern and its replacement, to offer it elsewhere.

The pattern is narrow on purpose. A new sense is offered for the same concept on the same word; a
new role, between the same two concepts; a new attribute value, for the same concept and word.
"""

from typing import NamedTuple

from core.discourse.mentions import words_of
from core.model import Sentence
from core.model.labels import is_quoted
from core.search.pattern import escape


class Correction(NamedTuple):
    """`pattern` and `replacement` are as the annotator would type them."""

    summary: str
    pattern: str
    replacement: str


def correction_of(old: Sentence, new: Sentence) -> Correction | None:
    """The correction, if exactly one concept, role or attribute value differs."""
    before, after = old.graph, new.graph
    if before.concepts.keys() != after.concepts.keys():
        return None
    renamed = [var for var, concept in before.concepts.items() if after.concepts[var] != concept]
    parts = [{edge.part for edge in graph.edges} for graph in (before, after)]
    gone, fresh = list(parts[0] - parts[1]), list(parts[1] - parts[0])

    def node(var: str) -> str:
        concept, words = before.concepts[var], words_of(old, var)
        return escape(concept) + (f"~{escape(words)}" if words and not is_quoted(concept) else "")

    if len(renamed) == 1 and not (gone or fresh):
        was, now = before.concepts[renamed[0]], after.concepts[renamed[0]]
        return Correction(f"{was} → {now}", f"({node(renamed[0])})", f"({escape(now)})")
    if renamed or len(fresh) != 1 or len(gone) > 1:
        return None
    var, role, target = fresh[0]
    concept = before.concepts[var]
    if target in after.concepts:
        if not gone or (gone[0].var, gone[0].target) != (var, target):
            return None
        filler = before.concepts[target]
        return Correction(
            f"{concept} {gone[0].role} {filler} → {role}",
            f"({escape(concept)} {gone[0].role} ({escape(filler)}))",
            f"(* {role} (*))",
        )
    if role == ":wiki" or role.startswith(":op"):  # These tell one referent from another.
        return None
    replacement = f"(* {role} {escape(target)})"
    if not gone:
        return Correction(f"{concept} + {role} {target}", f"({node(var)} !{role})", replacement)
    if gone[0].var != var or (gone[0].role != role and gone[0].target != target):
        return None
    pattern = f"({node(var)} {gone[0].role} {escape(gone[0].target)})"
    summary = f"{concept} {gone[0].role} {gone[0].target} → {role} {target}"
    return Correction(summary, pattern, replacement)
