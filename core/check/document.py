"""Rules for the document-level block: temporal, modal and coreference relations."""

from collections.abc import Callable, Iterator

from core.check import fixes
from core.check.problem import ERROR, HINT, WARNING, Problem
from core.check.roles import ADOPT, closest
from core.check.subject import DOCUMENT, Subject
from core.check.timeline import Timeline, is_temporal
from core.model import Block, Relation
from core.model.labels import unquote

_BRACKETS = ("extra-closing-bracket", "missing-closing-bracket")


def _text(relation: Relation) -> str:
    return f"({relation.source} {relation.role} {relation.target})"


def syntax(subject: Subject) -> Iterator[Problem]:
    document = subject.document
    for fault in document.faults:
        problem = subject.at_fault(DOCUMENT, fault)
        if all(other.check in _BRACKETS for other in document.faults):
            problem = problem._replace(fix=fixes.keep_what_was_read(Block.DOCUMENT, "Balance it"))
        yield problem
    text = subject.texts[DOCUMENT]
    for index, (start, end) in enumerate(document.spans):
        if not text[text.index(":", start, end) - 1].isspace():
            message = f"Put a space before {document.relations[index].role}; other tools need it."
            yield subject.at_relation(index, "invalid-document-level", WARNING, message)
    expected = f"s{subject.header.number}s0"
    if document.variable not in ("", expected):
        line = subject.line_at(DOCUMENT, text.index(document.variable))
        message = f"This block's variable is {document.variable}. Write {expected}."
        yield Problem("invalid-document-level", WARNING, message, line)


def relations(subject: Subject) -> Iterator[Problem]:
    """Each triple's labels and ends."""
    labels, concepts = subject.labels, subject.graph.concepts
    seen: set[Relation] = set()
    unknown_groups = {""}  # A triple outside any group is a syntax fault already.
    for index, written in enumerate(subject.document.relations):
        group, source, role, target = standard = subject.relations[index]
        respell = fixes.change_relation(written, standard) if written != standard else None
        if group not in labels.groups:
            if group not in unknown_groups:
                unknown_groups.add(group)
                message = f"{group} is not a group. Use one of {', '.join(labels.groups)}."
                yield subject.at_relation(index, "unknown-document-relation-group", ERROR, message)
        elif written.role not in labels.relations(group):
            known = labels.relations(group)
            better = role if role in known else closest(role, known)
            fix = fixes.change_relation(written, standard._replace(role=better)) if better else None
            remedy = f"Write {better}" if better else f"Use one such as {', '.join([*known][:4])}"
            message = f"{written.role} is not a {group} relation. {remedy}, or {ADOPT}."
            unknown = (f"relations {group}", written.role)
            yield subject.at_relation(
                index, "unknown-document-relation", ERROR, message, fix=fix, unknown=unknown
            )
        earlier = False
        for end, meant in ((written.source, source), (written.target, target)):
            if end in concepts or end in labels.all_constants:
                continue
            if subject.history.home(end, subject.position):
                earlier = True
            elif end != meant:
                message = f"{end} is not the release's spelling. Write {meant}."
                yield subject.at_relation(index, "unknown-node-id", ERROR, message, fix=respell)
            else:
                message = (
                    f"{end} is not a node of this or an earlier sentence. Correct it, or move "
                    "the relation to the sentence that defines it."
                )
                yield subject.at_relation(index, "unknown-node-id", ERROR, message)
        if earlier and source not in concepts and target not in concepts:
            message = (
                f"{_text(written)} has no end in this sentence. "
                "Move it to the later of its nodes' sentences."
            )
            yield subject.at_relation(index, "misplaced-document-relation", ERROR, message)
        if written in seen:
            message, fix = f"{_text(written)} is repeated. Keep one.", fixes.DROP_REPEATED_RELATIONS
            yield subject.at_relation(index, "repeated-document-relation", HINT, message, fix=fix)
        seen.add(written)


def times(subject: Subject) -> Iterator[Problem]:
    """Each temporal relation against those before it, in this sentence and in earlier ones."""
    own, position = Timeline(), subject.position
    pairs: dict[frozenset[str], Relation] = {}
    related: set[str] = set()
    for index, relation in enumerate(subject.relations):
        if not is_temporal(relation):
            continue
        ends = frozenset((relation.source, relation.target))
        is_free = len(ends) == 2 and any(e in subject.graph.concepts for e in ends - related)
        related |= ends
        chain = [] if is_free else own.contradiction(relation, subject.history.timeline, position)
        if chain:
            others = " with ".join(map(_text, chain[:6])) if chain != [relation] else "itself"
            message = f"{_text(relation)} contradicts {others}. Correct one of them."
            yield subject.at_relation(index, "temporal-mismatch", ERROR, message)
            continue
        own.add(relation, position)
        if relation.group == ":temporal":
            # Overlap and containment can both be true, but UMR gives a pair one relation.
            rival = pairs.setdefault(ends, relation)
            if (rival.role == ":overlap") != (relation.role == ":overlap"):
                message = f"{_text(relation)} and {_text(rival)} relate the same pair. Keep one."
                yield subject.at_relation(index, "temporal-mismatch", WARNING, message)


def chains(subject: Subject) -> Iterator[Problem]:
    """Each coreference relation against the chains that it joins."""
    links: dict[str, list[Relation]] = {}

    def known(end: str) -> list[Relation]:
        if end not in links:
            links[end] = subject.history.links(end, subject.position)
        return links[end]

    for index, relation in enumerate(subject.relations):
        if relation.group != ":coref":
            continue
        ends = relation.source, relation.target
        yield from _coreference(subject, index, [*known(ends[0]), *known(ends[1])])
        if relation.role == ":same-entity" and (wikis := _wiki_conflict(subject, ends, known)):
            message = f"{_text(relation)} joins entities with the :wiki {wikis}. Correct one."
            yield subject.at_relation(index, "coref-wiki-mismatch", ERROR, message)
        for end in ends:
            known(end).append(relation)


def _coreference(subject: Subject, index: int, others: list[Relation]) -> Iterator[Problem]:
    """Events corefer by `:same-event`, and everything else by `:same-entity`."""
    relation = subject.relations[index]
    opposite = {":same-entity": ":same-event", ":same-event": ":same-entity"}.get(relation.role)
    if not opposite:
        return
    ends = relation.source, relation.target
    events = [end for end in ends if subject.is_event(end)]
    for end in ends:
        if relation.role == ":same-entity" and end in events:
            fix = None
            if len(events) == 2:
                written = subject.document.relations[index]
                fix = fixes.change_relation(written, relation._replace(role=opposite))
            message = (
                f"{subject.name(end)} counts as an event, yet is linked by "
                ":same-entity. Use :same-event, or link another node."
            )
        elif rival := next((o for o in others if o.role == opposite and end in o[1::2]), None):
            fix = None
            message = f"{_text(relation)} conflicts with {_text(rival)}. Use the same kind in both."
        else:
            continue
        yield subject.at_relation(index, "coref-entity-event-mismatch", ERROR, message, fix=fix)


def _wiki_conflict(
    subject: Subject, ends: tuple[str, str], known: Callable[[str], list[Relation]]
) -> str:
    """The two `:wiki` values that would meet if the chains of these nodes were joined."""
    wikis = []
    for end in sorted(ends, key=lambda end: len(known(end))):
        seen, chain, wiki = {end}, [end], None
        for var in chain:
            edges = subject.graph_of(var).edges
            values = [edge[2] for edge in edges if edge[1] == ":wiki" and edge[0] == var]
            if values and unquote(values[0]) != "-":
                wiki = values[0]
                break
            for link in known(var):
                if link.role == ":same-entity":
                    chain += (other for other in link[1::2] if other not in seen)
                    seen.update(link[1::2])
        if not wiki:
            return ""
        wikis.append(wiki)
    return " and ".join(wikis) if unquote(wikis[0]) != unquote(wikis[1]) else ""
