"""`train builtin`: continues the built-in model on a user's files, or trains one afresh."""

import argparse
from pathlib import Path

from core.errors import InputError
from core.predict.builtin.archive import SHIPPED
from core.predict.extras import require


def add_arguments(parser: argparse.ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--base", type=Path, default=SHIPPED, metavar="FOLDER",
        help="the model to continue from (default: the built-in one)",
    )  # fmt: skip
    start.add_argument(
        "--encoder", metavar="NAME_OR_FOLDER",
        help="start afresh on this BERT-like encoder, such as intfloat/e5-small-v2, which is "
        "downloaded if need be; DATA must then hold both graphs and trees",
    )  # fmt: skip
    parser.add_argument(
        "--propbank", type=Path, metavar="ZIP", help="also learn from PropBank's examples"
    )
    parser.add_argument("--epochs", type=int, default=20, help="passes over the data (default: 20)")
    parser.add_argument(
        "--rate", type=float, help="the learning rate (default: 0.0003, or 0.002 with --encoder)"
    )
    parser.add_argument("--seed", type=int, default=1)


def run(args: argparse.Namespace) -> int:
    if args.epochs < 1 or not 0 < (1e-3 if args.rate is None else args.rate) < 1:
        raise InputError("--epochs must be at least 1, and --rate between 0 and 1.")
    require("train")
    from core.train.builtin.recipe import train_model

    train_model(args)
    return 0
