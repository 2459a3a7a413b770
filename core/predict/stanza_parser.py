"""Runs a Stanza pipeline from given files, with no network. Only worker processes import this."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import stanza

from core.errors import Unavailable
from core.model import Token, Tree, Word
from core.predict.stanza_models import CATALOGUE, PROCESSORS, stanza_code


class StanzaParser:
    def __init__(self, lang: str, files: Mapping[str, Path]):
        self._folder = files["depparse_model_path"].parent.parent
        self._splits = "tokenize_model_path" in files
        options: dict[str, Any] = {name: str(path) for name, path in files.items()}
        if not self._splits:
            options["tokenize_pretokenized"] = True
        if "lemma_model_path" not in files:
            options["lemma_use_identity"] = True
        processors = [p for p in PROCESSORS if p != "mwt" or "mwt_model_path" in files]
        # Stanza insists on a catalogue. An empty one makes it use our paths and nothing else.
        with tempfile.TemporaryDirectory() as empty:
            (Path(empty) / CATALOGUE).write_text("{}")
            try:
                self._pipeline = stanza.Pipeline(
                    stanza_code(lang),
                    dir=empty,
                    processors=processors,
                    download_method=None,
                    allow_unknown_language=True,
                    logging_level="CRITICAL",
                    **options,
                )
            except (OSError, EOFError, RuntimeError, KeyError, UnpicklingError) as error:
                raise Unavailable(
                    f"Stanza {stanza.__version__} cannot load the models in {self._folder}. They "
                    "may be damaged or for another version: replace them, or delete that folder "
                    f"and download them again. ({type(error).__name__}: {str(error)[:200]})"
                ) from error

    def parse(self, word_lists: Sequence[Sequence[str]]) -> list[Tree]:
        """One tree per list, with exactly these words."""
        rows = [[{"id": i, "text": w} for i, w in enumerate(words, 1)] for words in word_lists]
        document = self._pipeline(stanza.Document(rows), processors="pos,lemma,depparse")
        return [_tree(sentence) for sentence in document.sentences]

    def tokenize(self, paragraphs: Sequence[str]) -> list[tuple[str, Tree]]:
        """Each sentence's text, and its words and multi-word tokens with no analysis."""
        if not self._splits:
            raise Unavailable(
                f"{self._folder} has no tokenize model, so it cannot split raw text. "
                "Add one, or give the words as a .umr or .conllu file."
            )
        document = self._pipeline("\n\n".join(paragraphs), processors="tokenize,mwt")
        return [(sentence.text, _tree(sentence)) for sentence in document.sentences]


def _tree(sentence: Any) -> Tree:
    words = tuple(
        Word(
            word.id,
            word.text,
            word.lemma or "_",
            word.upos or "_",
            word.xpos or "_",
            word.feats or "_",
            -1 if word.head is None else word.head,
            word.deprel or "_",
        )
        for word in sentence.words
    )
    tokens = tuple(
        Token(f"{token.id[0]}-{token.id[-1]}", (token.text, *"_" * 8))
        for token in sentence.tokens
        if len(token.words) > 1
    )
    return Tree(words, tokens)
