"""The gold sentences that `train seq2seq`, `completion` and `roles` learn from."""

import argparse
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from core.commands import common
from core.commands.models import add_parser_options, fetch_parser
from core.errors import InputError
from core.formats.load import expand, load
from core.language import code_of
from core.model import Sentence
from core.predict import parsing


class Example(NamedTuple):
    sentence: Sentence
    lang: str | None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", type=code_of, metavar="L", help="the language, such as en")
    parser.add_argument("--trees", type=Path, metavar="CONLLU", help="take trees from here")
    add_parser_options(parser)


def read(args: argparse.Namespace) -> list[Example]:
    """Each distinct gold sentence once. What is left out is reported."""
    examples: dict[object, Example] = {}
    left_out: Counter[str] = Counter()
    for path in expand(args.data):
        document = load(path, args.trees, lang=args.lang)
        for sentence in document:
            why = sentence.why_not_gold if sentence.words else "it has no words"
            if why := "it is AMR; convert it first" if document.format == "amr" else why:
                left_out[why] += 1
            else:
                key = sentence.words, tuple(sentence.graph.concepts.values())
                lang = args.lang or document.language_of(sentence)
                if key not in examples or sentence.graph.alignment:
                    examples[key] = Example(sentence, lang)
    for why, count in left_out.most_common():
        common.report(f"Left out {count:,} sentence{'s' * (count > 1)}: {why}.")
    if not examples:
        raise InputError("holds no gold graph to learn from", args.data[0])
    return list(examples.values())


def with_trees(examples: list[Example], args: argparse.Namespace) -> list[Example]:
    """The same examples in the same order, each with a tree."""
    result = list(examples)
    for lang in dict.fromkeys(e.lang for e in examples if not parsing.has_tree(e.sentence)):
        fetch_parser(args, lang)
        indexes = [index for index, example in enumerate(examples) if example.lang == lang]
        sentences = [examples[index].sentence for index in indexes]
        parsed = parsing.with_trees(
            sentences, lang, args.parser, args.stanza_models, common.Meter()
        )
        for index, sentence in zip(indexes, parsed, strict=True):
            result[index] = Example(sentence, lang)
    return result
