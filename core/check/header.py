"""Rules for the lines above the graph: the sentence's number, its words and their glosses."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from core.check.problem import ERROR, HINT, WARNING, Problem
from core.check.subject import Subject
from core.formats.umr import HEADER, landmark, tier_of
from core.model import Tier

_ONCE = {"snt": "multiple-sent-id", "index": "duplicate-ilg", "words": "duplicate-ilg"}
_CURRENT = re.compile(
    r"Morphemes|Morpheme Category|Part of Speech|Sentence|(Word|Morpheme|Sentence) Gloss \([a-z]+\)"
)
_OLDER = re.compile(r".+\([A-Z]\w+\)|tx|mb|ge|ps|tr|.*Sent Gloss")
_MORPHEME_GLOSS = re.compile(r"morpheme gloss.*|morphemes\s*\(.*|ge", re.IGNORECASE)
_PIECE = re.compile(r"\w+|\S")
_WORD_GLOSS = re.compile(r"word gloss.*|words\s*\(.*", re.IGNORECASE)


def numbering_and_words(subject: Subject) -> Iterator[Problem]:
    found: dict[str, list[tuple[int, str]]] = {}
    for number in subject.bodies[HEADER]:
        if text := subject.lines[number]:
            kind, rest = landmark(text)
            found.setdefault(kind, []).append((number + 1, rest))
    header = subject.header
    if "snt" not in found:
        message = f"The sentence has no number. Add the line # :: snt{header.number}"
        yield Problem("missing-sent-id", ERROR, message, 1)
    elif subject.history.has_number(header.number, subject.position):
        message = f"An earlier sentence is snt{header.number} too. Number the sentences anew."
        yield Problem("non-unique-sent-id", ERROR, message, found["snt"][0][0])
    for kind, check in _ONCE.items():
        for line, _ in found.get(kind, ())[1:]:
            yield Problem(check, ERROR, f"This is a second {kind} line. Keep one.", line)
    for line, rest in found.get("snt", ()):
        if tokens := rest.lstrip("0123456789").strip():
            message = "The words stand on the snt line, as in old files. Put them after Words:"
            yield Problem("tokens-in-sent-id-comment", HINT, message, line)
            if re.search(r"\s\s", tokens):
                message = "Two spaces in a row read as an empty word here. Remove one."
                yield Problem("empty-token", WARNING, message, line)
            if "words" in found and tuple(tokens.split()) != header.words:
                message = "These words differ from those after Words:. Remove them."
                yield Problem("tokens-vs-ilg", ERROR, message, line)
    if "words" not in found or not header.words:
        line = found.get("words", found.get("snt", [(1, "")]))[0][0]
        check = "missing-words" if header.tiers or {"index", "words"} & {*found} else "missing-ilg"
        message = "The sentence has no Words: line with its words. Add one."
        yield Problem(check, WARNING if header.words else ERROR, message, line)
    for line, rest in found.get("index", ()):
        numbers, count = rest.split(), len(header.words)
        if count and len(numbers) != count:
            message = f"Index: has {len(numbers)} numbers for {count} words. Make them agree."
            yield Problem("word-gloss-mismatch", ERROR, message, line)
        elif numbers != [*map(str, range(1, len(numbers) + 1))]:
            yield Problem("spurious-index", ERROR, "Index: must count 1 2 3 and so on.", line)
    if "" in found:
        yield from _tiers(subject, found[""])


def _tiers(subject: Subject, lines: list[tuple[int, str]]) -> Iterator[Problem]:
    tiers: dict[str, tuple[int, Tier]] = {}
    for line, text in lines:
        if not text or text[0] == "#":
            continue
        if not (tier := tier_of(text)):
            message = "This line has no label. Add one, such as Words:, or make it a # comment."
            yield Problem("invalid-line", ERROR, message, line)
            continue
        if tier.name in tiers:
            yield Problem("duplicate-ilg", WARNING, f"{tier.name} stands twice. Keep one.", line)
        elif _OLDER.fullmatch(tier.name):
            message = (
                f"{tier.name} is an older tier name. The official validator wants names such as "
                "Word Gloss (en), Morpheme Gloss (en) and Sentence Gloss (en)."
            )
            yield Problem("obsolete-ilg", HINT, message, line)
        elif not _CURRENT.fullmatch(tier.name):
            message = f"Other tools know no tier {tier.name}. Rename it or make it a # comment."
            yield Problem("invalid-ilg", WARNING, message, line)
        tiers.setdefault(tier.name, (line, tier))
    morphemes = next((tiers[name][1] for name in ("Morphemes", "mb") if name in tiers), None)
    words = subject.header.words
    for line, tier in tiers.values():
        if tier.text and (found := _mismatch(tier, words, morphemes)):
            # A word is often glossed by a phrase, which this tier has no way to mark.
            is_phrase = tier.name.startswith("Words") and len(tier.text.split()) > len(words)
            yield Problem(found[0], HINT if is_phrase else WARNING, found[1], line)


def _difference(text: str, words: tuple[str, ...]) -> str:
    """The first difference that is no matter of spacing or of contractions (`del` is `di il`)."""
    if "".join(text.split()) == "".join(words):
        return ""
    written, split = (_PIECE.findall(side.lower()) for side in (text, " ".join(words)))
    for tag, a, b, c, d in SequenceMatcher(None, written, split, autojunk=False).get_opcodes():
        is_split = tag == "replace" and d - c > b - a
        if not is_split and "".join(written[a:b]) != "".join(split[c:d]):
            return " ".join(written[a:b] or split[c:d])
    return ""


def _mismatch(tier: Tier, words: tuple[str, ...], morphemes: Tier | None) -> tuple[str, str] | None:
    """The check and message for a tier that does not line up with the one that it explains."""
    count = len(tier.text.split())
    if tier is morphemes and count < len(words):
        message = f"There are {count} morphemes for {len(words)} words. Add the missing ones."
        return "morpheme-word-mismatch", message
    if tier.name == "Sentence" and words and (found := _difference(tier.text, words)):
        return "sentence-word-mismatch", f"Sentence: and Words: differ at “{found}”. Correct one."
    if _MORPHEME_GLOSS.fullmatch(tier.name):
        if not morphemes:
            return "missing-morphemes", f"{tier.name} has no Morphemes: line to gloss. Add one."
        check, expected, unit = "morpheme-gloss-mismatch", len(morphemes.text.split()), "morphemes"
    elif _WORD_GLOSS.fullmatch(tier.name) and words and not tier.cells(len(words)):
        check, expected, unit = "word-gloss-mismatch", len(words), "words"
    else:
        return None
    message = (
        f"{tier.name} has {count} items for {expected} {unit}. Give each one gloss, with dots "
        "for spaces inside it."
    )
    return (check, message) if count != expected else None
