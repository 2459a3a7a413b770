"""One file from the network, whole or not at all. Callers get the user's agreement first."""

import http.client
import urllib.error
import urllib.request
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from core.errors import TriptychError
from core.progress import Progress, silent

_CHUNK = 1 << 16


class DownloadError(TriptychError):
    """A download failed, and nothing was kept of it."""


def download(
    url: str,
    target: Path,
    *,
    verify: Callable[[Path], bool],
    most: int,
    progress: Progress = silent,
    timeout: float = 20,
) -> None:
    """Fetch `url` to `target`, which changes only once `verify` has accepted the whole file.

    `most` is the greatest plausible size in bytes, and `timeout` the longest silence in seconds.
    `progress` counts bytes, and cancels by raising Cancelled.
    """
    if not url.startswith(("https://", "http://")):
        raise DownloadError(f"{url} is not a web address.")
    partial = target.with_name(f".{uuid.uuid4().hex[:12]}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb") as stream:
            _fetch(url, stream, most, progress, timeout)
        if not verify(partial):
            raise DownloadError(f"What came from {url} is not the expected file. Nothing was kept.")
        partial.replace(target)
    except urllib.error.HTTPError as error:
        error.close()
        raise DownloadError(f"{url} answered {error.code} {error.reason}. Try later.") from error
    except (OSError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise DownloadError(f"{url} could not be downloaded ({cause}). Try again.") from error
    finally:
        if partial.exists():
            partial.unlink()


def _fetch(url: str, stream: BinaryIO, most: int, progress: Progress, timeout: float) -> None:
    progress(0, 0, "Connecting")
    with urllib.request.urlopen(url, timeout=timeout) as response:
        done, total = 0, response.length or 0
        while chunk := response.read1(_CHUNK):
            done += len(chunk)
            if max(done, total) > most:
                raise DownloadError(f"{url} is far larger than the expected file.")
            stream.write(chunk)
            progress(done, total, "Downloading")
    if done < total:
        raise DownloadError(f"The download stopped after {done:,} of {total:,} bytes. Try again.")
