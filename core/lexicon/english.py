"""The shipped table of English rolesets: PropBank's facts without its prose.

`core.lexicon.derive` writes its two files.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from core.lexicon.roleset import Alias, Role, Roleset, lookup_form
from core.lexicon.sorted_lines import rows_starting
from core.paths import RESOURCES

ROLESETS = "english-rolesets.tsv"
ALIASES = "english-aliases.tsv"


@cache
def _data(name: str) -> bytes:
    return (RESOURCES / "lexicon" / name).read_bytes()


def _rows(name: str, prefix: str) -> Iterator[list[str]]:
    return rows_starting(_data(name), prefix)


@lru_cache(maxsize=20_000)
def roleset(id: str) -> Roleset | None:
    """The roleset named so in UMR, with no definition, descriptions or examples."""
    row = next(_rows(ROLESETS, id + "\t"), None)
    return decode(row) if row else None


@lru_cache(maxsize=20_000)
def senses(lemma: str, pos: str = "") -> tuple[Roleset, ...]:
    """The rolesets that a lemma (`buy`, `pick up`) can express, likeliest first.

    `pos` is a UPOS tag or one of PropBank's letters, and keeps only senses of that word class.
    """
    ids = (id for _, ids in _rows(ALIASES, lookup_form(lemma) + "\t") for id in ids.split())
    return tuple(sense for sense in map(roleset, ids) if sense and sense.expressed_by(lemma, pos))


def ids(prefix: str) -> list[str]:
    """The ids that start so, commonest in prose first."""
    return [row[0] for row in sorted(_rows(ROLESETS, prefix), key=lambda row: -int(row[1]))]


def lemmas(prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    """The lemmas that start so, in alphabetical order, each with its rolesets' ids."""
    return ((lemma, ids.split()) for lemma, ids in _rows(ALIASES, prefix))


def encode(roleset: Roleset) -> list[str]:
    """The columns of a roleset's row."""
    roles = (
        f"{role.number}|{role.function}|{','.join(role.verbnet)}|"
        + ",".join(f"{frame}/{element}" for frame, element in role.framenet)
        for role in roleset.roles
    )
    aliases = (f"{lemma}|{pos}" for lemma, pos in roleset.aliases)
    counts = [str(roleset.prose), str(roleset.chat)]
    return [roleset.id, *counts, ";".join(aliases), ";".join(roleset.frames), ";".join(roles)]


def decode(row: list[str]) -> Roleset:
    id, prose, chat, aliases, frames, roles = row
    return Roleset(
        id,
        aliases=tuple(Alias(*alias.split("|")) for alias in _items(aliases, ";")),
        roles=tuple(map(_decode_role, _items(roles, ";"))),
        frames=_items(frames, ";"),
        prose=int(prose),
        chat=int(chat),
    )


def _decode_role(text: str) -> Role:
    number, function, verbnet, framenet = text.split("|")
    links = (link.partition("/") for link in _items(framenet, ","))
    pairs = tuple((frame, element) for frame, _, element in links)
    return Role(f":ARG{number}", "", function, _items(verbnet, ","), pairs)


def _items(text: str, separator: str) -> tuple[str, ...]:
    return tuple(text.split(separator)) if text else ()
