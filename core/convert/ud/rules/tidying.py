"""Last touches that keep the graph well formed."""

from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work

rules = Family()


def _numerals(work: Work) -> list[Node]:
    return [word for word in work.words if word.value and word.kind == "quantity"]


@rules.on(over=_numerals)
def plain_number(work: Work, word: Node) -> None:
    """A number that nothing modifies is an attribute, not a node."""
    parent = word.parent.referent if word.parent else work.nowhere
    if parent is work.nowhere or parent.attribute(word.role):
        return
    if word.role in (":quant", ":value") or (word.role.startswith(":op") and _counts(word)):
        attached = (node for node in work.nodes if node.parent is word or node.same is word)
        if all(node.into for node in attached) and len(word.attributes or ()) == 1:
            work.set(parent, word.role, word.value, word, word.deprel)
            work.absorb(word, parent, align=word.role != ":quant" or parent.kind != "")


def _counts(word: Node) -> bool:
    return word.rel == "nummod" or bool(word.head and word.head.value) or word.top is not word
