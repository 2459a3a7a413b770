"""`train seq2seq`: SETUP's first route, from the sentence to its graph."""

import argparse

from core.train import fine_tuning

add_arguments = fine_tuning.add_arguments


def run(args: argparse.Namespace) -> int:
    return fine_tuning.run("seq2seq", args)
