"""The analysis process, where whole-game work cannot stall the window or swell its memory.

Each job has a pipe and a thread there, so a short one does not wait for a long one. A job is
stopped when it next reports progress: the pools of `pebble` and `loky` can only kill the process,
and its tables would be lost at every keystroke.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from trainer.errors import InputError
from trainer.progress import Cancelled, Listener, run_with_listener

JOBS_AT_ONCE = 3
_NICENESS = 10
_PROGRESS, _ANSWER, _ERROR = range(3)


class AnalysisEnded(InputError):
    """The process died under a job. The next job starts another."""


class AnalysisProcess:
    """Started when it is first wanted, and again whenever it has ended."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._process: BaseProcess | None = None
        self._free: list[Connection] = []
        #: How many jobs the present process has been given.
        self.jobs = 0

    def run(self, work: Callable[[], Any], listener: Listener) -> Any:
        """Wait for the work's answer, on one of at most `JOBS_AT_ONCE` threads."""
        with self._lock:
            if not listener(0):
                raise Cancelled
            process = self._process if self._process and self._process.is_alive() else self._start()
            self.jobs += 1
            free, pipe = self._free, self._free.pop()
        try:
            # On Windows, a pipe never closes if the process dies before it has taken its end.
            if pipe not in wait([pipe, process.sentinel]):
                raise EOFError
            pipe.recv_bytes()
            pipe.send(work)
            kind, value = pipe.recv()
            while kind == _PROGRESS:
                pipe.send(listener(value))
                kind, value = pipe.recv()
        except (EOFError, OSError):
            with self._lock:
                if process is self._process:
                    self.end()
            raise AnalysisEnded("The analysis was stopped before it finished. Try again.") from None
        finally:
            free.append(pipe)
        if kind == _ERROR:
            raise value
        return value

    def end(self) -> None:
        """Give its memory back. It writes no user data, so it can be killed at any moment."""
        with self._lock:
            if self._process:
                self._process.kill()
            self._process, self._free = None, []

    def _start(self) -> BaseProcess:
        spawn = multiprocessing.get_context("spawn")
        ours, theirs = zip(*(spawn.Pipe() for _ in range(JOBS_AT_ONCE)), strict=True)
        process = spawn.Process(target=_main, args=theirs, name="analysis", daemon=True)
        process.start()
        self._process, self._free, self.jobs = process, list(ours), 0
        return process


def _main(*pipes: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is for the window.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    for pipe in pipes:
        threading.Thread(target=serve, args=(pipe,), daemon=True).start()
    if window := multiprocessing.parent_process():
        window.join()
    signal.raise_signal(signal.SIGTERM)


def serve(pipe: Connection) -> None:
    """Answer jobs until the window's end of the pipe closes."""
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(b"ready")
            pipe.send_bytes(_answer(pipe.recv_bytes(), pipe))


def _answer(job: bytes, pipe: Connection) -> bytes:
    try:
        return pickle.dumps((_ANSWER, run_with_listener(pickle.loads(job), partial(_tell, pipe))))
    except Exception as error:
        error.add_note(f"In the analysis process:\n{traceback.format_exc()}")
        return pickle.dumps((_ERROR, error))


def _tell(pipe: Connection, share_done: float) -> bool:
    pipe.send((_PROGRESS, share_done))
    return bool(pipe.recv())
