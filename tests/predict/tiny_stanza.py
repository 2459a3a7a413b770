"""Trains a real, tiny Stanza pipeline on a toy Spanish grammar."""

import contextlib
import io
import itertools
import json
import random

from core.formats.conllu import write_tree
from core.model import Token, Tree, Word

NOUNS = ["perro", "gato", "niño", "pato", "vecino"]
VERBS = {"mira": "mirar", "busca": "buscar", "llama": "llamar"}


def toy_tree(subject, verb, thing, owner):
    """El SUBJECT VERB un THING (del OWNER)."""
    rows = [
        ("El", "el", "DET", 2, "det"),
        (subject, subject, "NOUN", 3, "nsubj"),
        (verb, VERBS[verb], "VERB", 0, "root"),
        ("un", "uno", "DET", 5, "det"),
        (thing, thing, "NOUN", 3, "obj"),
    ]
    if owner:
        rows += [("de", "de", "ADP", 8, "case"), ("el", "el", "DET", 8, "det")]
        rows += [(owner, owner, "NOUN", 5, "nmod")]
    rows.append((".", ".", "PUNCT", 3, "punct"))
    words = tuple(
        Word(id, form, lemma, upos, upos, "Number=Sing" if upos == "NOUN" else "_", head, deprel)
        for id, (form, lemma, upos, head, deprel) in enumerate(rows, 1)
    )
    text = f"El {subject} {verb} un {thing}{f' del {owner}' if owner else ''}."
    tokens = (Token("6-7", ("del", *"_" * 8)),) if owner else ()
    return Tree(words, tokens, (f"# text = {text}",))


def train(work, models):
    """Leaves `models/es/PROCESSOR/toy.pt`."""
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    choices = list(itertools.product(NOUNS, VERBS, NOUNS, [None, None, *NOUNS[:2]]))
    trees = [toy_tree(*choice) for choice in random.Random(0).sample(choices, 60)]
    texts = [tree.comment("text") for tree in trees]
    conllu, text, labels, mwt, out = (
        str(work / name) for name in ("toy.conllu", "toy.txt", "toy.labels", "mwt.json", "out")
    )
    (work / "toy.conllu").write_text("".join(map(write_tree, trees)), encoding="utf-8")
    paragraphs = (" ".join(texts[start : start + 3]) for start in range(0, len(texts), 3))
    (work / "toy.txt").write_text("\n\n".join(paragraphs) + "\n\n", encoding="utf-8")

    def run(module, processor, options, *paths):
        saved = ["--save_dir", str(models / "es" / processor), "--save_name", "toy.pt"]
        module.main([*options.split(), *paths, *saved, "--shorthand", "es_toy", "--cpu"])

    data = "--train_file", conllu, "--eval_file", conllu
    small = (
        "--lang es --no_pretrain --no_char --hidden_dim 32 --num_layers 1 --word_emb_dim 16 "
        "--tag_emb_dim 8 --deep_biaff_hidden_dim 16 --dropout 0 --word_dropout 0 --lr 0.02 "
        "--max_steps 60 --eval_interval 60 --no_checkpoint "
    )
    with contextlib.redirect_stdout(io.StringIO()):
        prepare_tokenizer_data.main([text, conllu, "-o", labels, "-m", mwt])
        assert json.loads((work / "mwt.json").read_text(encoding="utf-8"))
        run(
            tokenizer, "tokenize",
            "--lang es --steps 80 --eval_steps 80 --max_seqlen 100 --batch_size 8 --lr0 0.02 "
            "--hidden_dim 16 --emb_dim 8 --dropout 0 --unit_dropout 0",
            "--txt_file", text, "--label_file", labels, "--dev_txt_file", text,
            "--dev_label_file", labels, "--dev_conll_gold", conllu, "--mwt_json_file", mwt,
            "--conll_file", out,
        )  # fmt: skip
        run(mwt_expander, "mwt", "--lang es --dict_only", *data, "--gold_file", conllu)
        run(lemmatizer, "lemma", "--dict_only", *data)
        run(tagger, "pos", small.replace("--no_checkpoint", "--batch_size 16"), *data)
        run(parser, "depparse", small + "--batch_size 120 --optim adam --no_second_optim", *data)
