"""The Node tab: the selected node's words, meaning, roles and attributes, each one a link."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTextBrowser

from core.editing import naming
from core.editing.graph_edits import confirm
from core.editing.suggestions import describe_concept
from core.lexicon.install import has_propbank
from core.model import ALIGNMENT, Kind, Part
from core.model.labels import is_inverse
from gui.drafts import Source
from gui.selection import Focus
from gui.window import Window

ORDER = 36
_HINTS = (
    ("Drag a word onto a node", "to add it"),
    ("Drag a node onto a node", "to move it"),
    ("Drag a node onto a word", "to align it"),
    ("Drag a node's +", "for a re-entrancy"),
    ("Double-click", "to change a label"),
    ("Double-click a draft", "to take a part"),
)
_KEYS = (
    ("review.next", "reviews what is in doubt"),
    ("sentence.accept", "accepts, and goes on"),
    ("help.shortcuts", "lists all the keys"),
)


def install(window: Window) -> None:
    window.workspace.panels.add("Node", lambda: NodePanel(window), 10)


class NodePanel(QTextBrowser):
    """Rich text, into which all of the user's text goes escaped."""

    def __init__(self, window: Window):
        super().__init__()
        desk = self.desk = window.desk
        self._own, self._add = window.workspace.own, window.graph_actions.add_child
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(6)
        self._links: list[Callable[[], object]] = []
        self._shown = ""
        self._soon = QTimer(self, singleShot=True, interval=20)  # after the canvases have painted
        self._soon.timeout.connect(self.refresh)
        self.anchorClicked.connect(self._follow)
        for signal in (desk.editor.changed, desk.selection.changed, desk.theme.changed):
            signal.connect(self._soon.start)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow(self, url: QUrl) -> None:
        self._links[int(url.fragment())]()

    def _link(self, text: str, action: str | Callable[[], object], part: Part | None = None) -> str:
        def run() -> None:
            if part:
                self.desk.selection.select(Focus(Source.OWN, part))
            self._own.setFocus()
            (self.desk.actions[action].trigger if isinstance(action, str) else action)()

        self._links.append(run)
        target = f'href="#{len(self._links) - 1}" style="text-decoration:none"'
        return f"<a {target}>{html.escape(text)}</a>"

    def _muted(self, text: str) -> str:
        return f'<span style="color:{self.desk.theme["muted"].name()}">{html.escape(text)}</span>'

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._links, var = [], self.desk.selection.node
        page = self._node(var) if var else self._hints()
        if page != self._shown:
            self._shown = page
            self.setHtml(page)

    def _hints(self) -> str:
        keys = self.desk.actions.keys
        shortcuts = [(keys(id), text) for id, text in _KEYS if id in self.desk.actions]
        hints = (f"{html.escape(how)} {self._muted(what)}" for how, what in (*_HINTS, *shortcuts))
        lines = (self._muted("Select a node to see its roles."), *hints)
        return "".join(f'<div style="margin-bottom:4px">{line}</div>' for line in lines)

    def _node(self, var: str) -> str:
        editor, node = self.desk.editor, Part(var)
        graph, lexicon = editor.sentence.graph, editor.lexicon
        concept, roleset = graph.concepts[var], lexicon.roleset(graph.concepts[var])
        meaning = describe_concept(concept, lexicon).help
        title = f"<b>{self._link(concept, 'graph.change', node)}</b> &nbsp;"
        title += self._link(var, "graph.variable", node)
        words = naming.words_text(editor.sentence, graph.words(var))
        guessed = Part(var, ALIGNMENT) in graph.guessed
        rows = [
            (
                self._muted("words"),
                self._link(f"“{words}”" if words else "align…", "graph.align", node)
                + self._muted(" a guess" * guessed),
            )
        ]
        for edge in graph.outgoing(var):
            if edge.kind is Kind.ATTRIBUTE:
                rows.append(
                    (self._muted(edge.role), self._link(edge.target, "graph.change", edge.part))
                )
                continue
            predicate = graph.concepts[edge.target] if is_inverse(edge.role) else concept
            help = lexicon.meaning(predicate, edge.role) if edge.role.startswith(":ARG") else ""
            name = " ".join(graph.name_words(edge.target)) if edge.role == ":name" else ""
            if name:
                target = self._link(f"“{name}”", "graph.change", Part(edge.target))
            else:
                text = naming.node_text(graph, edge.target)
                target = self._link(text, lambda: None, Part(edge.target))
            rows.append(
                (self._link(edge.role, "graph.role", edge.part), f"{target} {self._muted(help)}")
            )
        filled = {edge.part.role for edge in graph.edges if edge.part.var == var}
        rows += [
            (self._link(f"+ {r.label}", partial(self._add, r.label), node), self._muted(r.gloss))
            for r in (roleset.roles if roleset else ())
            if r.label not in filled
        ]
        more = [
            self._link("+ child", "graph.add", node),
            self._link("+ attribute", "graph.attribute", node),
        ]
        if guesses := [part for part in graph.guessed if part.var == var]:
            more.append(self._link("✓ confirm", lambda: editor.edit("Confirm", confirm, guesses)))
        page = f"<div>{title}</div><div>{self._muted(meaning)}</div>"
        page += f"<div>{' &nbsp; '.join(more)}</div>{_table(rows)}"
        for example in sorted(roleset.examples, key=lambda e: len(e.words))[:3] if roleset else ():
            page += f"<p><i>{self._muted(example.text)}</i></p>"
        if roleset and lexicon.lang == "en" and not has_propbank():
            offer = self._link("Get definitions and examples from PropBank…", "lexicon.download")
            page += f"<p>{offer}</p>"
        return page


def _table(rows: list[tuple[str, str]]) -> str:
    cells = "".join(
        f'<tr><td style="padding-right:8px;white-space:nowrap">{a}</td><td>{b}</td></tr>'
        for a, b in rows
    )
    return f'<table cellspacing="0" cellpadding="1" style="margin-top:4px">{cells}</table>'
