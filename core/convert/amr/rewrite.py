"""The graph that the AMR rules work on: it can be changed in place, and remembers why."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.align import align
from core.convert.ud.wordlists import word_lists
from core.model import Draft, Edge, Evidence, Graph, Kind, Options, Part, Sentence
from core.model.labels import without_sense

UNCHANGED = Evidence("amr", "As it is in the AMR.")


@dataclass(eq=False)
class Link:
    """An edge or attribute in its plain direction, so a rule need not care about `-of`.

    Attributes:
        inverted: whether it is written inside `target`, as `:role-of source`.
    """

    source: str
    role: str
    target: str
    kind: Kind = Kind.CHILD
    inverted: bool = False
    why: Evidence = UNCHANGED
    guess: bool = False

    @property
    def is_attribute(self) -> bool:
        return self.kind is Kind.ATTRIBUTE

    @property
    def inside(self) -> str:
        """The node in which it is written."""
        return self.target if self.inverted else self.source

    @property
    def edge(self) -> Edge:
        edge = Edge(self.source, self.role, self.target, self.kind)
        return edge.inverted() if self.inverted else edge

    def turn(self) -> None:
        """Swap source and target, and leave it written where it is."""
        self.source, self.target, self.inverted = self.target, self.source, not self.inverted

    def move(self, old: str, new: str) -> None:
        """Attach the ends that are at `old` to `new`."""
        if self.source == old:
            self.source = new
        if self.target == old and not self.is_attribute:
            self.target = new


class Rewrite:
    """An AMR on its way to UMR.

    Attributes:
        rule: the name of the rule that is running, which signs the changes.
        words: the sentence's words in lower case.
        spans: the words of the AMR's nodes, as given or else as found, for the rules to read.
        guessed: the nodes whose concept is a guess.
    """

    def __init__(self, sentence: Sentence, options: Options):
        graph = sentence.graph
        self.sentence, self.options, self.rule = sentence, options, ""
        self.words = [word.lower() for word in sentence.words]
        self.lists = word_lists("en")
        self.top = graph.top
        self.concepts = dict(graph.concepts)
        self.spans = align(sentence).alignment
        self.links = [
            Link(*edge.part, edge.kind, edge.part.role != edge.role) for edge in graph.edges
        ]
        self.why = dict.fromkeys(graph.concepts, UNCHANGED)
        self.guessed: set[str] = set()

    def nodes(self, *concepts: str) -> Iterator[str]:
        """The nodes with these concepts, or all; the graph may be changed meanwhile."""
        for var in list(self.concepts):
            if var in self.concepts and (not concepts or self.concepts[var] in concepts):
                yield var

    def having(self, *roles: str) -> Iterator[Link]:
        """The links with these roles; the graph may be changed meanwhile."""
        for link in list(self.links):
            if link.role in roles and link in self.links:
                yield link

    def link(self, var: str, role: str) -> Link | None:
        return next((k for k in self.links if k.source == var and k.role == role), None)

    def node_at(self, var: str, role: str) -> str | None:
        """The node that fills a role; None if nothing or a constant does."""
        link = self.link(var, role)
        return link.target if link and not link.is_attribute else None

    def concept_at(self, link: Link) -> str:
        return "" if link.is_attribute else self.concepts[link.target]

    def touching(self, var: str) -> list[Link]:
        return [
            k for k in self.links if k.source == var or (k.target == var and not k.is_attribute)
        ]

    def parent(self, var: str) -> Link | None:
        """The link under which a node is defined."""
        under = (k for k in self.touching(var) if k.kind is Kind.CHILD and k.inside != var)
        return None if var == self.top else next(under, None)

    def is_predicate(self, var: str) -> bool:
        return without_sense(self.concepts[var]) != self.concepts[var]

    def is_negated(self, var: str) -> bool:
        return any(link.source == var and link.target == "-" for link in self.having(":polarity"))

    def evidence(self, reason: str) -> Evidence:
        return Evidence(self.rule, reason)

    def rename(self, var: str, concept: str, reason: str, *, guess: bool = False) -> None:
        self.concepts[var], self.why[var] = concept, self.evidence(reason)
        if guess:
            self.guessed.add(var)

    def relabel(self, link: Link, role: str, reason: str, *, guess: bool = False) -> None:
        link.role, link.why, link.guess = role, self.evidence(reason), guess

    def new_node(self, concept: str, reason: str, *, guess: bool = False) -> str:
        """A node for no word. The caller connects it."""
        var = f"new {len(self.why)}"  # no variable of the input has a space
        self.rename(var, concept, reason, guess=guess)
        return var

    def connect(
        self, source: str, role: str, target: str, reason: str, kind: Kind = Kind.CHILD
    ) -> Link:
        self.links.append(Link(source, role, target, kind, why=self.evidence(reason)))
        return self.links[-1]

    def set(self, var: str, role: str, value: str, reason: str, *, guess: bool = False) -> None:
        """Add an attribute, unless the node has that role already."""
        if not self.link(var, role):
            self.connect(var, role, value, reason, Kind.ATTRIBUTE).guess = guess

    def take_place(self, new: str, old: str) -> None:
        """Define `new` where `old` is defined."""
        if parent := self.parent(old):
            parent.move(old, new)
        if self.top == old:
            self.top = new

    def remove(self, var: str) -> None:
        """Remove a node and its links. The caller keeps the rest connected."""
        for link in self.touching(var):
            self.links.remove(link)
        del self.concepts[var]

    def draft(self) -> Draft:
        """The graph so far, with the AMR's variables and alignments."""
        edges = dict.fromkeys(link.edge for link in self.links)
        evidence = {Part(var): self.why[var] for var in self.concepts}
        evidence |= {link.edge.part: link.why for link in self.links}
        guessed = [*map(Part, self.guessed), *(k.edge.part for k in self.links if k.guess)]
        graph = Graph.build(self.top, self.concepts, edges, self.sentence.graph.alignment, guessed)
        return Draft(graph, evidence)
