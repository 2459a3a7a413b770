"""Corrections of the annotator's graph: each asks what it must, then calls one of core's edits."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from PySide6.QtCore import QRect

from core.compare.diff import Verdict
from core.editing import child_offers, naming, new_nodes, suggestions
from core.editing import graph_edits as edits
from core.editing.habits import Habits
from core.editing.spelling import concept_of, positions_of
from core.editing.suggestions import Suggestion
from core.editing.take import take_node, take_part
from core.lexicon.lexicon import Lexicon
from core.model import Edge, Graph, Kind, Part, Sentence
from gui.desk import Desk
from gui.drafts import DRAFTS, Source

START_FROM_DRAFT = "Start from a draft"
_LIKELY_ROLES = 9
_STARTS = "Graph/Start again"


class GraphActions:
    """Attributes:
    anchor: where a part is drawn, so that the picker can open beside it.
    """

    def __init__(self, desk: Desk):
        self.desk, self.editor, self.selection = desk, desk.editor, desk.selection
        self.take_instead: Callable[[Source, Part, bool], bool] = lambda *_: False
        self.anchor: Callable[[Hashable], QRect | None] = lambda key: None
        add = desk.actions.add
        for id, text, source, keys in (
            ("converted", "Start from the conversion", Source.CONVERTED, "Ctrl+1"),
            ("predicted", "Start from the prediction", Source.PREDICTED, "Ctrl+2"),
        ):
            begin = partial(self.start_from, source)
            add(f"graph.start-{id}", text, _STARTS, begin, keys, icon="take").setIconText("Use")
        add("graph.start-merged", "Start from the merged draft", _STARTS, self.start_from, "Ctrl+3")
        clear = partial(self.editor.edit, "Start from nothing", edits.clear)
        add("graph.clear", "Start from nothing", _STARTS, clear, "Ctrl+4")
        desk.actions.separate("Graph")
        add("graph.add", "Add a child…", "Graph", self.add_child, "C Ins", icon="add")
        for id, text, slot, keys in (
            ("change", "Change the concept or value…", self.change, "F2"),
            ("role", "Change the role…", self.change_role, "R"),
            ("invert", "Invert the role", self.invert, "I"),
            ("attribute", "Set an attribute…", self.add_attribute, "T"),
            ("reentrancy", "Add a re-entrancy…", self.ask_reentrancy, "E"),
            ("move", "Move to another parent…", self.ask_parent, "M"),
            ("top", "Make it the top", self.make_top, "Shift+T"),
            ("variable", "Rename the variable…", self.rename_variable, ""),
            ("align", "Align to words…", self.align, "L"),
            ("unalign", "Unalign", self.unalign, "Shift+L"),
            ("delete", "Delete", self.delete, "Del Backspace"),
            ("dissolve", "Delete but keep the children", self.dissolve, "Shift+Del"),
        ):
            icon = id if id in ("align", "delete") else ""
            add(f"graph.{id}", text, "Graph", self._on_selection(slot), keys, icon=icon)
        desk.actions.separate("Graph")

    def _on_selection(self, slot: Callable[[Part, str], object]) -> Callable[[], None]:
        def run() -> None:
            part, node = self.selection.part, self.selection.node
            if part and node:
                slot(part if part.target else Part(node), node)  # An alignment stands for its node.
            else:
                self.desk.say("Select a node in your graph first.", refusal=True)

        return run

    @property
    def graph(self) -> Graph:
        return self.editor.sentence.graph

    def _ask(
        self,
        prompt: str,
        at: Part | None,
        done: Callable[[str], object],
        suggest: Callable[[str], Sequence[Suggestion]] = lambda text: (),
        text: str = "",
    ) -> None:
        self.desk.picker.ask(prompt, done, suggest, text=text, at=self.anchor(at) if at else None)

    def _drafted(self) -> list[Graph]:
        return [graph for graph in map(self.desk.drafts.graph, DRAFTS) if graph]

    def _likely(self, part: Part) -> list[str]:
        """What the drafts have instead of a part, and the model's runners-up."""
        drafts, found = self.desk.drafts, []
        for source in DRAFTS:
            draft = drafts.draft(source)
            theirs = drafts.diff(source).to_left.get(part) if draft else None
            if draft and theirs:
                edge = edits.edge_of(draft.graph, theirs) if theirs.role else None
                label = (
                    draft.graph.concepts[theirs.var]
                    if not edge
                    else edge.target
                    if edge.kind is Kind.ATTRIBUTE
                    else edge.role
                )
                found += [
                    label,
                    *(draft.evidence[theirs].alternatives if theirs in draft.evidence else ()),
                ]
        return found

    def start_from(self, source: Source | None = None) -> None:
        drafts = self.desk.drafts
        draft = drafts.draft(source) if source else drafts.merged
        if draft and draft.graph:
            self.editor.edit(START_FROM_DRAFT, edits.start_from, draft.graph)
        else:
            self.desk.say("There is no such draft for this sentence.", refusal=True)

    def take(self, source: Source, part: Part, *, whole: bool = False) -> None:
        """Take a draft's part. Of a node that merely differs, that is its concept."""
        if self.take_instead(source, part, whole):
            return
        graph, diff = self.desk.drafts.graph(source), self.desk.drafts.diff(source)
        differs = diff.left.get(part) is Verdict.DIFFERENT
        if part.role or (differs and not whole):
            self.editor.edit("Take from a draft", take_part, graph, part, diff.pairs)
        else:
            self.editor.edit(
                "Take from a draft", take_node, graph, part.var, diff.pairs, whole=whole
            )

    def _grounds(self) -> tuple[Lexicon, list[Graph], Habits]:
        """What proposals go by."""
        editor = self.editor
        habits = Habits(editor.document, editor.index, blind=self.desk.drafts.hidden)
        return editor.lexicon, self._drafted(), habits

    @property
    def _parsed(self) -> Sentence:
        return self.desk.drafts.with_tree(self.editor.sentence)

    def _roles(self, parent: str, words: Sequence[int], child: Graph | None = None) -> list[str]:
        ranked = new_nodes.roles_for(self._parsed, parent, words, *self._grounds(), child)
        return [role.name for role in ranked[:_LIKELY_ROLES]]

    def add_words(self, words: Sequence[int], parent: str | None, *, ask: bool = False) -> None:
        """Add the node that these words most likely stand for, under its likeliest role."""
        if ask:
            self._ask_node(parent, words)
            return
        node = new_nodes.nodes_for(self._parsed, words, *self._grounds())[0]
        role = self._roles(parent, words, node)[0] if parent else ""
        if self.editor.edit("Add a node", edits.graft, parent, role, node):
            added = f"{role} {naming.node_text(node, node.top)}".strip()
            keys = f"{self.desk.actions.keys('graph.role')} changes the role, Enter"
            self.desk.say(f"Added {added}. {keys if parent else 'Enter changes'} the concept.")

    def add_child(self, role: str = "") -> None:
        self._ask_node(self.selection.node or self.graph.top or None, self.selection.words, role)

    def _ask_node(self, parent: str | None, words: Sequence[int], role: str = "") -> None:
        offered = child_offers.offers(self._parsed, parent, words, *self._grounds())

        def build(sentence: Sentence, role: str, text: str) -> Sentence:
            if text in offered:
                return edits.graft(sentence, parent, role, offered[text].node)
            if words:
                return edits.add_node(sentence, parent, role, text, words)
            node = new_nodes.with_obvious_words(sentence, Graph("x", {"x": concept_of(text)}))
            return edits.graft(sentence, parent, role, node)

        def chosen(text: str) -> None:
            if role or not parent:
                self.editor.edit("Add a node", build, role, text)
                return
            node = offered[text].node if text in offered else None
            self._ask_role(
                Part(parent),
                parent,
                text,
                self._roles(parent, node.words(node.top) if node else words, node),
                lambda role: self.editor.edit("Add a node", build, role, text),
            )

        what = f"Node for “{naming.words_text(self._parsed, words)}”" if words else "New node"
        what += f" as {role}" if role else ""
        self._ask(
            f"{what} under {self.graph.concepts[parent]}" if parent else f"{what} at the top",
            Part(parent) if parent else None,
            chosen,
            lambda text: child_offers.suggest(text, self.editor.lexicon, offered),
        )

    def _ask_role(
        self,
        at: Part,
        parent: str,
        child: str,
        likely: Sequence[str],
        done: Callable[[str], object],
        text: str = "",
    ) -> None:
        graph, lexicon = self.graph, self.editor.lexicon
        self.desk.picker.ask(
            f"Role from {graph.concepts[parent]} to {child}",
            done,
            lambda typed: suggestions.roles(typed, lexicon, graph, parent, child, likely),
            text=text,
            at=self.anchor(at),
            digit_decides=True,
        )

    def change(self, part: Part, node: str) -> None:
        """Change what a part says: a concept, a name, a role or a value."""
        graph, lexicon, edit = self.graph, self.editor.lexicon, self.editor.edit
        if part.role and edits.edge_of(graph, part).kind is not Kind.ATTRIBUTE:
            self.change_role(part, node)
        elif part.role:
            likely = [value for value in self._likely(part) if value != part.target]
            self._ask(
                f"{part.role} of {graph.concepts[node]}",
                part,
                lambda value: edit(
                    "Change an attribute", edits.change_attribute, part, part.role, value
                ),
                lambda text: suggestions.values(text, lexicon, part.role, [part.target, *likely]),
                part.target,
            )
        elif graph.concepts[node] == "name":
            name = " ".join(graph.name_words(node))
            self._ask(
                "The name's words",
                part,
                lambda text: edit("Change a name", edits.set_name, node, text),
                text=name,
            )
        else:
            concept = graph.concepts[node]
            likely = [concept, *self._likely(part)]
            if graph.value(node, ":name"):
                likely += lexicon.labels.entity_types
            elif words := graph.words(node):
                nodes = new_nodes.nodes_for(self._parsed, words, *self._grounds())
                likely += [n.concepts[n.top] for n in nodes if not n.value(n.top, ":name")]
            self._ask(
                f"Concept of {node}",
                part,
                lambda text: edit("Change a concept", edits.set_concept, node, text),
                lambda text: suggestions.concepts(text, lexicon, likely),
                concept,
            )

    def _edge(self, part: Part) -> Edge | None:
        """A selected edge, or the one above a selected node."""
        edge = edits.edge_of(self.graph, part) if part.role else self.graph.parent_edge(part.var)
        if not edge:
            self.desk.say("The top node has no role.", refusal=True)
        return edge

    def change_role(self, part: Part, node: str) -> None:
        if edge := self._edge(part):
            child = self.graph.concepts.get(edge.target, edge.target)
            likely = [
                *(
                    role
                    for role in self._likely(edge.part)
                    if role.startswith(":") and role != edge.role
                ),
                edge.role,
                *self._roles(edge.source, self.graph.words(edge.target)),
            ]
            self._ask_role(
                edge.part,
                edge.source,
                child,
                likely,
                lambda role: self.editor.edit("Change a role", edits.set_role, edge.part, role),
                edge.role,
            )

    def invert(self, part: Part, node: str) -> None:
        if edge := self._edge(part):
            self.editor.edit("Invert a role", edits.invert_role, edge.part)

    def add_attribute(self, part: Part, node: str) -> None:
        concept, lexicon = self.graph.concepts[node], self.editor.lexicon

        def done(text: str) -> None:
            role, _, value = text.strip().partition(" ")
            if value:
                self.editor.edit("Set an attribute", edits.set_attribute, node, role, value)
            else:
                self._ask(
                    f"{role} of {concept}",
                    Part(node),
                    lambda value: done(f"{role} {value}") if value.strip() else None,
                )

        self._ask(
            f"Attribute of {concept}: a value, or a role and its value",
            Part(node),
            done,
            lambda text: suggestions.attributes(text, lexicon, concept),
        )

    def _ask_other_node(
        self, prompt: str, node: str, excluded: Sequence[str], done: Callable[[str], object]
    ) -> None:
        sentence = self.editor.sentence

        def chosen(text: str) -> None:
            if var := naming.by_variable(sentence.graph, text):
                done(var)
            else:
                self.desk.say(f"This graph has no node {text}.", refusal=True)

        self._ask(
            prompt, Part(node), chosen, lambda text: suggestions.nodes(text, sentence, excluded)
        )

    def ask_reentrancy(self, part: Part, node: str) -> None:
        prompt = f"Another edge from {self.graph.concepts[node]} to"
        self._ask_other_node(prompt, node, [node], lambda target: self.relate(node, target))

    def relate(self, source: str, target: str) -> None:
        """Ask for the role of a re-entrancy, and add it."""
        self._ask_role(
            Part(source),
            source,
            self.graph.concepts[target],
            self._roles(source, self.graph.words(target)),
            lambda role: self.editor.edit(
                "Add a re-entrancy", edits.add_edge, source, role, target
            ),
        )

    def ask_parent(self, part: Part, node: str) -> None:
        prompt = f"Move {self.graph.concepts[node]} under"
        self._ask_other_node(
            prompt, node, self.graph.subtree(node), lambda parent: self.move(part, parent)
        )

    def move(self, part: Part, parent: str) -> None:
        """Give a node, a re-entrancy or an attribute another parent."""
        self.editor.edit("Re-attach", edits.move_part, part, parent)

    def make_top(self, part: Part, node: str) -> None:
        self.editor.edit("Set the top", edits.set_top, node)

    def rename_variable(self, part: Part, node: str) -> None:
        self._ask(
            "Variable",
            Part(node),
            lambda name: self.editor.edit("Rename a variable", edits.rename_variable, node, name),
            text=node,
        )

    def align(self, part: Part, node: str) -> None:
        """To the picked words; with none picked, ask."""
        sentence = self.editor.sentence
        if self.selection.words:
            self.align_to(node, self.selection.words)
            return

        def done(text: str) -> None:
            self.editor.edit("Align", lambda s: edits.align(s, node, positions_of(text)))

        self._ask(
            f"Words of {self.graph.concepts[node]}: a word, or numbers such as 2-3,6",
            Part(node),
            done,
            lambda text: suggestions.words(text, sentence, new_nodes.obvious_words(sentence, node)),
        )

    def align_to(self, node: str, words: Sequence[int]) -> None:
        if self.editor.edit("Align", edits.align, node, words):
            self.selection.select_node(node)
            text = naming.words_text(self.editor.sentence, sorted(words))
            self.desk.say(f"Aligned {self.graph.concepts[node]} to “{text}”")

    def unalign(self, part: Part, node: str) -> None:
        self.editor.edit("Unalign", edits.align, node, ())

    def delete(self, part: Part, node: str) -> None:
        if part.role:
            self.editor.edit("Delete", edits.remove_edge, part)
        else:
            self.editor.edit("Delete", edits.delete_node, node)

    def dissolve(self, part: Part, node: str) -> None:
        self.editor.edit("Delete a node alone", edits.dissolve_node, node)
