"""A model folder: `triptych.json`, and one zip archive of ONNX graphs and word lists."""

import zipfile
import zlib
from pathlib import Path
from typing import Any

from core.errors import InputError, Unavailable
from core.paths import RESOURCES
from core.predict.folders import describe

SHIPPED = RESOURCES / "model"
ARCHIVE = "model.zip"
ENCODER, TOKENIZER, VOCABULARY = "encoder.onnx", "tokenizer.json", "vocabulary.json"
STAGES = ("words", "concepts", "edges")
STYLES = {"partial": 0, "full": 1, "propbank": 2}
"""The kinds of annotation that the network tells apart."""


def read_model(folder: Path) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The folder's description and the archive's members."""
    description = describe(folder)
    if description["kind"] != "builtin":
        raise InputError(f"holds a {description['kind']} model, not a builtin one", folder)
    names = (ENCODER, TOKENIZER, VOCABULARY, *(f"{stage}.onnx" for stage in STAGES))
    try:
        with zipfile.ZipFile(folder / ARCHIVE) as archive:
            return description, {name: archive.read(name) for name in names}
    except (OSError, KeyError, zipfile.BadZipFile, zlib.error) as error:
        remedy = "Reinstall Triptych" if folder == SHIPPED else "Run `train builtin` to its end"
        raise Unavailable(f"The model in {folder} cannot be read ({error}). {remedy}.") from error
