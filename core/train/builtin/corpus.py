"""The training examples: graphs, trees and PropBank's example sentences."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from core.lexicon.roleset import Roleset
from core.model import Sentence, Tree
from core.model.labels import without_sense
from core.predict.builtin.archive import STYLES
from core.predict.builtin.encoder import MOST_WORDS
from core.predict.builtin.labels import offers
from core.predict.builtin.text import split_words
from core.predict.builtin.vocabulary import CAPACITY, Vocabulary, lemma_rule
from core.train.builtin.anchors import Anchored, Link, Node, anchor

_MODIFIERS = {
    "ARGM-TMP": ":temporal", "ARGM-LOC": ":place", "ARGM-MNR": ":manner", "ARGM-PRP": ":purpose",
    "ARGM-DIR": ":direction", "ARGM-COM": ":companion",
}  # fmt: skip
_LONGEST_EXAMPLE = 24
_EXAMPLES_PER_SENSE = 3


@dataclass(eq=False)
class Example:
    """Words with a tree or a graph.

    `spans` marks PropBank's examples, which give each node a range of words and not its head.
    """

    words: tuple[str, ...]
    tree: Tree | None = None
    graph: Anchored | None = None
    style: int = 0
    spans: tuple[range, ...] = ()


def style_of(sentence: Sentence) -> str:
    """In a partial conversion from AMR, a missing aspect or number is merely unannotated."""
    return "partial" if sentence.meta.get("type") == "partial_conversion" else "full"


def template_of(sentence: Sentence) -> str:
    return re.sub(r"-?\d+", "0", " ".join(sentence.words).lower())


def thinned(sentences: Iterable[Sentence], seed: int) -> list[Sentence]:
    """Of n sentences that differ only in their numbers, the square root of n."""
    groups = defaultdict(list)
    for sentence in sentences:
        groups[template_of(sentence)].append(sentence)
    sample = random.Random(seed).sample
    return [s for group in groups.values() for s in sample(group, round(math.sqrt(len(group))))]


def graph_examples(sentences: Iterable[Sentence]) -> Iterator[Example]:
    for sentence in sentences:
        words = tuple(word for text in sentence.words for word in split_words(text))
        if 0 < len(words) <= MOST_WORDS and (graph := anchor(words, sentence.graph)):
            yield Example(words, graph=graph, style=STYLES[style_of(sentence)])


def tree_examples(sentences: Iterable[Sentence]) -> Iterator[Example]:
    for tree in (sentence.tree for sentence in sentences if sentence.tree):
        if 0 < len(tree.words) <= MOST_WORDS and all(word.head >= 0 for word in tree.words):
            yield Example(tuple(word.form for word in tree.words), tree=tree)


def propbank_examples(rolesets: Iterable[Roleset]) -> Iterator[Example]:
    """Each sense's shortest examples, cut down to the predicate and its arguments."""
    for sense in rolesets:
        found = []
        for example in sense.examples if without_sense(sense.id) != sense.id else ():
            kept = [i for i, word in enumerate(example.words) if not word.startswith(("*", "["))]
            parts = [("", example.predicate[:1])] + [
                (_MODIFIERS.get(label, ":" + label), tuple(range(start, end)))
                for label, start, end in example.arguments
                if label in _MODIFIERS or re.fullmatch(r"ARG\d", label)
            ]
            parts = [(role, tuple(i for i in span if i in kept)) for role, span in parts]
            parts = [(role, span) for role, span in parts if span]
            if len(parts) < 2 or parts[0][0]:
                continue
            covered = [i for _, span in parts for i in (*span, *example.predicate)]
            kept = [i for i in kept if min(covered) - 2 <= i <= max(covered) + 1]
            parts.sort(key=lambda part: part[1])
            spans = tuple(range(kept.index(s[0]), kept.index(s[-1]) + 1) for _, s in parts)
            top = [role for role, _ in parts].index("")
            nodes = (Node(s[0], "" if i != top else sense.id) for i, s in enumerate(spans))
            links = (Link(top, role, i) for i, (role, _) in enumerate(parts) if role)
            graph = Anchored(tuple(nodes), tuple(links), top)
            words = tuple(example.words[i] for i in kept)
            found.append(Example(words, None, graph, STYLES["propbank"], spans))
        found.sort(key=lambda example: len(example.words))
        yield from (e for e in found[:_EXAMPLES_PER_SENSE] if len(e.words) <= _LONGEST_EXAMPLE)


def extend_vocabulary(
    vocabulary: Vocabulary, examples: Iterable[Example], is_word: Callable[[str], bool]
) -> None:
    """Adds the examples' labels, commonest first. A new list leaves a tenth of its places spare."""
    counts: dict[str, Counter[str]] = {name: Counter() for name in CAPACITY}
    for example in examples:
        for word in example.tree.words if example.tree else ():
            counts["upos"][word.upos] += 1
            counts["feats"][word.feats] += 1
            counts["deprels"][word.deprel] += 1
            counts["lemmas"][lemma_rule(word.form, word.lemma)] += word.lemma != "_"
        for node in example.graph.nodes if example.graph else ():
            counts["known"][node.label] += bool(node.label)
            counts["values"].update(f"{role} {value}" for role, value in node.attributes)
            if not example.spans:
                copied = node.label in offers(example.words, node.word, is_word)
                counts["concepts"][node.label] += not copied
        counts["roles"].update(link.role for link in (example.graph.links if example.graph else ()))
    for name, capacity in CAPACITY.items():
        labels = getattr(vocabulary, name)
        old, least = set(labels), {"concepts": 2, "roles": 2, "lemmas": 2}.get(name, 1)
        room = capacity - len(labels) - (capacity // 10 if len(labels) < 3 else 0)
        new = (label for label, n in counts[name].most_common() if n >= least and label not in old)
        labels += list(new)[:room]


def wiki_titles(sentences: Iterable[Sentence]) -> dict[str, str]:
    """The commonest `:wiki` value of each name."""
    counts: Counter[tuple[str, str]] = Counter()
    for graph in (sentence.graph for sentence in sentences):
        for edge in graph.edges:
            if edge.role == ":wiki" and (name := graph.value(edge.source, ":name")):
                counts[" ".join(graph.name_words(name)), edge.target] += 1
    return dict(pair for pair, _ in reversed(counts.most_common()))
