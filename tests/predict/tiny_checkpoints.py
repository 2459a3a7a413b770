"""Tiny real T5, BART, Marian and BERT checkpoints, made from nothing."""

import io
import json

from core.predict.generator import load_tokenizer

SIZES = {"d_model": 48, "encoder_layers": 1, "decoder_layers": 1, "max_position_embeddings": 128}
SIZES |= {f"{side}_ffn_dim": 96 for side in ("encoder", "decoder")}
SIZES |= {f"{side}_attention_heads": 4 for side in ("encoder", "decoder")}


def _pieces(texts, path):
    """Trains a SentencePiece model with T5's special ids; gives its pieces and scores."""
    import sentencepiece

    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*texts] * 5), model_writer=(model := io.BytesIO()), vocab_size=200,
        hard_vocab_limit=False, pad_id=0, eos_id=1, unk_id=2, bos_id=-1, minloglevel=2,
        character_coverage=1, split_by_unicode_script=False, split_by_number=False, num_threads=1,
    )  # fmt: skip
    path.write_bytes(model.getvalue())
    pieces = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [(pieces.id_to_piece(id), pieces.get_score(id)) for id in range(len(pieces))]


def t5(folder, texts):
    from transformers import T5Config, T5ForConditionalGeneration, T5Tokenizer

    folder.mkdir(parents=True)
    tokenizer = T5Tokenizer(vocab=_pieces(texts, folder / "spiece.model"), extra_ids=0)
    config = T5Config(
        vocab_size=len(tokenizer), d_model=48, d_kv=12, d_ff=96, num_layers=1, num_heads=4,
        dropout_rate=0, decoder_start_token_id=0,
    )  # fmt: skip
    return _saved(folder, T5ForConditionalGeneration, config, tokenizer)


def bart(folder, texts):
    from tokenizers import ByteLevelBPETokenizer
    from transformers import BartConfig, BartForConditionalGeneration, BartTokenizer

    folder.mkdir(parents=True)
    bytewise = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    bytewise.train_from_iterator(texts, 400, 1, show_progress=False, special_tokens=special)
    bytewise.save_model(str(folder))
    tokenizer = BartTokenizer.from_pretrained(folder)
    config = BartConfig(vocab_size=len(tokenizer), dropout=0, **SIZES)
    return _saved(folder, BartForConditionalGeneration, config, tokenizer)


def marian(folder, texts):
    """As Opus-MT has it: two SentencePiece models, one vocabulary, and padding last."""
    from transformers import MarianConfig, MarianMTModel

    folder.mkdir(parents=True)
    _pieces(texts, folder / "source.spm")
    pad, *pieces = (piece for piece, _ in _pieces(texts, folder / "target.spm"))
    (folder / "vocab.json").write_text(json.dumps({p: i for i, p in enumerate([*pieces, pad])}))
    config = MarianConfig(
        vocab_size=len(pieces) + 1, pad_token_id=len(pieces), decoder_start_token_id=len(pieces),
        eos_token_id=0, dropout=0, scale_embedding=True, activation_function="swish", **SIZES,
    )  # fmt: skip
    config.save_pretrained(folder)
    return _saved(folder, MarianMTModel, config, load_tokenizer(folder))


def bert(folder, synonyms):
    """An encoder for which the words of each group are alike, and no others."""
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *(w for ws in synonyms for w in ws)]
    ids = {word: id for id, word in enumerate(words)}
    config = BertConfig(
        vocab_size=len(words), hidden_size=96, num_hidden_layers=1, intermediate_size=8
    )

    def make(config):
        model = BertModel(config)
        table = model.embeddings.word_embeddings.weight.data.normal_()
        for first, *others in synonyms:
            table[[ids[word] for word in others]] = table[ids[first]].clone()
        return model

    return _saved(folder, make, config, BertTokenizer(vocab=ids))


def _saved(folder, make, config, tokenizer):
    import torch

    torch.manual_seed(0)
    make(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def teach(folder, pairs, steps=120):
    """Overfits a checkpoint in place, so that it stands in for a published one."""
    import torch
    from transformers import AutoModelForSeq2SeqLM

    model, tokenizer = (
        AutoModelForSeq2SeqLM.from_pretrained(folder),
        load_tokenizer(folder),
    )
    batch = tokenizer([*pairs], text_target=[*pairs.values()], padding=True, return_tensors="pt")
    batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
    optimizer = torch.optim.Adam(model.parameters(), 5e-3)
    for _ in range(steps):
        model(**batch).loss.backward()
        model.get_input_embeddings().weight.grad[tokenizer.pad_token_id] = 0
        optimizer.step()
        optimizer.zero_grad()
    model.save_pretrained(folder)
    return folder
