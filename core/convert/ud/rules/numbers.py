"""What number a word spells. Dates and quantities then decide what it counts."""

import re

from core.convert.ud.rule import Family, numerals
from core.convert.ud.work import Node, Work

rules = Family()

_ROMAN = re.compile(r"(?=.)X{0,3}(IX|IV|V?I{0,3})\.?")
_ORDINAL = re.compile(r"([0-9]{1,4})(st|nd|rd|th|\.|°|º|ª|er|re|e|ème)", re.IGNORECASE)
_DIGITS = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,15})?")
_GROUPED = re.compile(r"[0-9]{1,3}([.,' \xa0\u202f])[0-9]{3}(\1[0-9]{3})*([.,][0-9]+)?")


def roman(form: str) -> int:
    """The value of a Roman numeral below 40, or 0."""
    if not _ROMAN.fullmatch(form):
        return 0
    return (
        10 * form.count("X")
        + 5 * form.count("V")
        + form.count("I")
        - 2 * ("IV" in form or "IX" in form)
    )


def ordinal_value(word: Node) -> str:
    """The rank that a word spells, or nothing."""
    if "ordinals" in word.lists:
        return word.lists["ordinals"]
    if found := _ORDINAL.fullmatch(word.form):
        return str(int(found[1]))
    if word.form.startswith("第"):
        return word.value
    return ""


def _in_digits(form: str, decimal_mark: str) -> str:
    grouped = _GROUPED.fullmatch(form)
    if grouped and (grouped[1] != decimal_mark or grouped[2]):
        form = form.replace(grouped[1], "")
    form = form.replace(",", ".").removesuffix(".")
    if not _DIGITS.fullmatch(form):
        return ""
    return form if "." in form else str(int(form))


def _show(number: float) -> str:
    return f"{number:.6f}".rstrip("0").rstrip(".")


@rules.on(upos="NUM")
def number(work: Work, word: Node) -> None:
    """A numeral, in words or digits, stands for its value."""
    mark = "," if "decimal-comma" in work.lists.settings else "."
    form = word.form.removeprefix("第")
    spelled = word.lists.get("numbers") or work.lists.tables["numbers"].get(form)
    word.value = spelled or _in_digits(form, mark) or str(roman(form) or "")
    work.numerals.append(word)


@rules.on(listed="numbers")
def number_word(work: Work, word: Node) -> None:
    """A number word that is tagged as a noun, such as "million", is a numeral if it is counted."""
    if not word.value and (word.rel == "nummod" or word.dep("nummod")):
        word.value = word.lists["numbers"]
        if word not in work.numerals:
            work.numerals.append(word)


@rules.on(over=numerals)
def compound_number(work: Work, word: Node) -> None:
    """The parts of a numeral such as "two million" or "twenty one" make one value."""
    if not word.value:
        return
    for part in word.live("compound", "nummod", "flat"):
        if part.value and not part.live("conj", "nmod", "compound"):
            first, second = (float(w.value) for w in sorted((part, word), key=lambda w: w.id))
            if second >= 100 and second > first and second % 100 == 0 and "numbers" in word.lists:
                word.value = _show(first * second)
            elif first > second and first % 10 == 0 and "numbers" in part.lists:
                word.value = _show(first + second)
            else:
                continue
            work.absorb(part, word, align=True)
    counted = word.dep("nmod")
    if word.upos == "NOUN" and counted and counted.upos == "NOUN" and not counted.dep("nummod"):
        counted.markers = word.markers
        work.promote(counted, "nummod", keep=("advmod", "nummod", "compound"))
