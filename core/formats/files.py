"""Bytes to text and back, with errors that name the file and the cause."""

import codecs
import contextlib
import io
import os
import re
import shutil
import stat
import time
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from core import limits
from core.errors import InputError
from core.progress import Progress, silent

BOM = "\ufeff"
BLOCK = 1 << 20
_NOT_UTF8 = "not UTF-8 text; save it as UTF-8 and try again"

Stamp = tuple[int, int, int] | None
"""What changes when a file does; None for no file."""


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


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
    pieces = [content] if isinstance(content, bytes) else content
    try:
        mode = path.stat().st_mode if path.exists() else None
        if mode is not None and not stat.S_ISREG(mode):  # A pipe or device must not be replaced.
            with path.open("wb") as stream:
                stream.writelines(pieces)
        elif mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
            raise InputError("is read-only; save under another name", path)
        else:
            _replace(path.resolve(), pieces)  # through a link, not over it
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", path) from error


def _replace(target: Path, pieces: Iterable[bytes]) -> None:
    # The name is the same each time, so that the next write clears what a killed one left.
    temporary = target.with_name(f".{zlib.crc32(os.fsencode(target.name)):08x}.triptych-tmp")
    with contextlib.suppress(OSError):
        if time.time() - temporary.stat().st_mtime > 60:
            temporary.unlink()
    try:
        stream = temporary.open("xb")
    except FileExistsError:  # Another window may be writing it now.
        temporary = target.with_name(f".{os.urandom(6).hex()}.triptych-tmp")
        stream = temporary.open("xb")
    try:
        with stream:
            stream.writelines(pieces)
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):  # a new file, or a drive that has no permissions
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, U+0085 and the like stay inside a line."""
    return io.StringIO(text, newline="").readlines()


def newline_of(text: str) -> str:
    """The first line end in the text; LF if it has none."""
    found = re.search(r"\r\n|\r|\n", text)
    return found[0] if found else "\n"


def clean(text: str) -> str:
    """Text as a tidy file would have it: composed accents, LF and no byte order mark."""
    text = text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)
