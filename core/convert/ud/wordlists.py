"""A language's word lists: plain text that ships with Triptych and that users can extend.

    [adpositions]                  a list's name
    :place = in on in_front_of     words with their value; `_` joins the words of an expression
    [event-nouns]
    arrival>arrive                 a word with a value of its own
    [negators]
    not !never                     a list without values; `!` takes a shipped word out

`universal.txt` lies under every language, and the user's files lie over the shipped ones.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from core.errors import InputError
from core.paths import RESOURCES, user_folder

_CONCEPT = r"[^\W\d_][^\W_]*(-[^\W_]+)*"
_ROLE = (r":[a-z]+(-[a-z]+)*", "a role such as :place")
_RELATION = (rf":[a-z]+(-[a-z]+)*(/{_CONCEPT})?", "a role such as :place or :temporal/after")
_A_CONCEPT = (_CONCEPT, "a concept: letters, digits and hyphens")
_NUMBER = (r"-?\d{1,15}", "a whole number")
_NO_VALUE = ("", "no value")


def _one_of(values: str) -> tuple[str, str]:
    return "|".join(values.split()), "one of " + ", ".join(values.split())


LISTS: Mapping[str, tuple[str, str]] = {
    "settings": _NO_VALUE,
    # Function words
    "articles": _NO_VALUE,
    "negators": _one_of("not never no without"),
    "coordinators": _A_CONCEPT,
    "subordinators": _RELATION,
    "adpositions": _RELATION,
    "adpositions-of-people": _RELATION,
    "adpositions-of-motion": _RELATION,
    "adpositions-of-time": _RELATION,
    "adpositions-of-nouns": _RELATION,
    "infinitive-markers": _NO_VALUE,
    "genitives": _NO_VALUE,
    "agent-markers": _NO_VALUE,
    "standard-markers": _NO_VALUE,
    "likeness-markers": _NO_VALUE,
    "pronouns": (
        r"(person|thing)(/(1st|2nd|3rd))?(/(singular|plural))?",
        "person or thing, then perhaps a person and a number: person/1st/plural",
    ),
    "possessives": _NO_VALUE,
    "reflexives": _NO_VALUE,
    "demonstratives": _NO_VALUE,
    "relatives": _NO_VALUE,
    "question-words": _ROLE,
    # Verbs
    "verbs": _one_of("experience affect speech transfer motion change happen relation"),
    "aspect": _one_of("state activity performance habitual process endeavor"),
    "aspect-endings": _one_of("state activity performance"),
    "modals": _one_of("full partial neutral"),
    "phase-verbs": _one_of("inceptive activity endeavor performance habitual"),
    "modal-predicates": _NO_VALUE,
    "subject-control": _NO_VALUE,
    "abstract-verbs": _one_of("exist-91 have-91 belong-91"),
    "idioms": _A_CONCEPT,
    "event-nouns": _A_CONCEPT,
    "verb-endings": _A_CONCEPT,
    # Modifiers
    "adverbs": _ROLE,
    "degree": _one_of("intensifier downtoner"),
    "comparison": _one_of("more most less least equal too enough"),
    "quantifiers": _NO_VALUE,
    "approximators": _A_CONCEPT,
    "politeness": _NO_VALUE,
    # Nouns and names
    "nouns": _one_of("person kin office time occasion organization"),
    "name-cues": _A_CONCEPT,
    "names": _A_CONCEPT,
    "name-particles": _NO_VALUE,
    "wikidata": (r"q\d+", "a Wikidata id such as Q38"),
    "demonyms": (r"\S+", "a name, with _ between its words"),
    # Numbers and dates
    "numbers": _NUMBER,
    "ordinals": _NUMBER,
    "units": _A_CONCEPT,
    "symbols": _A_CONCEPT,
    "months": (r"[1-9]|1[0-2]", "a number from 1 to 12"),
    "time-distances": _one_of("before after"),
    "date-names": _one_of(":weekday :season :dayperiod :era"),
    "date-parts": _one_of(":year :month :day :century"),
}
"""Each list's name, with the pattern of its values and that pattern in words."""

SETTINGS = (
    "decimal-comma",
    "demonstrative-modifiers",
    "inflected-names",
    "overt-subjects",
    "particle-prefixes",
    "capitalised-nouns",
    "nouns-as-types",
)


class WordLists:
    """One language's lists.

    Attributes:
        tables: list name to word to value; the value is "yes" in a list without values.
    """

    def __init__(self, tables: Mapping[str, Mapping[str, str]]):
        self.tables = tables
        self.settings = tables["settings"]
        self._words: dict[str, dict[str, str]] = {}
        for name, table in tables.items():
            for word, value in table.items():
                self._words.setdefault(word, {})[name] = value

    def about(self, word: str) -> Mapping[str, str]:
        """The lists that hold a lowercase word, each with its value there."""
        return self._words.get(word, {})

    def by_ending(self, name: str, word: str) -> tuple[str, str] | None:
        """The longest ending of a word that a list holds, with its value."""
        if table := self.tables[name]:
            for start in range(1, len(word)):
                if word[start:] in table:
                    return word[start:], table[word[start:]]
        return None


def word_list_files(lang: str | None) -> list[Path]:
    """The files that are read for a language, in order, whether or not they exist."""
    names = ["universal.txt"]
    if lang and re.fullmatch(r"[\w-]+", lang):
        names.append(f"{lang}.txt")
    folders = (RESOURCES / "languages", user_folder("languages"))
    return [folder / name for name in names for folder in folders]


def has_word_lists(lang: str | None) -> bool:
    """Whether there are lists for this language beyond the universal ones."""
    return any(path.is_file() for path in word_list_files(lang)[2:])


def word_lists(lang: str | None) -> WordLists:
    """A language's lists as their files are now. Raises InputError for a broken list."""
    versions = []
    for path in word_list_files(lang):
        if path.is_file():
            status = path.stat()
            versions.append((path, status.st_mtime_ns, status.st_size))
    return _load(tuple(versions))


@lru_cache(maxsize=16)
def _load(versions: tuple[tuple[Path, int, int], ...]) -> WordLists:
    tables: dict[str, dict[str, str]] = {name: {} for name in LISTS}
    for path, _, _ in versions:
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise InputError("This word list is not UTF-8 text. Save it as UTF-8.", path) from None
        except OSError as error:
            raise InputError(f"This word list cannot be read: {error.strerror}.", path) from None
        name = None
        for number, line in enumerate(unicodedata.normalize("NFC", text).split("\n"), 1):
            try:
                name = _read_line(line.partition("#")[0].strip(), name, tables)
            except InputError as error:
                raise InputError(error.message, path, number) from None
        if RESOURCES not in path.parents:
            _check_roles(path, text)
    return WordLists(tables)


def _read_line(line: str, name: str | None, tables: dict[str, dict[str, str]]) -> str | None:
    """Enter one line into `tables`, and return the name of the list that is now open."""
    if not line:
        return name
    if line.startswith("["):
        name = line.strip("[]").strip().lower()
        if name not in LISTS:
            raise InputError(f"There is no list called [{name}].{_suggestion(name, LISTS)}")
        return name
    if name is None:
        raise InputError("Put the name of a list, such as [adpositions], above its words.")
    if line.count("=") > 1:
        raise InputError("Write one `value = words` on each line.")
    shared, _, words = line.rpartition("=")
    if not words:
        raise InputError("There are no words after the `=`.")
    checked = None
    for entry in words.replace(",", " ").split():
        word, _, value = entry.partition(">")
        word, value = word.lower(), value or shared.strip()
        if word.startswith("!"):
            tables[name].pop(word[1:], None)
            continue
        if value != checked:
            _check_value(name, word, value if name == "demonyms" else value.lower())
            checked = value
        if name == "settings" and word not in SETTINGS:
            raise InputError(f"There is no setting called {word}.{_suggestion(word, SETTINGS)}")
        tables[name][word] = value if name == "demonyms" else value.lower() or "yes"
    return name


def _check_value(name: str, word: str, value: str) -> None:
    pattern, wanted = LISTS[name]
    if not re.fullmatch(pattern, value):
        found = f"has `{value}`" if value else "has none; write `value = words`"
        raise InputError(f"Words in [{name}] take {wanted}, but `{word}` {found}.")


def _check_roles(path: Path, text: str) -> None:
    """A role in a user's list must be one of UMR's, or every graph that got it would be invalid."""
    from core.lexicon.inventory import standard_labels

    labels = standard_labels()
    for number, line in enumerate(text.lower().split("\n"), 1):
        for role in re.findall(r"(?:^|>)\s*(:[a-z-]+)", line.partition("#")[0]):
            if not labels.role(role):
                advice = _suggestion(role, labels.roles)
                raise InputError(f"UMR has no role {role}.{advice}", path, number)


def _suggestion(name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""
