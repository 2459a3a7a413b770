"""Gives each node the words that express it.

Every node offers the spans that could express it. The surest offer is taken first, and among
equal words the one nearest to the node's neighbours wins, since what is close in a graph tends to
be close in its sentence. Nodes that no word spells then share a neighbour's words where UMR
decomposes one word into several nodes (`teacher`: a person who teaches), or stay unaligned.
"""

from itertools import accumulate, islice, takewhile

from core.align.matching import Matches, Span, Words
from core.model import ALIGNMENT, Graph, Kind, Part, Sentence
from core.model.labels import is_inverse, unquote

_NUMBERED = (":value", ":year", ":month", ":day", ":time", ":century", ":decade")
_SHARED_WORD = 0.7  # the share that an offer loses when another node has its word
_LEAST_SCORE = 0.195
_PULL = 0.1  # the most that an offer loses for being far from its neighbours
_SPANS_PER_TURN = 400  # in a huge graph, only the first nodes that are left compete
_MOST_NEIGHBOURS = 10
_ROLE_NOUNS = ("have-rel-role-92", "have-org-role-92", "have-role-91")
_DECOMPOSED = ("person", "thing", "event", "government-organization", "organization", "company")
_NOUN_ENDINGS = ("er", "or", "ist", "ant", "ent", "ee", "ion", "s")


def align(sentence: Sentence) -> Graph:
    """The sentence's graph with an alignment for every node.

    Existing alignments stay, `0-0` included. Those added are marked as guessed.
    """
    graph = sentence.graph
    missing = [var for var in graph.concepts if var not in graph.alignment]
    if not missing or not sentence.words:
        return graph
    spans = find_words(graph, Words(sentence))
    return graph.changed(
        alignment={**{var: spans.get(var, ()) for var in missing}, **graph.alignment},
        guessed=graph.guessed | {Part(var, ALIGNMENT) for var in missing},
    )


def find_words(graph: Graph, words: Words) -> dict[str, Span]:
    """The existing alignments, and the words of the other nodes that have any."""
    spans = dict(graph.alignment)
    offers = {var: _offers(graph, var, words) for var in graph.concepts if var not in spans}
    offers = {var: matches for var, matches in offers.items() if matches}
    steps = {var: _steps_from(graph, var) for var in offers}
    taken = {position for span in spans.values() for position in span}

    def ranked(var: str) -> list[tuple[float, Span]]:
        placed = ((spans[v], 0.4**n) for v, n in steps[var].items() if spans.get(v))
        near = list(islice(placed, _MOST_NEIGHBOURS))
        conjuncts = _conjunct_positions(graph, var, spans)
        scored = []
        for span, score in offers[var].items():
            if near:
                gap = sum(w * min(abs(span[0] - p) for p in other) ** 0.5 for other, w in near)
                gap /= sum(w for _, w in near)
                score -= _PULL * 2 * gap / (gap + 3)
            if conjuncts and not conjuncts[0] < span[0] < conjuncts[1]:
                score -= 0.25
            score *= 1 - _SHARED_WORD * sum(p in taken for p in span) / len(span)
            scored.append((score - 0.0005 * span[0], span))
        return sorted(scored, reverse=True)

    def urgency(var: str, scored: list[tuple[float, Span]]) -> float:
        """Nodes with one good place go first, conjunctions after what they join."""
        lead = scored[0][0] - scored[1][0] if len(scored) > 1 else 1.0
        return scored[0][0] + 2 * min(lead, 0.08) - 0.6 * (graph.concepts[var] in ("and", "or"))

    while offers:
        before = accumulate((len(matches) for matches in offers.values()), initial=0)
        turn = takewhile(lambda pair: pair[1] < _SPANS_PER_TURN, zip(offers, before, strict=False))
        rankings = {var: ranked(var) for var, _ in turn}
        var = max(rankings, key=lambda v: urgency(v, rankings[v]))
        score, span = rankings[var][0]
        del offers[var]
        if score > _LEAST_SCORE:
            spans[var] = span
            taken.update(span)
    for var in reversed(list(graph.concepts)):
        hosts = (spans[host] for host in _hosts(graph, var, spans, words) if spans.get(host))
        if var not in spans and (shared := next(hosts, None)):
            spans[var] = shared
    return spans


def _offers(graph: Graph, var: str, words: Words) -> Matches:
    concept = graph.concepts[var]
    if concept == "name" and (parts := graph.name_words(var)):
        return words.name(parts)
    if graph.value(var, ":name"):
        return {}
    if person := graph.value(var, ":refer-person") or graph.value(var, ":ref-person"):
        number = graph.value(var, ":refer-number") or graph.value(var, ":ref-number")
        return words.pronoun(person, number) or words.phrase(concept)
    offers = words.concept(concept)
    if concept.endswith("-entity"):
        values = [unquote(e.target) for e in graph.attributes(var) if e.role in _NUMBERED]
        if concept != "percentage-entity" or not offers:
            offers |= _joined([words.constant(value) for value in values])
    return offers


def _joined(parts: list[Matches]) -> Matches:
    """The places of a date's first number, each with its other numbers where they stand by."""
    parts = [matches for matches in parts if matches]
    joined = {}
    for first, score in parts[0].items() if parts else ():
        others = (span for matches in parts[1:] for span in matches)
        close = {p for span in others if abs(span[0] - first[0]) < 4 for p in span}
        joined[tuple(sorted({*first, *close}))] = score
    return joined


def _conjunct_positions(graph: Graph, var: str, spans: dict[str, Span]) -> tuple[int, int] | None:
    """Where a conjunction's last two members stand: its word lies between them."""
    members = [e.target for e in graph.outgoing(var) if e.role.startswith(":op")]
    if graph.concepts[var] not in ("and", "or") or len(members) < 2:
        return None
    places = []
    for member in members[-2:]:
        inside = graph.subtree(member) if member in graph.concepts else []
        places += [spans[v][0] for v in inside if spans.get(v)][:1]
    return (min(places), max(places)) if len(places) == 2 else None


def _steps_from(graph: Graph, start: str) -> dict[str, int]:
    """The nodes at most three edges away, nearest first."""
    steps = {start: 0}
    links = [(e.source, e.target) for e in graph.edges if e.kind is not Kind.ATTRIBUTE]
    for step in (1, 2, 3):
        reached = [b for s, t in links for a, b in ((s, t), (t, s)) if a in steps]
        steps |= {var: step for var in reached if var not in steps}
    return steps


def _hosts(graph: Graph, var: str, spans: dict[str, Span], words: Words) -> list[str]:
    """The nodes whose word may hold this node too, likeliest first."""

    def ending(node: str, endings: tuple[str, ...]) -> bool:
        return any(form.endswith(endings) for form in words.at(spans.get(node, ())))

    concept, parent = graph.concepts[var], graph.parent_edge(var)
    edges = [edge for edge in graph.outgoing(var) if edge.kind is Kind.CHILD]
    if names := [edge.target for edge in edges if edge.role == ":name"]:
        return names
    if concept.endswith("-quantity"):
        return [edge.target for edge in edges if edge.role == ":unit"]
    if concept == "date-entity":
        return [edge.target for edge in edges if edge.role != ":mod"]
    if concept in _ROLE_NOUNS:
        return [edge.target for edge in edges if edge.role == ":ARG3"]
    if concept in ("more", "most", "have-degree-91"):
        degree = parent.source if parent and concept != "have-degree-91" else var
        links = [edge.part for edge in graph.edges]
        graded = [link.target for link in links if link[:2] == (degree, ":ARG2")]
        return [node for node in graded if ending(node, ("er", "est", "worse", "worst"))]
    if concept in _DECOMPOSED and not graph.value(var, ":refer-person"):
        hosts = [edge.target for edge in edges if is_inverse(edge.role)]
        hosts.sort(key=lambda host: not ending(host, _NOUN_ENDINGS))
        return hosts + [edge.target for edge in edges if edge.role == ":mod"]
    return []
