"""Conjuncts and juxtaposed clauses become the operands of a node that joins them."""

from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work

rules = Family()

_SIDE_BY_SIDE = ("parataxis", "list", "dep")


def _first_conjuncts(work: Work) -> list[Node]:
    heads = [word.head for word in work.words if word.rel == "conj" and not word.into]
    return [head for head in dict.fromkeys(heads) if head and head.id]


def _conjunction(conjunct: Node) -> Node | None:
    return next((dep for dep in conjunct.deps if dep.rel == "cc"), None)


def _join(
    work: Work, first: Node, inner: Node, others: list[Node], concept: str, *read: Node
) -> Node:
    prefix = ":ARG" if concept.endswith("-91") else ":op"
    group = work.wrap(first, inner, concept, f"{prefix}1", *read)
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


@rules.on(over=_first_conjuncts)
def coordination(work: Work, word: Node) -> None:
    """Conjuncts are the operands of `and` or `or`, or the two sides of a contrast."""
    conjuncts = word.live("conj")
    of_clauses = word.event is not None and any(conjunct.event for conjunct in conjuncts)
    inner = word.event if of_clauses and word.event else word
    waiting: list[Node] = []
    for conjunct in conjuncts:
        waiting.append(conjunct)
        conjunction = _conjunction(conjunct)
        concept = conjunction.lists.get("coordinators", "and") if conjunction else "and"
        later = [_conjunction(other) for other in conjuncts[conjuncts.index(conjunct) + 1 :]]
        following = next((c.lists.get("coordinators", "and") for c in later if c), concept)
        is_pair = concept.endswith("-91")
        if later and not is_pair and (following == concept or not conjunction):
            if not following.endswith("-91"):
                continue
        if is_pair and len(waiting) > 1:
            inner, waiting = _join(work, word, inner, waiting[:-1], "and"), waiting[-1:]
        inner = _join(work, word, inner, waiting, concept, *filter(None, [conjunction]))
        waiting = []
        if conjunction:
            inner.extra = (conjunction.id, *conjunction.extra)
            is_known = "coordinators" in conjunction.lists
            work.name(inner, concept, conjunction, guess=not is_known)
    if not of_clauses:
        word.group = inner


def _juxtaposed(work: Work) -> list[Node]:
    heads = [word.head for word in work.words if word.rel in _SIDE_BY_SIDE and not word.into]
    return [head for head in dict.fromkeys(heads) if head and head.id]


@rules.on(over=_juxtaposed)
def parataxis(work: Work, word: Node) -> None:
    """Clauses that stand side by side are joined by `and`."""
    others = [dep for dep in word.live(*_SIDE_BY_SIDE) if not dep.top.role]
    others = [dep for dep in others if dep.rel != "dep" or (dep.event and word.event)]
    if others and not word.gap:
        group = _join(work, word, word.top, others, "and")
        work.name(group, "and", word, *others, guess=True)
