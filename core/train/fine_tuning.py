"""What SETUP's two routes share: their options, examples and folder."""

import argparse
import hashlib
import random
import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

from core.commands import common
from core.commands.models import with_downloads
from core.errors import InputError
from core.model import Options
from core.predict import folders, hub
from core.predict.extras import require
from core.predict.generator import check_checkpoint
from core.predict.linear import linearize
from core.predict.roles.predictor import roles_of, style_of
from core.predict.seq2seq import source_text
from core.train import examples


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) < float("inf"):
            raise argparse.ArgumentTypeError("must be above 0")
        return value

    return number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.ArgumentDefaultsHelpFormatter
    add, count = parser.add_argument, _positive(int)
    add("--base", default="google-t5/t5-base", metavar="MODEL", help="a folder or hub name")
    add("--epochs", type=count, default=10, help="passes over the data, as in the paper")
    add("--learning-rate", type=_positive(float), default=4e-5, help="as in the paper")
    add("--batch-size", type=count, default=8, help="sentences per step")
    add("--max-tokens", type=count, default=768, help="leave out longer examples")
    add("--sample", type=count, metavar="N", help="train on N sentences drawn at random")
    add("--minutes", type=_positive(float), help="then save and stop; the same call goes on")
    add("--beams", type=count, default=1, help="the width of the search when predicting")
    add("--seed", type=int, default=0, help="for the sample, the order and dropout")
    add("--restart", action="store_true", help="replace the model in FOLDER instead of going on")
    examples.add_arguments(parser)


def run(kind: str, args: argparse.Namespace) -> int:
    require("seq2seq")
    base = with_downloads(args, partial(hub.locate, args.base))
    check_checkpoint(base)
    if base.resolve() == args.output.resolve():
        raise InputError("is the base model, and would be overwritten; choose another -o", base)
    folders.prepare(args.output, kind)
    chosen = examples.read(args)
    if args.sample and args.sample < len(chosen):
        chosen = random.Random(args.seed).sample(chosen, args.sample)
    targets = [linearize(example.sentence.graph) for example in chosen]
    settings: dict[str, Any] = {
        "base": args.base,
        "data": hashlib.sha256("\n".join(targets).encode()).hexdigest()[:16],
        **{
            name: vars(args)[name] for name in ("learning_rate", "batch_size", "max_tokens", "seed")
        },
    }
    resuming = (args.output / folders.DESCRIPTION).is_file() and not args.restart
    before = folders.describe(args.output).get("training", {}) if resuming else settings
    if changed := [name for name in settings if before.get(name) != settings[name]]:
        raise InputError(
            f"holds a model trained with another {' and '.join(changed).replace('_', ' ')}. "
            "Choose another -o, or replace it with --restart.",
            args.output,
        )
    if kind == "completion":
        chosen = examples.with_trees(chosen, args)
    roles = roles_of((example.sentence.graph for example in chosen), "numbered")
    aims = [style_of(sentence, Options(lang, roles)) for sentence, lang in chosen]
    sources = [source_text(kind, e.sentence, aim) for e, aim in zip(chosen, aims, strict=True)]
    languages = {example.lang for example in chosen}

    def describe(**done: Any) -> None:
        folders.write_description(
            args.output,
            kind,
            languages=[] if None in languages else sorted(filter(None, languages)),
            roles=roles,
            style=statistics.mode(aim.style for aim in aims),
            beams=args.beams,
            training={**settings, **done},
        )

    from core.train.trainer import Trainer

    trainer = Trainer(base, args, list(zip(sources, targets, strict=True)), resuming)
    if trainer.too_long:
        common.report(f"Left out {trainer.too_long:,} examples of over {trainer.longest} tokens.")
    if not resuming:
        describe()
    trainer.train(describe, common.Meter())
    ending = "Done" if trainer.step >= trainer.steps else "The same call goes on from here"
    common.report(f"Saved {args.output} at step {trainer.step:,} of {trainer.steps:,}. {ending}.")
    return 0
