"""A relative clause hangs from its noun by the inverse of the role that the noun has in it."""

from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work
from core.model.labels import invert

rules = Family()


@rules.on(rel="acl amod advcl")
def relative_clause(work: Work, word: Node) -> None:
    """A relative clause hangs from its noun by the inverse of the noun's role in it."""
    gap, noun = word.gap, word.top.parent
    if not gap or not noun or not gap.top.role or gap.top is not gap:
        return
    path = [gap]
    while path[-1] is not word.top:
        above = path[-1].parent
        if above is None or not path[-1].role or above.referent in path:
            return
        path.append(above.referent)
    steps = [(node.role, bool(node.role_why and node.role_why[2])) for node in path]
    for below, node, (role, guess) in zip([noun, *path[1:]], path[1:], steps, strict=False):
        work.attach(node, below, invert(role), word, gap, noun, word.deprel, guess=guess)
    gap.same = None
    work.absorb(gap, noun)
