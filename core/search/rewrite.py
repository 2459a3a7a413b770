"""Replacing by pattern. The replacement says what the matched part should look like instead.

    (* :poss *)                    (* :possessor *)          another role
    (*-00)                         (*-01)                    stars keep what they matched
    (say-01 !:aspect)              (* :aspect performance)   a new attribute
    (* :mode expressive)           (*)                       a branch that is left out goes

Whatever the pattern does not mention stays as it is.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from core.editing.graph_edits import remove_edge, with_graph
from core.editing.spelling import concept_of, role_of, value_of
from core.lexicon.inventory import standard_labels
from core.model import Edge, Graph, Kind, Part, Sentence
from core.model.labels import invert, is_quoted, new_variable
from core.search.pattern import Branch, Glob, Match, Node, PatternError, matches, parse_pattern


def parse_replacement(text: str, pattern: Node) -> Node:
    replacement = parse_pattern(text, frozenset(n.name for n in pattern.walk() if n.name))
    for node in replacement.walk():
        if any(branch.absent for branch in node.branches):
            raise PatternError("A replacement has no !. To remove a branch, leave it out.")
        if any(len(g.alternatives) > 1 for g in (node.concept, *(b.role for b in node.branches))):
            raise PatternError("A replacement cannot offer alternatives with |.")
    return replacement


def rewritten(sentence: Sentence, pattern: Node, replacement: Node) -> Sentence:
    """The sentence with each match replaced, unless an earlier replacement has undone it."""
    new = sentence
    for match in matches(pattern, sentence):
        parts = {edge.part for edge in new.graph.edges}
        top = match.nodes[pattern]
        if top in new.graph.concepts and all(edge.part in parts for edge in match.edges.values()):
            new = _Rewriter(new, match).apply(pattern, replacement)
    # Nobody has looked at the rest of a draft, so it stays one.
    return replace(new, meta=sentence.meta)


def _filled(new: Glob, old: Glob | None, label: str) -> str:
    """The label that `new` makes of one that fitted `old`."""
    pieces = new.alternatives[0]
    if is_quoted(new.text):
        return new.text
    if old and new.text in ("*", old.text):
        return label
    stars = old.stars(label) if old else []
    if len(pieces) - 1 > len(stars):
        raise PatternError(f"The * in {new.text} stands for nothing in the pattern.")
    return (
        "".join(piece + star for piece, star in zip(pieces[:-1], stars, strict=False)) + pieces[-1]
    )


def _pairs(old: Node, new: Node) -> dict[Branch, Branch]:
    """Each branch of the replacement with the pattern's branch that it continues."""

    def unnamed(a: Branch, b: Branch) -> bool:
        return not (a.node.name or b.node.name)

    def same_role(a: Branch, b: Branch) -> bool:
        return (a.role.text.lower(), a.inverse) == (b.role.text.lower(), b.inverse)

    tests: tuple[Callable[[Branch, Branch], bool], ...] = (
        lambda a, b: bool(a.node.name) and a.node.name == b.node.name,
        lambda a, b: unnamed(a, b) and same_role(a, b) and a.node.concept == b.node.concept,
        lambda a, b: not b.node.name and same_role(a, b),
        lambda a, b: not b.node.name and a.node.concept == b.node.concept,
        lambda a, b: not b.node.name and b.node.concept.text == "*",
    )
    pairs: dict[Branch, Branch] = {}
    for test in tests:
        for b in (branch for branch in new.branches if branch not in pairs):
            free = (a for a in old.branches if not a.absent and a not in pairs.values())
            if partner := next((a for a in free if test(a, b)), None):
                pairs[b] = partner
    return pairs


class _Rewriter:
    def __init__(self, sentence: Sentence, match: Match):
        self.sentence, self.match = sentence, match
        self.graph = graph = sentence.graph
        self.concepts = dict(graph.concepts)
        self.written = {edge.part: edge for edge in graph.edges}
        self.named = {node.name: node for node in match.nodes if node.name and not node.bare}
        self.new_names: dict[str, str] = {}
        self.changes: dict[Edge, Edge] = {}
        self.removed: list[Part] = []
        self.added: list[Edge] = []

    def apply(self, pattern: Node, replacement: Node) -> Sentence:
        if replacement.name in self.named and replacement.name != pattern.name:
            raise PatternError("The replacement must start from the same node as the pattern.")
        self.node(pattern, replacement, self.match.nodes[pattern])
        edges = [self.changes.get(edge, edge) for edge in self.graph.edges]
        for edge in self.added:
            if all(edge.part != other.part for other in edges):
                edges.append(edge)
            elif edge.part in self.removed:
                self.removed.remove(edge.part)
        reviewed = {Part(v) for v, c in self.concepts.items() if c != self.graph.concepts.get(v)}
        guessed = self.graph.guessed - reviewed
        graph = self.graph.changed(concepts=self.concepts, edges=edges, guessed=guessed)
        sentence = with_graph(self.sentence, graph)
        for part in self.removed:
            if any(edge.part == part for edge in sentence.graph.edges):
                sentence = remove_edge(sentence, part)
        return sentence

    def node(self, old: Node | None, new: Node, var: str) -> None:
        if old and not new.is_reference:
            concept = _filled(new.concept, old.concept, self.graph.concepts[var])
            if concept != self.graph.concepts[var]:
                self.concepts[var] = concept_of(concept)
        if new.name:
            self.new_names[new.name] = var
        if new.bare:
            return
        pairs = _pairs(old, new) if old else {}
        for branch in old.branches if old else ():
            if not branch.absent and branch not in pairs.values():
                self.removed.append(self.edge_of(branch).part)
        for branch in new.branches:
            if branch in pairs:
                self.change(pairs[branch], branch)
            else:
                self.add(var, branch)

    def edge_of(self, branch: Branch) -> Edge:
        return self.written[self.match.edges[branch].part]

    def change(self, old: Branch, new: Branch) -> None:
        edge = self.edge_of(old)
        role = role_of(_filled(new.role, old.role, edge.part.role))
        if edge.kind is Kind.ATTRIBUTE:
            if not new.node.bare:
                self.removed.append(edge.part)
                return self.add(edge.source, new)
            value = _filled(new.node.concept, old.node.concept, edge.target)
            if value != edge.target:
                value = value_of(value, string=is_quoted(edge.target) or value in self.concepts)
            self.changes[edge] = edge._replace(role=role, target=value)
            return None
        backwards = (edge.role != edge.part.role) != (old.inverse != new.inverse)
        self.changes[edge] = edge._replace(role=invert(role) if backwards else role)
        return self.node(old.node, new.node, self.match.nodes[old.node])

    def add(self, source: str, branch: Branch) -> None:
        role = role_of(_filled(branch.role, None, "")) + "-of" * branch.inverse
        node, label = branch.node, standard_labels().role(role_of(branch.role.text))
        if node.name in self.named:
            old = self.named[node.name]
            self.added.append(Edge(source, role, self.match.nodes[old], Kind.REFERENCE))
            return self.node(old, node, self.match.nodes[old])
        if node.is_reference:
            if node.name not in self.new_names:
                raise PatternError(f"Define {node.name} before referring to it.")
            return self.added.append(Edge(source, role, self.new_names[node.name], Kind.REFERENCE))
        text = _filled(node.concept, None, "")
        if node.bare and _is_constant(role, text, takes_node=bool(label and label.takes_node)):
            value = value_of(text, string=text in self.concepts)
            return self.added.append(Edge(source, role, value, Kind.ATTRIBUTE))
        var = new_variable(
            text, self.sentence.number, {*self.concepts, *(e.target for e in self.graph.edges)}
        )
        self.concepts[var] = concept_of(text)
        self.added.append(Edge(source, role, var))
        return self.node(None, node, var)


def _is_constant(role: str, text: str, *, takes_node: bool) -> bool:
    """Whether a new value without brackets is a constant, and not a node's concept."""
    listed = text in standard_labels().values(role)
    return listed or not takes_node or not text[:1].isalpha()


def changes(old: Graph, new: Graph) -> Iterator[str]:
    """What differs between two states of a graph, a short line for each change."""

    def spell(graph: Graph, part: Part) -> str:
        return (
            f"{graph.concepts[part.var]} {part.role} {graph.concepts.get(part.target, part.target)}"
        )

    for var, concept in old.concepts.items():
        if new.concepts.get(var, concept) != concept:
            yield f"{concept} → {new.concepts[var]}"
    before, after = ([edge.part for edge in graph.edges] for graph in (old, new))
    added = [part for part in after if part not in before]
    for part in (part for part in before if part not in after):
        heirs = (p for p in added if p.var == part.var and (p.role == part.role or p[2] == part[2]))
        if heir := next(heirs, None):
            added.remove(heir)
            yield f"{spell(old, part)} → {spell(new, heir).partition(' ')[2]}"
        else:
            yield f"− {spell(old, part)}"
    yield from (f"+ {spell(new, part)}" for part in added)
