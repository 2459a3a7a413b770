"""How often each rule fires and how often it is wrong, against gold graphs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from core.compare.diff import Verdict, diff
from core.compare.summary import part_text
from core.convert.debug.rulesets import DEEP, UMR, RuleSet
from core.convert.debug.tracing import label_of
from core.convert.surface.official import official_graphs
from core.errors import InputError, Unavailable
from core.formats.document import Document
from core.formats.load import load
from core.formats.pairing import pair
from core.model import Draft, Graph, Options, Part, Sentence
from core.model.labels import without_sense
from core.predict import parsing
from core.predict.registry import USUAL, Setup
from core.progress import Progress, silent

_GENERIC = frozenset({":actor", ":undergoer", ":experiencer", ":theme", ":stimulus"})


class Case(NamedTuple):
    """A rule in one sentence, by its first mistake there, or else its first firing.

    Attributes:
        key: a part of the draft, or the id of a word that the rule left out.
        gold: what the gold graph has instead; empty where the rule is right.
    """

    sentence: int
    key: Part | int
    text: str
    gold: str


class RuleScore(NamedTuple):
    """One rule's record.

    Attributes:
        fired: the nodes, edges and attributes that it signed, and the words that it left out.
        wrong: those parts that the gold graph lacks or has otherwise, and those words that are
            the only word of a gold node which the draft lacks.
        cases: one for each sentence, those with mistakes first.
    """

    name: str
    fired: int
    wrong: int
    cases: tuple[Case, ...]


class Audit(NamedTuple):
    """A score for each rule, in their order, over so many sentences with these roles."""

    scores: list[RuleScore]
    sentences: int
    roles: Literal["numbered", "generic"]
    notes: tuple[str, ...] = ()


def audit(
    document: Document,
    gold_file: Path | None,
    deep: bool,
    options: Options,
    disabled: frozenset[str] = frozenset(),
    setup: Setup = USUAL,
    progress: Progress = silent,
) -> Audit:
    """Convert a document's trees and compare them with its own gold graphs, or with a file's.

    Sentences without a tree are parsed. Roles and style follow the gold, whatever `options` say,
    since `:ARG0` is no mistake for `:actor`. Raises TriptychError if there is nothing to compare.
    """
    sentences, notes = [], []
    for index, sentence in enumerate(document):
        progress(index, len(document), "Reading the sentences")
        sentences.append(sentence)
    if deep:
        if not gold_file:
            raise Unavailable("Choose a file of gold deep structures for these trees.")
        graphs, total = official_graphs(gold_file, sentences)
        golds = {index: replace(sentences[index], graph=graph) for index, graph in graphs.items()}
    else:
        golds, total = _umr_golds(sentences, gold_file)
    if not golds:
        raise InputError("none of its gold sentences is in the open document", gold_file)
    if total > len(golds):
        notes.append(f"Gold sentences that are not in the open document: {total - len(golds):,}.")
    if bare := [index for index in golds if not parsing.has_tree(sentences[index])]:
        how = options.lang, setup.parser, setup.stanza_models
        if len(bare) == len(golds) or parsing.readiness(*how).parser:
            parsed = parsing.with_trees([sentences[index] for index in bare], *how, progress)
            for index, sentence in zip(bare, parsed, strict=True):
                sentences[index] = sentence
            notes.append(f"Parsed automatically: {len(bare):,}.")
    if treeless := [index for index in golds if not parsing.has_tree(sentences[index])]:
        notes.append(f"Left out for want of a tree: {len(treeless):,}.")
        for index in treeless:
            del golds[index]
    if not deep:
        options = replace(options, roles=roles_of(list(golds.values())) or options.roles)
    scores = rule_scores(DEEP if deep else UMR, sentences, golds, options, disabled, progress)
    return Audit(scores, len(golds), options.roles, tuple(notes))


def _umr_golds(sentences: list[Sentence], path: Path | None) -> tuple[dict[int, Sentence], int]:
    """The gold sentence for each index that has one, and how many there were to pair."""
    golds = [s for s in (load(path) if path else sentences) if s.why_not_gold is None]
    if not golds and path:
        raise InputError("holds no finished UMR graph", path)
    if not golds:
        raise Unavailable("This document has no accepted graphs yet. Choose a gold file.")
    if not path:
        return {n: s for n, s in enumerate(sentences) if s.why_not_gold is None}, len(golds)
    partners = enumerate(pair(sentences, golds))
    return {index: golds[slot] for index, slot in partners if slot is not None}, len(golds)


def roles_of(golds: Sequence[Sentence]) -> Literal["numbered", "generic"] | None:
    """The abstract predicates number their roles in either style, so they say nothing."""
    balance = 0
    for gold in golds:
        for var, role, _ in (edge.part for edge in gold.graph.edges):
            abstract = gold.graph.concepts[var].endswith(("-91", "-92"))
            balance += (role.startswith(":ARG") and not abstract) - (role in _GENERIC)
    return "numbered" if balance > 0 else "generic" if balance else None


def rule_scores(
    rules: RuleSet,
    sentences: Sequence[Sentence],
    golds: Mapping[int, Sentence],
    options: Options,
    disabled: frozenset[str] = frozenset(),
    progress: Progress = silent,
) -> list[RuleScore]:
    """Score each rule on the sentences, which have trees, whose indexes are in `golds`."""
    fired, wrong = Counter[str](), Counter[str]()
    cases: dict[str, dict[int, Case]] = {name: {} for name in rules.rules}
    for done, (index, gold) in enumerate(golds.items()):
        progress(done, len(golds), "Checking the rules")
        partial = gold.meta.get("type") == "partial_conversion"
        sentence, style = sentences[index], replace(options, style="partial" if partial else "full")
        draft, graph = rules.convert(sentence, style, disabled), gold.graph
        if gold.words != sentence.words:  # Its alignments count other words.
            graph = replace(graph, alignment={})
        for name, key, instead in _verdicts(sentence, draft, graph):
            fired[name] += 1
            wrong[name] += bool(instead)
            known = cases[name].get(index)
            if not known or (instead and not known.gold):
                cases[name][index] = Case(index, key, _text(sentence, draft, key), instead)
    return [
        RuleScore(name, fired[name], wrong[name], tuple(sorted(found.values(), key=_right_last)))
        for name, found in cases.items()
    ]


def _right_last(case: Case) -> bool:
    return not case.gold


def _text(sentence: Sentence, draft: Draft, key: Part | int) -> str:
    if isinstance(key, Part):
        return part_text(draft.graph, key)
    assert sentence.tree
    return f"no node for “{sentence.tree.word(key).form}”"


def _verdicts(
    sentence: Sentence, draft: Draft, gold: Graph
) -> Iterator[tuple[str, Part | int, str]]:
    """Each firing's rule and place, and what the gold has instead if it is wrong."""
    assert sentence.tree
    difference = diff(draft.graph, gold)
    for part, verdict in difference.left.items():
        instead = "nothing" if verdict is Verdict.EXTRA else ""
        if verdict is Verdict.DIFFERENT:
            theirs = difference.to_right[part]
            same_way = difference.pairs[part.var] == theirs.var
            instead = (label_of if same_way else part_text)(gold, theirs)
        yield draft.evidence[part].rule, part, instead
    missed: dict[object, str] = {
        gold.words(var) if var in gold.alignment else without_sense(concept): concept
        for var, concept in gold.concepts.items()
        if Part(var) not in difference.to_left
    }
    for id, fate in draft.fates.items():
        by_words, lemma = (
            missed.get(sentence.positions.get(id) or None),
            sentence.tree.word(id).lemma,
        )
        yield fate.rule, id, by_words or missed.get(lemma, "")
