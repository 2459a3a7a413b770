"""A roleset made from the way in which an annotator has used a concept."""

from core.lexicon.inventory import standard_labels
from core.lexicon.roleset import Role, Roleset
from core.model import Graph


def roleset_from(graph: Graph, var: str, definition: str) -> Roleset:
    """The node's concept with its participant roles, each described by its filler here."""
    general = standard_labels()
    roles = {}
    for source, role, target in (edge.part for edge in graph.edges):
        label = general.role(role)
        if source == var and (role.startswith(":ARG") or (label and label.group == "Participants")):
            roles[role] = Role(role, f"such as {graph.concepts.get(target, target)}")
    return Roleset(graph.concepts[var], definition, (), tuple(sorted(roles.values())))
