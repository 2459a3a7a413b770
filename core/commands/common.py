"""What the commands share: options, input, output, progress and the use of every core."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from core.errors import InputError
from core.formats.document import Document
from core.formats.files import write_atomically
from core.formats.load import expand, load
from core.language import code_of
from core.model import Options

T = TypeVar("T")
R = TypeVar("R")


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
    """`args.roles` and `args.style`, for `options_of`."""
    parser.add_argument(
        "--roles", choices=("numbered", "generic"), default="numbered",
        help=":ARG0, :ARG1… where a lexicon exists (default), or :actor, :undergoer…",
    )  # fmt: skip
    parser.add_argument(
        "--style", choices=("full", "partial"), default="full",
        help="partial leaves out what the release's partial conversions leave out",
    )  # fmt: skip


def options_of(args: argparse.Namespace, document: Document) -> Options:
    return Options(args.lang or document.lang, args.roles, args.style)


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
        several = len(args.inputs) > 1 or args.inputs[0].is_dir()
        self.is_folder = bool(
            self.target and (self.target.is_dir() or (several and not self.target.suffix))
        )

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self.target and not self.is_folder and not error:
            write_atomically(self.target, "".join(self.texts))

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
        for source in filter(None, (document.path, document.tree_path)):
            if path.exists() and path.samefile(source):
                raise InputError("is an input, and would be overwritten; choose another -o", path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", path) from error
        return path

    def write(self, document: Document, text: str) -> None:
        """All the results for one document."""
        if not self.target:
            sys.stdout.write(text)
        elif path := self.path_for(document):
            if self.is_folder:
                write_atomically(path, text)
            else:
                self.texts.append(text)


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
        from concurrent.futures import ProcessPoolExecutor

        with ProcessPoolExecutor(cores) as pool:
            size = max(1, min(200, len(rest) // (8 * (cores or 1))))
            for result in pool.map(function, rest, chunksize=size):
                results.append(result)
                meter(len(results), len(items), what)
    return results
