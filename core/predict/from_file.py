"""Shows any parser's output, from a `.umr` or AMR file, as a prediction."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.align import align
from core.errors import InputError
from core.formats.load import load
from core.formats.pairing import key_of, pair_keys
from core.model import Block, Draft, Options, Sentence, Tree, Word
from core.predict.drafting import failure
from core.predict.repair import repair


class FilePredictor:
    """The graphs as the file has them, but for their variables and missing alignments."""

    def __init__(self, path: Path):
        self._name = path.name
        self._document = load(path)
        if self._document.format not in ("umr", "amr"):
            raise InputError("holds no graphs; a parser's output is a .umr or AMR file", path)
        headers = [entry.header for entry in self._document.entries]
        self._keys = [key_of(header) for header in headers]
        self._numbers = [header.number for header in headers]
        self._by_text: dict[str, list[int]] = {}
        for index, key in enumerate(self._keys):
            for text in key.texts:
                self._by_text.setdefault(text, []).append(index)

    def predict(self, sentences: Sequence[Sentence], options: Options) -> list[Draft]:
        keys = [key_of(sentence) for sentence in sentences]
        texts = {text for key in keys for text in key.texts}
        found = {index for text in texts for index in self._by_text.get(text, ())}
        # The window asks for one sentence at a time; its number then stands in for its order.
        numbers = {sentence.number for sentence in sentences} if len(sentences) == 1 else set()
        order = sorted(found, key=lambda index: (self._numbers[index] not in numbers, index))
        partners = pair_keys(keys, (self._keys[index] for index in order))
        return [
            failure(f"{self._name} has no sentence with this text.")
            if partner is None
            else self._draft(sentence, self._document[order[partner]])
            for sentence, partner in zip(sentences, partners, strict=True)
        ]

    def _draft(self, sentence: Sentence, theirs: Sentence) -> Draft:
        graph, notes = theirs.graph, list[str]()
        if Block.GRAPH in theirs.unreadable:
            graph, notes = repair(theirs.unreadable[Block.GRAPH])
        if not graph:
            return failure(f"{self._name} has no graph for this sentence.")
        alignment = {}
        if "".join(theirs.words) == "".join(sentence.words):
            tokens = Tree(tuple(Word(*word) for word in enumerate(theirs.words, 1)))
            ours = tokens.positions(sentence.words)
            for var, words in theirs.graph.alignment.items():
                alignment[var] = tuple(sorted({p for word in words for p in ours.get(word, ())}))
        if not any(alignment.values()):  # Parsers that do not align write 0-0 throughout.
            alignment = {}
        graph = align(replace(sentence, graph=graph.changed(alignment=alignment)))
        return Draft(graph.renamed(graph.standard_names(sentence.number)), notes=tuple(notes))
