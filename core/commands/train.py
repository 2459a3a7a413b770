"""`triptych train KIND DATA -o FOLDER`. Each kind's module adds its own options."""

import argparse
import importlib
from pathlib import Path

_KINDS = {
    "builtin": "the built-in English parser and UMR model",
    "seq2seq": "fine-tune a T5 or BART checkpoint from text to UMR",
    "completion": "fine-tune one from the sentence and the converter's graph to the full graph",
    "roles": "the role labeller, in any language",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    listing = "; ".join(f"{kind}: {summary}" for kind, summary in _KINDS.items())
    parser.add_argument("kind", choices=_KINDS, metavar="KIND", help=listing)
    parser.add_argument(
        "rest", nargs=argparse.REMAINDER, metavar="DATA -o FOLDER",
        help="`triptych train KIND --help` lists the options",
    )  # fmt: skip


def run(args: argparse.Namespace) -> int:
    parser = argparse.ArgumentParser(f"triptych train {args.kind}", description=_KINDS[args.kind])
    parser.add_argument("data", nargs="+", type=Path, metavar="DATA", help="files or folders")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FOLDER", help="the model's folder"
    )
    module = importlib.import_module(f"core.train.{args.kind}")
    module.add_arguments(parser)
    return int(module.run(parser.parse_args(args.rest)))
