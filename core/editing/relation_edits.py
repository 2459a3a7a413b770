"""Edits of a sentence's temporal, modal and coreference relations."""

from collections.abc import Iterable
from dataclasses import replace

from core.discourse.mentions import Sort, mention_of
from core.editing.graph_edits import require_parsed
from core.editing.spelling import role_of
from core.errors import EditError
from core.formats.document import Document
from core.lexicon.inventory import Inventory, standard_labels
from core.model import Block, Relation, Sentence


def relation_of(
    document: Document,
    index: int,
    source: str,
    role: str,
    target: str,
    labels: Inventory | None = None,
) -> Relation:
    """A typed triple in the release's spelling, with its group: `DCT before s2b` is temporal.

    Raises EditError unless each end is a constant or a node of this or an earlier sentence.
    """
    labels = labels or standard_labels()
    ends = [mention_of(document, index, labels.standard_constant(end)) for end in (source, target)]
    for end in ends:
        if end.place < 0 and end.var not in labels.all_constants:
            raise EditError(
                f"{end.var} is no node of this or an earlier sentence, and no constant such as "
                "author or document-creation-time."
            )
    spelled = {group: labels.standard_relation(group, role_of(role)) for group in labels.groups}
    groups = [group for group, name in spelled.items() if name in labels.relations(group)]
    if not groups:
        raise EditError(
            f"{role_of(role)} is no document-level relation. Use one such as :before, "
            ":full-affirmative or :same-entity."
        )
    # `:contains` is said of times and of sets.
    of_sets = ":coref" in groups and all(end.sort is Sort.ENTITY for end in ends)
    group = ":coref" if of_sets else groups[0]
    if all(end.place != index for end in ends) and any(end.place >= 0 for end in ends):
        raise EditError("One end of the relation must be in this sentence.")
    return Relation(group, ends[0].var, spelled[group], ends[1].var)


def add_relations(sentence: Sentence, relations: Iterable[Relation]) -> Sentence:
    """Add the triples that are not there yet. Refuses if that is none."""
    new = [relation for relation in dict.fromkeys(relations) if relation not in sentence.relations]
    if not new:
        raise EditError("That relation is there already.")
    if any(relation.source == relation.target for relation in new):
        raise EditError("A node cannot be related to itself.")
    return _with_relations(sentence, [*sentence.relations, *new])


def remove_relation(sentence: Sentence, relation: Relation) -> Sentence:
    """Remove a triple; of a repeated one, one copy."""
    relations = list(sentence.relations)
    del relations[_place(sentence, relation)]
    return _with_relations(sentence, relations)


def change_relation(sentence: Sentence, old: Relation, new: Relation) -> Sentence:
    """Put another triple in the place of one: another role, another end, or the ends swapped."""
    relations = list(sentence.relations)
    if new != old and new in relations:
        return remove_relation(sentence, old)
    relations[_place(sentence, old)] = new
    return _with_relations(sentence, relations)


def _place(sentence: Sentence, relation: Relation) -> int:
    if relation not in sentence.relations:
        raise EditError(f"This sentence has no ({' '.join(relation[1:])}).")
    return sentence.relations.index(relation)


def _with_relations(sentence: Sentence, relations: list[Relation]) -> Sentence:
    require_parsed(sentence, Block.DOCUMENT)
    groups = list(dict.fromkeys(relation.group for relation in relations))
    relations.sort(key=lambda relation: groups.index(relation.group))  # as the block is written
    return replace(sentence, relations=tuple(relations))
