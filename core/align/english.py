"""What English words can stand for: their base forms, numbers and abstract concepts."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache

from core.paths import RESOURCES

ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""),
    ("ing", "e"), ("er", ""), ("er", "e"), ("ier", "y"), ("est", ""), ("est", "e"), ("iest", "y"),
    ("ly", ""), ("ily", "y"), ("ly", "le"), ("ally", ""), ("men", "man"), ("ves", "f"),
)  # fmt: skip
"""Inflectional endings, each with what replaces it."""

DERIVATIONS = (
    ("ers", ""), ("ers", "e"), ("or", ""), ("or", "e"), ("ors", ""), ("ors", "e"), ("ness", ""),
    ("iness", "y"), ("al", ""), ("al", "e"), ("ial", "y"), ("ial", ""), ("ical", "y"), ("ic", "y"),
    ("ic", ""), ("able", ""), ("able", "e"), ("ible", ""), ("ful", ""), ("less", ""), ("ous", ""),
    ("ive", ""), ("ive", "e"), ("ity", ""), ("ity", "e"), ("ment", ""), ("ion", ""), ("ion", "e"),
    ("ation", ""), ("ation", "e"), ("ist", ""), ("ists", ""), ("ism", ""), ("y", ""), ("ern", ""),
    ("ce", "t"), ("cy", "t"), ("ical", "ics"), ("ant", ""), ("ent", ""), ("en", ""),
)  # fmt: skip

_NEGATIVE = re.compile(r"(?:un|in|im|il|ir|non-?|dis)(.{4,})")
_DOUBLED = re.compile(r"(.+([b-df-hj-np-tv-z]))\2(?:ed|ing|ers?|est)")
_DIGITS = re.compile(r"[$£€#]?(-?\d[\d,]*(?:\.\d+)?|\.\d+)(?:st|nd|rd|th|s|%|k|m|bn|x)?")
_SCALES = {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "billion": 9, "bn": 9, "trillion": 12}


@cache
def table(name: str) -> dict[str, tuple[str, ...]]:
    """A shipped word list: each line holds a key, a tab and its values."""
    lines = (RESOURCES / "align" / f"english-{name}.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return {key: tuple(values.split()) for key, values in rows}


def _stripped(word: str, endings: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for ending, replacement in endings:
        if word.endswith(ending) and len(word) - len(ending) + len(replacement) > 1:
            yield word[: -len(ending)] + replacement, f"{ending}>{replacement}"


def base_forms(word: str) -> dict[str, str]:
    """What a lower-case word may be an inflection of, itself included, each with the reason."""
    forms = {word: "same"}
    for lemma in table("irregular").get(word, ()):
        forms.setdefault(lemma, "irregular")
    if doubled := _DOUBLED.fullmatch(word):
        forms.setdefault(doubled[1], "doubled")
    for form, rule in _stripped(word, ENDINGS):
        forms.setdefault(form, rule)
    return forms


def roots(word: str) -> dict[str, str]:
    """What a word may be derived from: `nation` for `national`, `fair` for `unfair`."""
    forms = {form: rule for form, rule in _stripped(word, DERIVATIONS) if len(form) > 2}
    if negative := _NEGATIVE.fullmatch(word):
        positive = {**dict(_stripped(negative[1], DERIVATIONS)), **base_forms(negative[1])}
        forms |= dict.fromkeys(positive, "negative")
    return forms


def numbers(words: Sequence[str], start: int) -> dict[str, int]:
    """The numbers that begin at a lower-case word, each with how many words it takes."""
    found: dict[str, int] = {}
    total = part = Decimal(0)
    for length, word in enumerate(words[start : start + 6], 1):
        digits, named = _DIGITS.fullmatch(word), table("numbers").get(word)
        if word in _SCALES and (length > 1 or len(word) > 2):
            part = (part or Decimal(1)).scaleb(_SCALES[word])
            if _SCALES[word] > 2:
                total, part = total + part, Decimal(0)
        elif digits and length == 1 and len(word) < 20:
            part = Decimal(digits[1].replace(",", ""))
        elif named and (length == 1 or (words[start].isalpha() and _continues(part, named[0]))):
            part += Decimal(named[0])
        elif length > 1 and word in ("-", "and"):
            continue
        else:
            break
        found[f"{(total + part).normalize():f}"] = length
    return found


def _continues(part: Decimal, value: str) -> bool:
    """Whether a number word can follow: `five` after `twenty`, but not after `two`."""
    return part % 100 == 0 or (part % 100 >= 20 and part % 10 == 0 and Decimal(value) < 10)
