"""Drafts from any predictor, with trees, progress and a cache. The window's worker calls this."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from core.errors import Unavailable
from core.model import EMPTY, Draft, Options, Sentence, Tier
from core.predict import parsing, registry
from core.predict.interface import Predictor
from core.progress import Progress, silent

_REMEMBERED = 2000
_caches: WeakKeyDictionary[Predictor, dict[Hashable, Draft]] = WeakKeyDictionary()


def drafts(
    model: str | Path,
    sentences: Sequence[Sentence],
    options: Options,
    setup: registry.Setup = registry.USUAL,
    progress: Progress = silent,
) -> list[Draft]:
    """One draft per sentence. One that fails alone has an empty graph and a note.

    Raises Unavailable as `registry.load` does. The predictor never sees the sentences' graphs.
    """
    progress(0, len(sentences), "Loading the model")
    predictor, needs_trees, batch = registry.loaded(str(model), setup)
    # A translation is cached by its translator, and its graph by the English predictor.
    cache = {} if model == "translate" else _caches.setdefault(predictor, {})
    keys = [(s.words, s.number, s.sent_id, s.tiers, s.tree, options, setup) for s in sentences]
    results = {index: cache[key] for index, key in enumerate(keys) if key in cache}
    inputs = {i: s.with_draft(EMPTY) for i, s in enumerate(sentences) if i not in results}
    results |= {i: failure("The sentence has no words.") for i, s in inputs.items() if not s.words}
    bare = [i for i, s in inputs.items() if needs_trees and s.words and not parsing.has_tree(s)]
    how = options.lang, setup.parser, setup.stanza_models
    if bare and (problem := parsing.readiness(*how).problem):
        problem = f"This predictor needs a tree. {problem}"
        if not any(map(parsing.has_tree, sentences)):
            raise Unavailable(problem)
        results |= dict.fromkeys(bare, failure(problem))
    elif bare:
        parsed = parsing.with_trees([inputs[index] for index in bare], *how, progress)
        inputs.update(zip(bare, parsed, strict=True))
    todo = [index for index in inputs if index not in results]
    for start in range(0, len(todo), batch):
        indexes = todo[start : start + batch]
        predicted = predictor.predict([inputs[index] for index in indexes], options)
        for index, draft in zip(indexes, predicted, strict=True):
            if inputs[index].tree is not sentences[index].tree:
                draft = replace(draft, tree=draft.tree or inputs[index].tree)
            results[index] = cache[keys[index]] = draft
            if len(cache) > _REMEMBERED:
                del cache[next(iter(cache))]
        progress(start + len(indexes), len(todo), "Predicting")
    return [results[index] for index in range(len(sentences))]


def failure(why: str) -> Draft:
    return Draft(EMPTY, notes=(why,))


def with_translation(sentence: Sentence, english: str) -> Sentence:
    """The sentence with this English translation, which `translate` then parses."""
    text = " ".join(english.split())
    tiers = list(sentence.tiers)
    for index, tier in enumerate(tiers):
        if replace(sentence, tiers=(tier._replace(text=text),), tree=None).english:
            tiers[index] = tier._replace(text=text)
            break
    else:
        tiers.append(Tier("Sentence Gloss (en)", text))
    return replace(sentence, tiers=tuple(tiers))
