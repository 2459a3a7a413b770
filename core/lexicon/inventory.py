"""UMR's labels, and the plain format in which both they and a project's own are listed.

    [values :aspect]
    imperfective  A state or an ongoing process.
        state {common}  Nothing changes while it holds.

A heading names a list. A line holds a label, optional flags in braces and a line of help.
Indentation puts a label under another: a finer value, a subtype, or a role of a roleset.
"""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from core.errors import InputError
from core.lexicon.roleset import Role, Roleset, role_label
from core.model.labels import is_inverse
from core.paths import RESOURCES

_HEADING = re.compile(r"\[\s*([^:\]]*?)(?:\s+(:[^\s\]]+)|\s*:\s*([^\]]*))?\s*\]\s*(\{open\})?")
_ENTRY = re.compile(r"(\S+)\s*(?:\{([a-z -]*)\})?\s*(.*)")
_OPERAND = re.compile(r":op[1-9]\d*")
_PLAIN = (
    "roles",
    "rolesets",
    "entity types",
    "concepts",
    "reifications",
    "spellings",
    "ignored checks",
)
_BY_ROLE = ("values", "relations", "constants")
_TAKES = frozenset({"node", "string", "number", "keyword"})


class Label(NamedTuple):
    """A role, value, concept or relation.

    Attributes:
        group: the menu in which it stands, such as `Participants`.
        parents: the coarser labels just above it in its lattice.
        flags: for a role, what it takes (node, string, number, keyword) and `many` if it may
            repeat; `common` for a value of the default granularity; `no-event` for a concept.
    """

    name: str
    help: str = ""
    group: str = ""
    parents: tuple[str, ...] = ()
    flags: frozenset[str] = frozenset()

    @property
    def takes_node(self) -> bool:
        return "node" in self.flags

    @property
    def takes_constant(self) -> bool:
        return not self.flags.isdisjoint(("string", "number", "keyword"))


class Reification(NamedTuple):
    """`x :place y` as a node: `(concept source_role x target_role y)`."""

    role: str
    concept: str
    source_role: str
    target_role: str


@dataclass(frozen=True, eq=False)
class Inventory:
    """Lists of labels by heading, each in written order.

    Attributes:
        lists: keyed `roles`, `values :aspect`, `relations :coref` and so on.
        open_lists: the headings of the lists that are suggestions and not complete.
    """

    lists: dict[str, dict[str, Label]] = field(default_factory=dict)
    rolesets: dict[str, Roleset] = field(default_factory=dict)
    open_lists: frozenset[str] = frozenset()

    def __or__(self, other: Inventory) -> Inventory:
        """Both inventories; `other` wins where it says more of a label than its name."""
        headings = {**self.lists, **other.lists}
        lists = {name: dict(self._list(name)) for name in headings}
        for heading, labels in other.lists.items():
            for name, label in labels.items():
                if label.help or label.flags - {"node"} or name not in lists[heading]:
                    lists[heading][name] = label
        return Inventory(lists, self.rolesets | other.rolesets, self.open_lists | other.open_lists)

    def _list(self, heading: str) -> dict[str, Label]:
        return self.lists.get(heading, {})

    @cached_property
    def roles(self) -> dict[str, Label]:
        return self._list("roles")

    @property
    def entity_types(self) -> dict[str, Label]:
        return self._list("entity types")

    @property
    def concepts(self) -> dict[str, Label]:
        """The abstract concepts that have no numbered roles: `and`, `date-entity`."""
        return self._list("concepts")

    @property
    def ignored_checks(self) -> dict[str, Label]:
        return self._list("ignored checks")

    def role(self, role: str) -> Label | None:
        """The entry for a role, also when it is inverted or any `:opN`."""
        if role in self.roles:
            return self.roles[role]
        plain = role[:-3] if is_inverse(role) else role
        if plain not in self.roles and _OPERAND.fullmatch(plain):
            return self.roles[":op1"]._replace(name=plain, help="A further member or operand.")
        return self.roles.get(plain)

    def values(self, role: str) -> dict[str, Label]:
        return self._list(f"values {role}")

    def is_closed(self, role: str) -> bool:
        """Whether the listed values are the only ones that an attribute may have."""
        return bool(self.values(role)) and f"values {role}" not in self.open_lists

    @cached_property
    def groups(self) -> list[str]:
        """The groups of document-level relations: `:temporal`, `:modal`, `:coref`."""
        return [name.split()[1] for name in self.lists if name.startswith("relations ")]

    def relations(self, group: str) -> dict[str, Label]:
        return self._list(f"relations {group}")

    def constants(self, group: str) -> dict[str, Label]:
        """What a document-level relation may name besides nodes, such as `author`."""
        return self._list(f"constants {group}")

    @cached_property
    def all_constants(self) -> frozenset[str]:
        return frozenset(name for group in self.groups for name in self.constants(group))

    @cached_property
    def non_events(self) -> frozenset[str]:
        """Concepts that structure discourse or hold data, whatever roles they have."""
        labels = (*self.concepts.values(), *self._list("rolesets").values())
        return frozenset(label.name for label in labels if "no-event" in label.flags)

    @cached_property
    def reifications(self) -> dict[str, Reification]:
        """By role."""
        entries = self._list("reifications").values()
        return {entry.name: Reification(entry.name, *entry.help.split()) for entry in entries}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {entry.name.lower(): entry.help for entry in self._list("spellings").values()}

    def standard_role(self, role: str) -> str:
        """The release's spelling of a role: `:modal-strength` for `:modstr`, `:ARG0` for `:arg0`.

        Unknown roles come back as they are.
        """
        if self.role(role):
            return role
        lower = role.lower()
        plain, suffix = (lower[:-3], "-of") if is_inverse(lower) else (lower, "")
        standard = self._spellings.get(plain, plain.replace(":arg", ":ARG")) + suffix
        return standard if self.role(standard) else role

    def standard_value(self, role: str, value: str) -> str:
        """The release's spelling of an attribute value: `full-affirmative` for `FullAff`."""
        return self._respelled(value, self.values(self.standard_role(role)).keys())

    def standard_relation(self, group: str, role: str) -> str:
        """The release's spelling of a document-level relation, such as `:FullAff`."""
        names = {name[1:] for name in self.relations(group)}
        return role[:1] + self._respelled(role[1:], names)

    def standard_constant(self, name: str) -> str:
        """`document-creation-time` for `DCT`; a variable comes back as it is."""
        return self._respelled(name, self.all_constants)

    def _respelled(self, label: str, known: Container[str]) -> str:
        lower = label.lower().strip('"')
        candidates = (label, lower, self._spellings.get(lower, ""))
        return next((candidate for candidate in candidates if candidate in known), label)


def parse_inventory(text: str, path: Path | None = None) -> Inventory:
    """Read the plain format. Raises InputError with the line of a mistake."""
    lists: dict[str, dict[str, Label]] = {}
    rolesets: dict[str, Roleset] = {}
    open_lists: set[str] = set()
    heading, group = "", ""
    above: list[tuple[int, str]] = []
    for number, line in enumerate(text.expandtabs(4).splitlines(), 1):
        content = line.strip()
        entry = _ENTRY.fullmatch(content)
        if not entry or entry[1] == "#":
            continue
        try:
            if content.startswith("["):
                heading, group, is_open = _heading(content)
                open_lists.update([heading] if is_open else [])
                above = []
                continue
            indent = len(line) - len(line.lstrip())
            above = [(depth, name) for depth, name in above if depth < indent]
            label = _label(heading, entry, group, (above[-1][1],) if above else ())
            if heading == "rolesets" and (above or label.name.startswith(":")):
                _add_role(rolesets, label)
                continue
        except ValueError as error:
            raise InputError(str(error), path, number) from error
        if heading == "rolesets":
            rolesets.pop(label.name, None)
            rolesets[label.name] = Roleset(label.name, label.help)
        labels = lists.setdefault(heading, {})
        if (earlier := labels.get(label.name)) and not label.help:
            label = earlier._replace(parents=earlier.parents + label.parents)
        labels[label.name] = label
        above.append((indent, label.name))
    return Inventory(lists, rolesets, frozenset(open_lists))


def _heading(line: str) -> tuple[str, str, bool]:
    match = _HEADING.fullmatch(line)
    kind = " ".join(match[1].lower().split()) if match else ""
    if match and kind in _BY_ROLE and (role := match[2] or match[3]):
        return f"{kind} {_with_colon(role.strip())}", "", bool(match[4])
    if match and kind in _PLAIN:
        return kind, (match[3] or "").strip(), False
    known = [f"[{name}]" for name in _PLAIN] + [f"[{name} :NAME]" for name in _BY_ROLE]
    raise ValueError(f"{line} is not a known heading. Use one of {', '.join(known)}.")


def _with_colon(role: str) -> str:
    return ":" + role.removeprefix(":")


def _label(heading: str, entry: re.Match[str], group: str, parents: tuple[str, ...]) -> Label:
    name, flags, help = entry[1], frozenset((entry[2] or "").split()), entry[3]
    if not heading:
        raise ValueError(f"Put a heading, such as [rolesets] or [roles], above {name}.")
    if heading in ("roles", "reifications") or heading.startswith("relations "):
        name = _with_colon(name)
    if heading == "roles" and flags.isdisjoint(_TAKES):
        flags |= {"node"}
    if heading == "reifications" and len(help.split()) != 3:
        raise ValueError("Write a reification as in `:place have-place-91 :ARG1 :ARG2`.")
    return Label(name, help, group, parents, flags)


def _add_role(rolesets: dict[str, Roleset], label: Label) -> None:
    if not rolesets:
        raise ValueError(f"Put the roleset, such as buy-01, above its role {label.name}.")
    roleset = rolesets[next(reversed(rolesets))]
    role = Role(role_label(label.name), label.help)
    rolesets[roleset.id] = roleset._replace(roles=(*roleset.roles, role))


@cache
def standard_labels() -> Inventory:
    """The labels of the UMR release, with a roleset for each reification."""
    paths = (RESOURCES / "lexicon" / f"{name}.txt" for name in ("roles", "values", "concepts"))
    labels = parse_inventory("\n".join(path.read_text(encoding="utf-8") for path in paths))
    for role, concept, source, target in labels.reifications.values():
        roles = sorted([Role(source, f"what has the {role}"), Role(target, f"its {role}")])
        roleset = Roleset(concept, f"Says as a node what {role} says as an edge.", (), (*roles,))
        labels.rolesets.setdefault(concept, roleset)
    return labels
