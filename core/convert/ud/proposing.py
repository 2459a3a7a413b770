"""The node, and its role, for words that the annotator drags onto the graph."""

from collections.abc import Sequence
from itertools import count

from core.convert.ud.engine import convert
from core.convert.ud.restyling import generic_role
from core.convert.ud.sketching import sketch
from core.convert.ud.wordlists import word_lists
from core.errors import EditError
from core.lexicon import english
from core.lexicon.events import is_event
from core.lexicon.inventory import standard_labels
from core.model import Graph, Kind, Options, Sentence
from core.model.labels import is_inverse, new_variable

_LISTS = ("and", "or", "between", "date-interval", "sum-of", "before", "after")


def propose(
    sentence: Sentence, options: Options, positions: Sequence[int], parent_var: str | None
) -> tuple[Graph, str]:
    """The small aligned graph for these words, and its role under a node of `sentence.graph`.

    Its variables are new to that graph. The role is empty where `parent_var` is None.
    """
    span = tuple(sorted({p for p in positions if 0 < p <= len(sentence.words)}))
    if not span:
        raise EditError("Choose one or more of the sentence's words.")
    graph, var = Graph(), None
    if sentence.tree and sentence.tree.is_parsed:
        graph = convert(sentence, options).graph
        var = _node_for(graph, span)
    anchor = sentence.graph.words(parent_var) if parent_var else ()
    if var is None:
        sketched = sketch(sentence, options, span, parent_var)
        graph, anchor = convert(sketched, options).graph, (len(sketched.words),)
        var = _node_for(graph, span) or graph.top
    piece = _cut(graph, var, span)
    # The sketch's stand-in for a head stands past the last word.
    past = [var for var in piece.concepts if max(piece.words(var), default=0) > len(sentence.words)]
    piece = piece.changed(alignment={**piece.alignment, **dict.fromkeys(past, span)})
    names: dict[str, str] = {}
    for old, concept in piece.concepts.items():
        taken = {*sentence.graph.concepts, *names.values()}
        names[old] = new_variable(concept, sentence.number, taken)
    if parent_var is None:
        return piece.renamed(names), ""
    role = _drafted_role(graph, var, anchor, is_event(sentence.graph, parent_var))
    return piece.renamed(names), _free_role(sentence.graph, parent_var, role, options)


def _node_for(graph: Graph, span: tuple[int, ...]) -> str | None:
    """The highest node of these words, if the nodes under it account for all the others."""
    touched = [var for var in graph.concepts if set(graph.words(var)) & set(span)]
    if touched and set(touched) <= set(_kept(graph, touched[0], span)):
        return touched[0]
    return None


def _kept(graph: Graph, top: str, span: tuple[int, ...]) -> list[str]:
    """The nodes under `top` that these words spell, and the unaligned nodes between them."""
    spelled = {*span, *graph.words(top)}
    kept = {top}
    for var in graph.subtree(top):
        if graph.words(var) and set(graph.words(var)) <= spelled:
            while var not in kept and (edge := graph.parent_edge(var)):
                kept.add(var)
                var = edge.source
    return [var for var in graph.subtree(top) if var in kept]


def _cut(graph: Graph, top: str, span: tuple[int, ...]) -> Graph:
    kept = _kept(graph, top, span)
    edges = [
        edge
        for edge in graph.edges
        if edge.source in kept and (edge.kind is Kind.ATTRIBUTE or edge.target in kept)
    ]
    concepts = {var: graph.concepts[var] for var in kept}
    return Graph.build(top, concepts, edges, graph.alignment)


def _drafted_role(graph: Graph, var: str, anchor: tuple[int, ...], under_event: bool) -> str:
    """The role that the converter gives the node: under the parent's word, or else anywhere."""
    for edge in graph.edges:
        if edge.kind is not Kind.ATTRIBUTE and var in (edge.source, edge.target):
            towards = edge if edge.target == var else edge.inverted()
            if set(graph.words(towards.source)) & set(anchor) and edge.role != ":quote":
                return towards.role
    above = graph.parent_edge(var)
    while above and above.role.startswith(":op"):
        above = graph.parent_edge(above.source)
    if above and not is_inverse(above.role) and is_event(graph, above.source) == under_event:
        return above.role
    return ":ARG1" if under_event else ":ARG0-of" if is_event(graph, var) else ":mod"


def _free_role(graph: Graph, parent: str, role: str, options: Options) -> str:
    """That role, or the next one if the parent has it already and may have only one."""
    concept = graph.concepts[parent]
    taken = {edge.part.role for edge in graph.edges if edge.part.var == parent}
    if concept in _LISTS:
        return next(f":op{n}" for n in count(1) if f":op{n}" not in taken)
    is_abstract = concept.endswith(("-91", "-92"))
    if is_inverse(role):
        return ":actor-of" if role == ":ARG0-of" and options.roles == "generic" else role
    if role.startswith(":ARG") and (options.roles == "numbered" or is_abstract):
        sense = standard_labels().rolesets.get(concept) or english.roleset(concept)
        own = [r.label for r in sense.roles] if sense and sense.roles else []
        own = own or [f":ARG{n}" for n in range(7)]
        order = [role, *(label for label in own if label > role), *own]
        return next((label for label in order if label in own and label not in taken), ":mod")
    role = generic_role(concept, role, True, word_lists(options.lang))
    label = standard_labels().role(role)
    if role in taken and label and "many" not in label.flags:
        return next((r for r in (":undergoer", ":theme", ":recipient") if r not in taken), ":mod")
    return role
