"""UD trees for sentences, from Stanza or from the built-in English parser.

`readiness` is cheap and may be called anywhere. The window calls the other functions in its
worker, where the loaded pipelines stay. None of them uses the network.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from core.errors import Unavailable
from core.formats import text as plain_text
from core.language import name_of
from core.model import Sentence, Tree, Word
from core.predict import stanza_models
from core.predict.extras import lacking
from core.progress import Progress, silent

if TYPE_CHECKING:
    from core.predict.stanza_parser import StanzaParser

PARSERS = ("auto", "builtin", "stanza")
_BATCH = 64
_KEPT_MISC = ("SpaceAfter=", "SpacesAfter=", "Translit=", "Gloss=", "MSeg=", "MGloss=", "Lang=")


class Readiness(NamedTuple):
    """Whether a language can be parsed now.

    Attributes:
        parser: `builtin` or `stanza`; None if it cannot.
        problem: why not, and what to do.
        downloadable: whether to offer `stanza_download.download`, which may also be worth it for
            a language that the built-in parser serves.
    """

    parser: str | None
    problem: str = ""
    downloadable: bool = False


def readiness(lang: str | None, parser: str = "auto", models: Path | None = None) -> Readiness:
    """`models` is a folder of the user's own Stanza models; no other is then searched."""
    if not lang:
        return Readiness(None, "The language is not known. Choose it, or give --lang.")
    name = name_of(lang)
    if parser == "builtin":
        problem = f"The built-in parser is for English, not {name}. Use Stanza instead."
        return Readiness("builtin") if lang == "en" else Readiness(None, problem)
    uninstalled, files = lacking("stanza"), stanza_models.find(lang, models)
    if files and not uninstalled:
        return Readiness("stanza")
    published = stanza_models.is_published(lang)
    downloadable = published and not uninstalled and not models
    if parser == "auto" and lang == "en" and not (models and (models / lang).is_dir()):
        return Readiness("builtin", "", downloadable)
    if models and not files:
        problem = (
            f"{models} has no complete Stanza model for {name}. It needs one .pt file in each of "
            f"{lang}/pos and {lang}/depparse, or Stanza's resources.json and the files it lists."
        )
    elif not published and not files:
        problem = (
            f"Stanza publishes no model for {name}. Attach trees from a CoNLL-U file (--trees), "
            "or choose a folder of your own Stanza models (--stanza-models)."
        )
    elif uninstalled:
        problem = f"Trees for {name} come from Stanza. {uninstalled}"
    else:
        problem = (
            f"Stanza's model for {name} is not installed. Download it once (--download), or "
            "attach trees from a CoNLL-U file (--trees)."
        )
    return Readiness(None, problem, downloadable)


def parse_words(
    sentences: Sequence[Sentence],
    lang: str | None,
    parser: str = "auto",
    models: Path | None = None,
    progress: Progress = silent,
) -> list[Tree | None]:
    """A new tree over each sentence's own words, or None for a sentence that has none.

    An old tree gives its words, multi-word tokens and comments, and nothing of its analysis.
    """
    parse = _parser(lang, parser, models, progress)
    bare = [_unparsed(sentence, lang) for sentence in sentences]
    parsed = iter(_parsed([tree for tree in bare if tree.words], parse, progress))
    return [next(parsed) if tree.words else None for tree in bare]


def parse_text(
    text: str,
    lang: str | None,
    parser: str = "auto",
    models: Path | None = None,
    progress: Progress = silent,
) -> list[Tree]:
    """Split raw text into sentences and words, and parse them. Lines end sentences as in a file."""
    parse = _parser(lang, parser, models, progress)
    if readiness(lang, parser, models).parser == "builtin":
        return _parsed([_unparsed(s, lang) for s in plain_text.read(text, lang)], parse, progress)
    by_line = groupby(plain_text.split_sentences(text), lambda numbered: numbered[0])
    lines = [" ".join(sentence for _, sentence in group) for _, group in by_line]
    bare: list[Tree] = []
    for start in range(0, len(lines), _BATCH):
        progress(start, len(lines), "Splitting the text")
        for running, tree in _stanza(lang, models).tokenize(lines[start : start + _BATCH]):
            comments = {"sent_id": str(len(bare) + 1), "text": running, "lang": lang}
            bare.append(_written(tree, comments))
    return _parsed(bare, parse, progress)


def has_tree(sentence: Sentence) -> bool:
    return bool(sentence.tree and sentence.tree.is_parsed)


def with_trees(
    sentences: Sequence[Sentence],
    lang: str | None,
    parser: str = "auto",
    models: Path | None = None,
    progress: Progress = silent,
) -> list[Sentence]:
    """The sentences, with a tree for each that has words and lacks one."""
    result = list(sentences)
    bare = [i for i, s in enumerate(result) if s.words and not has_tree(s)]
    if bare:
        trees = parse_words([result[i] for i in bare], lang, parser, models, progress)
        for index, tree in zip(bare, trees, strict=True):
            result[index] = replace(result[index], tree=tree)
    return result


_Parse = Callable[[list[list[str]]], list[Tree]]


def _parser(lang: str | None, parser: str, models: Path | None, progress: Progress) -> _Parse:
    ready = readiness(lang, parser, models)
    if not ready.parser:
        raise Unavailable(ready.problem)
    progress(0, 0, "Loading the parser")
    if ready.parser == "stanza":
        return _stanza(lang, models).parse
    from core.predict.registry import builtin

    return builtin().parse


def _stanza(lang: str | None, models: Path | None) -> "StanzaParser":
    assert lang
    files = stanza_models.find(lang, models) or {}
    stamp = max(path.stat().st_mtime_ns for path in files.values())
    return _pipeline(lang, tuple(files.items()), stamp)


@lru_cache(maxsize=2)
def _pipeline(lang: str, files: tuple[tuple[str, Path], ...], stamp: int) -> "StanzaParser":
    from core.predict.stanza_parser import StanzaParser

    return StanzaParser(lang, dict(files))


def _parsed(bare: list[Tree], parse: _Parse, progress: Progress) -> list[Tree]:
    trees = []
    for start in range(0, len(bare), _BATCH):
        batch = bare[start : start + _BATCH]
        analyses = parse([[word.form for word in tree.words] for tree in batch])
        for tree, analysis in zip(batch, analyses, strict=True):
            pairs = zip(tree.words, analysis.words, strict=True)
            words = tuple(new._replace(form=old.form, misc=old.misc) for old, new in pairs)
            trees.append(replace(tree, words=words))
        progress(len(trees), len(bare), "Parsing")
    return trees


def _unparsed(sentence: Sentence, lang: str | None) -> Tree:
    if old := sentence.tree:
        words = tuple(Word(word.id, word.form, misc=_about_form(word.misc)) for word in old.words)
        return Tree(words, tuple(token for token in old.tokens if token.span), old.comments)
    spelled_alike = "".join(sentence.text.split()) == "".join(sentence.words)
    comments = {
        "sent_id": sentence.sent_id or str(sentence.number),
        "text": sentence.text if spelled_alike else " ".join(sentence.words),
        "text_en": sentence.english,
        "lang": lang,
    }
    return _written(Tree(tuple(Word(*item) for item in enumerate(sentence.words, 1))), comments)


def _about_form(misc: str) -> str:
    """What the MISC column says of the word itself, and not of its old analysis."""
    return "|".join(item for item in misc.split("|") if item.startswith(_KEPT_MISC)) or "_"


def _written(tree: Tree, comments: dict[str, str | None]) -> Tree:
    """The tree with these comments, and `SpaceAfter=No` where its text has no space."""
    rest, glued = comments["text"] or "", set()
    for form, ids in tree.surface():
        rest = rest.lstrip().removeprefix(form)
        if rest[:1].strip():
            glued.add(ids)
    mark = "SpaceAfter=No"
    return Tree(
        tuple(w._replace(misc=mark) if range(w.id, w.id + 1) in glued else w for w in tree.words),
        tuple(
            token._replace(columns=(*token.columns[:-1], mark)) if token.span in glued else token
            for token in tree.tokens
        ),
        tuple(f"# {key} = {' '.join(value.split())}" for key, value in comments.items() if value),
    )
