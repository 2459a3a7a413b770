"""Everything that is known about the labels of one language in one project."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import chain, islice
from pathlib import Path
from typing import Protocol

from core.errors import InputError
from core.lexicon import english
from core.lexicon.index import RolesetIndex
from core.lexicon.install import installed
from core.lexicon.inventory import Inventory, Label, standard_labels
from core.lexicon.project import read_project
from core.lexicon.roleset import Role, Roleset, lookup_form
from core.model.labels import is_inverse

ABSTRACT = re.compile(r".+-9[12]")
"""The ids of the rolesets that all languages share."""


class _Source(Protocol):
    def roleset(self, id: str) -> Roleset | None: ...
    def ids(self, prefix: str) -> Iterable[str]: ...
    def lemmas(self, prefix: str) -> Iterator[tuple[str, list[str]]]: ...


class Lexicon:
    """Rolesets and labels from the project, from installed lexicons and from the shipped tables.

    It is a snapshot, and cheap: make a new one after installing a lexicon or adding a label.

    Attributes:
        labels: UMR's labels with the project's.
        project: the project's alone.
        errors: the files that could not be used. Show them; the rest works without.
        is_complete: whether a lexicon of the whole language is present, so that a predicate which
            it lacks is worth a remark.
    """

    def __init__(
        self, lang: str | None = None, folder: Path | None = None, extra: Sequence[Roleset] = ()
    ):
        self.lang, self.folder = lang, folder
        self.errors: list[InputError] = []
        self.project = Inventory()
        try:
            self.project = read_project(folder) if folder else self.project
        except InputError as error:
            self.errors.append(error)
        self.labels = standard_labels() | self.project
        whole: list[_Source] = [RolesetIndex.of(extra)] if extra else []
        for path in installed(lang) if lang else ():
            try:
                whole.append(_opened(path, path.stat().st_mtime_ns, path.stat().st_size))
            except InputError as error:
                self.errors.append(error)
        whole += [english] if lang == "en" else []
        self.is_complete = bool(whole)
        self._sources = [RolesetIndex.of(self.project.rolesets.values()), _abstract(), *whole]
        self._rolesets: dict[str, Roleset | None] = {}

    def roleset(self, id: str) -> Roleset | None:
        """All that the sources say of a roleset; the project's word comes first."""
        if id not in self._rolesets:
            found = [source.roleset(id) for source in self._sources]
            if self.lang != "en" and ABSTRACT.fullmatch(id):
                found.append(english.roleset(id))
            known = [roleset for roleset in found if roleset]
            self._rolesets[id] = reduce(_filled, known) if known else None
        return self._rolesets[id]

    def is_own(self, concept: str) -> bool:
        """Whether the project lists a concept, which then is never an error."""
        project = self.project
        return any(concept in own for own in (project.concepts, project.entity_types))

    def senses(self, lemma: str, pos: str = "") -> list[Roleset]:
        """The rolesets that a lemma can express, likeliest first; `pos` is a UPOS tag."""
        ids = self._ids_of_lemmas(lookup_form(lemma) + "\t")
        return [sense for sense in self._distinct(ids) if sense.expressed_by(lemma, pos)]

    def complete(self, prefix: str, limit: int = 30) -> list[Roleset]:
        """Rolesets for what has been typed: its own senses, then longer words, commonest first."""
        key = lookup_form(prefix)
        longer = (id for source in self._by_likelihood() for id in source.ids(key))
        ids = chain(self._ids_of_lemmas(key + "\t"), longer, self._ids_of_lemmas(key))
        own = (id for id in self.project.rolesets if lookup_form(id).startswith(key))
        return list(islice(self._distinct(chain(own, ids)), limit))

    def complete_concept(self, prefix: str) -> list[Label]:
        """The entity types and abstract concepts that start so."""
        labels = self.labels.entity_types | self.labels.concepts
        return [label for name, label in labels.items() if name.startswith(lookup_form(prefix))]

    def meaning(self, concept: str, role: str) -> str:
        """What a role means for a predicate: `thing bought` for `buy-01` and `:ARG1`.

        For an inverse role, pass the concept of the edge's target, which is the predicate.
        """
        role = self.labels.standard_role(role)
        roleset = self.roleset(concept)
        own = roleset.role(role[:-3] if is_inverse(role) else role) if roleset else None
        label = self.labels.role(role)
        return (own.gloss if own else "") or (label.help if label else "")

    def roles(self, concept: str = "") -> list[Label]:
        """The roles to offer under a concept: its roleset's, with their meanings, then the rest."""
        roleset = self.roleset(concept)
        general = self.labels.roles
        own = {
            role.label: general.get(role.label, general[":ARG0"])._replace(
                name=role.label, help=self.meaning(concept, role.label), group=concept
            )
            for role in (roleset.roles if roleset else ())
        }
        rest = (label for name, label in general.items() if name not in own)
        return [*own.values(), *(r for r in rest if not (own and r.name.startswith(":ARG")))]

    def values(self, role: str) -> list[Label]:
        """The values to offer for an attribute, each before its finer kinds."""
        return list(self.labels.values(self.labels.standard_role(role)).values())

    def _by_likelihood(self) -> list[_Source]:
        """The sources, starting with the one that knows frequencies."""
        return sorted(self._sources, key=lambda source: source is not english)

    def _ids_of_lemmas(self, prefix: str) -> Iterator[str]:
        for source in self._by_likelihood():
            for _, ids in source.lemmas(prefix):
                yield from ids

    def _distinct(self, ids: Iterable[str]) -> Iterator[Roleset]:
        seen = set()
        for id in ids:
            if id not in seen and (roleset := self.roleset(id)):
                seen.add(id)
                yield roleset


@cache
def _abstract() -> RolesetIndex:
    return RolesetIndex.of(standard_labels().rolesets.values())


@lru_cache(maxsize=8)
def _opened(path: Path, *version: int) -> RolesetIndex:
    return RolesetIndex.open(path)


def _filled(first: Roleset, second: Roleset) -> Roleset:
    """The first, with what it leaves blank taken from the second."""
    roles = {role.label: role for role in second.roles}
    for role in first.roles:
        other = roles.get(role.label, role)
        roles[role.label] = Role._make(a or b for a, b in zip(role, other, strict=True))
    merged = Roleset._make(a or b for a, b in zip(first, second, strict=True))
    numbered_first = sorted(roles.values(), key=lambda r: (r.number is None, r.number or 0))
    return merged._replace(roles=tuple(numbered_first))
