"""What to offer while a tree word's head, relation, features or parts are being typed."""

from collections.abc import Iterable

from core.editing import enhanced
from core.editing.suggestions import Suggestion
from core.editing.ud_labels import FEATURES, RELATIONS, SUBTYPES, TAGS
from core.errors import EditError
from core.model import Tree, Word


def _fitting(text: str, offered: Iterable[Suggestion]) -> list[Suggestion]:
    """Those that hold the text: as a whole, then as the start of a piece, then anywhere.

    With none, the picker takes the text as it is, which is how a treebank's own labels go in.
    """
    key = text.strip().casefold()
    ranked: dict[str, tuple[int, Suggestion]] = {}
    for suggestion in offered:
        value = suggestion.value.casefold()
        pieces = [value, *value.replace("=", " ").replace(":", " ").split()]
        tests = (value == key, key in pieces, any(p.startswith(key) for p in pieces), key in value)
        if any(tests):
            ranked.setdefault(suggestion.value, (tests.index(True), suggestion))
    return [suggestion for _, suggestion in sorted(ranked.values(), key=lambda item: item[0])]


def heads(text: str, tree: Tree, word: Word) -> list[Suggestion]:
    """`3 wants` for each word that would make no cycle, the nearest first."""
    below = set(enhanced.subtree(tree, word.id))
    others = sorted(tree.words, key=lambda w: (w.id != word.head, abs(w.id - word.id)))
    offered = [
        Suggestion(f"{w.id} {w.form}", "now" if w.id == word.head else w.upos)
        for w in others
        if w.id not in below and w.id != word.id
    ]
    return _fitting(text, [*offered, Suggestion("0 root", "make it the root")])


def head_of(text: str) -> int:
    """The id in one of `heads`."""
    number = text.strip().partition(" ")[0]
    if not number.isdecimal() or len(number) > 9:
        raise EditError(f"“{text}” cannot be this word's head: choose one from the list.")
    return int(number)


def relations(text: str, tree: Tree, word: Word) -> list[Suggestion]:
    names = sorted({*RELATIONS, *SUBTYPES, *(other.deprel for other in tree.words)} - {"_"})
    return _fitting(text, [Suggestion(word.deprel, "now"), *map(Suggestion, names)])


def tags(text: str, tree: Tree, word: Word) -> list[Suggestion]:
    return _fitting(text, [Suggestion(word.upos, "now"), *map(Suggestion, TAGS)])


def features(text: str, tree: Tree, word: Word) -> list[Suggestion]:
    """For `tree_edits.change_features`: the word's own, their removal, and all universal ones."""
    own = word.features
    offered = [Suggestion(f"{name}={value}", "now") for name, value in own.items()]
    offered += [Suggestion(f"{name}=", f"remove {name}={value}") for name, value in own.items()]
    for name in sorted(FEATURES, key=lambda name: name not in own):
        help = f"instead of {own[name]}" if name in own else "add"
        offered += [Suggestion(f"{name}={value}", help) for value in FEATURES[name]]
    return _fitting(text, offered)


def splits(text: str, tree: Tree, word: Word) -> list[Suggestion]:
    """The word cut in two at each place, until the typed text has a space of its own."""
    if " " in text.strip():
        return []
    form = word.form
    cuts = [form] if " " in form else [f"{form[:n]} {form[n:]}" for n in range(1, len(form))]
    return [Suggestion(cut) for cut in cuts if cut.startswith(text)]
