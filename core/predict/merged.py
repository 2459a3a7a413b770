"""The merged draft: the converter's graph and the model's, each where it is the likelier right.

One draft is the base, and takes over the other's concepts, roles, attachments and values where it
trusts them more than its own. The model's trust is its calibrated confidence. A rule's trust is
fixed, and lower where the rule says that it guessed. The model learnt mostly from conversions of
AMR, so it is the base for the partial style; complete UMR builds on the converter.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.compare.diff import Verdict, diff
from core.convert import ud
from core.editing.take import take_part
from core.model import Draft, Evidence, Graph, Kind, Options, Part, Sentence
from core.predict import parsing, registry
from core.predict.drafting import failure

_RULE = {"partial": 0.35, "full": 0.65}
"""The trust in a rule where the model disagrees."""
_GUESS = {"partial": 0.25, "full": 0.35}
_WORTH_ADDING = {"partial": 0.5, "full": 0.65}
"""The trust that a part needs where the base has nothing in its place."""
_WORTH_KEEPING = 0.2
_UNSURE = 0.5


def merge(converted: Draft, predicted: Draft, sentence: Sentence, options: Options) -> Draft:
    """One draft from both. Parts on which they agree are not left as guesses."""
    if not (converted.graph and predicted.graph):
        return predicted if predicted.graph else converted
    base, other = (converted, predicted) if options.style == "full" else (predicted, converted)
    difference = diff(other.graph, base.graph)

    def trust(draft: Draft, part: Part) -> float:
        if draft is predicted:
            return draft.evidence.get(part, Evidence()).confidence or 0.0
        return (_GUESS if part in draft.graph.guessed else _RULE)[options.style]

    merged, pairs = replace(sentence, graph=base.graph), difference.pairs
    taken = []
    for part in sorted(difference.left, key=lambda part: trust(other, part)):
        if difference.left[part] is Verdict.SAME or not _has_ends(other.graph, part, pairs):
            continue
        rival = difference.to_right.get(part) or _rival(base.graph, other.graph, part, pairs)
        if rival and difference.right[rival] is Verdict.SAME:
            rival = None
        if trust(other, part) > (trust(base, rival) if rival else _WORTH_ADDING[options.style]):
            merged = take_part(merged, other.graph, part, pairs)
            taken.append(part)
    doubtful = {
        part
        for part, verdict in difference.right.items()
        if verdict is Verdict.EXTRA and trust(base, part) < _WORTH_KEEPING
    }
    graph = merged.graph
    graph = graph.changed(
        edges=[e for e in graph.edges if e.kind is Kind.CHILD or e.part not in doubtful]
    )
    evidence = dict(base.evidence)
    evidence |= {p.renamed(pairs): other.evidence[p] for p in taken if p in other.evidence}
    agreed = set()
    for part, verdict in difference.left.items():
        if verdict is Verdict.SAME:
            own = difference.to_right[part]
            agreed.add(own)
            evidence[own] = _agreed(base.evidence.get(own), other.evidence.get(part))
    unsure = {part for part, why in evidence.items() if (why.confidence or 1.0) < _UNSURE}
    graph = graph.changed(guessed=(graph.guessed | unsure) - agreed).without_forward_references()
    names = graph.standard_names(sentence.number)
    parts = {*map(Part, graph.concepts), *(edge.part for edge in graph.edges)}
    return Draft(
        graph.renamed(names),
        {part.renamed(names): why for part, why in evidence.items() if part in parts},
        base.fates,
        (*predicted.notes, *base.notes) if base is converted else predicted.notes,
        predicted.tree,
    )


def _has_ends(graph: Graph, part: Part, pairs: Mapping[str, str]) -> bool:
    """Whether the nodes that a part is about are in the base too."""
    return part.var in pairs and (part.target in pairs or part.target not in graph.concepts)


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
