"""What the tree says of a draft's nodes: path, function, voice, position, head word, siblings."""

from core.model import Graph, Kind, Sentence, Word
from core.model.labels import without_sense

_MARKERS = ("case", "mark")
_FUNCTION_WORDS = (*_MARKERS, "cc", "cop", "aux", "punct")
_CORE = ("nsubj", "csubj", "obj", "iobj", "ccomp", "xcomp", "expl")
_NOWHERE = Word(0, "", "", "", head=0, deprel="")


class Syntax:
    """Ties a draft's nodes to the words of its sentence's tree.

    Attributes:
        word: for each node, the content word that it stands for, or else its phrase's head.
        head: for each node, the highest word of its phrase, which bears the phrase's function.
    """

    def __init__(self, sentence: Sentence, graph: Graph):
        assert sentence.tree
        self.tree = sentence.tree
        self._lines = {word.id: self._line(word) for word in (_NOWHERE, *self.tree.words)}
        at: dict[int, list[Word]] = {}
        for word in self.tree.words:
            for position in sentence.positions.get(word.id, ()):
                at.setdefault(position, []).append(word)
        self.word: dict[str, Word] = {}
        self.head: dict[str, Word] = {}
        self._above = {graph.top: ""} | {e.target: graph.concepts[e.source] for e in graph.edges}
        self.spelled = {var for var in graph.concepts if graph.words(var)}
        for var in reversed(list(graph.concepts)):
            own = [word for position in graph.words(var) for word in at.get(position, ())]
            own = [word for word in own if word.relation not in _FUNCTION_WORDS]
            below = [self.head[e.target] for e in graph.outgoing(var) if e.kind is Kind.CHILD]
            self.head[var] = self.highest([*own, *below])
            self.word[var] = self.highest(own) if own else self.head[var]

    def _line(self, word: Word) -> list[Word]:
        """A word and its ancestors. A faulty tree's cycle ends the line."""
        line = [word]
        while word.head > 0 and (word := self.tree.word(word.head)) not in line:
            line.append(word)
        return line

    def highest(self, words: list[Word]) -> Word:
        return min(
            (w for w in words if w.id), key=lambda w: len(self._lines[w.id]), default=_NOWHERE
        )

    def _parent(self, word: Word) -> Word:
        return self.tree.word(word.head) if word.head > 0 else _NOWHERE

    def _dependents(self, word: Word) -> list[Word]:
        return self.tree.children(word.id) if word.id else []

    def _lemmas(self, word: Word, *relations: str) -> str:
        return "_".join(_lemma(d) for d in self._dependents(word) if d.relation in relations)

    def is_candidate(self, target: str, other: str) -> bool:
        """Xue and Palmer's pruning: arguments are ancestors of the target, or their dependents.

        A phrase that the tree hangs on the target's own dependent counts too, as parsers often
        attach it there.
        """
        line, head = self._lines[self.word[target].id][:4], self.head[other]
        if head.relation == "nmod" and self._parent(head).head == line[0].id:
            return True
        return bool(head.id) and any(word.id in (head.id, head.head) for word in line)

    def _path(self, start: Word, end: Word) -> str:
        if not start.id or not end.id:
            return "unsaid"
        up, down = self._lines[start.id], self._lines[end.id]
        steps = [f"↑{word.deprel}" for word in up if word not in down]
        return "".join(steps + [f"↓{word.deprel}" for word in reversed(down) if word not in up])

    def _voice(self, word: Word) -> str:
        marked = any(d.deprel.endswith(":pass") for d in self._dependents(word))
        return "passive" if marked or word.features.get("Voice") == "Pass" else "active"

    def _functions(self, word: Word) -> str:
        return "+".join(sorted({d.deprel for d in self._dependents(word) if d.relation in _CORE}))

    def lexeme(self, var: str, concept: str) -> str:
        """A node with its word; one that no word spells, with the concept above it."""
        word = self.word[var]
        return f"{concept} {_lemma(word)} {word.upos if var in self.spelled else self._above[var]}"

    def of_node(self, var: str, concept: str) -> list[str]:
        """The features that bear on a node's concept and attributes."""
        word = self.word[var]
        lemma, upos = _lemma(word), word.upos if var in self.spelled else "unsaid"
        features = [
            f"tag={upos}",
            f"lemma={lemma}",
            f"concept={concept}",
            f"function={word.deprel} {upos}",
            f"parent={_lemma(self._parent(word))}",
            f"form={upos} {word.feats}",
            f"ending={lemma[-3:]} {upos}",
            f"helpers={self._lemmas(word, 'aux', 'cop', 'mark')} {word.features.get('Tense')}",
            f"frame={self._functions(word)} {lemma}",
            *(f"{name}={value} {upos}" for name, value in word.features.items()),
        ]
        for dependent in self._dependents(word):
            if dependent.relation != "punct":
                features.append(f"dependent={dependent.deprel} {_lemma(dependent)}")
                marker = self._lemmas(dependent, *_MARKERS) or _lemma(dependent)
                features.append(f"takes={dependent.deprel} {marker} {lemma}")
        return features

    def link(self, target: str, other: str) -> str:
        """How an argument is marked: its path, adposition and case, and the target's voice."""
        word, head = self.word[target], self.head[other]
        marker = self._lemmas(head, *_MARKERS) + head.features.get("Case", "")
        return f"{self._path(word, head)} {marker} {self._voice(word) if not marker else ''}"

    def of_pair(self, graph: Graph, target: str, other: str) -> list[str]:
        """The features that bear on whether, and how, `other` is an argument of `target`."""
        word, head = self.word[target], self.head[other]
        sense, filler = graph.concepts[target], without_sense(graph.concepts[other])
        path, link, marker = (
            self._path(word, head),
            self.link(target, other),
            self._lemmas(head, *_MARKERS),
        )
        side = "before" if head.id < word.id else "after"
        return [
            f"path={path}",
            f"link={link}",
            f"function={head.deprel} {head.upos}",
            f"position={side} {self._voice(word)} {head.deprel}",
            f"tags={word.upos} {path} {head.upos}",
            f"siblings={self._functions(word)} {path}",
            f"head={filler}",
            f"head={filler} {link}",
            f"marker={marker} {word.upos}",
            f"target={sense}",
            f"target={sense} {link}",
            f"target={sense} {link} {self._functions(word)}",
            f"above={_lemma(self._parent(word))} {link}",
            f"pair={without_sense(sense)} {filler}",
        ]


def _lemma(word: Word) -> str:
    return (word.form if word.lemma == "_" else word.lemma).lower()
