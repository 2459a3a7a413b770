"""Any draft, whatever made it, with generic roles or in the style of a partial conversion."""

from dataclasses import replace

from core.convert.ud.frames import frame_of
from core.convert.ud.wordlists import WordLists, word_lists
from core.lexicon import english
from core.model import Draft, Edge, Graph, Kind, Part
from core.model.labels import is_inverse, without_sense

_BY_LINK = {
    "recipient": ":recipient", "beneficiary": ":affectee", "instrument": ":instrument",
    "destination": ":goal", "goal": ":goal", "source": ":source", "initial_location": ":start",
    "location": ":place", "material": ":material", "result": ":result", "extent": ":extent",
    "experiencer": ":experiencer", "stimulus": ":stimulus", "topic": ":topic",
    "co_agent": ":companion", "co-agent": ":companion", "theme": ":theme", "patient": ":undergoer",
    "GOL": ":goal", "DIR": ":source", "LOC": ":place", "MNR": ":manner", "EXT": ":extent",
    "COM": ":companion", "PRP": ":purpose", "CAU": ":cause", "TMP": ":temporal", "PRD": ":result",
    "PAG": ":actor", "PPT": ":theme",
}  # fmt: skip
"""VerbNet's thematic roles and PropBank's function tags as generic roles."""


_SECOND_BEST = {
    ":actor": ":co-actor", ":undergoer": ":theme", ":theme": ":undergoer", ":stimulus": ":theme",
    ":experiencer": ":affectee", ":recipient": ":goal", ":affectee": ":beneficiary",
}  # fmt: skip
"""For the second of two numbered roles that come to a generic role which may not repeat."""


def generic_role(concept: str, role: str, has_arg0: bool, lists: WordLists) -> str:
    """The generic role for `:ARGn` of a concept. Abstract predicates keep their numbers."""
    number = role.removeprefix(":ARG")
    if not number.isdecimal() or concept.endswith(("-91", "-92")):
        return role
    about = lists.about(without_sense(concept).replace("-", "_"))
    frame, sense = frame_of(about), english.roleset(concept)
    if number == "0":
        return frame.subject
    if number == "1":
        if sense and sense.roles and not sense.role(":ARG0"):
            return frame.only if "verbs" in about else ":theme"
        return frame.object if has_arg0 or about.get("verbs") != "happen" else frame.only
    if number == "2" and about.get("verbs") in ("speech", "transfer") and not sense:
        return ":recipient"
    described = sense.role(role) if sense else None
    links = (*described.verbnet, described.function) if described else ()
    return next((_BY_LINK[link] for link in links if link in _BY_LINK), ":other-role")


def generic_graph(graph: Graph, lang: str | None = "en") -> tuple[Graph, dict[Part, Part]]:
    """The graph with generic roles, and each changed edge's old part to its new one."""
    lists = word_lists(lang)
    with_arg0 = {edge.part.var for edge in graph.edges if edge.part.role == ":ARG0"}
    edges: dict[Part, Edge] = {}
    moved = {}
    taken = {edge.part[:2] for edge in graph.edges}
    roles = {}
    for var, old in sorted(taken):
        role = generic_role(graph.concepts[var], old, var in with_arg0, lists)
        if role != old and (var, role) in taken and role in _SECOND_BEST:
            role = ":other-role" if (var, _SECOND_BEST[role]) in taken else _SECOND_BEST[role]
        roles[var, old] = role
        taken.add((var, role))
    for edge in graph.edges:
        part = edge.part
        role = roles[part[:2]]
        if role != part.role:
            inverse = edge.kind is not Kind.ATTRIBUTE and is_inverse(edge.role)
            edge = edge._replace(role=role + "-of" * inverse)
            moved[part] = edge.part
        if edge.part not in edges or edge.kind is Kind.CHILD:
            edges[edge.part] = edge
    guessed = {moved.get(part, part) for part in graph.guessed}
    guessed.update(part for part in moved.values() if part.role == ":other-role")
    return graph.changed(edges=edges.values(), guessed=guessed), moved


def generic_roles(draft: Draft, lang: str | None = "en") -> Draft:
    """The draft with :actor, :undergoer and so on for its numbered roles."""
    graph, moved = generic_graph(draft.graph, lang)
    evidence = {moved.get(part, part): why for part, why in draft.evidence.items()}
    return replace(draft, graph=graph, evidence=evidence)


def partial_graph(graph: Graph) -> Graph:
    """The graph without aspect, plain modal strength and the number of nouns.

    These are what the release's conversions from AMR leave unannotated. They keep the number of
    pronouns and the strength that a modal gives.
    """

    def is_left_out(edge: Edge) -> bool:
        if edge.role == ":refer-number":
            return graph.value(edge.source, ":refer-person") is None
        if edge.role == ":modal-strength":
            is_command = graph.value(edge.source, ":mode") == "imperative"
            return edge.kind is Kind.ATTRIBUTE and (is_command or edge.target.startswith("full-"))
        if edge.role == ":modal-predicate":
            return edge.kind is Kind.REFERENCE
        return edge.role == ":aspect" and edge.kind is Kind.ATTRIBUTE

    return graph.changed(edges=[edge for edge in graph.edges if not is_left_out(edge)])


def partial_style(draft: Draft) -> Draft:
    """The draft with its `partial_graph`."""
    graph = partial_graph(draft.graph)
    gone = {edge.part for edge in draft.graph.edges} - {edge.part for edge in graph.edges}
    evidence = {part: why for part, why in draft.evidence.items() if part not in gone}
    return replace(draft, graph=graph, evidence=evidence)
