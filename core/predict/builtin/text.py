"""Cuts a sentence's words as the network saw them in training.

A `Words:` line may hold `started.` or `X:-1`. These rules are part of the model's format, so they
are apart from those that tokenise plain text, which may change without retraining.
"""

import re
from collections.abc import Iterator, Sequence

_TITLES = "mr|mrs|ms|dr|prof|st|mt|gen|gov|sen|rep|rev|lt|col|sgt|capt|vs|cf|fig|vol|pp|approx"
_ABBREVIATIONS = "inc|corp|co|ltd|jr|sr|etc|ave|dept|jan|feb|aug|sept?|oct|nov|dec|calif|al|ph\\.d"
_PREFIXES = "anti|co|counter|de|e|ex|inter|mid|mis|multi|neo|non|post|pre|pro|re|semi|sub|un|vice"
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""
    (?:https?://|www\.)\S*[^\s.,;:!?)\]>"'”’]
    | [\w.+-]{{1,64}}@\w[\w.-]*\w
    | \w[\w-]{{0,63}}\.(?:com|org|net|edu|gov|pdf|doc|html?)\b
    | <[a-z]+>                                      # the speaker of a chat line
    | (?<!\w)[:;]-?[()dp](?!\w)
    | (?:[a-z]\.){{2,}} | (?:{_TITLES}|{_ABBREVIATIONS})\. | (?-i:[A-HJ-Z])\.(?!\w)
    | (?<![\w-])-\d+(?:\.\d+)? | \d+(?:[.,:/]\d+)+ | \d+(?=x\d) | (?<=\d)x(?=\d)
    | \d+(?=(?:[ap]m|km|kg|cm|mm|ft|lbs?|mph|bn|k|m)\b)
    | (?:(?:{_PREFIXES})-)?{_LETTER}+(?:['’&_]{_LETTER}+)*
    | (?<!\w)['’](?:s|m|d|re|ve|ll|em|\d0s)\b
    | [.!?]+ | -+ | \*+ | =+ | _+ | `` | '' | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CONTRACTION = re.compile(
    r"""(.+)(n['’]t|['’](?:s|m|d|re|ve|ll)) | (can)(not) | (gon|wan)(na) | (got)(ta) | (i)(m|ve)
    | (do|does|did|is|are|was|were|ca|could|would|should|have|has)(nt) | (that|what|there)(s)
    | (you|they)(re|ve)""",
    re.IGNORECASE | re.VERBOSE,
)
_BREAKS = {".": 4, "!": 4, "?": 4, ";": 3, ":": 2, ",": 1}


def _words_of(token: str) -> list[str]:
    match = _CONTRACTION.fullmatch(token)
    if not match or len(token) > 40:
        return [token]
    first, second = (group for group in match.groups() if group)
    return [*_words_of(first), second]


def split_words(text: str) -> list[str]:
    """The UD words of a piece of text: `do`, `n't` and `.` for `don't.`."""
    return [word for token in _TOKEN.findall(text) for word in _words_of(token)]


def stretches(words: Sequence[str], most: int) -> Iterator[range]:
    """The words in stretches of at most this many, cut at the strongest punctuation near by."""
    start = 0
    while len(words) - start > most:
        ends = range(start + most // 3, min(start + most, len(words) - most // 6))
        end = max(ends, key=lambda i: (_BREAKS.get(words[i], 0), i)) + 1
        yield range(start, end)
        start = end
    yield range(start, len(words))
