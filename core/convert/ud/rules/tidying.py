"""Last touches that keep the graph well formed."""

from core.convert.ud.rule import Family, numerals
from core.convert.ud.work import Node, Work

rules = Family()


_ONCE = (
    [":actor", ":undergoer", ":theme", ":recipient", ":experiencer", ":stimulus", ":affectee"]
    + [":age", ":ord", ":unit", ":value", ":weekday", ":season", ":dayperiod", ":era"]
    + [f":ARG{number}" for number in range(7)]
)
_SINGLE = {role + ending: role for role in _ONCE for ending in ("", "-of")}
_SECOND_BEST = {":undergoer": ":topic", ":theme": ":topic", ":affectee": ":beneficiary"}


@rules.on(over=lambda work: [work.nowhere])
def repeated_role(work: Work, _: Node) -> None:
    """A role that a node may have only once goes to the first phrase, and others are guessed."""
    seen: dict[tuple[Node, str], Node] = {}
    for node in work.nodes:
        if (role := _SINGLE.get(node.role)) and node.parent and not node.into:
            ends = (node.parent.referent, node.referent)
            owner, other = ends if role == node.role else ends[::-1]
            if seen.setdefault((owner, role), other) is not other:
                instead = _SECOND_BEST.get(role, ":mod")
                read = (node, owner, role)
                work.attach(node, node.parent, instead + node.role[len(role) :], *read, guess=True)


@rules.on(over=numerals)
def plain_number(work: Work, word: Node) -> None:
    """A number that nothing modifies is an attribute, not a node."""
    parent = word.parent.referent if word.parent else work.nowhere
    if not word.value or word.kind != "quantity" or parent is work.nowhere:
        return
    if parent.attribute(word.role):
        return
    if word.role in (":quant", ":value", ":frequency") or (
        word.role.startswith(":op") and _counts(word)
    ):
        for adverb in word.live("advmod"):  # "only two days" are days that are only two
            adverb.top.parent = parent
        attached = (node for node in work.nodes if node.parent is word or node.same is word)
        if all(node.into for node in attached) and len(word.attributes or ()) == 1:
            work.set(parent, word.role, word.value, word, word.deprel)
            work.absorb(word, parent, align=word.role in (":value", ":op1", ":op2"))


def _counts(word: Node) -> bool:
    return word.rel == "nummod" or bool(word.head and word.head.value) or word.top is not word
