"""The built-in English model: sentences to drafts, and words to UD trees."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.align.english import base_forms
from core.align.matching import Words
from core.convert import ud
from core.errors import Unavailable
from core.language import name_of
from core.model import EMPTY, Draft, Edge, Evidence, Graph, Kind, Options, Part, Sentence, Tree
from core.model.labels import without_sense
from core.predict.builtin import archive
from core.predict.builtin.confidence import completion_confidence, confidence
from core.predict.builtin.encoder import MOST_WORDS
from core.predict.builtin.graphs import Belief, Decoded, decode
from core.predict.builtin.runtime import Reading, Runtime
from core.predict.builtin.text import split_words, stretches
from core.predict.builtin.trees import tree_of

RULE = "builtin"
"""The name of the model in a draft's evidence."""
_UNSURE = 0.5
"""The confidence below which a part is marked as a guess, which a saved file remembers."""

Stretches = list[tuple[Sequence[str], Reading]]


class BuiltinPredictor:
    """The shipped model, or the one that `train builtin` wrote to a folder."""

    def __init__(self, folder: Path | None = None) -> None:
        description, members = archive.read_model(folder or archive.SHIPPED)
        self._calibration = description.get("calibration", {})
        # Complete graphs are read in the style that the model saw most, and completed by rules.
        self._styles = {"partial": "partial", "full": description.get("style", "partial")}
        self._runtime = Runtime(members)

    def parse(self, word_lists: Sequence[Sequence[str]]) -> list[Tree]:
        """A tree over each list of English words, with lemmas, UPOS tags and features."""
        return [tree_of(self._runtime, self._read(words, "partial")) for words in word_lists]

    def predict(self, sentences: Sequence[Sentence], options: Options) -> list[Draft]:
        if options.lang != "en":
            raise Unavailable(_only_english(options.lang))
        return [self._draft(sentence, options) for sentence in sentences]

    def _read(self, words: Sequence[str], style: str) -> Stretches:
        parts = (words[span.start : span.stop] for span in stretches(words, MOST_WORDS) if span)
        return [(part, self._runtime.read(part, style)) for part in parts]

    def beliefs(self, sentence: Sentence, style: str) -> tuple[Decoded, Stretches]:
        """The network's own graph, aligned to the sentence, before anything is added to it."""
        pieces = [(w, i) for i, text in enumerate(sentence.words, 1) for w in split_words(text)]
        parts = self._read([word for word, _ in pieces], self._styles[style])
        joined = _joined([decode(self._runtime, *part, style) for part in parts], parts)
        graph, position = joined.graph, [0, *(i for _, i in pieces)]
        spans = {var: {position[word] for word in graph.words(var)} for var in graph.concepts}
        graph = graph.changed(alignment=_whole_spans(graph, spans, sentence))
        sources = {var: position[word] for var, word in joined.sources.items()}
        return Decoded(graph, joined.beliefs, sources), parts

    def _draft(self, sentence: Sentence, options: Options) -> Draft:
        if not "".join(sentence.words).strip():
            return Draft(EMPTY, notes=("The sentence has no words.",))
        (graph, beliefs, sources), parts = self.beliefs(sentence, options.style)
        if options.style == "partial":
            graph = self._with_wiki(graph, beliefs)
        names = graph.standard_names(sentence.number)
        evidence = {
            part.renamed(names): self._evidence(belief, sentence, sources[part.var])
            for part, belief in beliefs.items()
        }
        has_tree = bool(sentence.tree and sentence.tree.is_parsed)
        tree = None if has_tree else tree_of(self._runtime, parts)
        notes = [f"This long sentence was read in {len(parts)} parts."] * (len(parts) > 1)
        if self._looks_foreign(sentence):
            notes.append("This does not look like English, which is all that the model knows.")
        graph = graph.without_forward_references().renamed(names)
        draft = Draft(graph, evidence, notes=tuple(notes), tree=tree)
        if options.style == "partial":
            draft = ud.partial_style(draft)
        else:
            draft = self._completed(replace(sentence, tree=tree or sentence.tree), draft, options)
        unsure = {p for p, why in draft.evidence.items() if (why.confidence or 0.0) < _UNSURE}
        draft = replace(draft, graph=draft.graph.changed(guessed=draft.graph.guessed | unsure))
        return ud.generic_roles(draft) if options.roles == "generic" else draft

    def _completed(self, sentence: Sentence, draft: Draft, options: Options) -> Draft:
        """The draft with the aspect, modal strength and number that rules read off the tree."""
        draft = ud.complete(sentence, draft, options)
        evidence = dict(draft.evidence)
        for part, why in draft.evidence.items():
            if why.confidence is None and (node := evidence[Part(part.var)].confidence):
                chance = completion_confidence(part.role, node, self._calibration)
                values = self._runtime.vocabulary.attribute_values.get(part.role, {})
                others = tuple(value for value in values if value != part.target)[:3]
                evidence[part] = why._replace(confidence=chance, alternatives=others)
        return replace(draft, evidence=evidence)

    def _looks_foreign(self, sentence: Sentence) -> bool:
        """Whether few of the words are English ones. Names say nothing either way."""
        words = [w for w in sentence.words if len(w) > 1 and w.isalpha() and not w[0].isupper()]
        is_word = self._runtime.encoder.is_word
        english = sum(w.isascii() and any(map(is_word, base_forms(w))) for w in words)
        return len(words) >= 4 and english < len(words) / 2

    def _evidence(self, belief: Belief, sentence: Sentence, position: int) -> Evidence:
        ids = tuple(id for id, own in sentence.positions.items() if position in own)
        reason = f"The built-in model read this off “{sentence.words[position - 1]}”."
        chance = confidence(belief, self._calibration)
        return Evidence(RULE, reason, ids, confidence=chance, alternatives=belief.alternatives)

    def _with_wiki(self, graph: Graph, beliefs: dict[Part, Belief]) -> Graph:
        """Conversions from AMR link names to Wikipedia titles. Only known names get theirs."""
        edges = list(graph.edges)
        for edge in (edge for edge in graph.edges if edge.role == ":name"):
            if title := self._runtime.vocabulary.wiki.get(" ".join(graph.name_words(edge.target))):
                edges.append(Edge(edge.source, ":wiki", title, Kind.ATTRIBUTE))
                beliefs[edges[-1].part] = beliefs[edge.part]._replace(alternatives=())
        return graph.changed(edges=edges)


def _only_english(lang: str | None) -> str:
    if lang:
        return f"The built-in model is for English, and this text is in {name_of(lang)}."
    return (
        "The built-in model is for English, and the language of this text is not known. "
        "If it is English, choose that language or give --lang en."
    )


def _joined(decoded: list[Decoded], parts: Stretches) -> Decoded:
    """The graphs of a long sentence's stretches as the members of one `and`."""
    if len(decoded) == 1:
        return decoded[0]
    concepts, edges, sources = {"top": "and"}, [], {"top": 1}
    alignment: dict[str, tuple[int, ...]] = {}
    beliefs, offset = {Part("top"): Belief("node", (0.5, 0.5))}, 0
    for number, (one, (words, _)) in enumerate(zip(decoded, parts, strict=True), 1):
        names = {var: f"p{number}{var}" for var in one.graph.concepts}
        graph, member = one.graph.renamed(names), Edge("top", f":op{number}", names[one.graph.top])
        concepts |= graph.concepts
        edges += [member, *graph.edges]
        alignment |= {var: tuple(p + offset for p in graph.words(var)) for var in graph.concepts}
        sources |= {names[var]: word + offset for var, word in one.sources.items()}
        beliefs |= {part.renamed(names): belief for part, belief in one.beliefs.items()}
        beliefs[member.part] = Belief("edge", (0.5, 0.5, 0.5, 0.5))
        offset += len(words)
    return Decoded(Graph.build("top", concepts, edges, alignment), beliefs, sources)


def _whole_spans(
    graph: Graph, spans: dict[str, set[int]], sentence: Sentence
) -> dict[str, tuple[int, ...]]:
    """A named entity covers its name, and `give-up-07` its particle too."""
    phrasal = [v for v, concept in graph.concepts.items() if "-" in without_sense(concept)]
    words = Words(Sentence(sentence.words)) if phrasal else None
    for var in phrasal:
        phrases = words.phrase(without_sense(graph.concepts[var])) if words else {}
        spans[var].update(next((span for span in phrases if span[0] in spans[var]), ()))
    for edge in graph.edges:
        if edge.role == ":name" and spans.get(edge.target):
            spans[edge.source] = spans[edge.target]
    return {var: tuple(sorted(span)) for var, span in spans.items()}
