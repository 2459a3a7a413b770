"""The commands that start with a word: `move`, `del`, `top` and the rest."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from core.editing import graph_edits, naming, new_nodes, restructure
from core.editing.commands import relating
from core.editing.commands.context import Context, Outcome
from core.editing.commands.tokens import expand_role, is_role
from core.errors import EditError
from core.model import Edge
from core.model.labels import unquote


class Verb(NamedTuple):
    """`takes_edge` if it may be followed by a role, as in `del :aspect`."""

    run: Callable[[Context, list[str]], Outcome]
    form: str
    help: str
    takes_edge: bool = False


def _at_role(arguments: list[str]) -> tuple[list[str], str, list[str]]:
    """What stands before the first role, the role, and what follows."""
    for index, text in enumerate(arguments):
        if is_role(text):
            return arguments[:index], text, arguments[index + 1 :]
    return arguments, "", []


def _edge(context: Context, arguments: list[str]) -> Edge:
    """`node :role`, with a target where the role repeats; a node alone means the edge above it."""
    before, text, target = _at_role(arguments)
    var = context.node(*before)
    if not text:
        return relating.above(context, var)
    role, labels = expand_role(context, text, var), context.lexicon.labels
    edges = [
        e for e in context.graph.outgoing(var) if role in (e.role, labels.standard_role(e.role))
    ]
    if target:
        named = naming.matching_nodes(context.sentence, target[0], prefix=True)
        edges = [e for e in edges if e.target in named or unquote(e.target) == unquote(target[0])]
    if not edges:
        raise EditError(f"{context.text(var)} has no {' '.join([role, *target])}.")
    if len(set(edges)) > 1:
        raise EditError(f"{context.text(var)} has {role} more than once. Add which is meant.")
    return edges[0]


def _delete(context: Context, arguments: list[str]) -> Outcome:
    graph = context.graph
    if any(map(is_role, arguments)):
        edge = _edge(context, arguments)
        sentence = graph_edits.remove_edge(context.sentence, edge.part)
        return Outcome(sentence, f"Delete {naming.edge_text(graph, *edge)}", edge.source)
    var = context.node(*arguments)
    sentence, above = graph_edits.delete_node(context.sentence, var), graph.parent_edge(var)
    others = len(graph.concepts) - len(sentence.graph.concepts) - 1
    summary = f"Delete {context.text(var)}" + (f" and {others} more under it" if others else "")
    return Outcome(sentence, summary, above.source if above else None)


def _dissolve(context: Context, arguments: list[str]) -> Outcome:
    var = context.node(*arguments)
    sentence = graph_edits.dissolve_node(context.sentence, var)
    return Outcome(sentence, f"Delete {context.text(var)} but keep its children", None)


def _move(context: Context, arguments: list[str]) -> Outcome:
    names, text, after = _at_role(arguments)
    names = [name for name in names + after if name not in ("to", "under", "as")]
    if not 1 <= len(names) <= 2:
        raise EditError("Say where to: move NODE to PARENT, with a new role if you like.")
    var, parent = context.node(*names[:-1]), context.node(names[-1])
    above = context.graph.parent_edge(var)
    role = expand_role(context, text, parent) if text else above.role if above else ""
    if not text and role.startswith(":op") and context.graph.value(parent, role):
        role = naming.free_operand(context.graph, parent)
    sentence = graph_edits.reattach(context.sentence, var, parent, role)
    return Outcome(
        sentence, f"Move {context.text(var)} under {context.text(parent)} as {role}", var
    )


def _top(context: Context, arguments: list[str]) -> Outcome:
    names, text, _ = _at_role(arguments)
    graph = context.graph
    if not names or (len(names) == 1 and naming.matching_nodes(context.sentence, names[0])):
        var = context.node(*names)
        sentence = graph_edits.set_top(context.sentence, var)
        return Outcome(sentence, f"Make {context.text(var)} the top", var)
    fragment = relating.fragment_of(context, names)
    if not graph:
        return relating.add(context, None, "", fragment)
    joins = fragment.concepts[fragment.top] in context.lexicon.labels.concepts
    role = expand_role(context, text, None) if text else ":op1" if joins else ":ARG1"
    sentence = graph_edits.graft(context.sentence, graph.top, ":mod", fragment)
    link = sentence.graph.outgoing(graph.top)[-1]
    edges = [Edge(link.target, role, graph.top) if e == link else e for e in sentence.graph.edges]
    sentence = graph_edits.with_graph(
        sentence, sentence.graph.changed(top=link.target, edges=edges)
    )
    summary = f"New top {relating.described(context, fragment)}, with {role} "
    return Outcome(sentence, summary + context.text(graph.top), link.target)


def _role(context: Context, arguments: list[str]) -> Outcome:
    if not arguments or not is_role(arguments[-1]):
        raise EditError("End with the new role: role NODE :OLD :NEW.")
    edge = _edge(context, arguments[:-1])
    return relating.change_role(context, edge, expand_role(context, arguments[-1], edge.source))


def _invert(context: Context, arguments: list[str]) -> Outcome:
    edge = _edge(context, arguments)
    sentence = graph_edits.invert_role(context.sentence, edge.part)
    return Outcome(sentence, f"Invert {naming.edge_text(context.graph, *edge)}", context.selected)


def _reify(context: Context, arguments: list[str]) -> Outcome:
    edge = _edge(context, arguments)
    sentence = restructure.reify(context.sentence, edge.part, context.lexicon.labels)
    (var,) = sentence.graph.concepts.keys() - context.graph.concepts.keys()
    return Outcome(sentence, f"Reify {edge.role} as {sentence.graph.concepts[var]}", var)


def _dereify(context: Context, arguments: list[str]) -> Outcome:
    var = context.node(*arguments)
    sentence = restructure.dereify(context.sentence, var, context.lexicon.labels)
    return Outcome(sentence, f"Turn {context.text(var)} into an edge", None)


def _renumber(context: Context, arguments: list[str]) -> Outcome:
    which = " ".join(arguments).lstrip(":").lower()
    kinds = [kind for kind in ("ops", "variables") if kind.startswith(which.removesuffix("s"))]
    if not kinds:
        raise EditError("Write renumber ops, renumber variables, or renumber for both.")
    sentence = context.sentence
    sentence = restructure.renumber_operands(sentence) if "ops" in kinds else sentence
    outcome = Outcome(sentence, f"Renumber {' and '.join(kinds)}", context.selected)
    if "variables" not in kinds:
        return outcome
    sentence, names = restructure.renumber_variables(sentence)
    return Outcome(sentence, outcome.summary, names.get(context.selected or ""), names)


def _rename(context: Context, arguments: list[str]) -> Outcome:
    if not arguments:
        raise EditError("Give the new variable: rename NODE VARIABLE.")
    var = context.node(*arguments[:-1])
    prefix = var.removesuffix(naming.short_name(context.graph, var))
    name = prefix + arguments[-1].removeprefix(prefix)
    sentence, names = graph_edits.rename_variable(context.sentence, var, name)
    return Outcome(sentence, f"Rename {var} to {name}", names[var], names)


def _subject(context: Context, arguments: list[str]) -> tuple[str, list[str]]:
    """The node that the first of several arguments names, else the selected one; and the rest."""
    if len(arguments) > 1 and naming.matching_nodes(context.sentence, arguments[0]):
        return context.node(arguments[0]), arguments[1:]
    return context.node(), arguments


def _name(context: Context, arguments: list[str]) -> Outcome:
    if not arguments:
        raise EditError("Give the name: name NODE Ada Byron.")
    is_word = arguments[0][:1].isupper() or naming.is_position(arguments[0])
    var, name = (context.node(), arguments) if is_word else _subject(context, arguments)
    sentence = context.sentence
    if old := context.graph.value(var, ":name"):
        sentence = graph_edits.remove_edge(sentence, _edge(context, [var, ":name", old]).part)
    words, positions = relating.name_words(replace(context, sentence=sentence), name)
    sentence = graph_edits.graft(sentence, var, ":name", new_nodes.name_node(words, positions))
    return Outcome(sentence, f"Name {context.graph.concepts[var]} “{' '.join(words)}”", var)


def align(context: Context, var: str, words: list[str]) -> Outcome:
    """Without words, to the obvious one."""
    if words:
        positions = naming.find_words(context.sentence, words)
    elif not (positions := new_nodes.obvious_words(context.sentence, var)):
        raise EditError(f"Say which words express {context.text(var)}, or their numbers.")
    sentence = graph_edits.align(context.sentence, var, positions)
    text = naming.words_text(sentence, positions)
    summary = f"Align {context.text(var)} to " + (f"“{text}”" if text else "no word")
    return Outcome(sentence, summary, var)


def _align(context: Context, arguments: list[str]) -> Outcome:
    if "to" in arguments[:2] and arguments[-1] != "to":
        at = arguments.index("to")
        return align(context, context.node(*arguments[:at]), arguments[at + 1 :])
    if len(arguments) == 1 and (var := naming.by_variable(context.graph, arguments[0])):
        return align(context, var, [])
    return align(context, *_subject(context, arguments))


def _unalign(context: Context, arguments: list[str]) -> Outcome:
    return align(context, context.node(*arguments), ["0"])


VERBS = {
    "del": Verb(_delete, "del b", "Delete a node, or a role: del w :ARG1.", True),
    "move": Verb(_move, "move b to w :ARG1", "Re-attach a node. The role is optional."),
    "top": Verb(_top, "top w", "Make a node the top, or add a new top: top and."),
    "align": Verb(_align, "align b to boy", "Align a node to words, or to their numbers."),
    "unalign": Verb(_unalign, "unalign b", "Say that no word expresses a node."),
    "name": Verb(_name, "name p Ada Byron", "Give a node its proper name."),
    "role": Verb(_role, "role g :ARG0 :ARG1", "Change the role of any edge or attribute.", True),
    "invert": Verb(_invert, "invert b", "Turn :ARG0 into :ARG0-of, or back.", True),
    "dissolve": Verb(_dissolve, "dissolve b", "Delete a node but keep its children."),
    "reify": Verb(_reify, "reify w :place", "Turn a role into a node such as have-place-91.", True),
    "dereify": Verb(_dereify, "dereify h", "Turn such a node back into a role."),
    "renumber": Verb(_renumber, "renumber ops", "Tidy :opN (ops), the variables, or both.", True),
    "rename": Verb(_rename, "rename b b2", "Change a variable, also in document relations."),
}
ALIASES = {"delete": "del", "remove": "del", "rm": "del", "mv": "move"}


def verb_of(texts: list[str], context: Context) -> Verb | None:
    """The verb that a statement starts with. In `move :ARG0 boy`, move is the node move-01."""
    verb = VERBS.get(ALIASES.get(texts[0].lower(), texts[0].lower()))
    if verb and len(texts) > 1 and not verb.takes_edge and is_role(texts[1]):
        return None if naming.matching_nodes(context.sentence, texts[0]) else verb
    return verb


def set_concept(context: Context, var: str, target: list[str]) -> Outcome:
    if not target:
        raise EditError("Give the new concept after /.")
    sentence = graph_edits.set_concept(context.sentence, var, " ".join(target))
    old, new = context.graph.concepts[var], sentence.graph.concepts[var]
    return Outcome(sentence, f"Change {old} to {new}", var)
