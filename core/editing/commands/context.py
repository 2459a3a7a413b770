"""What a command works on, and what comes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from core.editing import naming, new_nodes
from core.editing.graph_edits import Renamed
from core.editing.habits import Habits
from core.errors import EditError
from core.formats.document import Document
from core.lexicon.lexicon import Lexicon
from core.model import Graph, Sentence


@dataclass(frozen=True)
class Context:
    """A sentence as the annotator sees it.

    Attributes:
        selected: the variable that a command means when it names no node.
        drafts: the machines' graphs, which know what concept a word stands for.
        document, index: all the sentences and this one's place, for document relations.
        blind: whether new nodes come without proposed attributes.
    """

    sentence: Sentence
    lexicon: Lexicon
    selected: str | None = None
    drafts: Sequence[Graph] = ()
    document: Document | None = field(default=None, repr=False)
    index: int = 0
    blind: bool = False

    @property
    def graph(self) -> Graph:
        return self.sentence.graph

    def node(self, *names: str) -> str:
        """The node with this name; the selected one for none."""
        if len(names) > 1:
            raise EditError(f"Name one node, not “{' '.join(names)}”.")
        return naming.find_node(self.sentence, names[0] if names else "", self.selected)

    def nodes_for(self, words: Sequence[int]) -> list[Graph]:
        """What these words could stand for, likeliest first."""
        habits = Habits(self.document, self.index, blind=self.blind)
        return new_nodes.nodes_for(self.sentence, words, self.lexicon, self.drafts, habits)

    def text(self, var: str) -> str:
        return naming.node_text(self.graph, var)


class Outcome(NamedTuple):
    """The sentence after a command, what was done in a few words, and the node to select."""

    sentence: Sentence
    summary: str
    selected: str | None
    names: Mapping[str, str] = MappingProxyType({})

    @property
    def edited(self) -> Renamed:
        """The result as a Session takes it."""
        return Renamed(self.sentence, self.names)
