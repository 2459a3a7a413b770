"""Rules for modals, causes, questions and reported speech."""

from core.convert.amr.rewrite import Rewrite
from core.convert.amr.words import is_animate, is_speech, position_of, word_set
from core.model import Kind

# The strength of each modal and of its denial: “may not” is neutral, but “cannot” is full.
_MODALS = {
    "possible-01": ("neutral", "full"),
    "possible": ("neutral", "full"),
    "permit-01": ("neutral", "full"),
    "recommend-01": ("neutral", "neutral"),
    "obligate-01": ("partial", "neutral"),
    "likely-01": ("partial", "partial"),
}
_QUOTATION_MARKS = word_set("\" “ ” `` '' « »")
_AUXILIARIES = word_set(
    """am is are was were do does did have has had can could will would shall should may might
    must ca wo"""
)


def modals(graph: Rewrite) -> None:
    """Turn a modal concept such as `possible-01` into its event's `:modal-strength`."""
    for var in graph.nodes(*_MODALS):
        concept = graph.concepts[var]
        roles = (":ARG2", ":ARG1") if concept == "obligate-01" else (":ARG1", ":domain")
        event = next(filter(None, (graph.node_at(var, role) for role in roles)), None)
        if not event or event == var or graph.link(var, ":ARG0"):
            continue  # someone permits or recommends: an event in its own right
        negated = graph.link(var, ":polarity") and graph.link(event, ":polarity")
        if negated or graph.link(event, ":modal-strength") or graph.concepts[event] in _MODALS:
            continue  # one node cannot hold two negations or two modals
        links = [link for link in graph.touching(var) if event not in (link.source, link.target)]
        people = [k for k in links if k.source == var and k.role.startswith(":ARG")]
        # The one who is obliged or advised is nearly always a participant of the event too.
        if not all(_takes_part(graph, link.target, event) for link in people):
            continue
        strength = _strength(graph, var, event)
        for link in links:
            if link not in people:
                link.move(var, event)
        graph.top = event if graph.top == var else graph.top
        graph.remove(var)
        for each in _conjuncts(graph, event):
            graph.set(each, ":modal-strength", strength, f"It was under {concept}.")


def _strength(graph: Rewrite, modal: str, event: str) -> str:
    """The release's partial conversions leave negation to `:polarity` alone."""
    concept = graph.concepts[modal]
    denied, negated = (graph.is_negated(var) for var in (modal, event))
    if graph.options.style == "partial" or not (denied or negated):
        return f"{_MODALS[concept][0]}-affirmative"
    return f"{_MODALS[concept][denied]}-negative"


def _takes_part(graph: Rewrite, var: str, event: str) -> bool:
    events = _conjuncts(graph, event)
    return var in graph.concepts and any(link.source in events for link in graph.touching(var))


def _conjuncts(graph: Rewrite, var: str) -> list[str]:
    """The members of a coordination, or the node alone."""
    links = graph.touching(var) if graph.concepts[var] in ("and", "or") else []
    members = [k for k in links if k.source == var and k.role.startswith(":op")]
    return [link.target for link in members if not link.is_attribute] or [var]


def causes(graph: Rewrite) -> None:
    """Turn `cause-01` into a reason where someone acts on it, else into a cause."""
    if any(word.startswith(("cause", "causing")) for word in graph.words):
        return  # the verb itself
    for var in graph.nodes("cause-01"):
        cause, effect = graph.link(var, ":ARG0"), graph.link(var, ":ARG1")
        ends = [graph.node_at(var, role) for role in (":ARG0", ":ARG1")]
        ends = [end for end in ends if end != var]
        asked = cause and graph.concept_at(cause) == "amr-unknown"
        stated = len(ends) == 2 and all(ends) and not asked
        motive = not stated or any(_involves_someone(graph, end) for end in ends if end)
        role = "reason" if motive else "cause"
        reason = "What moves someone is a reason." if motive else "Nobody acts on it: a cause."
        parent = graph.parent(var)
        if cause and effect and stated and parent and len(graph.touching(var)) == 2:
            graph.remove(var)  # it only links the two, as a role does
            kind = (effect if parent is cause else cause).kind
            link = graph.connect(effect.target, f":{role}", cause.target, reason, kind)
            link.inverted, link.guess = parent is cause, True
            continue
        graph.rename(var, f"have-{role}-91", reason, guess=True)
        if cause:
            graph.relabel(cause, ":ARG2", "It was :ARG0 of cause-01.")
        if asked and effect and parent is effect:  # “why” asks for the reason
            graph.links.remove(effect)
            graph.take_place(var, effect.target)
            graph.connect(var, ":ARG1", effect.target, reason)


def _involves_someone(graph: Rewrite, var: str) -> bool:
    links = [link for event in _conjuncts(graph, var) for link in graph.touching(event)]
    return any(is_animate(graph, link.target) for link in links if not link.is_attribute)


def questions(graph: Rewrite) -> None:
    """Mark a yes-no question by an unknown polarity, or as a request for confirmation."""
    for link in graph.having(":mode"):
        if link.target != "interrogative" or not link.is_attribute:
            continue
        graph.links.remove(link)
        if graph.link(link.source, ":polarity") or (
            graph.is_predicate(link.source) and not _has_inversion(graph)
        ):
            reason = "A negated or declarative question asks for confirmation."
            request = graph.new_node("request-confirmation-91", reason, guess=True)
            graph.connect(request, ":ARG1", link.source, reason).inverted = True
        else:
            reason = "A yes-no question asks for the polarity."
            graph.connect(link.source, ":polarity", graph.new_node("umr-unknown", reason), reason)


def _has_inversion(graph: Rewrite) -> bool:
    """Whether a clause opens with an auxiliary, or is an indirect question."""
    before = ["", *graph.words]
    return "?" not in graph.words or any(
        word in _AUXILIARIES and (not previous.isalpha() or previous in ("and", "but", "or", "so"))
        for previous, word in zip(before, graph.words, strict=False)
    )


def quotes(graph: Rewrite) -> None:
    """Point from quoted speech to the event of saying it with `:quote`."""
    quoted = _quoted_words(graph.words)
    if not any(quoted):
        return
    for var in graph.nodes():
        position = position_of(graph, var)
        if position is None or quoted[position] or not is_speech(graph, var):
            continue
        for role in (":ARG1", ":ARG2"):
            content = graph.node_at(var, role)
            if not content or content == var or graph.link(content, ":quote"):
                continue
            place = position_of(graph, content)
            if quoted[place] if place is not None else not is_animate(graph, content):
                graph.connect(content, ":quote", var, "This is what is said.", Kind.REFERENCE)
                break


def _quoted_words(words: list[str]) -> list[bool]:
    """Whether each word is in quotation marks, which may open or close in another sentence."""
    marks = [index for index, word in enumerate(words) if word in _QUOTATION_MARKS]
    inside = len(marks) % 2 == 1 and marks[0] > 0 and words[marks[0] - 1] != ":"
    flags = []
    for word in words:
        inside ^= word in _QUOTATION_MARKS
        flags.append(inside)
    return flags
