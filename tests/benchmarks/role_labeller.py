"""The role labeller's learning curves, and the paper's experiment with coarse relation labels.

    python -m tests.benchmarks.role_labeller curve GOLD… [--trees CONLLU] [--lang L]
    python -m tests.benchmarks.role_labeller labels propbank-frames.zip

`curve` reveals gold sentences in several seeded orders. After each number of them it trains, and
scores the sentences not yet revealed against the converter's score on the same sentences.
Minecraft dialogues are left out.
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

from core.compare.counts import Counts
from core.compare.smatch import smatch
from core.convert import ud
from core.formats.load import expand, load
from core.model import Options, Part
from core.predict import parsing
from core.predict.roles import ranker
from core.predict.roles.labeller import Labeller
from core.predict.roles.predictor import answers, roles_of, start, style_of
from core.predict.roles.questions import Questions
from core.progress import silent
from core.train import propbank
from tests.benchmarks.predictors import by_genre

# Five labels for a verb's dependents, as Penn2Malt has; those of nouns are all one.
COARSE = {"nsubj": "SUB", "csubj": "SUB", "obj": "OBJ", "iobj": "OBJ", "xcomp": "PRD", "aux": "VC"}
KEPT = ("root", "punct", "case", "mark", "cc", "cop")  # what the features need to find words


def curve(sentences, lang, sizes, orders):
    """For each size, (gain in F1 in each order, converter's F1, seconds to fit)."""
    options = Options(lang, roles_of((s.graph for s in sentences), "generic"))
    aims = [style_of(sentence, options) for sentence in sentences]
    taught = [list(answers(sentence, options)) for sentence in sentences]
    starts = [start(*pair) for pair in zip(sentences, aims, strict=True)]
    alone = [smatch(ud.convert(s, o).graph, s.graph) for s, o in zip(sentences, aims, strict=True)]
    for size in (size for size in sizes if size < len(sentences)):
        gains, seconds = [], 0.0
        for seed in range(orders):
            order = random.Random(seed).sample(range(len(sentences)), len(sentences))
            began = time.process_time()
            labeller = Labeller.fit((item for i in order[:size] for item in taught[i]), "gold")
            seconds += (time.process_time() - began) / orders
            ours = theirs = Counts()
            for i in order[size:][:200]:
                full = aims[i].style == "full"
                draft = labeller.refine(sentences[i], starts[i], lang, attributes=full)
                ours, theirs = ours + smatch(draft.graph, sentences[i].graph), theirs + alone[i]
            gains.append(ours.f1 - theirs.f1)
        yield size, gains, sum(alone, Counts()).f1, seconds


def run_curve(args):
    lang = args.lang or load(expand(args.inputs)[0]).lang
    prose = by_genre(args.inputs, args.trees)["prose"]
    sentences = list({sentence.words: sentence for sentence in prose}.values())
    if parsing.readiness(lang).parser:
        sentences = parsing.with_trees(sentences, lang)
    sentences = list(filter(parsing.has_tree, sentences))
    print(f"{len(sentences)} sentences, {args.orders} orders")
    print("revealed  converter  mean gain   least    most  seconds")
    for size, gains, alone, seconds in curve(sentences, lang, args.sizes, args.orders):
        mean = sum(gains) / len(gains)
        spread = f"{min(gains):+7.2f} {max(gains):+7.2f}"
        print(f"{size:8} {alone:10.1f} {mean:+10.2f} {spread} {seconds:8.2f}")


def coarsened(sentence):
    tree = sentence.tree

    def label(word):
        if word.relation in KEPT:
            return word.relation
        of_verb = tree.word(word.head).upos == "VERB"
        return COARSE.get(word.relation, "VMOD") if of_verb else "NMOD"

    words = tuple(word._replace(deprel=label(word)) for word in tree.words)
    return replace(sentence, tree=replace(tree, words=words))


def labelled(examples, relabel):
    """Role questions from tree features alone: the converter's answer would give the label away."""
    for roleset, example, sentence in examples:
        draft = ud.convert(sentence, Options("en"))
        syntax = Questions(sentence, draft, "en").syntax
        if gold := propbank.gold_of(roleset, example, syntax, draft):
            questions = Questions(relabel(sentence), draft, "en")
            questions.graph = replace(draft.graph, concepts=draft.graph.concepts | gold.concepts)
            for (var, other), right in gold.roles.items():
                if right.startswith(":ARG"):
                    question = questions.role(Part(var, "", other))
                    yield syntax.word[var].upos, question, right


def run_labels(args):
    examples = propbank.parsed_examples(args.frames, silent, args.sample)
    random.Random(0).shuffle(examples)
    cut = len(examples) // 5
    right = {}
    for name, relabel in (("full", lambda sentence: sentence), ("coarse", coarsened)):
        fitted = ranker.fit([item[1:] for item in labelled(examples[cut:], relabel)])
        for upos, question, gold in labelled(examples[:cut], relabel):
            answer = fitted.correct(question, 0)
            hits = right.setdefault(upos, {}).setdefault(name, [])
            hits.append(bool(answer and answer.label == gold))
    print("target  arguments   full  coarse  only full right  only coarse right")
    for upos in ("VERB", "NOUN", "ADJ"):
        full, coarse = right[upos]["full"], right[upos]["coarse"]
        pairs = list(zip(full, coarse, strict=True))
        scores = "".join(f"{100 * sum(hits) / len(hits):7.1f}" for hits in (full, coarse))
        wins = f"{pairs.count((True, False)):17}{pairs.count((False, True)):19}"
        print(f"{upos:7}{len(full):10}{scores}{wins}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("curve")
    command.add_argument("inputs", nargs="+", type=Path)
    command.add_argument("--trees", type=Path)
    command.add_argument("--lang")
    command.add_argument("--sizes", type=int, nargs="+", default=[0, 1, 2, 5, 10, 25, 40, 100, 200])
    command.add_argument("--orders", type=int, default=5)
    command.set_defaults(run=run_curve)
    command = commands.add_parser("labels")
    command.add_argument("frames", type=Path)
    command.add_argument("--sample", type=int, help="use so many examples, drawn at random")
    command.set_defaults(run=run_labels)
    args = parser.parse_args()
    args.run(args)
