"""The labels that a word can evoke, and the features by which the network knows them.

Labels that no word spells have an output of their own. All others are copied: each word offers its
lemma, its PropBank senses, its number and its spelling, and the network scores an offer by how it
came about. That is how it writes concepts that it never saw.
"""

import re
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache

from core.align import english
from core.lexicon.english import lemmas, roleset, senses
from core.model.labels import quote, without_sense

CONSTANT = "="
"""Starts the label of a number or string."""
OVERT = "overt"
"""The pseudo-attribute of a node that its word expresses, rather than implies."""
ATTRIBUTES = (
    OVERT, ":refer-person", ":refer-number", ":refer-definiteness", ":polarity", ":mode",
    ":polite", ":degree", ":aspect", ":modal-strength",
)  # fmt: skip
"""The attributes whose values are a closed class."""
SLOTS = 9
"""The most nodes on one word."""
FEATURES = 8_192
"""The rows of the table into which features are hashed."""
OFFER_FEATURES = 5

_MOST_OFFERS = 24
_PLAIN_ENDINGS = ("ies>y", "ed>", "ed>e", "ing>", "ing>e", "irregular", "same")
_REGULAR_PLURAL = re.compile(r".{3,}([^esiu]|[^ishxz]e)")  # what takes a plain -s
_NUMBER = re.compile(r"-?\d+(\.\d+)?")

Offers = dict[str, tuple[int, ...]]
"""Labels with their features."""


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def _row(feature: str) -> int:
    return 1 + zlib.crc32(feature.encode(errors="replace")) % (FEATURES - 1)


def _kind(label: str) -> str:
    if label.startswith(CONSTANT):
        return "number" if is_number(label[1:]) else "string" if '"' in label else "keyword"
    return "sense" + label[len(without_sense(label)) :]


def _frame(label: str) -> list[str]:
    """A sense's first roles with their functions, which is what carries over to unseen verbs."""
    sense = roleset(label)
    roles = {role.number: role for role in sense.roles} if sense else {}
    return [f"{n}{roles[n].function}" if n in roles else f"{n}-{bool(sense)}" for n in range(4)]


@lru_cache(maxsize=20_000)
def label_features(label: str) -> tuple[int, ...]:
    """The rows that describe a label once it is chosen."""
    sense, frame = roleset(label), _frame(label)
    thematic = [role.verbnet[0] for role in sense.roles[:2] if role.verbnet] if sense else []
    general = [_kind(label), " ".join(frame[:3]), " ".join(thematic), *frame]
    return tuple(_row("is " + feature) for feature in general)


@lru_cache(maxsize=20_000)
def word_features(word: str) -> tuple[int, ...]:
    """What the encoder, which ignores case, does not show of a word."""
    shape = re.sub(r"(.)\1+", r"\1\1", "".join(
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word
    ))[:5]  # fmt: skip
    lower = word.lower()
    bases = english.base_forms(lower)
    classes = {pos for base in bases for sense in senses(base) for lemma, pos in sense.aliases
               if lemma == base}  # fmt: skip
    named = (f"shape {shape}", f"end {lower[-2:]}", "can be " + "".join(sorted(classes)))
    return (*map(_row, named), _row(f"case {word[:1].isupper()}"))


@lru_cache(maxsize=20_000)
def _phrases(lemma: str) -> list[list[str]]:
    return [phrase.split("-") for phrase, _ in lemmas(lemma + "-")]


def offers(words: Sequence[str], index: int, is_word: Callable[[str], bool]) -> Offers:
    """The labels that can be copied from a word. `is_word` knows common English words."""
    lower = [word.lower().replace("’", "'") for word in words[index : index + 7]]
    found: Offers = {}

    def offer(label: str, how: str, *traits: str) -> None:
        if label not in found and len(found) < _MOST_OFFERS:
            general = [how, _kind(label), *traits, "", "", ""][:OFFER_FEATURES]
            found[label] = tuple(_row(f"{slot} {feature}") for slot, feature in enumerate(general))

    def offer_senses(lemma: str, how: str) -> None:
        ranked = sorted(senses(lemma), key=lambda s: (without_sense(s.id) != lemma, s.id))
        for rank, sense in enumerate(ranked[:9]):
            classes = "".join(sorted(pos for alias, pos in sense.aliases if alias == lemma))
            stem = without_sense(sense.id)
            relation = "named" if stem == lemma else "phrase" if "-" in stem else "alias"
            place = f"{relation} {min(rank, 4)} of {min(len(ranked), 5)}"
            offer(sense.id, how, f"{relation} {classes}", place, " ".join(_frame(sense.id)[:2]))

    word = words[index]
    offer(CONSTANT + quote(word), "spelling")
    values = english.numbers(lower, 0)
    for value, length in values.items():
        offer(CONSTANT + value, f"number {length == max(values.values())}")
    if word[:1].isupper():
        for name in english.table("peoples").get(lower[0].removesuffix("s"), ()):
            offer(CONSTANT + quote(name), "people")
        for ending in ("s", "n", "ns", "ian", "ians", "i", "is", "ese"):
            if word.endswith(ending) and len(name := word.removesuffix(ending)) > 3:
                offer(CONSTANT + quote(name), f"name {ending}", str(is_word(name.lower())))
    if not re.fullmatch(r"[^\W\d_][\w'.&-]*", lower[0]):
        return found
    known = is_word(lower[0])
    bases = {
        base: how for base, how in english.base_forms(lower[0]).items()
        if how in ("same", "irregular") or is_word(base) or senses(base)
        or (_REGULAR_PLURAL.fullmatch(base) if how == "s>" else how in _PLAIN_ENDINGS and not known)
    }  # fmt: skip
    for base, how in bases.items():
        concept = "-".join(re.findall(r"[^\W_]+", base.replace("'", "").replace(".", "")))
        offer(concept, f"lemma {how}", f"{is_word(base)} {known}", str(bool(senses(base))))
        for phrase in _phrases(base):
            if all(part in lower[1:] for part in phrase[1:]):
                adjacent = phrase[1:] == lower[1 : len(phrase)]
                offer_senses("-".join(phrase), f"phrase {adjacent}")
    for base, how in bases.items():
        offer_senses(base, f"sense {how}")
    for root, how in english.roots(lower[0]).items():
        if is_word(root) or senses(root):
            offer(root, f"root {how}")
            offer_senses(root, f"root sense {how}")
    if len(lower) > 1 and lower[1].isalpha():
        offer(f"{lower[0]}-{lower[1]}", "two words")
    elif len(lower) > 2 and lower[1] == "-" and lower[2].isalpha():
        offer(f"{lower[0]}-{lower[2]}", "hyphenated")
    return found
