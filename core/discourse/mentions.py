"""The ends of document-level relations, as an annotator knows them: by their words."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from core.formats.alignment import runs
from core.formats.document import Document, Entry
from core.lexicon.events import is_entity, is_event
from core.lexicon.inventory import standard_labels
from core.model import Graph, Kind, Sentence

_TIME_CONCEPTS = frozenset({"date-entity", "date-interval", "today", "now", "yesterday"})
_FARTHEST_SEARCH = 3000


class Sort(Enum):
    EVENT = "event"
    ENTITY = "entity"
    TIME = "time"
    OTHER = "other"
    CONSTANT = "constant"
    UNKNOWN = "unknown"


class Mention(NamedTuple):
    """A node, or a constant such as `author`.

    Attributes:
        text: its name, else its words, else its concept.
        place, number: its sentence's index and `snt` number; -1 and 0 where it has none.
        name: the words of its `:name`.
        person, plurality: its `:refer-person` and `:refer-number`.
    """

    var: str
    text: str
    sort: Sort
    place: int = -1
    number: int = 0
    concept: str = ""
    name: tuple[str, ...] = ()
    person: str = ""
    plurality: str = ""

    @property
    def short(self) -> str:
        """The text, with the guidelines' abbreviation for the longest and commonest constant."""
        return "DCT" if self.var == "document-creation-time" else self.text

    @property
    def caption(self) -> str:
        """`she (person, snt3)`; a constant stands alone."""
        if self.place < 0:
            return self.text + (" (no such node)" if self.sort is Sort.UNKNOWN else "")
        concept = "" if self.concept == self.text else f"{self.concept}, "
        return f"{self.text} ({concept}snt{self.number})"


def constant(name: str) -> Mention:
    return Mention(name, name, Sort.CONSTANT)


def mentions_in(document: Document, index: int) -> Mapping[str, Mention]:
    """A sentence's nodes by variable, in written order."""
    return _mentions(document.entries[index], index)


@lru_cache(maxsize=1024)
def _mentions(entry: Entry, index: int) -> dict[str, Mention]:
    sentence = entry.sentence
    graph, labels = sentence.graph, standard_labels()
    mentions = {}
    for var, concept in graph.concepts.items():
        roles = {labels.standard_role(edge.role): edge.target for edge in graph.outgoing(var)}
        name = tuple(graph.name_words(roles.get(":name", "")))
        person, plurality = (
            labels.standard_value(role, roles.get(role, ""))
            for role in (":refer-person", ":refer-number")
        )
        pronoun = " ".join(filter(None, (person, plurality))) if person else ""
        text = " ".join(name) or words_of(sentence, var) or pronoun or concept
        mentions[var] = Mention(
            var, text, _sort(graph, var), index, sentence.number, concept, name, person, plurality
        )
    return mentions


def words_of(sentence: Sentence, var: str) -> str:
    """The words that a node is aligned to, with … for a gap."""
    spans = (sentence.words[first - 1 : last] for first, last in runs(sentence.graph.words(var)))
    return " … ".join(" ".join(span) for span in spans if span)


def in_context(document: Document, mention: Mention) -> str:
    """The mention's sentence, with its words in brackets."""
    if mention.place < 0:
        return ""
    sentence = document[mention.place]
    graph = sentence.graph
    own = graph.words(mention.var) or graph.words(graph.value(mention.var, ":name") or "")
    text = " ".join(f"[{w}]" if n in own else w for n, w in enumerate(sentence.words, 1))
    return f"snt{mention.number}: {text.replace('] [', ' ')}"


def _sort(graph: Graph, var: str) -> Sort:
    if is_event(graph, var):
        return Sort.EVENT
    above = graph.parent_edge(var)
    if graph.concepts[var] in _TIME_CONCEPTS or (above and above.role in (":temporal", ":time")):
        return Sort.TIME
    return Sort.ENTITY if is_entity(graph, var) else Sort.OTHER


def governed(graph: Graph, var: str, *roles: str) -> list[str]:
    """The nodes that fill these roles of a node, whichever way round they are written."""
    spell = standard_labels().standard_role
    parts = (edge.part for edge in graph.edges if edge.kind is not Kind.ATTRIBUTE)
    return [part.target for part in parts if part.var == var and spell(part.role) in roles]


def mention_of(document: Document, index: int, name: str) -> Mention:
    """What a name means in sentence `index`: its last definition so far, or a constant."""
    if found := mentions_in(document, index).get(name):
        return found
    labels = standard_labels()
    if labels.standard_constant(name) in labels.all_constants:
        return constant(labels.standard_constant(name))
    numbered = re.match(r"s(\d{1,9})", name)
    places = list(range(index - 1, max(index - _FARTHEST_SEARCH, -1), -1))
    if numbered:  # Where sentences are numbered in order, the name says where to look.
        home = index - (document[index].number - int(numbered[1]))
        places = [home, *places] if 0 <= home < index else places
    for place in places:
        if name in document.entries[place].source and name in document[place].graph.concepts:
            return mentions_in(document, place)[name]
    return Mention(name, name, Sort.UNKNOWN) if numbered else constant(name)
