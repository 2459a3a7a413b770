"""`triptych parse`: text, or the words of a file, to CoNLL-U."""

import argparse
from functools import partial

from core.commands import common
from core.commands.models import add_parser_options, fetch_parser
from core.formats.conllu import write_tree
from core.formats.files import read_text
from core.model import Tree
from core.predict import parsing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_input(parser, trees=False)
    add_parser_options(parser)


def run(args: argparse.Namespace) -> int:
    failed = False
    with common.Output(args, ".conllu") as output:
        for document in common.documents(args):
            lang = args.lang or document.lang
            fetch_parser(args, lang)
            how = lang, args.parser, args.stanza_models, common.Meter()
            trees: list[Tree | None]
            if parsing.readiness(*how[:3]).parser == "builtin":  # Stanza uses every core by itself.
                parse = partial(parsing.parse_words, lang=lang, parser="builtin")
                trees = common.in_batches(parse, document, 8, "Parsing")
            elif document.format == "text" and document.path:
                trees = [*parsing.parse_text(read_text(document.path), *how)]
            else:
                trees = parsing.parse_words(document, *how)
            for index in (index for index, tree in enumerate(trees) if not tree):
                common.report(f"{document.path}: {document[index].label} has no words to parse")
                failed = True
            output.write(document, "".join(write_tree(tree) for tree in trees if tree))
    return int(failed)
