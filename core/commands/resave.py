"""`resave`: load and save through the editor's own path, as a check that nothing is lost."""

import argparse
import sys

from core.commands.common import Output, add_input, documents
from core.editing.session import Session
from core.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)


def run(args: argparse.Namespace) -> int:
    output = Output(args, ".umr")
    for document in documents(args):
        trees_only = bool(args.output) and args.output.suffix.lower() == ".conllu"
        if not args.output:
            sys.stdout.write(document.umr_text())
            continue
        if trees_only and not document.treebank:
            raise InputError("has no trees to save as CoNLL-U", document.path)
        session = Session(document)
        try:
            save = session.save_trees if trees_only else session.save
            save(output.path_for(document, alone=True), force=True)
        finally:
            session.close()
    return 0
