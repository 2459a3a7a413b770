"""Bytes to text and back, with errors that name the file and the cause."""

import codecs
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from core import limits
from core.errors import InputError
from core.progress import Progress, silent

BOM = "\ufeff"
BLOCK = 1 << 20
_NOT_UTF8 = "not UTF-8 text; save it as UTF-8 and try again"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def read_text(path: Path) -> str:
    """A UTF-8 file exactly as it is, with its byte order mark and line ends."""
    return "".join(read_blocks(path))


def read_blocks(path: Path, progress: Progress = silent) -> Iterator[str]:
    """The same in blocks, so that a huge file neither stalls other threads nor is held twice."""
    decoder, lines = codecs.getincrementaldecoder("utf-8")(), 1
    try:
        size = path.stat().st_size
        if size > limits.FILE_BYTES:
            raise InputError(f"larger than the limit of {limits.FILE_BYTES >> 20} MB", path)
        with path.open("rb") as stream:
            for count, data in enumerate(iter(partial(stream.read, BLOCK), b"")):
                progress(count * BLOCK >> 20, size >> 20, f"Reading {path.name}, MB")
                if b"\0" in data:
                    raise InputError(_NOT_UTF8, path, lines + data.count(b"\n", 0, data.index(0)))
                yield decoder.decode(data)
                lines += data.count(b"\n")
            yield decoder.decode(b"", final=True)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from error
    except UnicodeDecodeError as error:
        raise InputError(
            _NOT_UTF8, path, lines + error.object.count(b"\n", 0, error.start)
        ) from error


def write_atomically(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """Replace a file whole or not at all."""
    content = content.encode("utf-8") if isinstance(content, str) else content
    target = path.resolve()  # through a link, not over it
    temporary = target.with_name(f".{os.urandom(6).hex()}.triptych-tmp")
    try:
        if target.exists() and not target.stat().st_mode & 0o222:
            raise InputError("is read-only; save under another name", path)
        with temporary.open("xb") as stream:
            stream.writelines([content] if isinstance(content, bytes) else content)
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
