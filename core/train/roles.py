"""`train roles`: the role labeller, from gold graphs and their trees."""

import argparse

from core.commands import common
from core.convert import ud
from core.errors import InputError
from core.language import name_of
from core.model import Options
from core.predict import folders, parsing
from core.predict.roles.predictor import Learned
from core.train import examples

add_arguments = examples.add_arguments


def run(args: argparse.Namespace) -> int:
    gold = examples.read(args)
    lang, *others = dict.fromkeys(example.lang for example in gold)
    if others:
        names = ", ".join(name_of(code or "unknown") for code in (lang, *others))
        raise InputError(f"A role labeller learns one language, and these files have: {names}.")
    parsed = [example for example in gold if parsing.has_tree(example.sentence)]
    if parsed and not (
        args.download or parsing.readiness(lang, args.parser, args.stanza_models).parser
    ):
        if len(parsed) < len(gold):
            common.report(f"Left out {len(gold) - len(parsed):,} without a tree.")
    else:
        parsed = examples.with_trees(gold, args)
    folders.prepare(args.output, "roles")
    sentences = [example.sentence for example in parsed]
    Learned.fit(sentences, Options(lang, ud.default_roles(lang))).save(args.output)
    common.report(f"Saved {args.output}, learned from {len(sentences):,} sentences.")
    return 0
