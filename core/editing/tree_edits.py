"""Edits to a sentence's UD tree. Each returns a new Sentence or raises EditError.

Words are named by their ids. None of these edits changes the annotator's graph, except that its
alignments follow the words when they are split or merged.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from core import limits
from core.editing import enhanced, retokenising
from core.editing.ud_labels import RELATIONS, TAGS
from core.errors import EditError
from core.model import Sentence, Tree, Word

_SUBTYPE = re.compile(r"(:[^\W\d_]+)*")
_FEATURE = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?")
_VALUE = re.compile(r"[A-Z0-9][A-Za-z0-9]*")


def set_head(sentence: Sentence, id: int, head: int) -> Sentence:
    """Attach a word to another. Head 0 makes it the root, and the old root its `dep`."""
    tree = _tree(sentence, id, *([head] if head else []))
    word = tree.word(id)
    if head == word.head:
        return sentence
    if head == id:
        raise EditError(f"“{word.form}” cannot be its own head.")
    if head in enhanced.subtree(tree, id):
        other = tree.word(head).form
        first = "make it the root" if word.head == 0 else "attach it elsewhere"
        raise EditError(
            f"That would make a cycle: “{other}” is below “{word.form}”. First {first}."
        )
    if head:
        relation = "dep" if word.deprel in ("root", "_") else word.deprel
        return replace(sentence, tree=_attached(tree, id, head, relation))
    roots = tree.children(0)
    tree = _attached(tree, id, 0, "root")
    for root in roots:
        tree = _attached(tree, root.id, id, "dep")
    return replace(sentence, tree=tree)


def set_relation(sentence: Sentence, id: int, relation: str) -> Sentence:
    """Give a word a universal relation, with any subtype. `root` makes it the root."""
    tree = _tree(sentence, id)
    word, relation = tree.word(id), relation.strip().lower()
    if relation == word.deprel:
        return sentence
    universal = relation.partition(":")[0]
    if universal not in RELATIONS or not _SUBTYPE.fullmatch(relation.removeprefix(universal)):
        raise EditError(f"“{relation}” is not a UD relation such as nsubj or nsubj:pass.")
    if universal == "root" and word.head != 0:
        return set_head(sentence, id, 0)
    if universal != "root" and word.head == 0:
        raise EditError(f"“{word.form}” is the root. First make another word the root.")
    return replace(sentence, tree=_attached(tree, id, word.head, relation))


def set_lemma(sentence: Sentence, id: int, lemma: str) -> Sentence:
    """Set a lemma; an empty one becomes `_`."""
    tree = _tree(sentence, id)
    word, lemma = tree.word(id), " ".join(lemma.split()) or "_"
    changed = [word._replace(lemma=lemma)]
    if word.head > 0 and word.head != id:
        changed.append(enhanced.with_marker_renamed(tree.word(word.head), word, lemma))
    return _with_words(sentence, tree, changed)


def set_upos(sentence: Sentence, id: int, upos: str) -> Sentence:
    """Set the universal part of speech."""
    tree, tag = _tree(sentence, id), upos.strip().upper()
    if tag not in TAGS:
        raise EditError(f"“{upos}” is not a universal part of speech: {', '.join(TAGS)}.")
    return _with_words(sentence, tree, [tree.word(id)._replace(upos=tag)])


def set_features(sentence: Sentence, id: int, features: str | Mapping[str, str]) -> Sentence:
    """Replace all features, given as `Number=Sing|Tense=Past` or as a mapping."""
    tree = _tree(sentence, id)
    if isinstance(features, str):
        items = _items(features)
    else:
        items = [f"{name}={value}" for name, value in features.items() if value]
    columns: dict[str, str] = {}
    for item in items if items != ["_"] else ():
        name, _, text = item.partition("=")
        values = sorted(set(text.split(",")), key=str.lower)
        if not _FEATURE.fullmatch(name) or not all(map(_VALUE.fullmatch, values)):
            raise EditError(f"“{item}” is not a feature such as Number=Sing or PronType=Int,Rel.")
        if name in columns:
            raise EditError(f"{name} is given twice. Separate several values with commas.")
        columns[name] = f"{name}={','.join(values)}"
    column = "|".join(columns[name] for name in sorted(columns, key=str.lower)) or "_"
    return _with_words(sentence, tree, [tree.word(id)._replace(feats=column)])


def change_features(sentence: Sentence, id: int, text: str) -> Sentence:
    """Set the features in `Number=Plur|Case=Gen` and keep the others. `Number=` removes one."""
    features = dict(_tree(sentence, id).word(id).features)
    for item in _items(text):
        name, equals, features[name] = item.partition("=")
        if not equals:
            raise EditError(f"Write {name}=Value to set a feature, or {name}= to remove it.")
    return set_features(sentence, id, features)


def _items(features: str) -> list[str]:
    return re.findall(r"[^|\s]+", re.sub(r"\s*([=,])\s*", r"\1", features))


def split_word(sentence: Sentence, id: int, forms: Sequence[str]) -> Sentence:
    """Make several words of one. The first keeps the analysis, and the others are its `dep`.

    Forms that do not spell the word, such as `de` and `el` for “del”, make a multi-word token.
    """
    tree = _tree(sentence, id)
    forms = [" ".join(form.split()) for form in forms]
    if len(forms) < 2 or not all(forms):
        raise EditError(f"Give at least two words to split “{tree.word(id).form}” into.")
    if len(tree.words) + len(forms) - 1 > limits.SENTENCE_WORDS:
        raise EditError(f"A sentence may have {limits.SENTENCE_WORDS} words.")
    return retokenising.split(sentence, tree, id, forms)


def merge_words(sentence: Sentence, first: int, last: int, *, glue: bool = False) -> Sentence:
    """Make one word of those from `first` to `last`, with the analysis of the highest.

    A space in the text stays inside the word, as in “100 000”, unless `glue` closes it up.
    """
    tree = _tree(sentence, first, last)
    first, last = sorted((first, last))
    if first == last:
        raise EditError("Choose at least two adjacent words to merge.")
    for token in tree.tokens:
        if span := token.span:
            within = span.start <= first and last < span.stop
            covered = first <= span.start and span.stop - 1 <= last
            if (first in span or last in span) and not (within or covered):
                raise EditError(f"That would cut through the token “{token.columns[0]}”.")
    return retokenising.merge(sentence, tree, range(first, last + 1), glue)


def _tree(sentence: Sentence, *ids: int) -> Tree:
    if sentence.tree is None:
        raise EditError(f"{sentence.label} has no tree to edit.")
    for id in ids:
        if not 1 <= id <= len(sentence.tree.words):
            raise EditError(f"There is no word {id}: the tree has {len(sentence.tree.words)}.")
    return sentence.tree


def _attached(tree: Tree, id: int, head: int, relation: str) -> Tree:
    word = tree.word(id)._replace(head=head, deprel=relation)
    return replace(tree, words=tuple(enhanced.reattached(tree, word)))


def _with_words(sentence: Sentence, tree: Tree, changed: Iterable[Word]) -> Sentence:
    by_id = {word.id: word for word in changed}
    words = tuple(by_id.get(word.id, word) for word in tree.words)
    return replace(sentence, tree=replace(tree, words=words))
