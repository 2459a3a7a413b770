"""Graphs from a T5 or BART checkpoint, by either route of SETUP or by way of AMR.

A `seq2seq` model reads the sentence, and a `completion` model also the converter's graph. A
checkpoint that Triptych did not train is taken for an AMR parser, and its graphs are converted.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.align import align
from core.convert import amr, ud
from core.errors import Unavailable
from core.language import name_of
from core.lexicon.inventory import standard_labels
from core.model import Draft, Evidence, Graph, Kind, Options, Part, Sentence
from core.predict import folders, parsing
from core.predict.drafting import failure
from core.predict.generator import Generator
from core.predict.linear import as_penman, linearize
from core.predict.repair import repair

_ONLY_IN_UMR = frozenset({":aspect", ":modal-strength", ":refer-number", ":refer-person"})
_LONGEST = 768


def source_text(kind: str, sentence: Sentence, options: Options) -> str:
    """What the model reads, in training and in use."""
    text = " ".join(sentence.words)
    if kind == "completion":
        return f"{text} graph: {linearize(ud.convert(sentence, options).graph)}"
    return text if kind == "seq2seq" else sentence.text


class Seq2SeqPredictor:
    def __init__(self, folder: Path, exact: bool = False):
        description = folders.describe(folder)
        self._kind: str = description["kind"]
        self._languages: list[str] = description.get("languages", ["en"])
        self._roles = description.get("roles", "numbered")
        self._is_partial = description.get("style") == "partial"
        self._beams: int = description.get("beams", 1)
        self._generator = Generator(folder, exact)

    def predict(self, sentences: Sequence[Sentence], options: Options) -> list[Draft]:
        if self._languages and options.lang not in self._languages:
            raise Unavailable(
                f"This model is for {', '.join(map(name_of, self._languages))}. "
                + ("Try --model translate." if options.lang else "Give the language (--lang).")
            )
        as_trained = replace(options, roles=self._roles)
        sources = [source_text(self._kind, sentence, as_trained) for sentence in sentences]
        # No real graph is this long for its sentence, but a decoder in a loop would be.
        longest = min(_LONGEST, 100 + 20 * max((len(s.words) for s in sentences), default=0))
        outputs = self._generator.generate(sources, beams=self._beams, longest=longest)
        drafts = [
            failure("The sentence is too long for this model.")
            if output is None
            else read_output(output, sentence, options, may_be_amr=self._kind == "checkpoint")
            for sentence, output in zip(sentences, outputs, strict=True)
        ]
        if self._is_partial and options.style == "full":
            return _completed(sentences, drafts, options)
        return drafts


def _completed(sentences: Sequence[Sentence], drafts: list[Draft], options: Options) -> list[Draft]:
    """A model that learned from partial conversions needs the tree for aspect and number."""
    if parsing.readiness(options.lang).parser:
        sentences = parsing.with_trees(sentences, options.lang)
    pairs = zip(sentences, drafts, strict=True)
    return [ud.complete(s, draft, options) if draft.graph else draft for s, draft in pairs]


def read_output(output: str, sentence: Sentence, options: Options, *, may_be_amr: bool) -> Draft:
    """A model's text as an aligned UMR graph in the wanted style, with any repair noted."""
    graph, notes = repair(as_penman(output))
    if not graph:
        return failure(f"The model wrote no graph, but: {output[:80]}")
    respelled = _respelled(graph)
    is_amr = may_be_amr and _ONLY_IN_UMR.isdisjoint(edge.role for edge in respelled.edges)
    graph = graph if is_amr else respelled
    graph = align(replace(sentence, graph=graph.renamed(graph.standard_names(sentence.number))))
    if is_amr:
        draft = amr.convert(replace(sentence, graph=graph), options)
        return replace(draft, notes=(*notes, *draft.notes))
    why = Evidence("seq2seq", "The checkpoint wrote this.")
    parts = [*map(Part, graph.concepts), *(edge.part for edge in graph.edges)]
    draft = Draft(graph, dict.fromkeys(parts, why), notes=tuple(notes))
    if (options.lang, options.roles) == ("en", "generic"):
        draft = ud.generic_roles(draft)
    return ud.partial_style(draft) if options.style == "partial" else draft


def _respelled(graph: Graph) -> Graph:
    """With the release's spellings: a model may have learned `:modstr FullAff`."""
    labels, edges = standard_labels(), []
    for edge in graph.edges:
        role = labels.standard_role(edge.role)
        is_value = edge.kind is Kind.ATTRIBUTE
        target = labels.standard_value(role, edge.target) if is_value else edge.target
        edges.append(edge._replace(role=role, target=target))
    return graph.changed(edges=edges)
