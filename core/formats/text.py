"""Plain text to sentences and words, for when no model does it."""

import re
import unicodedata
from pathlib import Path

from core import limits
from core.errors import InputError
from core.formats.files import clean
from core.model import Sentence, Tier

_CLOSERS = "\"'”’»)]）」』"
_END = re.compile(rf"[.!?…؟]+[{re.escape(_CLOSERS)}]*\s+|[。！？]+[{re.escape(_CLOSERS)}]*\s*")
_ABBREVIATION = re.compile(
    r"(?:[^\W\d_]\.){2,}|[A-Z]\.|(?i:Mrs?|Dr|Prof|Sra?|Jr|Mt|Inc|Ltd|Corp|Gov|Sen|etc|vs|cf)\."
    r"|(?:Ms|St|Co|Gen|Rep|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\."
)
_WHOLE = re.compile(r"(?:https?://|www\.)\S*[\w/]|[\w.+-]{1,64}@[\w.-]+\w|\.{2,}|-{2,}|[!?]{2,}")
_CLITIC = re.compile(r"(.+?)(n['’]t|['’](?:s|m|d|re|ve|ll)|['’])|(can)(not)|(gon|wan)(na)", re.I)
_HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]")


def tokenize(sentence: str, lang: str | None = None) -> list[str]:
    """Words and punctuation. English is split as UD does it; Chinese by character.

    Outside English an apostrophe is a letter, as it is in Navajo or Arapaho.
    """
    chunks = sentence.split()
    by_character = len(chunks) < 3  # otherwise the text is segmented already
    words = [word for chunk in chunks for word in _cut(chunk, lang == "en", by_character)]
    if words and _ABBREVIATION.fullmatch(words[-1]) and words[-1].count(".") == 1:
        words[-1:] = [words[-1][:-1], "."]
    return words


def _cut(chunk: str, english: bool, by_character: bool) -> list[str]:
    def is_letter(index: int) -> bool:
        if not 0 <= index < len(chunk) or (by_character and _HAN.match(chunk[index])):
            return False
        return unicodedata.category(chunk[index])[0] in "LMN" or chunk[index] in "_\u200c\u200d"

    def joins(index: int) -> bool:
        mark, inside = chunk[index], is_letter(index - 1) and is_letter(index + 1)
        if mark in "'’":
            return inside if english else is_letter(index - 1) or is_letter(index + 1)
        if mark in ",:/":
            return inside and chunk[index - 1].isdigit() and chunk[index + 1].isdigit()
        return inside and (mark in ".&" or (mark in "-=" and not english))

    words: list[str] = []
    start = 0
    while start < len(chunk):
        whole = _WHOLE.match(chunk, start) or _ABBREVIATION.match(chunk, start)
        end = start + 1
        if whole and not (whole.re is _ABBREVIATION and is_letter(whole.end())):
            end = whole.end()
        elif is_letter(start) or joins(start):
            while end < len(chunk) and (is_letter(end) or joins(end)):
                end += 1
        clitic = _CLITIC.fullmatch(chunk[start:end]) if english else None
        words += filter(None, clitic.groups()) if clitic else [chunk[start:end]]
        start = end
    return words


def split_sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence with its line number. A line break ends one, unless the text is wrapped."""
    lines: list[tuple[int, str]] = []
    previous = ""
    for number, raw in enumerate(clean(text).split("\n"), 1):
        line = " ".join(raw.split())
        unfinished = len(previous) > 55 and previous[-1] not in ".!?…:" + _CLOSERS
        if unfinished and line[:1].islower() and not lines[-1][1][0].islower():
            lines[-1] = lines[-1][0], f"{lines[-1][1]} {line}"
        elif line:
            lines.append((number, line))
        previous = line
    sentences = []
    for number, line in lines:
        start = 0
        for end in _END.finditer(line):
            last = line[max(start, end.start() - 20) : end.start() + 1].split()[-1].lstrip('("“')
            goes_on = line[end.end() : end.end() + 1].islower() or re.fullmatch(r"\d\d?\.", last)
            if not goes_on and not _ABBREVIATION.fullmatch(last) and end.end() < len(line):
                sentences.append((number, line[start : end.end()].strip()))
                start = end.end()
        sentences.append((number, line[start:]))
    return sentences


def read(text: str, lang: str | None, path: Path | None = None) -> list[Sentence]:
    """Sentences without trees or graphs."""
    sentences = []
    for number, (line, sentence) in enumerate(split_sentences(text), 1):
        too_long = len(sentence) > 30 * limits.SENTENCE_WORDS
        words = () if too_long else tuple(tokenize(sentence, lang))
        if too_long or len(words) > limits.SENTENCE_WORDS:
            message = f"a sentence may have {limits.SENTENCE_WORDS} words; put each on its own line"
            raise InputError(message, path, line)
        meta = {"lang": lang} if lang else {}
        sentences.append(Sentence(words, number, meta, (Tier("Sentence", sentence),)))
    return sentences
