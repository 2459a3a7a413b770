"""Translate, then parse (Uhrig and others, 2021): an English predictor serves any language."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from core.errors import Unavailable
from core.formats.text import tokenize
from core.language import name_of
from core.model import Draft, Options, Sentence, Tier
from core.predict import hub, parsing
from core.predict.drafting import drafts, failure
from core.predict.encoder import WordEncoder
from core.predict.generator import Generator
from core.predict.projection import project
from core.predict.registry import Setup

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# Languages that Opus-MT serves with one model for their whole group.
_GROUPS = {"pt": "ROMANCE", "ro": "ROMANCE", "la": "ROMANCE", "nb": "gmq", "el": "grk"}
_GROUPS |= dict.fromkeys(("hr", "sr", "sl"), "zls")
_TOLD_BY_PROMPT = ("t5", "mt5")


def opus_mt(lang: str) -> str:
    """The hub name of the Opus-MT model from a language into English."""
    return f"Helsinki-NLP/opus-mt-{_GROUPS.get(lang, lang)}-en"


class Translator:
    """A Marian model for one pair of languages, or a T5 that follows an instruction."""

    def __init__(self, folder: Path, exact: bool):
        self._generator = Generator(folder, exact)
        self._kind = self._generator.config.get("model_type")
        if self._kind not in ("marian", "bart", *_TOLD_BY_PROMPT):
            raise Unavailable(f"{folder} is a {self._kind} model; translation needs Marian or T5.")
        self._known: dict[str, str | None] = {}

    def translate(self, texts: Sequence[str], lang: str | None) -> list[str | None]:
        """Each text in English, or None. A text is translated only once."""
        if self._kind in _TOLD_BY_PROMPT:
            texts = [f"Translate {name_of(lang or 'this')} to English: {text}" for text in texts]
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            longest = 20 + max(map(len, new))
            outputs = self._generator.generate(new, beams=4, longest=longest)
            self._known.update(zip(new, outputs, strict=True))
        return [self._known[text] for text in texts]


_translator = lru_cache(maxsize=1)(Translator)
_encoder = lru_cache(maxsize=1)(WordEncoder)


class TranslatePredictor:
    def __init__(self, setup: Setup):
        if setup.english == "translate":
            raise Unavailable("A translation needs an English predictor, such as builtin.")
        self._setup = setup

    def predict(self, sentences: Sequence[Sentence], options: Options) -> list[Draft]:
        setup = self._setup
        if options.lang == "en":
            return drafts(setup.english, sentences, options, setup)
        translations = self._translations(sentences, options.lang)
        english = [
            Sentence(
                tuple(tokenize(text, "en")), source.number, source.meta, (Tier("Sentence", text),)
            )
            for source, text in zip(sentences, translations, strict=True)
        ]
        # The user's choice of parser is for their own language.
        for_english = setup._replace(parser="auto", stanza_models=None)
        parsed = drafts(setup.english, english, replace(options, lang="en"), for_english)
        how = options.lang, setup.parser, setup.stanza_models
        sources = (
            parsing.with_trees(sentences, *how) if parsing.readiness(*how).parser else sentences
        )
        return [
            self._projected(*each) for each in zip(sentences, sources, english, parsed, strict=True)
        ]

    def _translations(self, sentences: Sequence[Sentence], lang: str | None) -> list[str]:
        """Empty for a sentence that cannot be translated."""
        setup = self._setup
        given = [None if setup.retranslate else sentence.english for sentence in sentences]
        lacking = [
            sentence.text for sentence, text in zip(sentences, given, strict=True) if not text
        ]
        made: list[str | None] = []
        if lacking:
            if not (setup.translator or lang):
                raise Unavailable("To translate, choose the language, or give --lang.")
            purpose = "There is no English translation in the file, and "
            try:
                folder = hub.locate(setup.translator or opus_mt(lang or ""), purpose)
                made = _translator(folder, setup.exact).translate(lacking, lang)
            except Unavailable:
                # A few gaps in a glossed text are no reason to give up on the rest.
                if setup.translator or not any(given):
                    raise
        rest = iter(made)
        return [text or next(rest, None) or "" for text in given]

    def _projected(
        self, given: Sentence, source: Sentence, english: Sentence, draft: Draft
    ) -> Draft:
        if not english.words:
            return failure("There is no English translation. Add one, or name a translation model.")
        encoder = self._encoder() if draft.graph and not _is_glossed(source) else None
        likeness = encoder.likeness(english.words, source.words) if encoder else None
        projected = project(draft, english, source, likeness)
        tree = None if source.tree is given.tree else source.tree
        return replace(projected, tree=tree, translation=english.text)

    def _encoder(self) -> WordEncoder | None:
        if self._setup.encoder:
            return _encoder(hub.locate(self._setup.encoder))
        with suppress(Unavailable):
            return _encoder(hub.locate(ENCODER))
        return None


def _is_glossed(sentence: Sentence) -> bool:
    """Glosses say more than an encoder, which seldom knows a glossed text's language."""
    names = (tier.name.lower() for tier in sentence.tiers if not tier.is_running_text)
    return any("gloss" in name or "english" in name or name == "ge" for name in names)
