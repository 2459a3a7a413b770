"""Dates and times of day become `date-entity` nodes."""

import re

from core.convert.ud.rule import Family
from core.convert.ud.rules.numbers import ordinal_value, roman
from core.convert.ud.work import Node, Work, spell
from core.model.labels import quote

rules = Family()

_DECADE = re.compile(r"(1[0-9][0-9]0|20[0-9]0|['’]?[1-9]0)['’]?s|['’]([1-9]0)")
_CLOCK = re.compile(r"([01]?[0-9]|2[0-4]):([0-5][0-9])(:[0-5][0-9])?")
_NUMERIC_DATE = re.compile(r"([0-9]{1,4})([-/.])([0-9]{1,2})\2([0-9]{2,4})")
_PARTS = ("nummod", "amod", "nmod", "flat", "compound", "appos", "dep")


def is_time(word: Node) -> bool:
    word = word.referent
    return word.kind in ("time", "duration") or word.lists.get("nouns") in ("time", "occasion")


def _whole(word: Node) -> int:
    """The word's value as a whole number, cardinal or ordinal, or 0."""
    text = word.value or ordinal_value(word)
    return int(text) if text.isdecimal() else roman(word.form)


def _is_year(word: Node) -> bool:
    return len(word.form) == 4 and word.value.isdecimal() and 1000 <= int(word.value) < 2100


def _make_date(work: Work, word: Node, *read: Node | str) -> None:
    word.kind, word.value = "time", ""
    work.name(word, "date-entity", *read)


def _take(work: Work, date: Node, role: str, value: object, part: Node) -> None:
    work.set(date, role, str(value), part)
    work.absorb(part, date, align=True)
    part.value = ""


def _gather(work: Work, date: Node, word: Node) -> None:
    """Take the days and years that hang from a word of this date."""
    for part in word.live(*_PARTS):
        number, unit = _whole(part), part.lists.get("date-parts")
        if part.concept == "date-entity" and part.attributes:
            if not part.attributes.keys() & (date.attributes or {}):
                date.attributes = {**(date.attributes or {}), **part.attributes}
                work.absorb(part, date, align=True)
        elif unit and (counted := part.dep(*_PARTS)) and _whole(counted):
            _take(work, date, unit, _whole(counted), counted)
            work.absorb(part, date, align=True)
        elif 0 < number <= 31 and date.attribute(":month") and not date.attribute(":day"):
            _take(work, date, ":day", number, part)
            _gather(work, date, part)
        elif _is_year(part) and not date.attribute(":year"):
            _take(work, date, ":year", number, part)


@rules.on(listed="months", upos="NOUN PROPN")
def month(work: Work, word: Node) -> None:
    """A month, with its day and year, is one date."""
    day = word.head
    if day and word.rel in (*_PARTS, "obl") and 0 < _whole(day) <= 31 and day.rel != "nummod":
        word.markers = day.markers
        work.promote(word, "nummod")
    if not word.dep("flat") or any(_whole(part) for part in word.live("flat")):
        _make_date(work, word)
        work.set(word, ":month", word.lists["months"], word)
        _gather(work, word, word)


@rules.on(listed="date-parts")
def numbered_period(work: Work, word: Node) -> None:
    """ "The year 1990" and "the 19th century" are dates, unlike "two years"."""
    role = word.lists["date-parts"]
    for part in word.live(*_PARTS):
        number = _whole(part)
        if role == ":year" and word.has("Number", "Plur") and part.id > word.id:
            if digits := re.fullmatch(r"['’]?([0-9]{1,3}0)", part.form):
                role, number = ":decade", int(digits[1])
        elif role == ":year":
            number *= _is_year(part) or (part.id > word.id and bool(part.value))
        elif role == ":century":
            number *= not word.has("Number", "Plur") and part.lists.get("numbers") != "1"
        else:  # "5月", where the word does nothing but name the number
            number *= not word.form.isascii() and len(word.form) == 1
        if number:
            _make_date(work, word, part)
            _take(work, word, role, number, part)
            _gather(work, word, word)
            return


@rules.on(upos="NUM NOUN")
def written_date(work: Work, word: Node) -> None:
    """Digits in the form of a year, decade, date or time of day are a date."""
    form, head = word.form, word.head
    if form[:1].isalpha() or not head or word.concept == "date-entity":
        return
    parts: dict[str, object] = {}
    if _is_year(word):
        counts = word.rel == "nummod" and word.id < head.id and not head.has("Number", "Sing")
        if not counts and head.upos != "SYM":
            parts = {":year": word.value}
    elif found := _DECADE.fullmatch(form):
        parts = {":decade": (found[1] or found[2]).lstrip("'’")}
    elif found := _CLOCK.fullmatch(form):
        parts = {":time": quote(form)}
    elif found := _NUMERIC_DATE.fullmatch(form):
        first, second, third = (int(found[n]) for n in (1, 3, 4))
        if first > 31:
            parts = {":year": first, ":month": second, ":day": third}
        elif first <= 12 and (second > 12 or (found[2] == "/" and work.options.lang == "en")):
            parts = {":year": third, ":month": first, ":day": second}
        else:
            parts = {":year": third, ":month": second, ":day": first}
    if parts:
        _make_date(work, word)
        for role, value in parts.items():
            work.set(word, role, str(value), word)


@rules.on(listed="date-names")
def named_period(work: Work, word: Node) -> None:
    """A weekday, season, part of the day or era is a part of a date."""
    role, head = word.lists["date-names"], word.head
    if head and head.concept == "date-entity" and word.rel != "conj":
        pieces = (
            sorted((word, *word.deps), key=lambda piece: piece.id) if role == ":era" else [word]
        )
        text = "".join(piece.form for piece in pieces) if len(pieces) > 1 else word.concept
        work.name(word, spell(text) or word.concept)
        for piece in pieces:
            work.absorb(piece, word, align=True)
        word.kind = "time"
        work.label(word, role)
    elif (
        role != ":era"
        and word.upos in ("NOUN", "PROPN")
        and not word.live("nummod", "flat")
        and (role == ":weekday" or (word.rel in ("obl", "nmod") and not word.has("Number", "Plur")))
    ):
        work.add(word, role, word.concept, word, words=(word.id,))
        _make_date(work, word)
        _gather(work, word, word)
