"""What interlinear glosses say of a word: its stem, its meaning, its class and its persons.

Where a language has no parser, they are all that a proposal can go by. They are read as the
Leipzig rules, Toolbox and FLEx write them: affixes have a hyphen, and grammar is in capitals.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from core.model import Sentence, Tier

_MORPHEMES = re.compile(r"^(morphemes|mb)$", re.IGNORECASE)
_CLASSES = re.compile(r"part of speech|category|^(ps|pos)$", re.IGNORECASE)
_MORPHEME_GLOSSES = re.compile(r"^(morpheme gloss|morphemes\s*\(|ge$)", re.IGNORECASE)
_WORD_GLOSSES = re.compile(r"^(word gloss|words\s*\()", re.IGNORECASE)
_BOUNDARY = re.compile(r"[-=]")
_VERB = re.compile(r"(?<![\w:.])v(erb|[a-z]{0,2})(?![\w:])", re.IGNORECASE)
_TENSE = re.compile(r"PA?ST|FUT|PRE?S\b|I?PFV|PE?RF|IMPF|PROG|HAB|\bINF\b|\bIMP\b|SBJV")
_PERSON = re.compile(r"(?<![\w/])([123])\.?(SG?|PL?)(?![A-Za-z])")
_PRONOUN = re.compile(r"[123]\.?(SG?|PL?)(\.[A-Z]+)*")
_PUNCTUATION = '.,;:!?¿¡"“”«»()'


class Gloss(NamedTuple):
    """Attributes:
    word: in lower case, without the punctuation that clings to it.
    stem: the word itself where no tier divides it.
    is_verb: None where the tiers do not tell.
    persons: those that the gloss marks, such as `1sg`.
    is_pronoun: whether it marks a person and means nothing else.
    """

    word: str
    stem: str
    meaning: str
    is_verb: bool | None
    persons: tuple[str, ...]
    is_pronoun: bool


def gloss_of(sentence: Sentence, position: int) -> Gloss:
    return _glosses(sentence.words, sentence.tiers)[position - 1]


@lru_cache(maxsize=128)
def _glosses(words: tuple[str, ...], tiers: tuple[Tier, ...]) -> list[Gloss]:
    def cells(name: re.Pattern[str]) -> list[str]:
        divided = (tier.cells(len(words)) for tier in tiers if name.search(tier.name))
        return next(filter(None, divided), [""] * len(words))

    rows = map(cells, (_MORPHEMES, _MORPHEME_GLOSSES, _WORD_GLOSSES, _CLASSES))
    return [_gloss(*column) for column in zip(words, *rows, strict=True)]


def _gloss(form: str, morphemes: str, by_morpheme: str, by_word: str, classes: str) -> Gloss:
    word, grammar = form.lower().strip(_PUNCTUATION), by_morpheme or by_word
    stem = _stem(morphemes.lower(), by_morpheme).strip(_PUNCTUATION) or word
    is_verb = bool(_VERB.search(classes)) if classes else bool(_TENSE.search(grammar)) or None
    marks = (digit + ("sg" if n[0] == "S" else "pl") for digit, n in _PERSON.findall(grammar))
    persons = tuple(dict.fromkeys(marks))
    is_pronoun = bool(_PRONOUN.fullmatch(grammar))
    return Gloss(word, stem, by_word or by_morpheme, is_verb, persons, is_pronoun)


def _stem(morphemes: str, gloss: str) -> str:
    """The longest morpheme that is no affix: by its hyphen, or else by its gloss."""
    if " " in morphemes:
        free = [piece for piece in morphemes.split() if piece == piece.strip("-=")]
    else:
        pieces, meanings = _BOUNDARY.split(morphemes), _BOUNDARY.split(gloss)
        pairs = zip(pieces, meanings, strict=True) if len(pieces) == len(meanings) else ()
        free = [piece for piece, meaning in pairs if meaning != meaning.upper()]
    return max(free, key=len, default="")
