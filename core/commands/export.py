"""`export`: gold data, or pictures."""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from core.commands.common import Meter, Output, add_input, documents, report
from core.compare.metrics import METRICS
from core.errors import InputError
from core.formats.document import Document
from core.formats.export import SUFFIXES, Export, export, join, released
from core.formats.files import write_atomically
from core.model import Graph, Options, Sentence, Tree

_PICTURES = ("svg", "pdf", "png")
_MOST_IN_ONE = {"svg": 500, "pdf": 30, "png": 30}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    formats = (*SUFFIXES, *_PICTURES, "html")
    parser.add_argument("--format", choices=formats, type=str.lower, help="default: as -o ends")
    parser.add_argument("--include-drafts", action="store_true", help="also what is not gold yet")
    parser.add_argument(
        "--pane", choices=("graph", "tree", "converted", "deep"), default="graph",
        help="what a picture shows (default: the graph in the file)",
    )  # fmt: skip
    parser.add_argument(
        "--sentences", type=_numbers, metavar="N-M", help="only these, counted from 1, as in 3,7-9"
    )
    parser.add_argument(
        "--model", default="builtin", metavar="NAME_OR_FOLDER",
        help="for html: the predictor, or a parser's file, to show (default: builtin)",
    )  # fmt: skip
    parser.add_argument("--metric", choices=METRICS, default="smatch", help="for html")
    parser.set_defaults(formats=formats)


def _numbers(text: str) -> list[range]:
    pairs = (item.partition("-") for item in text.split(","))
    return [range(int(first), int(last or first) + 1) for first, _, last in pairs]


def run(args: argparse.Namespace) -> int:
    args.format = args.format or (args.output.suffix[1:].lower() if args.output else None)
    if args.format not in args.formats:
        raise InputError(f"choose a --format: {', '.join(args.formats)}")
    if args.format == "html":
        from core.commands.export_html import run as run_html

        return run_html(args, (_chosen(args, d) for d in documents(args)), _account)
    return _pictures(args) if args.format in _PICTURES else _data(args)


def _chosen(args: argparse.Namespace, document: Document) -> Document:
    if not args.sentences:
        return document
    numbered = enumerate(document.entries, 1)
    entries = tuple(e for n, e in numbered if any(n in span for span in args.sentences))
    if not entries:
        report(f"{document.path}: --sentences chooses none of its {len(document)} sentences")
    return replace(document, entries=entries)


def _account(document: Document, result: Export) -> None:
    for line in result.left_out:
        report(f"{document.path}: {line}")
    if result.graphs < len(document):
        hint = f" --include-drafts adds {result.unfinished}." if result.unfinished else ""
        report(f"{document.path}: exported {result.graphs} of {len(document)} graphs.{hint}")


def _data(args: argparse.Namespace) -> int:
    failed, pieces, document = False, [], None
    with Output(args, SUFFIXES[args.format]) as output:
        for whole in documents(args):
            document = _chosen(args, whole)
            absent = (var for s in whole for var in s.graph.concepts) if args.sentences else ()
            result = export(document, args.format, args.include_drafts, Meter(), absent)
            _account(document, result)
            failed = failed or result.unreadable
            if args.format == "json" and not output.is_folder:  # one list for all the inputs
                pieces += result.pieces
                output.write(document, "")
            else:
                output.write(document, join(args.format, result.pieces))
        if document is not None and args.format == "json" and not output.is_folder:
            output.write(document, join("json", pieces))
    return int(failed)


def _shown(args: argparse.Namespace, document: Document) -> list[tuple[Sentence, Graph | Tree]]:
    if args.pane == "graph":
        result = Export()
        sentences = [released(sentence, args.include_drafts, result) for sentence in document]
        _account(document, result)
        return [(sentence, sentence.graph) for sentence in sentences if sentence.graph]
    parsed = [(s, s.tree) for s in document if s.tree and s.tree.is_parsed]
    if len(parsed) < len(document):
        report(f"{document.path}: left out {len(document) - len(parsed)} sentences without a tree")
    if args.pane == "tree":
        return [*parsed]
    from core.convert import surface, ud

    lang = args.lang or document.lang
    convert = surface.deep_draft if args.pane == "deep" else ud.convert
    graphs = ((s, convert(s, Options(lang, ud.default_roles(lang))).graph) for s, _ in parsed)
    return [(sentence, graph) for sentence, graph in graphs if graph]


def _pictures(args: argparse.Namespace) -> int:
    """Into a folder, one picture a sentence; otherwise all in one, one under another."""
    from core.formats.dot import draw

    output, everything, meter = Output(args, f".{args.format}"), [], Meter()
    output.is_folder = output.is_folder or bool(args.output and not args.output.suffix)
    for document in (_chosen(args, whole) for whole in documents(args)):
        pictures = _shown(args, document)
        everything += pictures
        base: Path | None = output.path_for(document) if args.output else None
        names: Counter[int] = Counter()
        for done, picture in enumerate(pictures if base and output.is_folder else (), 1):
            names[number := picture[0].number] += 1
            repeat = f"-{names[number]}" if names[number] > 1 else ""
            assert base
            write_atomically(
                base.with_stem(f"{base.stem}-snt{number}{repeat}"), draw([picture], args.format)
            )
            meter(done, len(pictures), "Drawing")
    if not everything:
        report("There is nothing to draw.")
        return 1
    if not output.is_folder:
        if len(everything) > _MOST_IN_ONE[args.format]:
            raise InputError(
                f"{len(everything)} pictures are too many for one {args.format.upper()} file. Give "
                "-o a folder, or choose some with --sentences."
            )
        content = draw(everything, args.format)
        if args.output:
            write_atomically(args.output, content)
        else:
            sys.stdout.buffer.write(content)
    return 0
