"""Language codes, as Universal Dependencies writes them, and their English names."""

import re
from pathlib import Path

_TABLE = """
af Afrikaans, ar Arabic, arp Arapaho, hy Armenian, eu Basque, be Belarusian, bg Bulgarian,
ca Catalan, zh Chinese, cop Coptic, hr Croatian, cs Czech, da Danish, nl Dutch, en English,
et Estonian, fo Faroese, fi Finnish, fr French, gl Galician, ka Georgian, de German, got Gothic,
el Greek, he Hebrew, hi Hindi, hu Hungarian, is Icelandic, id Indonesian, ga Irish, it Italian,
ja Japanese, kk Kazakh, ko Korean, cod Kukama, la Latin, lv Latvian, lt Lithuanian, mt Maltese,
mr Marathi, nv Navajo, nb Norwegian, fa Persian, pl Polish, pt Portuguese, ro Romanian, ru Russian,
spn Sanapana, sa Sanskrit, sr Serbian, sk Slovak, sl Slovenian, es Spanish, sv Swedish, ta Tamil,
te Telugu, th Thai, tr Turkish, uk Ukrainian, ur Urdu, ug Uyghur, vi Vietnamese, cy Welsh, wo Wolof
"""
NAMES: dict[str, str] = dict(item.split() for item in _TABLE.split(","))
_CODES = {name.lower(): code for code, name in NAMES.items()} | {
    "eng": "en", "ces": "cs", "deu": "de", "fra": "fr", "ita": "it",
    "lat": "la", "spa": "es", "zho": "zh", "nav": "nv", "sanapaná": "spn",
}  # fmt: skip
_TREEBANK = re.compile(r"([a-z]{2,3})_[a-z0-9]+-ud-")
_ALSO_WORDS = frozenset({"id", "is", "it", "be", "he", "hi", "la", "el", "de", "got", "mr", "cop"})


def code_of(language: str) -> str:
    """The code for a code or a name in any letter case: `English` and `en-GB` give `en`."""
    language = language.strip().lower()
    code = re.split(r"[-_]", language)[0]
    return _CODES.get(language) or _CODES.get(code) or (code if code in NAMES else language)


def name_of(code: str) -> str:
    return NAMES.get(code, code)


def language_in_name(path: Path) -> str | None:
    """The language that starts a file's name: `en_pud…`, `cs.gold.umr`, `czech_umr…`."""
    name = path.name.lower()
    if treebank := _TREEBANK.match(name):
        return treebank[1]
    first = re.split(r"[^a-z]", name)[0]
    # `it_rains.txt` is not Italian.
    follows = r"\.|[_-](pud|umr|ud)" if first in _ALSO_WORDS else r"[._-]"
    if first in NAMES and re.match(follows, name[len(first) :]):
        return first
    return next(
        (
            _CODES[w]
            for w in re.findall(r"[a-z]{4,}", name)
            if w in _CODES and (w == first or "umr" in name.removesuffix(".umr"))
        ),
        None,
    )
