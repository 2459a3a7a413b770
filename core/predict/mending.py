"""Two habits of the model that the merged draft mends in ordinary text."""

from dataclasses import replace

from core.compare.correspondence import correspond
from core.editing.graph_edits import delete_node
from core.model import Draft, Evidence, Sentence

_OF_THE_CLAUSE = (":mode", ":polite", ":polarity")
_GAME = "cartesian-framework-91"
"""How the Minecraft dialogues, most of the training data, say from where a thing is seen."""


def is_game(sentence: Sentence) -> bool:
    """The game's own lines start with their speaker."""
    return sentence.words[0].startswith(("<Builder", "<Architect", "[Builder"))


def mended(predicted: Draft, converted: Draft, sentence: Sentence) -> Draft:
    """The model's draft without the game's concepts, and with the clause marking that it missed."""
    if is_game(sentence):
        return predicted
    graph, rules, evidence = predicted.graph, converted.graph, dict(predicted.evidence)
    for var in predicted.graph.concepts:
        if graph.concepts.get(var) == _GAME and var != graph.top:
            graph = delete_node(Sentence((), graph=graph), var).graph
    edges, present = list(graph.edges), {edge.role for edge in graph.edges}
    for var, own in correspond(rules, graph).items():
        for edge in rules.attributes(var):
            is_sure = edge.role in _OF_THE_CLAUSE and edge.part not in rules.guessed
            if is_sure and edge.role not in present:
                edges.append(edge._replace(source=own))
                evidence[edges[-1].part] = converted.evidence.get(edge.part, Evidence())
    return replace(predicted, graph=graph.changed(edges=edges), evidence=evidence)
