"""How the annotator has worked in this document, so that a new node is proposed the same way.

Projects differ: a concept is a stem here and the whole word there, with `-00` or without.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from core.editing.attributes import OF_EVENTS
from core.editing.glosses import gloss_of
from core.formats.document import Document, Entry
from core.lexicon.events import is_event
from core.model import Graph, Kind, Part, Sentence, Status
from core.model.labels import without_sense

_REACH, _SAMPLE = 400, 12
"""How many sentences a word is looked for in, and how many are read for one question."""

_NO_SENSE = "-00"


class Use(NamedTuple):
    """A node that a word was given. It is `exact` for the same form, not just the same stem."""

    graph: Graph
    var: str
    exact: bool


def sort_of(graph: Graph, var: str) -> str:
    """Events, pronouns and other nodes take different roles."""
    return "event" if is_event(graph, var) else "pronoun" * bool(graph.value(var, ":refer-person"))


class Habits:
    """Learned from the nearest sentences that somebody has worked on; with no document, none.

    Attributes:
        blind: the annotator takes part in an agreement study, and is proposed no attribute.
    """

    def __init__(self, document: Document | None = None, index: int = 0, *, blind: bool = False):
        self.blind = blind
        self._entries, self._index = document.entries if document else (), index

    def _around(self) -> list[Entry]:
        """This sentence, those before it, and a few after."""
        end = self._index + 1
        before = self._entries[max(end - _REACH, 0) : end]
        return [*reversed(before), *self._entries[end : end + _SAMPLE]]

    @staticmethod
    def _reviewed(entries: Iterable[Entry]) -> Iterator[Sentence]:
        for entry in islice((entry for entry in entries if entry.source), _SAMPLE):
            sentence = entry.sentence
            if sentence.graph and sentence.status in ("", Status.ACCEPTED, Status.IN_PROGRESS):
                yield sentence

    @cached_property
    def _near(self) -> list[Sentence]:
        return list(self._reviewed(self._around()))

    @cached_property
    def _events(self) -> list[tuple[Graph, str]]:
        """Those that words stand for; abstract predicates follow rules of their own."""
        return [
            (graph, var)
            for graph in (sentence.graph for sentence in self._near)
            for var, concept in graph.concepts.items()
            if not concept.endswith(("-91", "-92")) and is_event(graph, var)
        ]

    def uses(self, sentence: Sentence, words: Sequence[int]) -> list[Use]:
        """The nodes of these words elsewhere: the same form before the same stem, nearest first."""
        wanted = [gloss_of(sentence, position) for position in words]
        stem = wanted[0].stem
        spellings = {stem, stem.capitalize(), stem.upper()}
        holding = (e for e in self._around() if any(text in e.source for text in spellings))
        found = []
        for other in self._reviewed(holding):
            graph, seen = other.graph, set()
            # A verb shares its word with the persons that it marks.
            for var in sorted(graph.concepts, key=lambda v: bool(graph.value(v, ":refer-person"))):
                own = graph.words(var)
                if len(own) != len(words) or own in seen or max(own) > len(other.words):
                    continue
                seen.add(own)
                above = graph.parent_edge(var)
                var = above.source if above and above.role == ":name" else var
                theirs = [gloss_of(other, position) for position in own]
                exact = [g.word for g in theirs] == [g.word for g in wanted]
                related = [g.stem for g in theirs] == [g.stem for g in wanted]
                if (exact or related) and Part(var) not in graph.guessed:
                    found.append(Use(graph, var, exact))
        return sorted(found, key=lambda use: not use.exact)

    @cached_property
    def keeps_affixes(self) -> bool:
        """Whether a concept is more often the whole word than its stem."""
        lead = 0
        for sentence in self._near:
            for var, words in sentence.graph.alignment.items():
                if len(words) == 1 and words[0] <= len(sentence.words):
                    gloss = gloss_of(sentence, words[0])
                    concept = without_sense(sentence.graph.concepts[var]).lower()
                    lead += (concept == gloss.word) - (concept == gloss.stem)
        return lead > 0

    @property
    def sense(self) -> str:
        """What follows an event's lemma where no lexicon numbers its senses."""
        marked = sum(graph.concepts[var].endswith(_NO_SENSE) for graph, var in self._events)
        return _NO_SENSE if 2 * marked >= len(self._events) > 0 else ""

    def event_attributes(self) -> dict[str, str]:
        """An event's usual aspect, and its usual modal strength if the graphs state any."""
        usual = dict(zip(OF_EVENTS, ("performance", "full-affirmative"), strict=True))
        for role in OF_EVENTS if self._events else ():
            values = Counter(filter(None, (graph.value(var, role) for graph, var in self._events)))
            if values:
                usual[role] = values.most_common(1)[0][0]
            elif role != ":aspect":
                del usual[role]
        return usual

    def roles(self, under_event: bool, sort: str) -> list[str]:
        """The roles that such a child gets under such a parent, commonest first."""
        counts = Counter(
            edge.role
            for graph in (sentence.graph for sentence in self._near)
            for edge in graph.edges
            if edge.kind is Kind.CHILD
            and is_portable(edge.role)
            and is_event(graph, edge.source) == under_event
            and sort_of(graph, edge.target) == sort
        )
        return [role for role, _ in counts.most_common()]


def is_portable(role: str) -> bool:
    """A numbered role means something else under each parent."""
    return role != ":name" and not any(map(str.isdecimal, role))
