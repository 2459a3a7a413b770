"""Bytes to text and back, with errors that name the file and the cause."""

import os
import re
import shutil
import unicodedata
from pathlib import Path

from core import limits
from core.errors import InputError

BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def read_text(path: Path) -> str:
    """A UTF-8 file exactly as it is, with its byte order mark and line ends."""
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"larger than the limit of {limits.FILE_BYTES >> 20} MB", path)
        text = path.read_bytes().decode("utf-8")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("not UTF-8 text; save it as UTF-8 and try again", path, line) from error
    if "\0" in text:
        raise InputError("not UTF-8 text (it has NUL bytes); save it as UTF-8 and try again", path)
    return text


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file whole or not at all."""
    target = path.resolve()  # through a link, not over it
    temporary = target.with_name(f".{os.urandom(6).hex()}.triptych-tmp")
    try:
        if target.exists() and not target.stat().st_mode & 0o222:
            raise InputError("is read-only; save under another name", path)
        with temporary.open("xb") as stream:
            stream.write(content.encode("utf-8") if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", path) from error
    finally:
        if temporary.exists():
            temporary.unlink()


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, U+0085 and the like stay inside a line."""
    return _LINE.findall(text)


def newline_of(text: str) -> str:
    """The first line end in the text; LF if it has none."""
    found = re.search(r"\r\n|\r|\n", text)
    return found[0] if found else "\n"


def clean(text: str) -> str:
    """Text as a tidy file would have it: composed accents, LF and no byte order mark."""
    text = text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)
