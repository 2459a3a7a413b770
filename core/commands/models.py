"""What the commands that run models share: the choice of parser, and consent to downloads."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from core.commands import common
from core.predict import hub, parsing

R = TypeVar("R")


def add_parser_options(parser: argparse.ArgumentParser) -> None:
    """`args.parser`, `args.stanza_models` and `args.download`."""
    parser.add_argument(
        "--parser", choices=parsing.PARSERS, default="auto",
        help="auto takes an installed Stanza model, else the built-in English parser",
    )  # fmt: skip
    parser.add_argument(
        "--stanza-models", type=Path, metavar="FOLDER", help="a folder of your own Stanza models"
    )
    parser.add_argument(
        "--download", action="store_true", help="download the models that are missing"
    )


def fetch_parser(args: argparse.Namespace, lang: str | None) -> None:
    """Download Stanza's model, if the user agreed to that and there is no other parser."""
    wanted = args.download and args.parser != "builtin" and not args.stanza_models
    if wanted and lang and not parsing.readiness(lang, args.parser).parser:
        from core.predict.stanza_download import download

        download(lang, common.Meter())


def with_downloads(args: argparse.Namespace, work: Callable[[], R]) -> R:
    """`work()`, fetching the hub models that it lacks if the user agreed to that."""
    while True:
        try:
            return work()
        except hub.NeedsDownload as needed:
            if not args.download:
                raise
            hub.download(needed.name, common.Meter())
