"""`node :role target`: a new node, a re-entrancy, an attribute or a new role."""

import re
from dataclasses import replace

from core.editing import attributes, graph_edits, naming, new_nodes
from core.editing.commands.context import Context, Outcome
from core.editing.commands.tokens import expand_value, fitting
from core.editing.spelling import concept_of
from core.errors import EditError
from core.formats.penman import parse_graph
from core.model import Edge, Graph, Kind
from core.model.labels import is_quoted, unquote

NEW = "+"
"""Before a concept: make another node even though the graph has one."""

_NUMBER = re.compile(r"[-+]|[-+]?\d+(?:[.,:]\d+)*")


def relate(context: Context, var: str, role: str, target: list[str]) -> Outcome:
    if not target:
        return change_role(context, above(context, var), role)
    if _is_constant(context, var, role, target):
        return _set_attribute(context, var, role, " ".join(target))
    if len(target) == 1 and (code := target[0].lower()) in new_nodes.PRONOUNS:
        return add(context, var, role, new_nodes.pronoun(context.sentence, code, var))
    if other := _existing(context, target):
        sentence = graph_edits.add_edge(context.sentence, var, role, other)
        link = naming.edge_text(context.graph, var, role, other, Kind.REFERENCE)
        return Outcome(sentence, f"Re-entrancy: {link}", var)
    return add(context, var, role, fragment_of(context, target))


def above(context: Context, var: str) -> Edge:
    """The edge under which a node hangs."""
    if edge := context.graph.parent_edge(var):
        return edge
    raise EditError(f"{context.text(var)} is the top, and has no role. Add what the role leads to.")


def change_role(context: Context, edge: Edge, role: str) -> Outcome:
    label = context.lexicon.labels.role(role)
    if edge.kind is not Kind.ATTRIBUTE and label and not label.takes_node:
        raise EditError(f"{role} needs a value.")
    sentence = graph_edits.set_role(context.sentence, edge.part, role)
    link = naming.edge_text(context.graph, *edge._replace(role=role))
    selected = edge.target if edge.kind is Kind.CHILD else edge.source
    return Outcome(sentence, f"Change {edge.role}: {link}", selected)


def add(context: Context, parent: str | None, role: str, fragment: Graph) -> Outcome:
    """Add new nodes. The parent stays selected, since its other roles usually come next."""
    sentence = graph_edits.graft(context.sentence, parent, role, fragment)
    place = f" under {context.text(parent)} as {role}" if parent else " as the top"
    summary = f"Add {described(context, fragment)}{place}"
    return Outcome(sentence, summary, parent or sentence.graph.top)


def described(context: Context, fragment: Graph) -> str:
    words = naming.words_text(context.sentence, fragment.words(fragment.top))
    text = naming.node_text(fragment, fragment.top)
    return f"{text} (aligned to “{words}”)" if words else f"{text} (unaligned)"


def _is_constant(context: Context, var: str, role: str, target: list[str]) -> bool:
    labels = context.lexicon.labels
    label = labels.role(labels.standard_role(role))
    is_name_part = context.graph.concepts[var] == "name" and role.startswith(":op")
    if is_name_part or (label and not label.takes_node):
        return True
    if len(target) > 1:
        return False
    if is_quoted(target[0]) or _NUMBER.fullmatch(target[0]):
        return True
    listed = fitting(labels.values(role).values(), target[0])
    return bool(listed) and not naming.matching_nodes(context.sentence, target[0])


def _set_attribute(context: Context, var: str, role: str, text: str) -> Outcome:
    labels = context.lexicon.labels
    value = expand_value(context, role, text)
    if labels.is_closed(standard := labels.standard_role(role)):
        sentence = attributes.fill(context.sentence, labels, var, standard, value)
    else:
        sentence = graph_edits.set_attribute(context.sentence, var, role, value)
    return Outcome(sentence, f"Set {context.text(var)} {role} {value}", var)


def _existing(context: Context, target: list[str]) -> str | None:
    """The node that is meant: by variable, or by a word that has its node and stands only once."""
    text, sentence = target[0], context.sentence
    if len(target) > 1 or text.startswith((NEW, "(")):
        return None
    if text == naming.SELECTED:
        return context.node()
    if var := naming.by_variable(context.graph, text):
        return var
    found = naming.matching_nodes(sentence, text)
    if found and not naming.is_position(text):
        places = new_nodes.places_of(sentence, text)
        unaligned = sum(not context.graph.words(var) for var in found)
        free = sum(naming.covered(context.graph).isdisjoint(place) for place in places)
        if not places or free > unaligned:
            return None
    return context.node(text) if found else None


def fragment_of(context: Context, target: list[str]) -> Graph:
    """New nodes, aligned where the word is obvious, from what was typed for them."""
    sentence, lexicon = context.sentence, context.lexicon
    first, *rest = [target[0].removeprefix(NEW), *target[1:]]
    if first.startswith("("):
        if rest:
            raise EditError(f"“{' '.join(rest)}” follows the closing bracket.")
        if not (graph := parse_graph(first)):
            raise EditError("These brackets are empty.")
        return new_nodes.with_obvious_words(sentence, replace(graph, alignment={}))
    if naming.is_position(first):
        words = naming.find_words(sentence, [first, *rest])
        return context.nodes_for(words)[0]
    pointed = rest and naming.is_position(rest[0])
    if rest and not first[:1].isupper() and _bears_name(context, first, rest):
        return _named(context, concept_of(first), rest)
    if pointed:
        return Graph("x", {"x": concept_of(first)}, (), {"x": naming.find_words(sentence, rest)})
    places = naming.occurrences(sentence, [first, *rest])
    places = [p for p in places if naming.covered(context.graph).isdisjoint(p)] or places
    if places and first not in lexicon.labels.concepts:  # a word as it stands: `bought`
        node = context.nodes_for(places[0])[0]
        if len(places) == 1:
            return node
        return replace(node, alignment={})
    concept = concept_of(" ".join([first, *rest]))
    return new_nodes.with_obvious_words(sentence, Graph("x", {"x": concept}))


def _bears_name(context: Context, concept: str, rest: list[str]) -> bool:
    """`person Ada` and `dog Rex` are named entities; `ice cream` and `book @4` are not."""
    is_type = concept in context.lexicon.labels.entity_types
    if naming.is_position(rest[0]):
        words = naming.find_words(context.sentence, rest)
        return is_type and not naming.words_text(context.sentence, words).islower()
    return is_type or is_quoted(rest[0]) or rest[0][:1].isupper()


def _named(context: Context, concept: str, name: list[str]) -> Graph:
    words, positions = name_words(context, name)
    return new_nodes.named_entity(concept, words, positions)


def name_words(context: Context, name: list[str]) -> tuple[list[str], tuple[int, ...]]:
    """A name's words and their place. Typed in lower case, they get the sentence's spelling."""
    sentence = context.sentence
    if naming.is_position(name[0]):
        positions = naming.find_words(sentence, name)
        return [sentence.words[p - 1] for p in positions], positions
    words = [word for text in name for word in unquote(text).split()]
    if not words:
        raise EditError("A name needs at least one word.")
    places = naming.occurrences(sentence, words)
    if places and "".join(words).islower():
        words = [sentence.words[p - 1] for p in places[0]]
    places = [p for p in places if naming.covered(context.graph).isdisjoint(p)] or places
    return words, places[0] if len(places) == 1 else ()
