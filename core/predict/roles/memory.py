"""Learning as the annotator works, from every document of a language that they have worked on."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.errors import InputError
from core.formats.document import Entry
from core.formats.files import write_atomically
from core.model import Options, Sentence
from core.predict import folders, parsing, registry
from core.predict.roles.predictor import MOST, Learned, home_of, style_of
from core.progress import Progress, silent


def learn(
    document: str,
    sentences: Sequence[Sentence],
    options: Options,
    setup: registry.Setup = registry.USUAL,
    progress: Progress = silent,
) -> int:
    """Train the `roles` predictor again, and say on how many sentences.

    `sentences` are a document's, and replace those given before under the same name. Only gold
    ones count, and only if they have a tree or a parser can give them one.
    """
    gold = [s for s in sentences if s.words and not s.why_not_gold][-MOST:]
    how = options.lang, setup.parser, setup.stanza_models
    home = home_of(options.lang)
    path = home / "sentences" / f"{hashlib.sha256(document.encode()).hexdigest()[:16]}.json"
    known = {sentence.words: sentence.tree for sentence in _read(path)}
    gold = [s if parsing.has_tree(s) else replace(s, tree=known.get(s.words)) for s in gold]
    if parsing.readiness(*how).parser:
        gold = parsing.with_trees(gold, *how, progress)
    marked = (
        s.with_meta(type="partial_conversion") if style_of(s, options).style == "partial" else s
        for s in filter(parsing.has_tree, gold)
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    entries = [Entry.of(sentence)[:3] for sentence in marked]
    write_atomically(path, json.dumps({"format": folders.FORMAT, "sentences": entries}))
    latest: dict[tuple[str, ...], Sentence] = {}
    for file in sorted(path.parent.glob("*.json"), key=lambda file: -file.stat().st_mtime_ns):
        for sentence in reversed(_read(file) if len(latest) < MOST else ()):
            latest.setdefault(sentence.words, sentence)
    progress(0, 0, "Learning from your corrections")
    if not latest:
        forget(options.lang)
        return 0
    Learned.fit([*latest.values()][:MOST], replace(options, style="full")).save(home)
    return min(len(latest), MOST)


def forget(lang: str | None) -> None:
    """Delete the copies of sentences kept for a language, and what was learned from them."""
    shutil.rmtree(home_of(lang), ignore_errors=True)


def _read(path: Path) -> list[Sentence]:
    """A copy that is damaged or of another format is passed over: its document restores it."""
    try:
        content = folders.read_json(path)
    except InputError:
        return []
    entries = content.get("sentences", ()) if content.get("format") == folders.FORMAT else ()
    return [Entry(*entry).sentence for entry in entries]
