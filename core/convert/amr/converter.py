"""The AMR rules in their order."""

from collections.abc import Callable, Container
from dataclasses import replace

from core.align import align
from core.convert import ud
from core.convert.amr import clauses, predication, reference, renaming
from core.convert.amr.rewrite import Rewrite
from core.errors import InputError, Unavailable
from core.model import EMPTY, Block, Draft, Options, Sentence
from core.predict.parsing import with_trees

_NO_TREE = "Without a tree, aspect and modal strength are guesses, and nouns have no number."

RULES: dict[str, Callable[[Rewrite], None]] = {
    rule.__name__.replace("_", "-"): rule
    for rule in (
        clauses.modals,
        clauses.causes,
        predication.degrees,
        predication.adjectives,
        predication.comparisons,
        predication.existentials,
        predication.copulas,
        predication.parts,
        clauses.questions,
        clauses.quotes,
        renaming.split_roles,
        reference.indefinites,
        reference.pronouns,
        renaming.sentences,
        renaming.concepts,
        renaming.roles,
    )
}
"""The rules by name, in the order in which they run. A rule's docstring says what it does."""


def convert(sentence: Sentence, options: Options, disabled: Container[str] = frozenset()) -> Draft:
    """The sentence's AMR as UMR, with the reason for each part.

    The full style needs a tree. A sentence without one is parsed, and the draft brings that tree.
    """
    if Block.GRAPH in sentence.unreadable or not sentence.graph:
        return Draft(EMPTY, notes=("There is no AMR that can be read.",))
    graph = Rewrite(sentence, options)
    for name, rule in RULES.items():
        if name not in disabled:
            graph.rule = name
            rule(graph)
    parsed, notes = _with_tree(sentence) if options.style == "full" else (sentence, ())
    draft = _finished(graph.draft(), parsed)
    if options.style == "full":
        draft = ud.complete(parsed, draft, Options("en"))
    if options.roles == "generic":
        draft = ud.generic_roles(draft)
    return replace(draft, notes=notes, tree=None if parsed.tree is sentence.tree else parsed.tree)


def _with_tree(sentence: Sentence) -> tuple[Sentence, tuple[str, ...]]:
    try:
        return with_trees([sentence], "en", "builtin")[0], ()
    except (Unavailable, InputError) as error:
        return sentence, (f"{_NO_TREE} {error}",)


def _finished(draft: Draft, sentence: Sentence) -> Draft:
    """The draft with the sentence's variables, and words found for the nodes that have none."""
    names = draft.graph.standard_names(sentence.number)
    graph = draft.graph.renamed(names).without_forward_references()
    graph = align(replace(sentence, graph=graph))
    ids = {position: id for id, positions in sentence.positions.items() for position in positions}
    evidence = {}
    for old, why in draft.evidence.items():
        part = old.renamed(names)
        words = (p for var in (part.var, part.target) for p in graph.words(var) if p in ids)
        evidence[part] = why._replace(words=why.words or tuple(sorted({ids[p] for p in words})))
    return Draft(graph, evidence)
