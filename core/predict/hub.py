"""Models on the Hugging Face hub. Only `download` uses the network, and it fetches no code."""

import re
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from core.errors import TriptychError, Unavailable
from core.predict.extras import require
from core.predict.folders import read_json
from core.progress import Progress, silent

_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_SMALL = ("*.json", "*.spm", "*.model", "vocab.txt", "merges.txt")
_WEIGHTS = {"model.safetensors": "model*.safetensors", "pytorch_model.bin": "pytorch_model*.bin"}


class NeedsDownload(Unavailable):
    """A model is not on this machine. Ask the user, call `download(error.name)` and try again."""

    def __init__(self, name: str, purpose: str = ""):
        super().__init__(name, purpose)
        self.name, self.purpose = name, purpose

    def __str__(self) -> str:
        return (
            f"{self.purpose}{self.name} is not a folder and has not been downloaded. To get it "
            "from huggingface.co, agree to the download (--download)."
        )


def is_name(model: str) -> bool:
    return bool(_NAME.fullmatch(model)) and not model.lower().endswith((".umr", ".amr", ".txt"))


def locate(model: str, purpose: str = "") -> Path:
    """A model's own folder, or its complete copy in the hub's cache."""
    if (folder := Path(model).expanduser()).is_dir():
        return folder
    if not is_name(model):
        raise Unavailable(f"{model} is neither a folder nor a hub name such as owner/model.")
    require("seq2seq")
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(model, "config.json")
    except ValueError as error:
        raise Unavailable(f"{model} is neither a folder nor a hub name: {error}") from error
    if isinstance(config, str) and weight_files(Path(config).parent):
        return Path(config).parent
    raise NeedsDownload(model, purpose)


def weight_files(folder: Path) -> list[Path]:
    """A checkpoint's weights; nothing unless they are all there."""
    for name in _WEIGHTS:
        files, index = [folder / name], folder / f"{name}.index.json"
        if index.is_file():
            files = [folder / n for n in sorted({*read_json(index).get("weight_map", {}).values()})]
        if files and all(file.is_file() for file in files):
            return files
    return []


def download(name: str, progress: Progress = silent) -> Path:
    """Fetch a model that the user agreed to. Its weights come last, so a part is never used."""
    require("seq2seq")
    from huggingface_hub import HfApi, hf_hub_download
    from huggingface_hub.utils import tqdm

    class Bar(tqdm):
        done = 0

        def __init__(self, *args: Any, **options: Any):
            super().__init__(*args, **{**options, "disable": True})

        def update(self, n: float | None = 1) -> None:
            self.done += int(n or 0)
            progress((self.n + self.done) >> 20, (self.total or 0) >> 20, f"{name}, MB")

    progress(0, 0, f"Downloading {name}")
    try:
        listed = [file.rfilename for file in HfApi().model_info(name).siblings or ()]
        files = [file for file in listed if "/" not in file]
        small = [file for file in files if any(fnmatch(file, pattern) for pattern in _SMALL)]
        candidates = ([f for f in files if fnmatch(f, pattern)] for pattern in _WEIGHTS.values())
        weights = next(filter(None, candidates), [])
        if not weights or "config.json" not in small:
            raise Unavailable(f"{name} is not a Transformers checkpoint with PyTorch weights.")
        for file in small + weights:
            hf_hub_download(name, file, tqdm_class=Bar)
    except TriptychError:
        raise
    except Exception as error:  # Each version of the client has other classes of network error.
        raise Unavailable(
            f"{name} could not be downloaded. Check the name and your connection, or give the "
            f"folder of a copy. ({' '.join(str(error).split())[:200]})"
        ) from error
    return locate(name)
