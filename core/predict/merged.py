"""The merged draft: the converter's graph and the model's, each where it is the likelier right.

One draft is the base, and takes over the other's concepts, roles, attachments and values where it
trusts them more than its own. The model learnt the partial style's conventions and the
Minecraft dialogues, so it is the base for those. Otherwise the converter is, whose concepts always
come from the sentence's words, where the model may invent one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from core.compare.diff import Verdict, diff
from core.convert import ud
from core.editing.take import take_part
from core.model import Draft, Evidence, Graph, Kind, Options, Part, Sentence
from core.model.labels import without_sense
from core.predict import parsing, registry
from core.predict.drafting import failure
from core.predict.fixed_forms import fixed_forms, grafted
from core.predict.mending import is_game, mended


class _Trust(NamedTuple):
    """The confidence that the model needs to overrule the converter, or to add to it.

    `mapped` holds the roles that the model only has by a mapping from numbers, whose errors its
    confidence does not show.
    """

    rule: float
    sense: float
    guess: float
    addition: float
    mapped: frozenset[str] = frozenset()


_PARTICIPANTS = frozenset(
    {":actor", ":undergoer", ":theme", ":recipient", ":experiencer", ":stimulus", ":affectee",
     ":goal", ":source", ":start", ":result", ":extent", ":material", ":other-role"}
)  # fmt: skip
_ON_MODEL = _Trust(rule=0.3, sense=0.65, guess=0.15, addition=0.2)
_ON_RULES = _Trust(rule=0.9, sense=0.75, guess=0.35, addition=0.75)


def merge(converted: Draft, predicted: Draft, sentence: Sentence, options: Options) -> Draft:
    """One draft from both. Parts on which they agree are not left as guesses."""
    if not (converted.graph and predicted.graph):
        return predicted if predicted.graph else converted
    on_model = options.roles == "numbered" and (options.style == "partial" or is_game(sentence))
    if on_model:
        for form in fixed_forms(converted.graph):
            with_form = grafted(predicted, converted, form)
            if _faults(with_form.graph) <= _faults(predicted.graph):
                predicted = with_form
        predicted = mended(predicted, converted, sentence)
    base, other = (predicted, converted) if on_model else (converted, predicted)
    trust = _ON_MODEL if on_model else _ON_RULES
    if options.roles == "generic":
        trust = trust._replace(mapped=_PARTICIPANTS)
    difference = diff(other.graph, base.graph)
    merged, pairs, evidence = replace(sentence, graph=base.graph), difference.pairs, {}
    for part, verdict in difference.left.items():
        if verdict is Verdict.SAME or not _can_move(other.graph, base.graph, part, pairs):
            continue
        rival = difference.to_right.get(part) or _rival(base.graph, other.graph, part, pairs)
        if rival and difference.right[rival] is Verdict.SAME:
            rival = None
        by_rule, by_model = (rival, part) if base is converted else (part, rival)
        winner = _winner(converted, by_rule, predicted, by_model, trust)
        changed = take_part(merged, other.graph, part, pairs) if winner is other else None
        if changed and _faults(changed.graph) <= _faults(merged.graph):
            merged = changed
            evidence[part.renamed(pairs)] = other.evidence.get(part, Evidence())
    agreed = {
        difference.to_right[part]: other.evidence.get(part)
        for part, verdict in difference.left.items()
        if verdict is Verdict.SAME
    }
    evidence |= {part: _agreed(base.evidence.get(part), why) for part, why in agreed.items()}
    graph = merged.graph.changed(guessed=merged.graph.guessed - agreed.keys())
    graph = graph.without_forward_references()
    names = graph.standard_names(sentence.number)
    parts = {*map(Part, graph.concepts), *(edge.part for edge in graph.edges)}
    return Draft(
        graph.renamed(names),
        {p.renamed(names): why for p, why in {**base.evidence, **evidence}.items() if p in parts},
        base.fates,
        (*predicted.notes, *base.notes) if base is converted else predicted.notes,
        predicted.tree,
    )


def _winner(
    converted: Draft, by_rule: Part | None, predicted: Draft, by_model: Part | None, trust: _Trust
) -> Draft:
    """Whose version stands, where the two differ or one has nothing."""
    if not by_model:  # of what only the converter has, its sure re-entrancies are worth taking
        is_edge = by_rule and by_rule.target in converted.graph.concepts
        return converted if is_edge and by_rule not in converted.graph.guessed else predicted
    needed = trust.rule if by_rule else trust.addition
    if by_model.role in trust.mapped:
        return converted
    if by_rule in converted.graph.guessed:
        needed = trust.guess
    if by_rule and not by_rule.role:
        concepts = converted.graph.concepts[by_rule.var], predicted.graph.concepts[by_model.var]
        if len({*map(without_sense, concepts)}) == 1:
            needed = trust.sense
    why = predicted.evidence.get(by_model, Evidence())
    if why.rule != "builtin":  # a rule completed the model's graph, and knew less than in its own
        return converted
    return predicted if (why.confidence or 0.0) > needed else converted


def _can_move(other: Graph, base: Graph, part: Part, pairs: Mapping[str, str]) -> bool:
    """Whether a part means the same in the base as in its own graph.

    Where the two take a word apart differently (`teacher` or a person who teaches, `price` or
    `price-01`), neither's concept or roles fit the other's structure.
    Names and lists stay whole.
    """
    ends = [var for var in (part.var, part.target) if var in other.concepts]
    if not all(var in pairs for var in ends) or part.role.startswith((":op", ":name")):
        return False
    for var in ends:
        concepts = other.concepts[var], base.concepts[pairs[var]]
        stems = {(without_sense(c), without_sense(c) == c) for c in concepts}
        both_named = other.value(var, ":name") and base.value(pairs[var], ":name")
        if len(stems) > 1 and not both_named:
            return False
    return True


def _faults(graph: Graph) -> int:
    """Counts numbered roles given twice, gaps among `:opN`, and a circle of written edges."""
    slots = [edge.part[:2] for edge in graph.edges if edge.role.startswith((":ARG", ":op"))]
    operands = ((var, int(role[3:])) for var, role in slots if role[3:].isdecimal())
    faults = len(slots) - len(set(slots))
    faults += sum(n > 1 and (var, f":op{n - 1}") not in slots for var, n in operands)
    order: TopologicalSorter[str] = TopologicalSorter()
    for edge in graph.edges:
        if edge.kind is not Kind.ATTRIBUTE and edge.role not in (":quote", ":modal-predicate"):
            order.add(edge.source, edge.target)
    try:
        order.prepare()
    except CycleError:
        faults += 1
    return faults


def _rival(base: Graph, other: Graph, part: Part, pairs: Mapping[str, str]) -> Part | None:
    """The edge that this one would replace: the one under which the base has the same child."""
    for edge in other.edges:
        if edge.part == part and edge.kind is Kind.CHILD:
            own = base.parent_edge(pairs[edge.target])
            return own.part if own else None
    return None


def _agreed(*reasons: Evidence | None) -> Evidence:
    """The rule's reason, with the model's confidence and runners-up."""
    known = [why for why in reasons if why]
    rule = next((why for why in known if why.confidence is None), None)
    model = next((why for why in known if why.confidence is not None), Evidence())
    if not rule:
        return model
    return rule._replace(confidence=model.confidence, alternatives=model.alternatives)


class MergedPredictor:
    """Converter and built-in model for English; the converter alone for other languages."""

    def predict(self, sentences: Sequence[Sentence], options: Options) -> list[Draft]:
        converter = ud.Converter(options)
        if options.lang != "en":
            problem = failure("The sentence has no UD tree to convert. Parse it first.")
            return [converter.draft(s) if parsing.has_tree(s) else problem for s in sentences]
        drafts = []
        predictions = registry.builtin().predict(sentences, options)
        for sentence, predicted in zip(sentences, predictions, strict=True):
            if predicted.graph:
                parsed = replace(sentence, tree=predicted.tree or sentence.tree)
                predicted = merge(converter.draft(parsed), predicted, parsed, options)
            drafts.append(predicted)
        return drafts
