"""The rules, one family to a module, and the order in which the families apply."""

from core.convert.ud.rules import (
    adjuncts,
    arguments,
    aspect,
    comparison,
    coordination,
    dates,
    function_words,
    heads,
    modality,
    multiwords,
    names,
    nominals,
    numbers,
    predicates,
    pronouns,
    quantities,
    relatives,
    senses,
    sharing,
    tidying,
)

_FAMILIES = (
    # Tidy the tree, so that content words head it.
    multiwords,
    heads,
    function_words,
    # Make the concepts.
    numbers,
    dates,
    names,
    pronouns,
    quantities,
    predicates,
    nominals,
    # Find each event's participants, and label the edges.
    sharing,
    arguments,
    comparison,
    modality,
    adjuncts,
    senses,
    # Rearrange the labelled graph.
    relatives,
    coordination,
    aspect,
    tidying,
)
ORDER = tuple(rule for family in _FAMILIES for rule in family.rules)
