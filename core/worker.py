"""A child process for work that is slow, holds the GIL or imports PyTorch."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from core.errors import Cancelled, TriptychError, Unavailable
from core.progress import Progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

R = TypeVar("R")


class Worker:
    """Runs one call at a time in a process that starts on demand and keeps its loaded models."""

    def __init__(self) -> None:
        self._busy, self._starting = threading.Lock(), threading.Lock()
        self._process: BaseProcess | None = None
        self._pipe: Connection | None = None
        self._stopped = False

    def call(self, function: Callable[..., R], *args: Any, progress: Progress | None = None) -> R:
        """`function(*args)` in the child; with `progress`, it also gets `progress=`.

        Blocks, so the window calls it from a thread. The function's TriptychError is raised
        here; any other failure, the death of the process included, is Unavailable.
        """
        with self._busy:
            self._stopped = False
            try:
                with self._starting:
                    pipe = self._connect()
                if self._stopped:  # while the process was starting
                    raise Cancelled("Cancelled.")
                pipe.send((function, args, progress is not None))
                while (message := pipe.recv())[0] == "progress":
                    if progress:
                        progress(*message[1])
            except (EOFError, OSError, Cancelled) as error:
                cancelled = self._stopped or isinstance(error, Cancelled)
                self.stop()
                if cancelled:
                    raise Cancelled("Cancelled.") from error
                raise Unavailable(
                    "The background process stopped, perhaps for lack of memory. Your work is "
                    "safe, and the process starts again at the next try."
                ) from error
        if message[0] == "error":
            raise message[1]
        return message[1]

    def stop(self) -> None:
        """End the process, from any thread. A running call raises Cancelled."""
        self._stopped = True
        with self._starting:  # A process that is half started could not be ended cleanly.
            process = self._process
        if process:
            process.kill()
            process.join(5)

    def _connect(self) -> Connection:
        if not (self._pipe and self._process and self._process.is_alive()):
            import multiprocessing  # The window's first paint need not wait for it.

            context = multiprocessing.get_context("spawn")  # Forking is unsafe beside Qt.
            self._pipe, other_end = context.Pipe()
            process = context.Process(target=_serve, args=(other_end,), daemon=True)
            process.start()
            self._process = process
            other_end.close()
        return self._pipe


def _serve(pipe: Connection) -> None:
    import traceback

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def send(kind: str, content: object) -> None:
        try:
            pipe.send((kind, content))
        except OSError:  # The parent is gone.
            raise SystemExit from None

    def progress(done: int, total: int, what: str) -> None:
        send("progress", (done, total, what))

    while True:
        try:
            function, args, reports = pipe.recv()
        except (EOFError, OSError):
            return
        try:
            send("result", function(*args, progress=progress) if reports else function(*args))
        except TriptychError as error:
            send("error", error)
        except Exception as error:
            traceback.print_exc()
            send("error", Unavailable(f"This failed: {type(error).__name__}: {error}"))
