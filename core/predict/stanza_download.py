"""Downloads a language's Stanza models, once the user has agreed. Runs in a worker process."""

import hashlib
import json
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from core import download as network
from core.errors import Unavailable
from core.language import name_of
from core.paths import user_folder
from core.predict.extras import require
from core.predict.folders import read_json
from core.predict.stanza_models import CATALOGUE, can_parse, default_packages, stanza_code
from core.progress import Progress, silent


def download(lang: str, progress: Progress = silent, catalogue_url: str | None = None) -> None:
    """Fetch what parsing needs and no more.

    Files gather in a hidden folder that gets the language's name only when all have passed their
    checksums. So the process may be killed at any moment, and the next try goes on from there.
    """
    require("stanza")
    from stanza.resources import common

    usual = f"{common.DEFAULT_RESOURCES_URL}/resources_{common.DEFAULT_RESOURCES_VERSION}.json"
    if not lang.replace("-", "").isalnum():
        raise Unavailable(f"{lang} is not a language code.")
    code = stanza_code(lang)
    staging, target = user_folder("stanza") / f".{code}.partial", user_folder("stanza") / code
    progress(0, 0, "Fetching Stanza's list of models")
    network.download(catalogue_url or usual, staging / CATALOGUE, verify=_is_json, most=1 << 26)
    catalogue = read_json(staging / CATALOGUE)
    published = catalogue.get(code, {}).get("alias", code)
    entry = catalogue.get(published, {})
    packages = default_packages(entry)
    if not can_parse(packages):
        shutil.rmtree(staging)
        raise Unavailable(
            f"Stanza publishes no parser for {name_of(lang)}. Attach trees from a CoNLL-U file, "
            "or choose a folder of your own Stanza models."
        )
    files = list(dict.fromkeys(packages.values()))
    for number, (kind, package) in enumerate(files, 1):
        name = f"{kind}/{package}.pt"
        if staging.resolve() not in (staging / name).resolve().parents:
            raise Unavailable(f"Stanza's list of models names a file outside its folder: {name}")
        verify = partial(_has_checksum, entry.get(kind, {}).get(package, {}))
        if not ((staging / name).is_file() and verify(staging / name)):
            url = common.expand_model_url(catalogue, common.DEFAULT_MODEL_URL).format(
                resources_version=common.DEFAULT_RESOURCES_VERSION, lang=published, filename=name
            )
            what = f"{name_of(lang)} model, file {number} of {len(files)}, kB"
            report = partial(_in_kilobytes, progress, what)
            network.download(url, staging / name, verify=verify, most=1 << 32, progress=report)
    (staging / CATALOGUE).write_text(json.dumps({code: entry}), encoding="utf-8")
    for leftover in staging.rglob("*.part"):
        leftover.unlink()
    shutil.rmtree(target, ignore_errors=True)
    staging.rename(target)


def _in_kilobytes(progress: Progress, what: str, done: int, total: int, _: str) -> None:
    progress(done >> 10, total >> 10, what)


def _is_json(path: Path) -> bool:
    return path.read_bytes().lstrip().startswith(b"{")


def _has_checksum(details: dict[str, Any], path: Path) -> bool:
    with path.open("rb") as stream:
        found = hashlib.file_digest(stream, lambda: hashlib.md5(usedforsecurity=False))
    return found.hexdigest() in (details.get("md5"), details.get("alternate_md5"))
