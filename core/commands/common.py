"""What the commands share: options, input, output, progress and the use of every core."""

import argparse
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from core.editing.renumbering import number_of, shifted
from core.errors import InputError, Unavailable
from core.formats.document import Document
from core.formats.files import BOM, write_atomically
from core.formats.load import expand, load, read
from core.formats.umr_writer import ended
from core.language import code_of

T = TypeVar("T")
R = TypeVar("R")

_WORK = re.compile(rb"::\s*status\s*=\s*(?:accepted|in-progress|flagged)")


def add_input(parser: argparse.ArgumentParser, *, trees: bool = True) -> None:
    """`args.inputs`, `args.output`, `args.lang` and `args.trees`."""
    parser.add_argument("inputs", nargs="+", type=Path, metavar="IN", help="files or folders")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT",
        help="a file, or a folder to get one file per input (default: standard output)",
    )  # fmt: skip
    parser.add_argument("--lang", type=code_of, metavar="L", help="the language, such as en")
    if trees:
        parser.add_argument("--trees", type=Path, metavar="CONLLU", help="take trees from here")
    parser.set_defaults(trees=None)


def add_options(parser: argparse.ArgumentParser) -> None:
    """`args.roles` and `args.style`."""
    parser.add_argument(
        "--roles", choices=("numbered", "generic"), default="numbered",
        help=":ARG0, :ARG1… where a lexicon exists (default), or :actor, :undergoer…",
    )  # fmt: skip
    parser.add_argument(
        "--style", choices=("full", "partial"), default="full",
        help="partial leaves out what the release's partial conversions leave out",
    )  # fmt: skip


def documents(args: argparse.Namespace) -> Iterator[Document]:
    """Each input in turn, with its notes reported."""
    for path in expand(args.inputs):
        document = load(path, args.trees, lang=args.lang)
        for note in document.notes:
            report(f"{path}: {note}")
        yield document


def report(message: str) -> None:
    """Tell the user something, apart from the results."""
    print(message, file=sys.stderr)


class Output:
    """Where results go: standard output, one file, or a folder with one file per input.

    A context manager: a single file is written whole at the end, and not at all after an error.
    """

    def __init__(self, args: argparse.Namespace, suffix: str):
        self.target: Path | None = args.output
        self.suffix = suffix
        self.inputs: list[Path] = [*args.inputs, *filter(None, [args.trees])]
        self.texts: list[str] = []
        self.written: set[Path] = set()
        self.numbers: set[int] = set()
        self.several = several = len(args.inputs) > 1 or not args.inputs[0].is_file()
        self.is_folder = bool(
            self.target and (self.target.is_dir() or (several and not self.target.suffix))
        )

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self.target and not self.is_folder and not error:
            _write(self.target, "".join(self.texts))

    @cached_property
    def _all_inputs(self) -> set[Path]:
        """Those still to be read too, as they are before anything is written."""
        return {path.resolve() for path in expand(self.inputs)} if self.several else set()

    def path_for(self, document: Document, *, alone: bool = False) -> Path:
        """The file for a document's results, `alone` if they cannot share it. Never an input."""
        assert self.target and document.path
        path = self.target
        if self.is_folder:
            folder = next((p for p in self.inputs if p in document.path.parents), None)
            relative = document.path.relative_to(folder or document.path.parent)
            path = self.target / relative.with_suffix(self.suffix)
        if path in self.written and (alone or self.is_folder):
            raise InputError("two inputs would both be written here; give -o a folder", path)
        self.written.add(path)
        sources = [document.path, *filter(None, [document.tree_path])]
        protect([*sources, path] if path.resolve() in self._all_inputs else sources, path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", path) from error
        return path

    def write(self, document: Document, text: str) -> None:
        """All the results for one document."""
        if self.several and not self.is_folder and self.suffix == ".umr":
            text = self._numbered_on(text)
        if not self.target:
            sys.stdout.write(text)
        elif path := self.path_for(document):
            if self.is_folder:
                _write(path, text)
            else:
                self.texts.append(text)

    def _numbered_on(self, text: str) -> str:
        """One input's part of a joint `.umr` file, where numbers and variables are unique."""
        text = ended(text.removeprefix(BOM), "\n")
        document = read(text)
        numbers = {number_of(entry) for entry in document.entries}
        if not numbers.isdisjoint(self.numbers):
            by = max(self.numbers) + 1 - min(numbers)
            entries = shifted(document.entries, range(len(document)), by)
            text = replace(document, entries=tuple(entries)).umr_text()
            numbers = {number + by for number in numbers}
        self.numbers |= numbers
        return text


def protect(inputs: Sequence[Path], output: Path) -> None:
    """Refuse an output that is one of the inputs."""
    if output.is_file() and any(path.exists() and path.samefile(output) for path in inputs):
        raise InputError("is an input, and would be overwritten; choose another -o", output)


def _write(path: Path, text: str) -> None:
    """Running last week's command again must not replace the drafts that were corrected since."""
    content = text.encode()
    if path.is_file() and _WORK.search(path.read_bytes()) and not _WORK.search(content):
        raise InputError("holds an annotator's work; choose another -o, or delete it first", path)
    write_atomically(path, content)


class Meter:
    """A Progress that shows on a terminal at once, and in a log every ten seconds."""

    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self.shown = time.monotonic()

    def __call__(self, done: int, total: int, what: str) -> None:
        if self.live and done == total:
            sys.stderr.write("\r\033[K")
        elif time.monotonic() - self.shown > (0.3 if self.live else 10):
            self.shown = time.monotonic()
            line = f"{what}: {done:,} of {total:,}" if total else f"{what}: {done:,}"
            sys.stderr.write(f"\r\033[K{line}" if self.live else line + "\n")
            sys.stderr.flush()


def in_parallel(
    function: Callable[[T], R], items: Sequence[T], what: str, *, worth_it: float = 1.0
) -> list[R]:
    """`function` of each item, in order, with progress.

    The first items run here. If the rest would take over `worth_it` seconds, they go to one
    process per core, so the function must be importable and the items (Entry, say) picklable.
    """
    meter, results, started = Meter(), [], time.monotonic()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for done, item in enumerate(items):
        if done == 1:
            started = time.monotonic()  # The first item pays for imports and caches.
        elapsed = time.monotonic() - started
        remaining = elapsed / (done - 1) * (len(items) - done) if done > 1 and elapsed > 0.05 else 0
        if remaining > worth_it and (cores or 1) > 1:
            break
        results.append(function(item))
        meter(done + 1, len(items), what)
    if rest := items[len(results) :]:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        cores = min(cores or 1, 61)  # Windows allows no more.
        deaf = signal.SIGINT, signal.SIG_IGN  # Ctrl+C is for this process to handle.
        try:
            with ProcessPoolExecutor(cores, initializer=signal.signal, initargs=deaf) as pool:
                size = max(1, min(200, len(rest) // (8 * cores)))
                for result in pool.map(function, rest, chunksize=size):
                    results.append(result)
                    meter(len(results), len(items), what)
        except BrokenExecutor as error:
            raise Unavailable("A helper process stopped, perhaps for lack of memory.") from error
    return results


def in_batches(
    function: Callable[[Sequence[T]], Sequence[R]],
    items: Sequence[T],
    size: int,
    what: str,
    *,
    worth_it: float = 1.0,
) -> list[R]:
    """`in_parallel` for a function that takes several items and gives a result for each."""
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    done = in_parallel(function, batches, f"{what}, in batches of {size}", worth_it=worth_it)
    return [result for batch in done for result in batch]
