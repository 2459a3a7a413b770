"""What the Why tab says, as rich text. Every piece of text enters it through `_span`, escaped."""

import html
from collections.abc import Callable, Hashable, Iterable
from functools import partial

from core.compare.diff import Verdict
from core.compare.summary import part_text
from core.convert.debug import readings, tracing
from core.model import Draft, Evidence, Part, Word
from gui.debugger.bench import Bench
from gui.drafts import Source
from gui.selection import Focus

CURRENT = "current"
"""The anchor of the step that the pane is showing."""

_SIGNS = {"+": "extra", "≠": "different", "−": "error", "=": "muted"}


class Pages:
    """Writes one page.

    Attributes:
        links: what the link `#N` does.
    """

    def __init__(self, bench: Bench, draft: Draft):
        self._bench, self._desk, self._draft = bench, bench.desk, draft
        tree = bench.desk.drafts.parsed.tree
        assert tree
        self._tree = tree
        self.links: list[Callable[[], object]] = []

    def _span(self, text: str, colour: str = "", *, bold: bool = False, fill: str = "") -> str:
        theme = self._desk.theme
        style = f"color:{theme[colour].name()};" if colour else ""
        style += f"background-color:{theme[fill].name()};" if fill else ""
        style += "font-weight:600;" if bold else ""
        return f'<span style="{style}">{html.escape(text)}</span>'

    def _link(self, content: str, slot: Callable[[], object]) -> str:
        self.links.append(slot)
        return f'<a href="#{len(self.links) - 1}" style="text-decoration:none">{content}</a>'

    def _select(self, text: str, source: Source, key: Hashable, *, bold: bool = False) -> str:
        slot = partial(self._desk.selection.select, Focus(source, key))
        return self._link(self._span(text, "accent", bold=bold), slot)

    def _part_link(self, part: Part) -> str:
        return self._select(part_text(self._draft.graph, part), self._bench.source, part)

    def _step_link(self, name: str, *, bold: bool = False) -> str:
        def show() -> None:
            self._desk.selection.clear()
            self._bench.stop_at(name)

        return self._link(self._span(name, "accent", bold=bold), show)

    def _section(self, title: str, rows: Iterable[Iterable[str]]) -> str:
        cell = '<td style="padding-right:7px">{}</td>'.format
        body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
        if body and title:
            heading = f'<tr><td colspan="2" style="padding-top:6px">{self._span(title, "muted")}'
            body = f"{heading}</td></tr>{body}"
        return f'<table cellspacing="0">{body}</table>' if body else ""

    def _reason(self, text: str) -> str:
        """Rules set labels off with backticks."""
        pieces = enumerate(text.split("`"))
        return f"<div>{''.join(self._span(piece, 'role' * (n % 2)) for n, piece in pieces)}</div>"

    def part(self, part: Part) -> str:
        """The rule, what it read, and the rules that came before it."""
        graph, evidence = self._draft.graph, self._draft.evidence[part]
        page = self._span(part_text(graph, part), bold=True)
        page += self._span("  a guess", "guess") if part in graph.guessed else ""
        page = f"<div>{page}</div>{self._against_own(part)}{self._evidence(evidence)}"
        trace = self._bench.trace
        shown = next((n for n, step in enumerate(trace) if step.draft == self._draft), None)
        earlier = tracing.history(trace[: shown + 1], part) if shown is not None else []
        if earlier and earlier[0][0] == self._bench.rules.default != next(
            iter(self._bench.rules.rules)
        ):
            earlier = earlier[1:]  # a stopgap until its own rule's turn came
        if len(earlier) > 1:
            rows = ((self._step_link(rule), self._span(f"→ {label}")) for rule, label in earlier)
            page += self._section("Rule by rule", rows)
        return page

    def _against_own(self, part: Part) -> str:
        drafts, own = self._desk.drafts, self._desk.editor.stored.graph
        if not own or self._bench.source is Source.DEEP:
            return ""
        difference = drafts.diff(Source.CONVERTED)
        if difference.left[part] is Verdict.SAME:
            return ""
        yours = difference.to_right.get(part)
        text = f"≠ Yours: {tracing.label_of(own, yours)}" if yours else "+ Your graph lacks this."
        return f"<div>{self._span(text, 'different' if yours else 'extra')}</div>"

    def _evidence(self, evidence: Evidence, verb: str = "Rule") -> str:
        name = evidence.rule
        line = f"{self._span(verb, 'muted')} {self._step_link(name, bold=True)}"
        if self._bench.can_switch(name):
            switch = self._link(
                self._span("switch off", "accent"), partial(self._bench.switch, name)
            )
            line += f"{self._span(' · ', 'muted')}{switch}"
        page = _paragraph(line) + self._reason(evidence.reason)
        read = readings.reading(self._tree, evidence)
        rows = [
            (
                self._select(self._tree.word(id).form, Source.TREE, id, bold=True),
                " ".join(self._span(feature, fill="lit") for feature in features),
            )
            for id, features in read.words.items()
        ]
        if read.other:
            other = " ".join(self._span(feature, fill="chip") for feature in read.other)
            rows.append((self._span("also", "muted"), other))
        nothing = _paragraph(self._span("It read only what earlier rules had made.", "muted"))
        return page + (self._section("It read", rows) or nothing)

    def word(self, id: int) -> str:
        """Its columns, each of which can be changed, and what became of it."""
        word = self._tree.word(id)
        fate, nodes, readers = readings.outcome(self._desk.drafts.parsed, self._draft, id)
        page = f"<div>{self._span(f'“{word.form}”', bold=True)} {self._columns(word)}</div>"
        evidence = self._draft.evidence
        with_rules = [(self._part_link(p), self._span(evidence[p].rule, "muted")) for p in nodes]
        page += self._section("Became part of" if fate else "Became", with_rules)
        if fate:
            page += self._evidence(fate, "By rule" if nodes else "Left out by")
        elif not nodes:
            page += _paragraph(self._span("It has no node, and no rule accounts for it.", "error"))
        rows = ((self._part_link(p), self._span(evidence[p].rule, "muted")) for p in readers)
        return page + self._section("Read for", rows)

    def _columns(self, word: Word) -> str:
        def edit(action: str) -> None:
            self._desk.selection.select(Focus(Source.TREE, word.id))
            self._desk.actions[f"tree.{action}"].trigger()

        head = f"of {self._tree.word(word.head).form}" if word.head > 0 else ""
        features = word.feats.replace("|", " ") if word.features else "+ feature"
        columns = {
            "lemma": word.lemma,
            "upos": word.upos,
            "relation": word.deprel,
            "head": head,
            "features": features,
        }
        links = (
            self._link(self._span(t, "role"), partial(edit, a)) for a, t in columns.items() if t
        )
        return self._span(" · ", "muted").join(links)

    def lacking(self, text: str, words: Iterable[int]) -> str:
        """For a part of another graph that the conversion has nothing for."""
        page = f"<div>{self._span(text, bold=True)}</div>"
        page += f"<div>{self._span('The conversion has no counterpart of this.', 'muted')}</div>"
        return page + "".join(f"<hr>{self.word(id)}" for id in words)

    def rules(self) -> str:
        """The rules that act on this sentence, with the effect of a step or of those off."""
        bench, page = self._bench, ""
        if bench.off:
            page += self._section("", map(self._rule_row, sorted(bench.off)))
            if not bench.stop:
                page += self._changes() or _paragraph(self._span("No effect on this sentence."))
        elif not bench.stop:
            hint = (
                "Click a part of the conversion, or a word, to see why. Click a rule to stop there."
            )
            page += f"<div>{self._span(hint, 'muted')}</div>"
        page += _paragraph(self._span("Rules in this sentence", "muted"))
        names = [step.rule for step in bench.trace]
        if bench.stop not in names:
            return page + self._section("", map(self._rule_row, names))
        split = names.index(bench.stop)
        box, _ = self._rule_row(bench.stop)
        current = (
            f'<a name="{CURRENT}"></a>{box} &nbsp;{self._span(bench.stop, bold=True)}'
            f"{self._reason(bench.rules.rules[bench.stop])}{self._changes()}"
        )
        fill = self._desk.theme["raised"].name()
        return (
            page
            + self._section("", map(self._rule_row, names[:split]))
            + f'<table width="100%" cellpadding="3" bgcolor="{fill}">'
            + f"<tr><td>{current}</td></tr></table>"
            + self._section("", map(self._rule_row, names[split + 1 :]))
        )

    def _rule_row(self, name: str) -> tuple[str, str]:
        switch = partial(self._bench.switch, name)
        if name in self._bench.off:
            text = self._span(name, bold=True) + self._span(" is off · ", "muted")
            on = self._link(self._span("switch on", "accent"), switch)
            return self._link(self._span("☐", "accent"), switch), text + on
        can = self._bench.can_switch(name)
        box = self._link(self._span("☑", "accent"), switch) if can else self._span("☑", "line")
        return box, self._step_link(name)

    def _changes(self) -> str:
        baseline = self._bench.baseline
        rows = []
        for sign, text, part, was in tracing.changes(baseline, self._draft) if baseline else ():
            shown = self._part_link(part) if part else self._span(text)
            note = (
                f" was {was}"
                if was
                else f" now by {self._draft.evidence[part].rule}"
                if part and sign == "="
                else ""
            )
            rows.append(
                (self._span(sign, _SIGNS[sign], bold=True), shown + self._span(note, "muted"))
            )
        return self._section("", rows)


def _paragraph(content: str) -> str:
    return f'<div style="margin-top:6px">{content}</div>'
