"""Text to text with a Transformers checkpoint, run by CTranslate2. For worker processes only."""

import hashlib
import os
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from core.errors import InputError, TriptychError, Unavailable
from core.paths import user_folder
from core.predict.extras import require
from core.predict.folders import read_json
from core.predict.hub import weight_files

_FORMAT = 1


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    """Keeps Transformers quiet, and turns its many ways of refusing a folder into one message."""
    require("seq2seq")
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except TriptychError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:300]
        raise Unavailable(
            f"The model in {folder} cannot be loaded. It may be incomplete, or need code of its "
            f"own, which Triptych never runs. ({type(error).__name__}: {cause})"
        ) from error


def check_checkpoint(folder: Path) -> dict[str, Any]:
    """The configuration of a complete encoder-decoder checkpoint."""
    config = read_json(folder / "config.json")
    if not config.get("is_encoder_decoder"):
        raise InputError("is not an encoder-decoder checkpoint, such as T5 or BART", folder)
    if not weight_files(folder):
        raise InputError("has no weights (model.safetensors or pytorch_model.bin)", folder)
    return config


def load_tokenizer(folder: Path) -> Any:
    from transformers import AutoTokenizer

    vocabularies = ("tokenizer.json", "vocab.json", "vocab.txt", "*.model")
    if not any(next(folder.glob(pattern), None) for pattern in vocabularies):
        raise InputError("has no tokenizer; copy in the tokenizer files of its base model", folder)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")
        return AutoTokenizer.from_pretrained(folder, local_files_only=True, trust_remote_code=False)


class Generator:
    """A checkpoint, in 8 bits unless `exact`. The first use stores a converted copy."""

    def __init__(self, folder: Path, exact: bool = False):
        self.config = check_checkpoint(folder)
        with loading(folder):
            import ctranslate2

            self._tokenizer = load_tokenizer(folder)
            threads = os.environ.get("OMP_NUM_THREADS", "")
            self._model = ctranslate2.Translator(
                str(_converted(folder, "float32" if exact else "int8")),
                intra_threads=int(threads) if threads.isdecimal() else os.cpu_count() or 1,
            )
        self.longest: int = min(self.config.get("max_position_embeddings", 1024), 1024)

    def generate(self, texts: Sequence[str], *, beams: int, longest: int) -> list[str | None]:
        """An output of at most `longest` tokens per text; None for a text that is too long."""
        tokenizer = self._tokenizer
        inputs = [tokenizer.convert_ids_to_tokens(tokenizer.encode(text)) for text in texts]
        fitting = [tokens for tokens in inputs if len(tokens) <= self.longest]
        results = self._model.translate_batch(
            fitting, beam_size=beams, max_decoding_length=min(longest, self.longest - 2)
        )
        outputs = (self._text(result.hypotheses[0]) for result in results)
        return [next(outputs) if len(tokens) <= self.longest else None for tokens in inputs]

    def _text(self, tokens: list[str]) -> str:
        """Only the tokens that frame a sequence go: an AMR parser's pointers may be special too."""
        tokenizer = self._tokenizer
        framing = tokenizer.bos_token, tokenizer.eos_token, tokenizer.pad_token, tokenizer.unk_token
        kept = [token for token in tokens if token not in framing]
        return str(tokenizer.convert_tokens_to_string(kept)).strip()


def _converted(folder: Path, precision: str) -> Path:
    """The folder's one copy in this precision, made again when its weights change."""
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):
        def load_tokenizer(self, *args: Any, **options: Any) -> Any:
            return load_tokenizer(folder)

        def load_model(self, *args: Any, **options: Any) -> Any:
            model = super().load_model(*args, **options)
            # The converter reads a field that Transformers no longer writes.
            if model.config.model_type == "bart":
                model.config.normalize_before = False
            return model

    def digest(*values: object) -> str:
        return hashlib.sha256(repr(values).encode()).hexdigest()[:16]

    state = [(file.stat().st_size, file.stat().st_mtime_ns) for file in weight_files(folder)]
    home = user_folder("ctranslate2") / digest(str(folder.resolve()), precision)
    target = home / digest(_FORMAT, state)
    if not target.is_dir():
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home, prefix=".") as scratch:
            converter = Converter(str(folder), trust_remote_code=False)
            made = Path(converter.convert(str(Path(scratch) / "model"), quantization=precision))
            for outdated in home.glob("[0-9a-f]*"):
                if outdated != target:
                    outdated.rename(Path(scratch) / outdated.name)
            with suppress(OSError):  # Another process was quicker.
                made.rename(target)
    return target
