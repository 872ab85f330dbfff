"""The one way to work off the window's thread."""

import os
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from trainer import memory

T = TypeVar("T")
_JOB_THREADS = 2
#: With every core busy, jobs give way to the window and to grading.
_JOB_NICENESS = 5
#: Passes of the event loop that a change takes to be laid out and painted.
_PAINT_PASSES = 3


class Cancelled(Exception):
    """Raised inside work, by `Job.report`, once nobody wants its answer."""


class Job:
    """What running work sees of itself."""

    def __init__(self, on_progress: Callable[[float], None] | None = None) -> None:
        self.cancelled = False
        self._on_progress = on_progress

    def report(self, share_done: float) -> None:
        """Call this now and then from long work: it shows progress, and is where work stops."""
        if self.cancelled:
            raise Cancelled
        if self._on_progress:
            self._on_progress(share_done)


class Runner(QObject):
    """Grading has a thread to itself, so it never queues behind longer jobs.

    Answers arrive on the window's thread. The threads are daemons: closing never waits for them.
    """

    #: Work raised something that its caller did not handle.
    failed = Signal(object)
    _deliver = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._grading: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._lanes = [self._grading, *[self._jobs] * _JOB_THREADS]
        self._unanswered = 0
        self._closed = False
        self._deliver.connect(self._call, Qt.ConnectionType.QueuedConnection)
        for lane in self._lanes:
            threading.Thread(
                target=_serve, args=(lane, lane is self._jobs), daemon=True, name="runner"
            ).start()

    @property
    def is_idle(self) -> bool:
        return not self._unanswered

    @property
    def is_closed(self) -> bool:
        return self._closed

    def grade(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Run short work in order of arrival. It is never dropped."""
        self._grading.put(self._prepare(Job(), lambda _job: work(), done, failed))

    def submit(
        self,
        job: Job,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
        *,
        grading: bool = False,
    ) -> None:
        """Work contends for the interpreter, so it waits until the window has drawn itself."""
        run = self._prepare(job, work, done, failed)
        lane = self._grading if grading else self._jobs
        self._after_painting(lambda: lane.put(run), _PAINT_PASSES)

    def _prepare(
        self,
        job: Job,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None,
    ) -> Callable[[], None]:
        def answer(handler: Callable[[Any], object], value: object) -> None:
            self._unanswered -= 1
            if not job.cancelled:
                handler(value)

        def run() -> None:
            value: object = None
            handler: Callable[[Any], object] = done
            try:
                if not (job.cancelled or self._closed):
                    value = work(job)
            except Exception as error:
                # Its frames hold the job's tables, in a cycle that only a full collection frees.
                traceback.clear_frames(error.__traceback__)
                handler, value = failed or self.failed.emit, error
            self.post(partial(answer, handler, value))

        self._unanswered += 1
        return run

    def _after_painting(self, start: Callable[[], None], passes: int) -> None:
        if passes:
            self.post(lambda: self._after_painting(start, passes - 1))
        else:
            start()

    def post(self, call: Callable[[], object]) -> None:
        """From any thread, have something called on the window's."""
        if not self._closed:
            self._deliver.emit(call)

    def close(self) -> None:
        self._closed = True
        for lane in self._lanes:
            lane.put(None)

    def _call(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()


def _serve(lane: "queue.SimpleQueue[Callable[[], None] | None]", long_jobs: bool) -> None:
    if long_jobs and sys.platform == "linux":  # Only there is a priority a thread's own.
        with suppress(OSError):
            os.nice(_JOB_NICENESS)
    while (run := lane.get()) is not None:
        run()
        del run
        if long_jobs:
            memory.trim()


class Task:
    """One purpose's background work. Starting again drops the earlier answer, so none is stale."""

    def __init__(self, runner: Runner, owner: QObject, *, grading: bool = False) -> None:
        self._runner, self._owner, self._grading = runner, owner, grading
        self._job: Job | None = None

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(
        self,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        """`work` runs on a worker and must touch no widget. The rest run on the window's thread."""

        def show_progress(share: float) -> None:
            if not isValid(self._owner):
                job.cancelled = True
            elif progress and not job.cancelled:
                progress(share)

        def finish(handler: Callable[[Any], object], value: object) -> None:
            self._job = None
            if isValid(self._owner):
                handler(value)

        self.cancel()
        self._job = job = Job(lambda share: self._runner.post(lambda: show_progress(share)))
        self._runner.submit(
            job,
            work,
            lambda value: finish(done, value),
            lambda error: finish(failed or self._runner.failed.emit, error),
            grading=self._grading,
        )

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled, self._job = True, None
