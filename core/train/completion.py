"""`train completion`: SETUP's second route, from the converter's graph to the full one."""

import argparse

from core.train import fine_tuning

add_arguments = fine_tuning.add_arguments


def run(args: argparse.Namespace) -> int:
    return fine_tuning.run("completion", args)
