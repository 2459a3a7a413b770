"""What may come next in a line, likeliest first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from core.align.matching import fold
from core.editing import naming, new_nodes
from core.editing.commands import linking, tokens, verbs
from core.editing.commands.context import Context
from core.editing.commands.interpreter import starts_clause
from core.editing.suggestions import describe_concept
from core.errors import TriptychError

_MOST, _MOST_WORDS = 40, 5

_Offers = Iterator[tuple[str, str]]
"""Texts, each with its line of help."""


class Completion(NamedTuple):
    """`line` is the whole line with `text` in place of what was begun.

    `ends` is false for a role or a verb, after which more is usually typed.
    """

    text: str
    help: str
    line: str
    ends: bool


def complete(line: str, context: Context) -> list[Completion]:
    """The ways to finish the line's last token, or after a space to go on."""
    found = list(tokens.tokenize(line))
    begun = tokens.Token("", len(line))
    if found and not line[-1].isspace() and found[-1].text not in (tokens.SEPARATOR, "/", "="):
        begun = found.pop()
    texts: list[str] = []
    for token in found:
        texts = [] if token.text == tokens.SEPARATOR else [*texts, token.text]
    before = line[: begun.start]
    before += " " if before and not before[-1].isspace() else ""
    completions: dict[str, Completion] = {}
    with suppress(TriptychError):  # What is wrong with the line is for `run` to say.
        for text, help in islice(_offers(context, texts, begun.text), _MOST):
            ends = not tokens.is_role(text) and bool(texts or text not in verbs.VERBS)
            completions.setdefault(text, Completion(text, help, f"{before}{text} ", ends))
    return list(completions.values())


def _offers(context: Context, texts: list[str], begun: str) -> _Offers:
    verb = verbs.verb_of([*texts, begun], context) if texts else None
    if begun.startswith(":"):
        return _roles(context, texts, verb, begun)
    if not texts:
        first = _nodes(context, begun) if context.graph else _concepts(context, begun)
        named = ((name, v.help) for name, v in verbs.VERBS.items() if name.startswith(begun))
        return chain(first, named, _constants(context, "", begun) if begun else ())
    if verb is verbs.VERBS["align"] and len(texts) > 1:
        return _words(context, begun)
    if verb is verbs.VERBS["renumber"]:
        return ((kind, "") for kind in ("ops", "variables") if kind.startswith(begun))
    if verb:
        new = _concepts(context, begun) if verb is verbs.VERBS["top"] else ()
        return chain(_nodes(context, begun), new)
    heads = [index for index, text in enumerate(texts) if starts_clause(text)]
    if not heads:
        return _roles(context, texts, None, ":" + begun)
    head, target = texts[heads[-1]], texts[heads[-1] + 1 :]
    if head == tokens.WORDS or target:
        return _words(context, begun) if begun or head == tokens.WORDS else iter(())
    if head == tokens.CONCEPT:
        own = context.graph.words(context.node(*texts[: heads[0]]))
        return chain(_for_words(context, own, begun), _concepts(context, begun))
    return _targets(context, tokens.expand_role(context, head, None), begun)


def _starts(text: str, begun: str) -> bool:
    return fold(text).startswith(fold(begun))


def _nodes(context: Context, begun: str) -> _Offers:
    graph = context.graph
    named = naming.matching_nodes(context.sentence, begun) if begun else []
    for var in dict.fromkeys([*named, *graph.concepts]):
        short, text = naming.short_name(graph, var), context.text(var)
        words = naming.words_text(context.sentence, graph.words(var))
        spellings = (short, graph.concepts[var], *words.split(), naming.name_of(graph, var))
        if var in named or any(_starts(spelling, begun) for spelling in spellings):
            yield short, f"{text}   “{words}”" if words and words not in text else text


def _roles(context: Context, texts: list[str], verb: verbs.Verb | None, begun: str) -> _Offers:
    """A predicate's own free roles come first, with their meanings."""
    graph, lexicon = context.graph, context.lexicon
    heads = [index for index, text in enumerate(texts) if starts_clause(text)]
    names = texts[1 if verb else 0 : heads[0] if heads else None][-1:]
    var = ""
    with suppress(TriptychError):
        var = context.node(*names)
    if verb and verb.takes_edge and not heads:
        edges = (edge for edge in graph.outgoing(var) if _starts(edge.role, begun))
        yield from ((edge.role, naming.edge_text(graph, *edge)) for edge in edges)
        return
    roles = new_nodes.roles_for(context.sentence, var, (), lexicon) if var else lexicon.roles()
    relations = list(tokens.document_roles(context).values())
    if names and linking.constant_of(context, names[0]):
        roles = []
    wanted = f":ARG{begun[1:]}" if begun[1:2].isdecimal() else begun
    yield from ((r.name, r.help) for r in (*roles, *relations) if _starts(r.name, wanted))


def _targets(context: Context, role: str, begun: str) -> _Offers:
    labels = context.lexicon.labels
    if linking.is_relation(context, role):
        yield from _constants(context, role, begun)
        yield from linking.earlier_nodes(context, role, begun)
        yield from _nodes(context, begun)
        return
    values = tokens.fitting(context.lexicon.values(role), begun)
    values.sort(key=lambda value: "common" not in value.flags)
    yield from ((value.name, value.help) for value in values)
    label = labels.role(labels.standard_role(role))
    if not label or label.takes_node:
        known = ((short, f"re-entrancy to {help}") for short, help in _nodes(context, begun))
        if naming.by_variable(context.graph, begun):
            yield next(known)
        persons = (item for item in new_nodes.PRONOUNS.items() if _starts(item[0], begun))
        yield from chain(_uncovered(context, begun), known, persons, _concepts(context, begun))


def _constants(context: Context, role: str, begun: str) -> _Offers:
    labels = context.lexicon.labels
    for group in labels.groups:
        if not role or role in labels.relations(group):
            found = tokens.fitting(labels.constants(group).values(), begun)
            yield from ((label.name, label.help) for label in found)


def _words(context: Context, begun: str) -> _Offers:
    taken = naming.covered(context.graph)
    numbered = sorted(enumerate(context.sentence.words, 1), key=lambda item: item[0] in taken)
    for position, word in numbered:
        if _starts(word, begun) or str(position) == begun.removeprefix(naming.AT):
            repeated = len(naming.occurrences(context.sentence, [word])) > 1
            yield (f"{naming.AT}{position}", word) if repeated else (word, f"word {position}")


def _uncovered(context: Context, begun: str) -> _Offers:
    """The concepts of the first few words that have no node yet and the right initial."""
    uncovered, words = new_nodes.uncovered_words(context.sentence), context.sentence.words
    for position in [p for p in uncovered if _starts(words[p - 1], begun[:1])][:_MOST_WORDS]:
        yield from islice(_for_words(context, (position,), begun), 4 if begun else 1)


def _for_words(context: Context, words: tuple[int, ...], begun: str) -> _Offers:
    if not words:
        return
    sentence = context.sentence
    word = naming.words_text(sentence, words)
    for node in context.nodes_for(words):
        concept = node.concepts[node.top]
        if not node.value(node.top, ":name") and (_starts(concept, begun) or _starts(word, begun)):
            text = word if node.value(node.top, ":refer-person") else concept
            yield text, f"“{word}”   {describe_concept(concept, context.lexicon).help}".rstrip()


def _concepts(context: Context, begun: str) -> _Offers:
    yield from _uncovered(context, begun)
    if begun:
        lexicon = context.lexicon
        yield from ((label.name, label.help) for label in lexicon.complete_concept(begun))
        yield from (
            (r.id, describe_concept(r.id, context.lexicon).help)
            for r in lexicon.complete(begun, 20)
        )
