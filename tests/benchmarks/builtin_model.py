"""Scores the built-in model: `python -m tests.benchmarks.builtin_model DATA [WHAT…]`.

DATA holds umr/english/dev, pud/en.conllu with pud/en.gold.umr, and ud/en_ewt-ud-dev.conllu.
"""

import argparse
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from core.compare.ancast import ancast
from core.compare.counts import Counts
from core.compare.smatch import smatch
from core.convert import ud
from core.formats.load import load
from core.model import EMPTY, Options, Sentence
from core.predict.builtin import BuiltinPredictor
from core.predict.merged import merge

SENTENCE = (
    "After the storm had passed , the villagers who lived near the river decided to rebuild the "
    "old bridge before the first snow fell ."
)


def dev_sentences(data):
    for path in sorted((data / "umr/english/dev").glob("*.umr")):
        number = int(path.stem[-4:])
        genre = "chat" if 232 <= number <= 575 or number > 580 else "prose"
        for sentence in load(path):
            if sentence.words and sentence.graph:
                yield "action" if sentence.words[0].startswith("[Builder") else genre, sentence


def drafts(predictor, sentence, options):
    predicted = predictor.predict([replace(sentence, graph=EMPTY)], options)[0]
    parsed = replace(sentence, graph=EMPTY, tree=predicted.tree or sentence.tree)
    converted = ud.convert(parsed, options)
    merged = merge(converted, predicted, parsed, options)
    return {"model": predicted, "converter": converted, "merged": merged}


def print_scores(predictor, cases, options):
    results = defaultdict(list)
    for genre, sentence in cases:
        for system, draft in drafts(predictor, sentence, options).items():
            result = draft, sentence, smatch(draft.graph, sentence.graph)
            for group in {genre, "all"}:
                results[group, system].append(result)
    for (group, system), rows in sorted(results.items()):
        total = sum((counts for *_, counts in rows), Counts())
        pairs = [([replace(gold, graph=draft.graph)], [gold]) for draft, gold, _ in rows]
        print(f"{group:7} {system:10} {len(rows):5} sentences  Smatch++ {total.f1:.1f}", end="")
        print(f"  AnCast {ancast_f1(pairs):.1f}" if system != "converter" else "")
    return results


def ancast_f1(pairs):
    return sum((ancast(*pair, [True])["ancast"][0] for pair in pairs), Counts()).f1


def print_calibration(rows):
    from core.train.builtin.calibration import verdicts

    bins = defaultdict(list)
    for draft, sentence, _ in rows:
        for part, right in verdicts(draft.graph, sentence).items():
            chance = draft.evidence[part].confidence
            bins[min(int(chance * 10), 9)].append((chance, right))
    gaps = sum(abs(sum(chance - right for chance, right in own)) for own in bins.values())
    shares = (
        f"{k / 10:.1f}+: {sum(r for _, r in v) / len(v):.2f}" for k, v in sorted(bins.items())
    )
    print(f"  calibration error {gaps / sum(map(len, bins.values())):.3f};", *shares)


def dev(predictor, data):
    results = print_scores(predictor, dev_sentences(data), Options("en", style="partial"))
    for genre in ("chat", "prose"):
        print(genre, end="")
        print_calibration(results[genre, "model"])


def full(predictor, data):
    """The prose that is annotated in full, in the default style."""
    prose = ((genre, s) for genre, s in dev_sentences(data) if genre == "prose")
    cases = (case for case in prose if case[1].meta.get("type") != "partial_conversion")
    print_scores(predictor, cases, Options("en"))


def pud(predictor, data):
    gold = load(data / "pud/en.gold.umr", data / "pud/en.conllu")
    print_scores(predictor, (("all", sentence) for sentence in gold), Options("en", "generic"))


def trees(predictor, data):
    counts = Counter()
    for sentence in load(data / "ud/en_ewt-ud-dev.conllu"):
        words = sentence.tree.words
        for ours, gold in zip(
            predictor.parse([[w.form for w in words]])[0].words, words, strict=True
        ):
            head = ours.head == gold.head
            counts.update(words=1, UAS=head, LAS=head and ours.relation == gold.relation)
            counts["LAS with subtypes"] += head and ours.deprel == gold.deprel
            counts.update(
                c for c in ("upos", "feats", "lemma") if getattr(ours, c) == getattr(gold, c)
            )
    total = counts.pop("words")
    print(", ".join(f"{name} {100 * count / total:.1f}" for name, count in counts.items()))


def cpu_seconds(function, times):
    function()
    started = time.process_time()
    for _ in range(times):
        function()
    return (time.process_time() - started) / times


def speed(predictor, _):
    """Against greedy t5-small writing 110 pieces, the length of such a sentence's graph."""
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    sentence = Sentence(tuple(SENTENCE.split()))
    ours = cpu_seconds(lambda: predictor.predict([sentence], Options("en")), 30)
    torch.set_num_threads(1)
    t5 = AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small")
    inputs = AutoTokenizer.from_pretrained("google-t5/t5-small")(SENTENCE, return_tensors="pt")
    theirs = cpu_seconds(lambda: t5.generate(**inputs, min_new_tokens=110, max_new_tokens=110), 2)
    print(f"{len(sentence.words)} words: {ours * 1000:.1f} ms; t5-small {theirs * 1000:.0f} ms; "
          f"{theirs / ours:.0f} times faster")  # fmt: skip


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (dev, full, pud, trees, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("what", nargs="*", default=list(measures), help=", ".join(measures))
    parser.add_argument("--model", type=Path, help="a model folder (default: the shipped model)")
    args = parser.parse_args()
    model = BuiltinPredictor(args.model)
    for name in args.what:
        measures[name](model, args.data)
