"""One self-contained web page: each sentence's tree, drafts and graph side by side, with scores.

It has no script and fetches nothing, and all that comes from a file is escaped.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import NamedTuple

from core.compare.adjudication import Adjudication
from core.compare.annotators import names_of, paths_of, version_of
from core.compare.counts import Counts
from core.compare.diff import Verdict, diff
from core.compare.evaluation import CONVERSION, drafts_by, options_like, parsed, title_of
from core.compare.report import Report, corpus_report
from core.compare.summary import lacking, part_text, tally
from core.compare.wording import METRIC_TITLES, count_text, counts_text, f1_text
from core.errors import Unavailable
from core.formats.export import Export, released
from core.formats.figure import Figure, figure_of
from core.formats.files import write_atomically
from core.model import Draft, Graph, Options, Part, Sentence, Tree
from core.paths import RESOURCES
from core.predict.parsing import has_tree
from core.predict.registry import USUAL, Setup
from core.progress import Progress, silent

_WORST = 10
_SIGNS = {Verdict.DIFFERENT: "≠", Verdict.EXTRA: "+"}
_LEGEND = (
    '<p class="legend">Against the annotation, plain parts agree, <span class="different">≠ this '
    'differs</span>, <span class="extra">+ this is extra</span>, and what is missing is listed '
    "under − Lacks. ↩ marks a re-entrancy. Grey words are a node's alignment.</p>"
)


class Column(NamedTuple):
    """A pane beside the annotation: a machine's or another annotator's graph of each sentence."""

    title: str
    drafts: Sequence[Draft]


class Panes(NamedTuple):
    """What a page shows of one document.

    Attributes:
        notes: which column could not be made, and why.
        bare: the indexes of the sentences whose tree, if any, is a parser's.
    """

    sentences: Sequence[Sentence]
    columns: Sequence[Column] = ()
    notes: Sequence[str] = ()
    bare: Container[int] = ()


class Predictor(NamedTuple):
    """A model's name, folder or file of graphs, and how it is to run."""

    model: str
    options: Options
    setup: Setup = USUAL


def machine_panes(
    sentences: Sequence[Sentence], predictor: Predictor, progress: Progress = silent
) -> Panes:
    """The trees, the conversion and one predictor's drafts, as far as they can be made."""
    model, options, setup = predictor
    options = options_like([s for s in sentences if not s.why_not_gold], options)
    columns, notes = [], []
    bare = {index for index, sentence in enumerate(sentences) if not has_tree(sentence)}
    sentences = parsed(sentences, options.lang, setup, progress)
    for source in (CONVERSION, model):
        title = title_of(source)
        try:
            made = drafts_by(source, sentences, options, setup, progress=progress)
            columns.append(Column(title, made))
        except Unavailable as error:
            notes.append(f"left out the pane “{title}”. {error}")
    return Panes(sentences, columns, notes, bare)


def annotators_panes(merged: Sequence[Sentence], adjudication: Adjudication) -> Panes:
    columns = [
        Column(name, [version_of(adjudication, side, *each) for each in enumerate(merged)])
        for side, name in enumerate(names_of(paths_of(adjudication)))
    ]
    return Panes(merged, columns)


def section(
    name: str,
    panes: Panes,
    metric: str,
    include_drafts: bool,
    progress: Progress = silent,
    anchor: str = "s",
) -> Export:
    """A document's part of a page, in `pieces`. Its own graphs follow the rule for gold.

    The sections of one page need different anchors.
    """
    result = Export(left_out=[*panes.notes])
    shown = [released(sentence, include_drafts, result) for sentence in panes.sentences]
    reports = [
        corpus_report(
            {n: (s.with_draft(column.drafts[n].graph), s) for n, s in enumerate(shown) if s.graph},
            metric,
            progress,
        )
        for column in panes.columns
    ]
    scores = [{score.sentence: score.counts for score in r.sentences} for r in reports]
    result.pieces = [
        f"<section><h1>{_text(name)}</h1>",
        f"<p>{count_text(len(shown), 'sentence')}, {result.graphs:,} with their annotation.</p>",
        _overview(panes.columns, reports, shown, anchor) if result.graphs and reports else "",
        _left_out(result.left_out),
    ]
    for index, (sentence, public) in enumerate(zip(panes.sentences, shown, strict=True)):
        cells = [
            _draft_pane(column.title, column.drafts[index], public, metric, known.get(index))
            for column, known in zip(panes.columns, scores, strict=True)
        ]
        if sentence.tree and sentence.tree.is_parsed:
            aside = _text("parsed automatically", "muted") if index in panes.bare else ""
            cells.insert(0, _pane("UD tree", aside, _tree(sentence.tree)))
        cells.append(_own_pane(public, sentence.why_not_gold))
        result.pieces.append(
            f'<article id="{anchor}-{index}">{_heading(sentence)}'
            f'<div class="panes">{"".join(cells)}</div></article>\n'
        )
        progress(index + 1, len(shown), "Writing the page")
    result.pieces.append("</section>\n")
    return result


def export_page(
    path: Path,
    name: str,
    document: Sequence[Sentence],
    beside: Predictor | Adjudication | None,
    metric: str,
    include_drafts: bool,
    progress: Progress = silent,
) -> Export:
    """Write one document's page, with the machines' drafts or the annotators' graphs."""
    sentences = list(document)
    if isinstance(beside, Predictor):
        panes = machine_panes(sentences, beside, progress)
    else:
        panes = annotators_panes(sentences, beside) if beside else Panes(sentences)
    result = section(name, panes, metric, include_drafts, progress)
    write_atomically(path, page(name, result.pieces))
    return replace(result, pieces=[])


def page(title: str, pieces: Sequence[str]) -> str:
    """The whole file, around the pieces of one or more sections."""
    style = (RESOURCES / "page.css").read_text(encoding="utf-8")
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style></head>\n"
        f"<body>\n{''.join(pieces)}<footer>Made with Triptych.</footer></body></html>\n"
    )


def _text(text: str, kind: str = "") -> str:
    """Isolated, so that right-to-left words do not reorder their neighbours."""
    return f'<bdi class="{kind}">{escape(text)}</bdi>' if kind else f"<bdi>{escape(text)}</bdi>"


def _overview(
    columns: Sequence[Column], reports: Sequence[Report], shown: Sequence[Sentence], anchor: str
) -> str:
    rows = []
    for column, report in zip(columns, reports, strict=True):
        total, counts = report.total, report.histogram
        bars = "".join(
            f'<i style="height:{100 * count / max(*counts, 1):.0f}%" '
            f'title="{10 * bin} to {10 * bin + 10}: {count_text(count, "sentence")}"></i>'
            for bin, count in enumerate(counts)
        )
        worst = " ".join(
            f'<a href="#{anchor}-{score.sentence}">snt{shown[score.sentence].number}</a>'
            for score in report.sentences[:_WORST]
            if score.counts.f1 < 100
        )
        figures = [f"{n:.1f}" if report.sentences else "–" for n in (total.precision, total.recall)]
        rows.append(
            f"<tr><th>{_text(column.title)}</th><td><b>{f1_text(total)}</b></td>"
            f'<td>{"</td><td>".join(figures)}</td><td><div class="bars">{bars}</div></td>'
            f"<td>{worst}</td></tr>"
        )
    metric = METRIC_TITLES[reports[0].metric][0]
    heads = "", f"{metric} F1", "Precision", "Recall", "Sentences, 0 to 100", "Worst first"
    head = "".join(f"<th>{text}</th>" for text in heads)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>{_LEGEND}"


def _left_out(lines: Sequence[str]) -> str:
    if not lines:
        return ""
    items = "".join(f"<li>{_text(line)}</li>" for line in lines)
    return (
        f"<details{' open' * (len(lines) <= _WORST)}><summary>What was left out "
        f"({len(lines):,})</summary><ul>{items}</ul></details>"
    )


def _heading(sentence: Sentence) -> str:
    translations = (tier.text for tier in sentence.tiers if tier.is_translation and tier.text)
    return (
        f'<h2>{_text(sentence.label)}</h2><p class="words" dir="auto">{escape(sentence.text)}</p>'
        + "".join(f'<p class="muted" dir="auto">{escape(text)}</p>' for text in translations)
    )


def _pane(title: str, aside: str, body: str) -> str:
    return f'<div class="pane"><h3>{_text(title)} {aside}</h3>{body}</div>'


def _remark(text: str) -> str:
    return f'<p class="muted">{_text(text)}</p>'


def _own_pane(sentence: Sentence, why_not_gold: str | None) -> str:
    if not sentence.graph:
        return _pane("Annotation", "", _remark(f"Left out, because {why_not_gold}."))
    aside = _text(f"not gold: {why_not_gold}", "muted") if why_not_gold else ""
    return _pane("Annotation", aside, _Drawing(sentence.graph, sentence.words, {}).html())


def _draft_pane(title: str, draft: Draft, own: Sentence, metric: str, counts: Counts | None) -> str:
    aside, notes, marks = "", [*draft.notes], {}
    if counts is not None:
        text = f"{METRIC_TITLES[metric][0]} {f1_text(counts)}"
        aside = f'<span class="score" title="{counts_text(counts)}">{text}</span> '
    if draft.graph and own.graph:
        found = diff(draft.graph, own.graph)
        aside += _text(tally(found) or "the same", "muted")
        for part, verdict in found.left.items():
            if verdict is not Verdict.SAME:
                other = found.to_right.get(part)
                marks[part] = verdict, part_text(own.graph, other) if other else "nothing"
        if names := lacking(found, own.graph):
            notes.append("− Lacks: " + ", ".join(names))
    body = _Drawing(draft.graph, own.words, marks).html() if draft.graph else ""
    return _pane(title, aside, body + "".join(map(_remark, notes)))


class _Drawing(NamedTuple):
    """A graph as an outline. `marks` give a verdict on a part, and what the annotation has."""

    graph: Graph
    words: Sequence[str]
    marks: Mapping[Part, tuple[Verdict, str]]

    def html(self) -> str:
        return f'<ul class="outline">{self._item(figure_of(self.graph))}</ul>'

    def _label(self, text: str, kind: str, *parts: Part) -> str:
        mark = next((self.marks[part] for part in parts if part in self.marks), None)
        if not mark:
            return _text(text, kind)
        return (
            f'<span class="{kind} {mark[0].value}" title="The annotation has {escape(mark[1])}">'
            f"{_SIGNS[mark[0]]} {_text(text)}</span>"
        )

    def _item(self, figure: Figure) -> str:
        graph, var, edge = self.graph, figure.var, figure.edge
        labels = [self._label(edge.role, "role", edge.part)] if edge else []
        if figure.is_reference:
            return f"<li><div>{labels[0]} {_text(f'↩ {figure.concept}', 'muted')}</div></li>"
        labels.append(self._label(figure.concept, "concept", Part(var)))
        if figure.name:
            name, text = figure.name
            parts = Part(name), *(word.part for word in graph.attributes(name))
            labels.append(self._label(f"“{text}”", "name", *parts))
        labels += [self._label(text, "chip", part) for part, text in figure.attributes]
        if aligned := [self.words[n - 1] for n in graph.words(var) if n <= len(self.words)]:
            labels.append(_text(" ".join(aligned), "aligned"))
        children = "".join(map(self._item, figure.children))
        return f"<li><div>{' '.join(labels)}</div>{children and f'<ul>{children}</ul>'}</li>"


def _tree(tree: Tree) -> str:
    """Words that hang in a cycle, or from no head, start outlines of their own."""
    seen: set[int] = set()

    def item(id: int) -> str:
        if id in seen:
            return ""
        seen.add(id)
        word = tree.word(id)
        labels = (
            _text(word.deprel, "role"),
            _text(word.form, "concept"),
            _text(word.upos, "aligned"),
        )
        children = "".join(item(child.id) for child in tree.children(id))
        return f"<li><div>{' '.join(labels)}</div>{children and f'<ul>{children}</ul>'}</li>"

    items = "".join(item(word.id) for word in (*tree.children(0), *tree.words))
    return f'<ul class="outline">{items}</ul>'
