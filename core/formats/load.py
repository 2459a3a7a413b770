"""Any input file or pasted text as a Document."""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

from core import limits
from core.errors import InputError
from core.formats import amr, conllu, text, umr
from core.formats.document import Document, Entry
from core.formats.files import read_blocks, read_text, stamp_of
from core.formats.pairing import Key, key_of, pair_keys
from core.language import language_in_name
from core.progress import Progress, silent

_FORMATS = {".umr": "umr", ".conllu": "conllu", ".conll": "conllu", ".amr": "amr", ".penman": "amr"}
_NAMES = {"umr": "a UMR", "conllu": "a CoNLL-U", "amr": "a PENMAN"}
SUFFIXES = (*_FORMATS, ".txt")
_NOT_DATA = frozenset({"readme", "license", "licence", "changelog", "copying", "contributing"})


def load(
    path: Path, trees: Path | None = None, *, lang: str | None = None, progress: Progress = silent
) -> Document:
    """Read a file, with trees from `trees` or else from the `.conllu` file of the same name.

    `lang` matters to plain text only, which it tokenises.
    """
    stamp, blocks = stamp_of(path), read_blocks(path, progress)
    first = next(blocks)
    if umr.is_umr(first):
        document = _umr_document(umr.split_blocks(chain([first], blocks), path), path)
    else:
        document = read("".join([first, *blocks]), path, lang=lang)
    document = replace(document, stamps={path: stamp})
    if trees:
        return attach(document, trees, progress)
    sibling = sibling_of(path, ".conllu") if document.format != "conllu" else None
    try:
        return attach(document, sibling, progress) if sibling else document
    except InputError as error:  # The graphs are worth opening without their trees.
        return replace(document, notes=(*document.notes, f"No trees were attached. {error}"))


def read(content: str, path: Path | None = None, *, lang: str | None = None) -> Document:
    """The document in a text, whose content tells its format."""
    kind = _format_of(content, path)
    if kind == "umr":
        document = _umr_document(umr.split(content), path)
    elif kind == "conllu":
        bank = conllu.split(content, path)
        entries = tuple(Entry("", number, tree, tree) for number, tree in enumerate(bank.trees, 1))
        document = Document(entries, path, kind, treebank=bank, tree_path=path)
    elif kind == "amr":
        document = Document(tuple(map(Entry.of, amr.read(content))), path, kind)
        _check_sizes(document)
    else:
        lang = lang or (language_in_name(path) if path else None)
        document = Document(tuple(map(Entry.of, text.read(content, lang, path))), path, kind)
    has_text = any(line.strip("\ufeff \t")[:1] not in "#" for line in content[:9999].splitlines())
    if kind in _NAMES and (has_text and not document):
        raise InputError(f"not {_NAMES[kind]} file: no sentence was found in it", path, 1)
    return document


def _umr_document(split: umr.Split, path: Path | None) -> Document:
    entries = tuple(Entry(piece, number) for number, piece in enumerate(split.sentences, 1))
    document = Document(entries, path, "umr", split.head, split.tail)
    _check_sizes(document)
    return document


def _check_sizes(document: Document) -> None:
    for index, entry in enumerate(document.entries):
        if len(entry.source) > 2 * limits.SENTENCE_WORDS and (excess := entry.excess):
            line = document.first_lines()[index] if document.format == "umr" else None
            raise InputError(f"sentence {index + 1} is too long: {excess}", document.path, line)


def _format_of(content: str, path: Path | None) -> str:
    for kind, fits in (("umr", umr.is_umr), ("conllu", conllu.is_conllu), ("amr", amr.is_amr)):
        if fits(content):
            return kind
    suffix = path.suffix.lower() if path else ""
    if suffix in (".json", ".xml", ".html", ".eaf", ".flextext", ".csv", ".rtf", ".svg", ".pdf"):
        raise InputError(f"Triptych reads UMR, CoNLL-U, PENMAN and plain text, not {suffix}", path)
    return _FORMATS.get(suffix, "text")


def sibling_of(path: Path, suffix: str) -> Path | None:
    """The existing file of the same name with another suffix, in either letter case."""
    candidates = (path.with_suffix(suffix), path.with_suffix(suffix.upper()))
    return next((other for other in candidates if other != path and other.is_file()), None)


def attach(document: Document, path: Path, progress: Progress = silent) -> Document:
    """The document with the trees of a CoNLL-U file, and a note on what did not pair."""
    stamps = {**document.stamps, path: stamp_of(path)}
    bank = conllu.split(read_text(path), path)
    if not bank.trees:
        raise InputError("not a CoNLL-U file: no tree was found in it", path, 1)
    total = len(document) + len(bank.trees)
    keys: list[Key] = []
    for entry in (*document.entries, *(Entry("", 0, tree) for tree in bank.trees)):
        if len(keys) % 50 == 0:
            progress(len(keys), total, "Pairing trees")
        keys.append(key_of(entry.header))
    slots = pair_keys(keys[: len(document)], keys[len(document) :])
    entries = tuple(
        entry
        if slot is None
        else Entry(entry.text, entry.number, bank.trees[slot], bank.trees[slot])
        for entry, slot in zip(document.entries, slots, strict=True)
    )
    notes = document.notes
    if unpaired := [n for n, slot in enumerate(slots) if slot is None]:
        listed = ", ".join(f"snt{entries[n].header.number}" for n in unpaired[:8])
        notes += (
            f"{len(unpaired)} of {len(entries)} sentences have no tree with the same text in "
            f"{path.name}: {listed}{'…' if len(unpaired) > 8 else '.'}",
        )
    return replace(
        document, entries=entries, treebank=bank, tree_path=path, notes=notes, stamps=stamps
    )


def documents_in(folder: Path) -> list[Path]:
    """The documents in a folder and below. Of `x.umr`, `x.conllu` and `x.txt`, the richest."""
    files = [p for p in folder.rglob("*") if p.suffix.lower() in SUFFIXES and p.is_file()]
    namesakes: dict[Path, list[Path]] = {}
    for path in files:
        is_about = path.suffix.lower() == ".txt" and path.stem.lower() in _NOT_DATA
        if not (is_about or any(part.startswith(".") for part in path.relative_to(folder).parts)):
            namesakes.setdefault(path.with_suffix(""), []).append(path)
    found = []
    for paths in namesakes.values():
        ranks = [_richness(path) for path in paths] if len(paths) > 1 else [0]
        found += [path for path, rank in zip(paths, ranks, strict=True) if rank == max(ranks)]
    return sorted(found)


def _richness(path: Path) -> int:
    kind = _FORMATS.get(path.suffix.lower(), "text")
    if kind == "text":  # Converters and the AMR releases write graphs to `.txt` files.
        with contextlib.suppress(InputError):
            has_graphs = _format_of(next(read_blocks(path)), path) in ("umr", "amr")
            kind = "amr" if has_graphs else kind
    return ("text", "conllu", "amr", "umr").index(kind)


def expand(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by its documents."""
    files = []
    for path in paths:
        found = documents_in(path) if path.is_dir() else [path]
        if not found:
            raise InputError(f"holds no file ending in {', '.join(SUFFIXES)}", path)
        if "*" in path.name and not path.exists():  # Windows' shells leave wildcards to us.
            found = sorted(path.parent.glob(re.sub(r"\*+", "*", path.name))) or found
        files += found
    return files
