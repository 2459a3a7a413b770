"""`triptych predict`: a model's graphs for the words and trees of the input."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from core.commands import common
from core.commands.models import add_parser_options, fetch_parser, with_downloads
from core.convert import ud
from core.formats.conllu import sentence_of
from core.formats.document import Document
from core.formats.files import read_text
from core.formats.umr_writer import write_sentence
from core.model import Draft, Options, Sentence
from core.predict import parsing, registry
from core.predict.drafting import drafts, with_translation
from core.predict.projection import with_source_lemmas


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_input(parser)
    common.add_options(parser)
    parser.set_defaults(roles=None)
    names = ", ".join(choice.name for choice in registry.CHOICES[:-1])
    parser.add_argument(
        "--model", default="builtin", metavar="NAME_OR_FOLDER",
        help=f"{names}; a model's folder or hub name; or a file of any parser's output "
        "(default: builtin)",
    )  # fmt: skip
    parser.add_argument(
        "--exact", action="store_true", help="run a checkpoint in 32 bits, at half the speed"
    )
    add_parser_options(parser)
    group = parser.add_argument_group("with --model translate")
    group.add_argument(
        "--translator", metavar="MODEL", help="a folder or hub name (default: Opus-MT)"
    )
    group.add_argument(
        "--retranslate", action="store_true", help="ignore the file's own translations"
    )
    group.add_argument(
        "--english-model", default=registry.USUAL.english, metavar="MODEL",
        help="the predictor that parses the translation (default: %(default)s)",
    )  # fmt: skip
    group.add_argument(
        "--encoder", metavar="MODEL", help="a multilingual encoder, for better alignments"
    )
    group.add_argument(
        "--source-lemmas", action="store_true", help="the sentence's lemmas for English concepts"
    )


def run(args: argparse.Namespace) -> int:
    setup = registry.Setup(
        args.parser, args.stanza_models, args.translator, args.retranslate, args.english_model,
        args.encoder, args.exact,
    )  # fmt: skip
    failed = False
    with common.Output(args, ".umr") as output:
        for document in common.documents(args):
            texts = []
            for lang, sentences in _by_language(args, document, setup):
                usual = ud.default_roles("en" if args.model == "translate" else lang)
                options = Options(lang, args.roles or usual, args.style)
                predict = partial(drafts, args.model, options=options, setup=setup)
                if _is_light(args, lang):
                    predicted = common.in_batches(predict, sentences, 8, "Predicting")
                else:
                    predicted = with_downloads(
                        args, partial(predict, sentences, progress=common.Meter())
                    )
                for sentence, draft in zip(sentences, predicted, strict=True):
                    for note in draft.notes:
                        common.report(f"{document.path}: {sentence.label}: {note}")
                    failed |= not draft.graph
                    if args.source_lemmas:
                        draft = with_source_lemmas(draft, sentence.number)
                    texts.append(write_sentence(_drafted(sentence, draft, lang)))
            output.write(document, "".join(texts))
    return int(failed)


def _is_light(args: argparse.Namespace, lang: str | None) -> bool:
    """Whether only the built-in model runs, which uses one thread and is cheap to load per core."""
    parser = parsing.readiness(lang, args.parser, args.stanza_models).parser
    return args.model in ("builtin", "merged") and parser == "builtin"


def _by_language(
    args: argparse.Namespace, document: Document, setup: registry.Setup
) -> Iterator[tuple[str | None, list[Sentence]]]:
    """Runs of sentences in one language, with the parser that they need at hand."""
    needs_trees = with_downloads(args, partial(registry.loaded, args.model, setup)).needs_trees
    for lang, group in groupby(document, lambda s: args.lang or document.language_of(s)):
        sentences = list(group)
        if needs_trees and not all(map(parsing.has_tree, sentences)):
            fetch_parser(args, lang)
            how = lang, args.parser, args.stanza_models
            raw = document.format == "text" and not document.tree_path
            if raw and document.path and parsing.readiness(*how).parser == "stanza":
                # Stanza parses its own words best, and alone can segment Chinese.
                trees = parsing.parse_text(read_text(document.path), *how, common.Meter())
                sentences = [sentence_of(tree, number) for number, tree in enumerate(trees, 1)]
        yield lang, sentences


def _drafted(sentence: Sentence, draft: Draft, lang: str | None) -> Sentence:
    if draft.translation and draft.translation != sentence.english:
        sentence = with_translation(sentence, draft.translation)
    return sentence.with_meta(lang=lang or "").with_draft(draft.graph)
