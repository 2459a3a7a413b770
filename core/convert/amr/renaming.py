"""Rules for what UMR only spells differently, and for the AMR roles that it splits."""

from core.convert.amr.rewrite import Link, Rewrite
from core.convert.amr.words import is_animate, is_motion

_ROLES = {
    ":time": ":temporal",
    ":location": ":place",
    ":poss": ":possessor",
    ":accompanier": ":companion",
    ":beneficiary": ":affectee",
    ":compared-to": ":comparison",
}
_CONCEPTS = {
    "amr-unknown": "umr-unknown",
    "amr-choice": "umr-choice",
    "amr-empty": "umr-empty",
    "amr-unintelligible": "umr-unintelligible",
    "be-located-at-91": "have-place-91",
    "be-temporally-at-91": "have-temporal-91",
    "be-destined-for-91": "have-goal-91",
    "be-from-91": "have-source-91",
    "contrast-01": "contrast-91",
    "instead-of-91": "have-substitute-91",
    "resemble-01": "resemble-91",
}
_ONE_UP = {f":ARG{number}": f":ARG{number + 1}" for number in range(5)}
_ROLESETS = {
    "have-rel-role-91": ("have-rel-role-92", _ONE_UP),
    "have-org-role-91": ("have-org-role-92", _ONE_UP),
    "belong-01": ("belong-91", _ONE_UP),
    "opine-01": ("have-experience-91", _ONE_UP),
    "except-01": ("have-subtraction-91", {":ARG1": ":ARG2", ":ARG2": ":ARG1"}),
    "exemplify-01": ("have-example-91", {":ARG0": ":ARG2"}),
}


def concepts(graph: Rewrite) -> None:
    """Give AMR's abstract concepts and reifications their UMR names and argument numbers."""
    for var in graph.nodes(*_CONCEPTS, *_ROLESETS):
        old = graph.concepts[var]
        if old == "opine-01" and any(word.startswith("opin") for word in graph.words):
            continue  # the verb itself, and not the point of view in “to me, …”
        new, roles = _ROLESETS.get(old) or (_CONCEPTS[old], {})
        graph.rename(var, new, f"UMR's name for {old}.")
        for link in graph.having(*roles):
            if link.source == var:
                graph.relabel(link, roles[link.role], f"It was {link.role} of {old}.")
    for var in graph.nodes("location"):
        if "location" not in graph.words and "locations" not in graph.words:
            graph.rename(var, "place", "UMR's abstract concept for a location.")


def sentences(graph: Rewrite) -> None:
    """Join the parts of a `multi-sentence` with `and`."""
    for var in graph.nodes("multi-sentence"):
        graph.rename(var, "and", "UMR has one graph for a sentence, so its parts are coordinated.")
        for link in graph.touching(var):
            if link.source == var and link.role.startswith(":snt"):
                graph.relabel(link, link.role.replace("snt", "op"), f"It was {link.role}.")


def roles(graph: Rewrite) -> None:
    """Rename the roles that have one counterpart in UMR."""
    for link in graph.having(*_ROLES):
        if (
            link.role == ":time"
            and graph.concepts[link.source] == "date-entity"
            and link.is_attribute
        ):
            continue  # the time of day
        graph.relabel(link, _ROLES[link.role], f"UMR's name for {link.role}.")


def split_roles(graph: Rewrite) -> None:
    """Choose among the UMR roles for `:destination`, `:source` and `:consist-of` by animacy."""
    for link in graph.having(":destination", ":source", ":consist-of"):
        graph.relabel(link, *_choose(graph, link), guess=True)


def _choose(graph: Rewrite, link: Link) -> tuple[str, str]:
    animate = not link.is_attribute and is_animate(graph, link.target)
    if link.role == ":destination":
        if animate and not is_motion(graph, link.source):
            return ":recipient", "An animate destination receives something."
        return ":goal", "The end point of a motion."
    if link.role == ":source":
        if not animate and is_motion(graph, link.source):
            return ":start", "The place where a motion begins."
        return ":source", "What something comes from, with no motion that starts there."
    if animate:
        link.turn()
        return ":group", "Animate members form a group."
    return ":material", "What an inanimate thing consists of is its material."
