"""What a rule is. Its function's name is its name, and its docstring is its reason."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from core.convert.ud.work import Node, Work

    Action = Callable[[Work, Node], None]
    Scope = Callable[[Work], Iterable[Node]]


class Rule(NamedTuple):
    """A rule and the words that it looks at.

    Attributes:
        upos, rel, listed: it is tried on words with one of these parts of speech, one of these
            universal relations and a place in one of these word lists; empty means any.
        over: or else on the nodes that this function returns when the rule's turn comes.
    """

    name: str
    reason: str
    apply: Action
    upos: frozenset[str] = frozenset()
    rel: frozenset[str] = frozenset()
    listed: frozenset[str] = frozenset()
    over: Scope | None = None


class Family(list[Rule]):
    """The rules of one module, which apply in the order in which they are written."""

    def on(
        self, *, upos: str = "", rel: str = "", listed: str = "", over: Scope | None = None
    ) -> Callable[[Action], Action]:
        """Make a function a rule. Alternatives are separated by spaces."""

        def register(action: Action) -> Action:
            name = action.__name__.replace("_", "-")
            reason = " ".join((action.__doc__ or "").partition("\n\n")[0].split())
            tags, rels, lists = (frozenset(text.split()) for text in (upos, rel, listed))
            self.append(Rule(name, reason, action, tags, rels, lists, over))
            return action

        return register


events: Scope = attrgetter("events")
"""The scope of rules about clauses: every word that heads an event or a state."""

numerals: Scope = attrgetter("numerals")
"""Every word that was found to spell a number, though a date may since have used it."""


def events_and_states(work: Work) -> list[Node]:
    """Every node that takes aspect and modal strength, with or without a word of its own."""
    return work.events + work.states
