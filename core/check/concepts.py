"""Rules for particular kinds of node: predicates, events and names."""

from collections.abc import Iterator

from core.check import fixes
from core.check.problem import ERROR, HINT, WARNING, Problem
from core.check.roles import ADOPT
from core.check.subject import DOCUMENT, Subject
from core.lexicon.events import is_event
from core.lexicon.lexicon import ABSTRACT
from core.model import Kind, Part, Status
from core.model.labels import is_quoted, quote, without_sense


def senses(subject: Subject) -> Iterator[Problem]:
    """Senses that the lexicon lacks, and numbered roles that a roleset lacks.

    `-00` says that no sense has been chosen. Where a language has no whole lexicon, only the
    abstract rolesets and the lemmas of the project's own rolesets can be judged.
    """
    lexicon, concepts = subject.lexicon, subject.graph.concepts
    has_rolesets = lexicon.is_complete or lexicon.project.rolesets
    rolesets = {}
    for var, concept in concepts.items():
        if not concept[-1].isdigit() or not (has_rolesets or ABSTRACT.fullmatch(concept)):
            continue
        if roleset := lexicon.roleset(concept):
            if roleset.roles:
                rolesets[var] = roleset
        elif (lemma := without_sense(concept)) != concept and not concept.endswith("-00"):
            if lexicon.is_own(concept) or not any(map(str.isalpha, lemma)):
                continue
            known = [sense.id for sense in lexicon.senses(lemma)]
            if known or lexicon.is_complete or ABSTRACT.fullmatch(concept):
                remedy = f"Choose among {', '.join(known[:6])}" if known else "Check its spelling"
                message = f"{concept} is not in the lexicon. {remedy}, or {ADOPT}."
                is_only = len(known) == 1 and without_sense(known[0]) == lemma
                fix = fixes.change_concept(var, known[0]) if is_only else None
                unknown = ("rolesets", concept)
                yield subject.at_node(
                    var, "unknown-sense", WARNING, message, fix=fix, unknown=unknown
                )
    for index, edge in enumerate(subject.graph.edges if rolesets else ()):
        if edge.role[:4] == ":ARG":
            var, role, _ = edge.part
            if (roleset := rolesets.get(var)) and not roleset.role(role):
                own = (f"{r.label} ({r.gloss})" if r.gloss else r.label for r in roleset.roles)
                message = f"{roleset.id} has no {role}. Choose another sense, or one of "
                message += ", ".join(own) + "."
                yield subject.at_edge(index, "unknown-role", WARNING, message)


def events(subject: Subject) -> Iterator[Problem]:
    """An event has an aspect and a place in time; a discourse connective has neither."""
    graph, labels = subject.graph, subject.labels
    with_aspect, with_strength = set(), {}
    for index, (var, role, _, _) in enumerate(graph.edges):
        if role == ":aspect":
            with_aspect.add(var)
        elif role == ":modal-strength":
            with_strength[var] = index
        else:
            continue
        if graph.concepts[var] in labels.non_events:
            message = f"{subject.name(var)} is no event. Move {role} to the events under it."
            yield subject.at_edge(index, "unexpected-attribute", ERROR, message)
    timed = {end for r in subject.relations if r.group == ":temporal" for end in r[1::2]}
    line = subject.heading_line(DOCUMENT)
    # Machines draft the sentence level only.
    untimed = HINT if subject.header.status == Status.DRAFT and not timed else ERROR
    for var, concept in graph.concepts.items():
        if var in subject.events:
            if var not in with_aspect:
                message = f"The event {var} / {concept} has no :aspect. Give it one."
                yield subject.at_node(var, "missing-attribute", ERROR, message)
            if var not in timed and concept != "event":  # That one only stands for another.
                message = (
                    f"The event {var} / {concept} has no temporal relation. "
                    "Relate it to document-creation-time or to another event."
                )
                yield Problem("missing-temporal", untimed, message, line, Part(var))
        elif subject.hints and is_event(graph, var, labels):
            message = f"{var} / {concept} looks like an event. If it is one, give it an :aspect."
            yield subject.at_node(var, "missing-attribute", HINT, message)
    modal = {relation.target for relation in subject.relations if relation.group == ":modal"}
    for var, index in with_strength.items():
        if subject.hints and var not in modal:
            message = (
                f"The modal strength of {subject.name(var)} is not yet at the document level. "
                "Add its :modal relation."
            )
            yield subject.at_edge(index, "sentence-level-modal-strength", HINT, message)


def names(subject: Subject) -> Iterator[Problem]:
    """A name hangs from `:name` and holds strings under `:opN`.

    The ordinary noun in `what is your name` is left alone.
    """
    graph = subject.graph
    if "name" not in graph.concepts.values():
        return
    parts = [edge.part for edge in graph.edges]
    for var in (var for var, concept in graph.concepts.items() if concept == "name"):
        inward = [index for index, part in enumerate(parts) if part.target == var]
        outward = [index for index, part in enumerate(parts) if part.var == var]
        is_named = any(parts[index].role == ":name" for index in inward)
        has_words = any(parts[index].role[:3] == ":op" for index in outward)
        if not (is_named or has_words):
            continue
        if not inward:
            message = f"The name {var} names nothing. Put it under the :name of an entity."
            yield subject.at_node(var, "missing-incoming-name", WARNING, message)
        if not has_words:
            message = f'The name {var} has no words. Add them as :op1 "…", :op2 "…".'
            yield subject.at_node(var, "missing-outgoing-name", WARNING, message)
        for index in inward:
            parent, role, _ = parts[index]
            if role != ":name" and graph.concepts[parent] != "have-name-91":
                message = f"The name {var} hangs from {role}. Put it under the :name of an entity."
                yield subject.at_edge(index, "wrong-incoming-name", WARNING, message)
        for index in outward:
            yield from _inside_name(subject, index)


def _inside_name(subject: Subject, index: int) -> Iterator[Problem]:
    edge = subject.graph.edges[index]
    var, role, target = edge.part
    if role[:3] != ":op":
        message = f"The name {var} should hold only :opN. Move {role} to the named entity."
        yield subject.at_edge(index, "wrong-outgoing-name", WARNING, message)
    elif not is_quoted(target):
        fix = fixes.change_value(edge, quote(target)) if edge.kind is Kind.ATTRIBUTE else None
        message = f"The words of a name are strings. Write {role} of {var} in quotes."
        yield subject.at_edge(index, "unexpected-value", ERROR, message, fix=fix)
