"""Document relations: `dct :before w`, `Ada :same-entity she`.

An end is a constant, a node of this sentence, or the latest node with that name in an earlier one.
Where only one end is given, the other is the selected node.
"""

from collections.abc import Iterator
from dataclasses import replace

from core.align.matching import fold
from core.discourse.mentions import mention_of
from core.discourse.proposals import proposals
from core.editing import naming, relation_edits
from core.editing.commands import tokens
from core.editing.commands.context import Context, Outcome
from core.errors import EditError
from core.formats.document import Document
from core.model import Relation

_NEAR = 25
"""How many sentences back a word or concept is looked for."""


def is_relation(context: Context, role: str) -> bool:
    return role in tokens.document_roles(context) and not context.lexicon.labels.role(role)


def constant_of(context: Context, text: str) -> str | None:
    labels = context.lexicon.labels
    name = labels.standard_constant(text)
    return name if name in labels.all_constants else None


def _document(context: Context) -> Document:
    """The document, with this sentence as earlier statements of the line have left it."""
    document, index = context.document, context.index
    if document is None:
        raise EditError("Document relations need an open document.")
    if document[index] == context.sentence:
        return document
    entries = list(document.entries)
    entries[index] = entries[index].changed(context.sentence)
    return replace(document, entries=tuple(entries))


def _end(context: Context, text: str, other: str | None = None) -> str:
    """The variable or constant that a name means. It is never the relation's `other` end."""
    if text == naming.SELECTED:
        return context.node()
    if name := naming.by_variable(context.graph, text) or constant_of(context, text):
        return name
    document = _document(context)
    if mention_of(document, context.index, text).place >= 0:
        return text
    for index in range(context.index, max(context.index - _NEAR, 0) - 1, -1):
        found = naming.matching_nodes(document[index], text)
        if found and found != [other]:
            return naming.find_node(document[index], text)
    raise EditError(f"No node here or in the last {_NEAR} sentences is called “{text}”.")


def _relation(context: Context, texts: list[str]) -> Relation | None:
    """None if the statement is about the sentence's own graph."""
    at = next((index for index, text in enumerate(texts) if tokens.is_role(text)), None)
    if at is None or not is_relation(context, role := tokens.expand_role(context, texts[at], None)):
        return None
    before, after = texts[:at], texts[at + 1 :]
    if len(before) > 1 or len(after) > 1 or not before + after:
        raise EditError(f"Name one node at each end, as in dct {role} w.")
    if not before and role.startswith(":same-"):  # UMR writes the earlier mention first.
        before, after = after, []
    if before:
        target = _end(context, *after or [naming.SELECTED])
        source = _end(context, before[0], target)
    else:
        source = context.node()
        target = _end(context, after[0], source)
    labels = context.lexicon.labels
    return relation_edits.relation_of(
        _document(context), context.index, source, role, target, labels
    )


def _text(context: Context, relation: Relation) -> str:
    ends = (relation.source, relation.target)
    source, target = (mention_of(_document(context), context.index, end).caption for end in ends)
    return f"{source} {relation.role} {target}"


def link(context: Context, texts: list[str]) -> Outcome | None:
    if not (relation := _relation(context, texts)):
        return None
    sentence = relation_edits.add_relations(context.sentence, [relation])
    return Outcome(sentence, f"Relate {_text(context, relation)}", context.selected)


def unlink(context: Context, texts: list[str]) -> Outcome | None:
    if not (relation := _relation(context, texts)):
        return None
    sentence = relation_edits.remove_relation(context.sentence, relation)
    return Outcome(sentence, f"Delete {_text(context, relation)}", context.selected)


def earlier_nodes(context: Context, role: str, begun: str) -> Iterator[tuple[str, str]]:
    """The selected node's likeliest partners in earlier sentences, as variable and caption."""
    if context.document is None or not context.graph:
        return
    var = context.selected if context.selected in context.graph.concepts else context.graph.top
    for relation, partner, _ in proposals(context.document, context.index, var or "", begun):
        spellings = (partner.var, partner.concept, *partner.text.split())
        if (
            0 <= partner.place < context.index
            and role in context.lexicon.labels.relations(relation.group)
            and any(fold(spelling).startswith(fold(begun)) for spelling in spellings)
        ):
            yield partner.var, partner.caption
