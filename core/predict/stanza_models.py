"""Finds installed Stanza models, importing neither Stanza nor PyTorch.

Models lie as Stanza arranges them, `FOLDER/LANG/PROCESSOR/PACKAGE.pt`. Stanza's catalogue,
`resources.json`, says which packages go together; a folder of one's own models needs none.
"""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.errors import InputError
from core.paths import user_folder

PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse")
CATALOGUE = "resources.json"
_SHARED = ("pretrain", "forward_charlm", "backward_charlm")
_REQUIRED = ("pos", "depparse")
_ALIASES = {"zh": "zh-hans", "no": "nb"}

# The languages with a default treebank in Stanza 1.15. This decides only whether the window
# offers a download: the catalogue has the last word.
_PUBLISHED = """
    ab af ang ar as be bg bor bxr ca ckb cop cs cu cy da de egy el en es et eu fa fi fo fr frm fro
    ga gd gl got grc gv hbo he hi hr hsb ht hu hy hyw id is it ja ka kk kmr ko kpv ky la lij lt lv
    lzh mr mt my myv naq nb nds nl nn oc olo or orv ota pa pcm pl pro pt qaf qpm qtd ro ru sa say
    sd sdh sk sl sme sq sr sv swl ta te th tr ug uk ur uz vi wo wuu xcl yi yrl zh-hans zh-hant zza
"""


def stanza_code(lang: str) -> str:
    return _ALIASES.get(lang, lang)


def is_published(lang: str) -> bool:
    return stanza_code(lang) in _PUBLISHED.split()


def find(lang: str, folder: Path | None = None) -> dict[str, Path] | None:
    """A language's model files, keyed by Stanza's option names, such as `pos_model_path`.

    Looks in `folder` alone if there is one; else among Triptych's downloads, then Stanza's own.
    """
    for root in [folder] if folder else _usual_folders():
        for name in dict.fromkeys((lang, stanza_code(lang))):
            if (root / name).is_dir() and (files := _files(root / name)):
                return files
    return _files(folder) if folder and folder.name in (lang, stanza_code(lang)) else None


def default_packages(entry: dict[str, Any]) -> dict[str, tuple[str, str]]:
    """Option name to (subfolder, package), for a language's entry in the catalogue."""
    packages = {}
    defaults = entry.get("packages", {}).get("default", {})
    for processor in PROCESSORS:
        package = defaults.get(processor)
        if details := entry.get(processor, {}).get(package):
            packages[f"{processor}_model_path"] = (processor, package)
            for needed in details.get("dependencies", ()):
                kind = needed["model"]
                packages[f"{processor}_{kind}_path"] = (kind, needed["package"])
    return packages


def can_parse(options: dict[str, Any]) -> bool:
    return all(f"{processor}_model_path" in options for processor in _REQUIRED)


def _usual_folders() -> Iterator[Path]:
    yield user_folder("stanza")
    if named := os.environ.get("STANZA_RESOURCES_DIR"):
        yield Path(named)
        return
    import platformdirs

    cache = platformdirs.user_cache_path("stanza", "StanfordNLP")
    yield from sorted(cache.glob("*/resources"), key=lambda path: -path.stat().st_mtime)
    yield Path.home() / "stanza_resources"


def _files(folder: Path) -> dict[str, Path] | None:
    for files in (_catalogued(folder), _uncatalogued(folder)):
        if can_parse(files) and all(path.is_file() for path in files.values()):
            return files
    return None


def _catalogued(folder: Path) -> dict[str, Path]:
    for path in (folder / CATALOGUE, folder.parent / CATALOGUE):
        if path.is_file():
            try:
                entry = json.loads(path.read_bytes()).get(folder.name, {})
            except ValueError as error:
                raise InputError(f"This is not Stanza's catalogue: {error}", path) from error
            packages = default_packages(entry).items()
            return {option: folder / kind / f"{name}.pt" for option, (kind, name) in packages}
    return {}


def _uncatalogued(folder: Path) -> dict[str, Path]:
    """The one model in each subfolder; nothing if there are several to choose from."""
    found = {kind: list((folder / kind).glob("*.pt")) for kind in PROCESSORS + _SHARED}
    if any(len(paths) > 1 for paths in found.values()):
        return {}
    files = {}
    for processor in PROCESSORS:
        for path in found[processor]:
            files[f"{processor}_model_path"] = path
            files.update({f"{processor}_{k}_path": p for k in _SHARED for p in found[k]})
    return files
