"""The samples that come with Triptych."""

import shutil
from pathlib import Path

from core.paths import RESOURCES, user_folder

SAMPLES = {
    "english_sample.conllu": "English, with trees",
    "spanish_sample.umr": "Spanish, with glosses",
    "chinese_sample.conllu": "Chinese, with translations",
    "arabic_sample.conllu": "Arabic, right to left",
}


def copy_of_sample(name: str) -> Path:
    """The user's own copy, which keeps what they save; the shipped one if none can be made."""
    shipped, folder = RESOURCES / "samples" / name, user_folder("samples")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file in shipped.parent.glob(f"{shipped.stem}.*"):
            if not (folder / file.name).exists():
                shutil.copyfile(file, folder / file.name)
    except OSError:
        return shipped
    saved = (folder / name).with_suffix(".umr")
    return saved if saved.exists() else folder / name
