"""The rules that the window and `validate` share."""

from core.check import alignment, concepts, document, header, roles, structure
from core.check.problem import Problem
from core.check.subject import Subject

RULES = (
    header.numbering_and_words,
    structure.syntax,
    structure.nodes,
    structure.references,
    roles.roles_and_values,
    roles.repeats,
    concepts.senses,
    concepts.names,
    concepts.events,
    alignment.alignments,
    document.syntax,
    document.relations,
    document.times,
    document.chains,
)


def problems_of(subject: Subject) -> list[Problem]:
    problems: list[Problem] = []
    for rule in RULES:
        problems += rule(subject)
    return problems
