"""The whole of `train builtin`: read, train, export, calibrate."""

import argparse
import copy
import hashlib
import json
import shutil
import time
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from core.commands.common import report
from core.errors import InputError
from core.formats.files import write_atomically
from core.formats.load import expand, load
from core.language import name_of
from core.lexicon.propbank import read_propbank
from core.model import Sentence
from core.predict import folders
from core.predict.builtin import BuiltinPredictor, archive
from core.predict.builtin.encoder import Encoder
from core.predict.builtin.vocabulary import Vocabulary
from core.train.builtin import corpus, export
from core.train.builtin.calibration import calibrate
from core.train.builtin.corpus import Example
from core.train.builtin.loop import Pool, Schedule, train
from core.train.builtin.losses import Losses
from core.train.builtin.network import Network

WORK = ".training"
"""The folder inside the output that lets a stopped run resume. A finished run removes it."""
_ENOUGH_TO_HOLD_OUT = 2_000
_SECONDS_BETWEEN_EXPORTS = 120  # so that a long run can be tried before it ends
_TREE_SHARE, _PROPBANK_SHARE = 0.35, 0.15  # of the graphs' words, in each epoch


def read_data(paths: Sequence[Path]) -> tuple[list[Sentence], list[Sentence]]:
    """The English sentences with a finished graph, and those with a tree."""
    graphs, trees = [], []
    unused: Counter[str] = Counter()
    for path in expand(paths):
        document = load(path)
        for sentence in document:
            lang, fault = document.language_of(sentence) or "en", sentence.why_not_gold
            if lang != "en":
                unused[f"it is in {name_of(lang)}, and this model is for English"] += 1
            elif document.format == "conllu":
                trees.append(sentence)
            elif fault or not sentence.words or "umr-empty" in sentence.graph.concepts.values():
                unused[fault or "it is empty"] += 1
            else:
                graphs.append(sentence)
                trees.append(sentence)
    for reason, count in unused.most_common():
        report(f"Left out {count:,} of the sentences: {reason}.")
    return graphs, trees


def hold_out(sentences: Sequence[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    """The sentences to train on, and a twentieth of the unrepeated ones to calibrate on.

    The choice depends on the words alone, so a continued model holds out what its base did.
    """
    templates = [corpus.template_of(sentence) for sentence in sentences]
    counts = Counter(templates)
    parts: tuple[list[Sentence], list[Sentence]] = [], []
    for sentence, template in zip(sentences, templates, strict=True):
        spare = len(counts) >= _ENOUGH_TO_HOLD_OUT and counts[template] <= 2
        parts[spare and zlib.crc32(template.encode()) % 20 == 0].append(sentence)
    return parts


def train_model(args: argparse.Namespace) -> None:
    if args.output.resolve() == args.base.resolve() and not args.encoder:
        raise InputError("is the model to continue from; choose another -o", args.output)
    sentences, parsed = read_data(args.data)
    learnt, held_out = hold_out(sentences)
    graphs = list(corpus.graph_examples(corpus.thinned(learnt, args.seed)))
    trees = list(corpus.tree_examples(parsed))
    if not (graphs and trees if args.encoder else graphs or trees):
        wanted = "both accepted graphs and trees" if args.encoder else "accepted graphs or trees"
        raise InputError(f"There is too little to learn from: DATA must hold {wanted}, in English.")
    senses = list(corpus.propbank_examples(read_propbank(args.propbank))) if args.propbank else []
    report(f"Learning from {len(graphs):,} graphs, {len(trees):,} trees and {len(senses):,} "
           f"PropBank examples; {len(held_out):,} graphs are held out.")  # fmt: skip
    folders.prepare(args.output, "builtin")
    if args.encoder:
        fields, members = {"encoder": args.encoder}, export.export_encoder(args.encoder)
    else:
        description, members = archive.read_model(args.base)
        fields = {k: v for k, v in description.items() if k not in ("format", "kind")}
    for style, _ in Counter(map(corpus.style_of, learnt)).most_common(1):
        fields["style"] = style
    encoder = Encoder(members[archive.ENCODER], members[archive.TOKENIZER])
    old = Vocabulary(**json.loads(members.get(archive.VOCABULARY, b"{}")))
    vocabulary = copy.deepcopy(old)
    corpus.extend_vocabulary(vocabulary, graphs + trees + senses, encoder.is_word)
    vocabulary.wiki |= corpus.wiki_titles(learnt)
    torch.manual_seed(args.seed)
    network = Network(encoder(["a"]).shape[1])
    if not args.encoder:
        export.restore_network(network, members)
        network.open_outputs(old, vocabulary)
    if not trees:
        network.words.keep_syntax()
    work = args.output / WORK
    vocabulary = _resumed(work, vocabulary, args, graphs + trees + senses)

    def save(extra: dict[str, Any]) -> None:
        stages = export.export_network(network, vocabulary)
        export.write_model(args.output, members | stages, {**fields, **extra})

    size = _words(graphs) or _words(trees)
    pools = [
        Pool(graphs, size),
        Pool(trees, min(_words(trees), round(size * _TREE_SHARE)) if graphs else size),
        Pool(senses, round(size * _PROPBANK_SHARE)),
    ]
    schedule = Schedule(args.epochs, args.rate or (2e-3 if args.encoder else 3e-4), args.seed)
    losses = Losses(network, encoder, vocabulary)
    saved = time.monotonic()
    for summary in train(losses, pools, schedule, work / "checkpoint.pt"):
        report(summary)
        if time.monotonic() - saved > _SECONDS_BETWEEN_EXPORTS:
            save({})
            saved = time.monotonic()
    save({})
    if held_out:
        report("Calibrating the confidences.")
        finished = [s for s in corpus.thinned(sentences, args.seed) if corpus.style_of(s) == "full"]
        fitted = calibrate(BuiltinPredictor(args.output), held_out, finished)
        save({"calibration": dict(fields.get("calibration", {})) | fitted})
    shutil.rmtree(work)
    report(f"Done. Use it with: triptych predict IN --model {args.output}")


def _words(examples: Sequence[Example]) -> int:
    return sum(len(example.words) for example in examples)


def _resumed(
    work: Path, vocabulary: Vocabulary, args: argparse.Namespace, examples: Sequence[Example]
) -> Vocabulary:
    """Notes what this run is, or checks that a stopped run was the same one."""
    identity = [args.encoder or str(args.base.resolve()), args.seed, [e.words for e in examples]]
    digest, path = hashlib.sha256(json.dumps(identity).encode()).hexdigest(), work / "run.json"
    if not (work / "checkpoint.pt").exists():
        work.mkdir(exist_ok=True)
        write_atomically(path, json.dumps({"run": digest, "vocabulary": asdict(vocabulary)}))
    noted = folders.read_json(path)
    if noted["run"] != digest:
        raise InputError(
            "holds a stopped run with other data, base or seed. Repeat that command to finish it, "
            f"choose another -o, or delete {WORK} there to start again",
            args.output,
        )
    return Vocabulary(**noted["vocabulary"])
