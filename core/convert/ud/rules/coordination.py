"""Conjuncts and juxtaposed clauses become the operands of a node that joins them."""

from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work

rules = Family()


def _join(work: Work, first: Node, inner: Node, others: list[Node], concept: str) -> Node:
    prefix = ":ARG" if concept.endswith("-91") else ":op"
    group = work.wrap(first, inner, concept, f"{prefix}1")
    for index, other in enumerate(others, 2):
        work.attach(other.top, group, f"{prefix}{index}", other, other.deprel)
    return group


@rules.on(rel="conj parataxis advcl")
def gapping(work: Work, word: Node) -> None:
    """In "Sue ordered tea and Pat coffee", the verb is understood again."""
    verb = word.head
    if not verb or verb.event is not verb or word.event or not word.dep("orphan"):
        return
    parallels = [dep for dep in verb.live("nsubj", "obj", "iobj", "obl", "advmod") if dep.top.role]
    again = work.wrap(word, word.top, verb.concept, ":mod", verb)
    again.lists, again.feats, again.attributes = verb.lists, verb.feats, dict(verb.attributes or {})
    again.event = word.event = again
    work.states.append(again)
    for remnant in sorted((word, *word.live("orphan")), key=lambda remnant: remnant.id):
        twin = next((dep for dep in parallels if _shape(dep) == _shape(remnant)), None)
        if twin:
            parallels.remove(twin)
        node = word if remnant is word else remnant.top
        work.attach(node, again, twin.top.role if twin else ":mod", remnant, verb, guess=True)


def _shape(word: Node) -> tuple[object, ...]:
    return word.upos == "ADV", word.feats.get("Case"), *(marker.key for marker in word.markers)


def _concept(conjunct: Node) -> str:
    """What joins a conjunct to those before it; nothing if it has no conjunction."""
    conjunction = conjunct.dep("cc")
    return conjunction.lists.get("coordinators", "and") if conjunction else ""


def _runs(conjuncts: list[Node]) -> list[tuple[str, list[Node]]]:
    """The conjuncts after the first, grouped by what joins them: "A, B or C but D" has two runs."""
    runs: list[tuple[str, list[Node]]] = []
    for conjunct in reversed(conjuncts):
        concept = _concept(conjunct)
        if runs and concept in ("", runs[0][0]) and not runs[0][0].endswith("-91"):
            runs[0][1].insert(0, conjunct)
        else:
            runs.insert(0, (concept or "and", [conjunct]))
    return runs


@rules.on(rel="conj")
def coordination(work: Work, word: Node) -> None:
    """Conjuncts are the operands of `and` or `or`, or the two sides of a contrast."""
    first = word.head
    if not first or not first.id or first.into or word is not (conjuncts := first.live("conj"))[0]:
        return
    of_clauses = any(conjunct.event for conjunct in conjuncts)
    inner = first.event if of_clauses and first.event else first
    for concept, run in _runs(conjuncts):
        inner = _join(work, first, inner, run, concept)
        if conjunction := run[-1].dep("cc"):
            inner.extra = (conjunction.id, *conjunction.extra)
            work.name(inner, concept, conjunction, guess="coordinators" not in conjunction.lists)
    if not (of_clauses and first.event):
        first.group = inner


@rules.on(rel="parataxis list dep")
def parataxis(work: Work, word: Node) -> None:
    """Clauses that stand side by side are joined by `and`."""
    first = word.head
    if first and first.id and not first.into and not first.gap and not word.top.role:
        others = [dep for dep in first.live("parataxis", "list", "dep") if not dep.top.role]
        others = [dep for dep in others if dep.rel != "dep" or (dep.event and first.event)]
        if others:
            group = _join(work, first, first.top, others, "and")
            work.name(group, "and", first, *others, guess=True)
