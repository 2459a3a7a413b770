"""Running a line: statements parted by `;`, each a verb or a node with its clauses."""

from dataclasses import replace

from core.editing import naming
from core.editing.commands import linking, relating, tokens, verbs
from core.editing.commands.context import Context, Outcome
from core.errors import EditError

USAGE = (
    ("w :ARG1 buy-01", "Add a node. It aligns itself where its word is obvious."),
    ("w :ARG1 books", "Add the node for a word as it stands, or for word 4: w :ARG1 @4."),
    ("w :ARG0 person Ada Byron", "Add a named entity."),
    ("g :ARG0 b", "Add a re-entrancy. For a second node with the same concept, write +boy."),
    ("w :aspect state", "Set an attribute."),
    ("b :ARG1", "Change the role under which a node hangs."),
    ("b / girl", "Change a concept."),
    ("b = 2-3", "Align a node to words, or to their numbers."),
    ("dct :before w", "Add a document relation; del before it removes one."),
    ("b", "Select a node. In an empty graph, add the top."),
    *((verb.form, verb.help) for verb in verbs.VERBS.values()),
)
"""An example of each form, with what it does."""


def run(line: str, context: Context) -> Outcome:
    """What the line would do, all of it or nothing. Raises TriptychError with the remedy."""
    statements: list[list[str]] = [[]]
    for token in tokens.tokenize(line):
        if token.text == tokens.SEPARATOR:
            statements.append([])
        else:
            statements[-1].append(token.text)
    total = Outcome(context.sentence, "", context.selected)
    for texts in filter(None, statements):
        total = _then(total, _statement(_after(context, total), texts))
    if not total.summary:
        raise EditError("Type a command, such as :ARG1 buy-01.")
    return total


def _after(context: Context, outcome: Outcome) -> Context:
    return replace(context, sentence=outcome.sentence, selected=outcome.selected)


def _then(first: Outcome, second: Outcome) -> Outcome:
    names = {old: second.names.get(new, new) for old, new in first.names.items()}
    names |= {
        old: new
        for old, new in second.names.items()
        if old not in names and old not in first.names.values()
    }
    summary = f"{first.summary}; {second.summary}" if first.summary else second.summary
    return Outcome(second.sentence, summary, second.selected, names)


def starts_clause(text: str) -> bool:
    return tokens.is_role(text) or text in (tokens.CONCEPT, tokens.WORDS)


def _statement(context: Context, texts: list[str]) -> Outcome:
    if verb := verbs.verb_of(texts, context):
        unlinked = verb is verbs.VERBS["del"] and linking.unlink(context, texts[1:])
        return unlinked or verb.run(context, texts[1:])
    if linked := linking.link(context, texts):
        return linked
    starts = [index for index, text in enumerate(texts) if starts_clause(text)]
    subject = texts[: starts[0]] if starts else texts
    if not context.graph and subject:
        total = relating.add(context, None, "", relating.fragment_of(context, subject))
        var = total.sentence.graph.top
    else:
        var = context.node(*subject)
        selection = f"Select {naming.short_name(context.graph, var)} / {context.text(var)}"
        total = Outcome(context.sentence, "" if starts else selection, var)
    for start, end in zip(starts, [*starts[1:], len(texts)], strict=False):
        total = _then(
            total, _clause(_after(context, total), var, texts[start], texts[start + 1 : end])
        )
    return total


def _clause(context: Context, var: str, head: str, target: list[str]) -> Outcome:
    if head == tokens.CONCEPT:
        return verbs.set_concept(context, var, target)
    if head == tokens.WORDS:
        return verbs.align(context, var, target)
    parent = context.graph.parent_edge(var)
    role = tokens.expand_role(context, head, parent.source if parent and not target else var)
    if linking.is_relation(context, role):
        raise EditError(f"{role} is a document relation. Part it from the rest with ;")
    return relating.relate(context, var, role, target)
