"""Translate, then parse, on the PUD sentences that have English gold graphs.

    python -m tests.benchmarks.translation en.gold.umr de_pud….conllu es_pud….conllu \\
        --translator google/flan-t5-base --encoder ENCODER -o FOLDER

Scores against the English gold, and between each two languages. FOLDER keeps the outputs, whose
translations a later run uses again. With `--own-gold`, a language's own gold graphs measure the
projection: how many of their concepts are offered as source lemmas.
"""

import argparse
import time
from itertools import combinations
from pathlib import Path

from core.compare.counts import Counts
from core.compare.metrics import DEFAULTS, score_sentence, with_vectors
from core.formats.load import load
from core.formats.umr_writer import write_sentence
from core.model import Options
from core.model.labels import without_sense
from core.predict.drafting import drafts, with_translation
from core.predict.projection import RULE
from core.predict.registry import Setup


def predicted(sentences, lang, setup):
    found = drafts("translate", sentences, Options(lang, "generic"), setup)
    return [
        with_translation(sentence, draft.translation or "").with_draft(draft.graph)
        for sentence, draft in zip(sentences, found, strict=True)
    ]


def report(name, ours, theirs):
    settings = with_vectors(DEFAULTS, [*ours, *theirs], None)
    pairs = list(zip(ours, theirs, strict=True))
    for metric in ("smatch", "s2match"):
        counts = sum((score_sentence(*pair, metric, settings) for pair in pairs), Counts())
        print(f"{name:30}{metric:10}{counts.f1:5.1f}", flush=True)


def projection(gold, lang, setup):
    """Offered lemmas that the gold has as a concept, of those offered and of the gold's own."""
    offered = right = wanted = 0
    found = drafts("translate", gold, Options(lang, "generic"), setup)
    for sentence, draft in zip(gold, found, strict=True):
        lemmas = {word.lemma.lower() for word in sentence.tree.words}
        concepts = {without_sense(c).lower() for c in sentence.graph.concepts.values()} & lemmas
        offers = {why.alternatives[0] for why in draft.evidence.values() if why.rule == RULE}
        offered, wanted = offered + len(offers), wanted + len(concepts)
        right += len(offers & concepts)
    counts = Counts(right, offered, wanted)
    print(f"{lang} source lemmas: precision {counts.precision:.1f}, recall {counts.recall:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("treebanks", nargs="*", type=Path)
    parser.add_argument("--translator")
    parser.add_argument("--encoder")
    parser.add_argument("--english-model", default="merged")
    parser.add_argument(
        "--own-gold", nargs=2, action="append", type=Path, default=[], metavar=("UMR", "TREEBANK")
    )
    parser.add_argument("-o", "--output", type=Path, required=True)
    args = parser.parse_args()
    args.output.mkdir(parents=True, exist_ok=True)
    setup = Setup(translator=args.translator, english=args.english_model, encoder=args.encoder)
    gold, outputs = list(load(args.gold)), {}
    for path in args.treebanks:
        treebank = load(path)
        by_id = {sentence.sent_id: sentence for sentence in treebank}
        sentences, lang = [by_id[sentence.sent_id] for sentence in gold], treebank.lang
        report(f"{lang}, the file's translation", predicted(sentences, lang, setup), gold)
        kept, began = args.output / f"{lang}.umr", time.process_time()
        if kept.exists():
            outputs[lang] = predicted(list(load(kept)), lang, setup)
        else:
            outputs[lang] = predicted(sentences, lang, setup._replace(retranslate=True))
            print(f"{(time.process_time() - began) / len(gold):.1f} CPU seconds a sentence")
        kept.write_text("".join(map(write_sentence, outputs[lang])), encoding="utf-8")
        report(f"{lang}, machine translation", outputs[lang], gold)
    for one, other in combinations(outputs, 2):
        report(f"consistency of {one} and {other}", outputs[one], outputs[other])
    for graphs, trees in args.own_gold:
        document = load(graphs, trees)
        projection([sentence for sentence in document if sentence.tree], document.lang, setup)


if __name__ == "__main__":
    main()
