"""Both tracks as the task's files hold them: shuffled, and aligned to each other and to UD."""

from collections.abc import Iterable
from random import Random

from core.convert.surface.deep import deep_structure, parsed_tree
from core.convert.surface.structure import lemma
from core.formats.surface import Row, format_structure
from core.model import Options, Sentence, Tree

_ORDERED = ("punct", "conj", "flat", "fixed", "compound")


def shallow_text(sentence: Sentence, options: Options, seed: int = 0) -> str:
    """The tree with its words shuffled. It is the same for all `options`."""
    tree = parsed_tree(sentence)
    lines = _lines((word.id for word in tree.words), tree, f"shallow {seed}")
    order = _relative_order(tree)
    rows = []
    for word in map(tree.word, lines):
        features = {**order.get(word.id, {}), **word.features, "original_id": str(word.id)}
        head = lines.get(word.head, 0)
        rows.append(Row(lemma(word), word.upos, features, head, word.deprel, word.form, word.xpos))
    return format_structure(rows)


def deep_text(sentence: Sentence, options: Options, seed: int = 0) -> str:
    """The deep structure. `id1`, `id2`… are lines of `shallow_text` with the same seed."""
    tree = parsed_tree(sentence)
    structure = deep_structure(tree, options.lang)
    shallow = _lines((word.id for word in tree.words), tree, f"shallow {seed}")
    lines = _lines(structure.nodes, tree, f"deep {seed}")
    order = _relative_order(tree)
    rows = []
    for id in lines:
        node = structure.nodes[id]
        features = {**order.get(id, {}), **node.features}
        if not structure.is_inserted(node):
            aligned = enumerate([id, *sorted(node.absorbed)], 1)
            features |= {f"id{count}": str(shallow[word]) for count, word in aligned}
            features["original_id"] = str(id)
        head = lines.get(node.head, 0)
        rows.append(Row(lemma(node.word), node.word.upos, features, head, node.label))
    return format_structure(rows)


def _lines(ids: Iterable[int], tree: Tree, seed: str) -> dict[int, int]:
    """Each id's line, in line order. The shuffle depends on the seed and this sentence alone."""
    shuffled = list(ids)
    Random(" ".join((seed, *tree.forms))).shuffle(shuffled)
    return {id: line for line, id in enumerate(shuffled, 1)}


def _relative_order(tree: Tree) -> dict[int, dict[str, str]]:
    """`lin`, for dependents whose order no grammar could recover: -1 is the nearest to the left."""
    order = {}
    for head in tree.words:
        ordered = [word for word in tree.children(head.id) if word.relation in _ORDERED]
        before = sum(word.id < head.id for word in ordered)
        if [word.relation for word in ordered[before:]] == ["conj"]:
            ordered.pop()  # a lone conjunct always follows its head
        for place, word in enumerate(ordered, -before):
            order[word.id] = {"lin": f"{place if place < 0 else place + 1:+d}"}
    return order
