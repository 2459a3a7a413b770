"""Puts lexicons, indexed once, into the user's data folder: one subfolder per language."""

import hashlib
import re
import tempfile
from pathlib import Path
from urllib.parse import quote

from core.errors import InputError
from core.formats.files import write_atomically
from core.lexicon.index import RolesetIndex
from core.lexicon.roleset import Roleset
from core.paths import user_folder
from core.progress import Progress, silent

_COMMIT = "c66e0ccf28b53f00051b187db83e937b5bee2e32"
PROPBANK_URL = f"https://github.com/propbank/propbank-frames/archive/{_COMMIT}.zip"
PROPBANK_DIGEST = "641470df38d20466fc7ce7b00f02d237101ca129a4c90255eb0a4999e6a005f3"
PROPBANK_OFFER = (
    "Download the English PropBank frames (about 10 MB, CC BY-SA 4.0) from "
    "github.com/propbank/propbank-frames? They add definitions, the meaning of each role, and "
    "examples. Nothing of your work is sent."
)
"""What the user agrees to before `download_propbank` is called."""

_PROPBANK = "propbank"
_PINNED = re.compile(r"[^/]+/(frames/[^/]+|AMR-UMR-91-rolesets\.xml)")


def _index_path(lang: str, name: str) -> Path:
    return user_folder("lexicons") / quote(lang, safe="").replace(".", "%2E") / f"{name}.index"


def installed(lang: str) -> list[Path]:
    """The indexes of a language. Deleting one uninstalls it."""
    return sorted(_index_path(lang, "").parent.glob("*.index"))


def has_propbank(lang: str = "en") -> bool:
    return _index_path(lang, _PROPBANK).is_file()


def _is_json(source: Path) -> bool:
    return source.suffix.lower() == ".json" and not source.is_dir()


def read_lexicon(source: Path, progress: Progress = silent) -> list[Roleset]:
    """The rolesets in a UMR-Writer `.json` file, or in a PropBank folder or zip archive."""
    from core.lexicon.propbank import read_propbank
    from core.lexicon.umr_writer import read_umr_writer

    return read_umr_writer(source) if _is_json(source) else read_propbank(source, progress)


def install(source: Path, lang: str = "en", progress: Progress = silent) -> int:
    """Index what `read_lexicon` reads, and return the number of rolesets.

    It replaces an earlier PropBank, or an earlier JSON lexicon of the same name.
    """
    rolesets = read_lexicon(source, progress)
    progress(0, 0, "Indexing")
    path = _index_path(lang, f"json-{source.stem}" if _is_json(source) else _PROPBANK)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", path) from error
    write_atomically(path, RolesetIndex.of(rolesets).data)
    return len(rolesets)


def frames_digest(archive: Path) -> str:
    """The SHA-256 of an archive's frame files; empty if it is no archive.

    The zip's own bytes cannot be pinned, because GitHub does not promise to keep them the same.
    """
    from core.lexicon.propbank import frame_files

    digest = hashlib.sha256()
    try:
        for name, data in frame_files(archive):
            if pinned := _PINNED.fullmatch(name):
                digest.update(f"{pinned[1]} {len(data)} ".encode() + data)
    except InputError:
        return ""
    return digest.hexdigest()


def download_propbank(
    progress: Progress = silent, url: str = PROPBANK_URL, digest: str = PROPBANK_DIGEST
) -> int:
    """Download and install the pinned English PropBank; return the number of rolesets."""
    from core.download import download

    with tempfile.TemporaryDirectory(prefix="triptych-") as folder:
        archive = Path(folder) / "propbank-frames.zip"
        download(
            url,
            archive,
            verify=lambda path: frames_digest(path) == digest,
            most=200 << 20,
            progress=progress,
        )
        return install(archive, "en", progress)
