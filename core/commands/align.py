"""`triptych align`: adds the missing alignments and changes nothing else."""

import argparse
from dataclasses import replace

from core.commands import common
from core.editing.aligning import with_alignments
from core.formats.document import Entry
from core.model import Block


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_input(parser)


def run(args: argparse.Namespace) -> int:
    failed = False
    with common.Output(args, ".umr") as output:
        for document in common.documents(args):
            results = common.in_parallel(_aligned, document.entries, "Aligning")
            for _, problem in results:
                if problem:
                    common.report(f"{document.path}: {problem}")
                    failed = True
            entries = tuple(entry for entry, _ in results)
            output.write(document, replace(document, entries=entries).umr_text())
    return int(failed)


def _aligned(entry: Entry) -> tuple[Entry, str]:
    """The entry with its alignments, or as it was with the reason."""
    sentence = entry.sentence
    if Block.GRAPH in sentence.unreadable:
        return entry, f"{sentence.label}: not aligned, since its graph cannot be read"
    return with_alignments([entry])[0], ""
