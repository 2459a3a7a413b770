"""Pictures without Qt, for the command line: DOT, laid out and drawn in-process by Graphviz."""

import html
import re
import textwrap
from itertools import product

import graphviz

from core.errors import InputError
from core.formats.figure import Figure, figure_of
from core.model import Graph, Sentence, Tree

_FONT = "Noto Sans,DejaVu Sans,Helvetica,Arial,sans-serif"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_Ends = tuple[list[str], list[str]]
"""The ids of a picture's top nodes and of its leaves."""


def _text(text: str, size: int = 12, colour: str = "#1b1f27", limit: int = 80) -> str:
    """Text for an HTML-like label, in which a backslash would otherwise start an escape."""
    text = _CONTROL.sub(" ", text if len(text) <= limit else text[:limit] + "…")
    escaped = html.escape(text).replace("\\", "\\\\").replace("]", "&#93;") or " "
    return f'<font point-size="{size}" color="{colour}">{escaped}</font>'


def _cluster(name: str, sentence: Sentence) -> graphviz.Digraph:
    lines = [sentence.label, *textwrap.wrap(sentence.text, 90)[:12]]
    caption = "<br/>".join(_text(line, 12, limit=200) for line in lines)
    return graphviz.Digraph(
        f"cluster_{name}", graph_attr={"label": f"<{caption}>", "labelloc": "t", "peripheries": "0"}
    )


def _add_graph(dot: graphviz.Digraph, name: str, graph: Graph, sentence: Sentence) -> _Ends:
    leaves = []
    ids = {var: f"{name}n{number}" for number, var in enumerate(graph.concepts)}

    def add(figure: Figure) -> None:
        words = " ".join(
            sentence.words[p - 1] for p in graph.words(figure.var) if p <= len(sentence.words)
        )
        lines = [f"{_text(figure.var + ' / ', 9, '#5f6877')}<b>{_text(figure.concept)}</b>"]
        lines += [_text(f"“{figure.name[1]}”", 11, "#00694f")] if figure.name else []
        lines += [_text(label, 9, "#5f6877") for _, label in figure.attributes]
        lines += [f"<i>{_text(words, 9, '#00679f')}</i>"] if words else []
        dot.node(ids[figure.var], f"<{'<br/>'.join(lines)}>")
        if all(child.is_reference for child in figure.children):
            leaves.append(ids[figure.var])
        for child in figure.children:
            assert child.edge
            style = {"style": "dashed", "constraint": "false"} if child.is_reference else {}
            dot.edge(
                ids[figure.var],
                ids[child.var],
                f"<{_text(child.edge.role, 10, '#4a5590')}>",
                **style,
            )
            if not child.is_reference:
                add(child)

    add(figure_of(graph))
    return [ids[graph.top]], leaves


def _add_tree(dot: graphviz.Digraph, name: str, tree: Tree) -> _Ends:
    for word in tree.words:
        lines = f"<b>{_text(word.form)}</b><br/>{_text(f'{word.id} {word.upos}', 9, '#5f6877')}"
        dot.node(f"{name}n{word.id}", f"<{lines}>")
        if word.head > 0:
            dot.edge(
                f"{name}n{word.head}", f"{name}n{word.id}", f"<{_text(word.deprel, 10, '#4a5590')}>"
            )
    tops = [f"{name}n{word.id}" for word in tree.children(0)]
    return tops, [f"{name}n{word.id}" for word in tree.words if not tree.children(word.id)]


def to_dot(pictures: list[tuple[Sentence, Graph | Tree]]) -> str:
    """One picture under another, each with its sentence."""
    dot = graphviz.Digraph(
        graph_attr={"fontname": _FONT, "ranksep": "0.25", "ordering": "out", "pad": "0.2"},
        node_attr={
            "fontname": _FONT,
            "shape": "box",
            "style": "rounded,filled",
            "fillcolor": "#f5f6f9",
            "color": "#c3c8d2",
            "height": "0.3",
        },
        edge_attr={"fontname": _FONT, "color": "#7d8696", "arrowsize": "0.6"},
    )
    above: list[str] = []
    for number, (sentence, content) in enumerate(pictures):
        cluster = _cluster(f"s{number}", sentence)
        if isinstance(content, Tree):
            tops, leaves = _add_tree(cluster, f"s{number}", content)
        else:
            tops, leaves = _add_graph(cluster, f"s{number}", content, sentence)
        dot.subgraph(cluster)
        for leaf, top in product(above, tops):  # Graphviz's own packing loses the edges' labels.
            dot.edge(leaf, top, style="invis", weight="0")
        above = leaves
    return str(dot.source)


def draw(pictures: list[tuple[Sentence, Graph | Tree]], format: str) -> bytes:
    import pygraphviz

    try:
        return bytes(pygraphviz.AGraph(string=to_dot(pictures)).draw(format=format, prog="dot"))
    except (ValueError, OSError) as error:
        raise InputError(f"Graphviz could not draw this: {error}") from error
