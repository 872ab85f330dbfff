"""The one way to work off the window's thread. Answers arrive on the window's thread."""

import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from functools import partial
from typing import Any, TypeAlias, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from trainer.gui.workers.analysis import JOBS_AT_ONCE, AnalysisEnded, AnalysisProcess
from trainer.progress import Cancelled, run_with_listener

T = TypeVar("T")
Failed: TypeAlias = Callable[[Exception], object]


class Lane(Enum):
    """Where work runs. Each has threads of its own, so none queues behind another."""

    #: One hand's verdict, in order of arrival.
    GRADING = "grading"
    #: Changes to stored data, in order of arrival. Closing waits for them.
    WRITING = "writing"
    #: Reading the history and files.
    THREAD = "thread"
    #: Anything over all deals. The work, its arguments and its answer are pickled.
    ANALYSIS = "analysis"
    #: Compiling what may be wanted later. numba compiles one thing at a time, and loads nothing
    #: meanwhile, so this has a process of its own, which ends with the work.
    PREPARING = "preparing"


_THREADS = dict.fromkeys(Lane, 1) | {Lane.THREAD: 3, Lane.ANALYSIS: JOBS_AT_ONCE}


class Runner(QObject):
    #: Work raised something that its caller did not handle.
    failed = Signal(object)
    #: The analysis process died under a task: the error, and a function that asks again.
    interrupted = Signal(object, object)
    _deliver = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.analysis = AnalysisProcess()
        self._processes = {Lane.ANALYSIS: self.analysis, Lane.PREPARING: AnalysisProcess()}
        self._pools = {lane: ThreadPoolExecutor(n, lane.value) for lane, n in _THREADS.items()}
        self._unanswered = 0
        self._closed = False
        self._deliver.connect(self._queue, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        return not self._unanswered

    def grade(
        self, work: Callable[[], T], done: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        self.submit(Lane.GRADING, work, done, failed)

    def write(
        self, work: Callable[[], T], done: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        self.submit(Lane.WRITING, work, done, failed)

    def submit(
        self,
        lane: Lane,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Failed | None = None,
        listener: Callable[[float], bool] = lambda _share: True,
    ) -> None:
        """A page that shows the answer uses a `Task` instead."""

        def answer(handler: Callable[[Any], object], value: object) -> None:
            self._unanswered -= 1
            handler(value)

        def run() -> None:
            place = self._processes[lane].run if lane in self._processes else run_with_listener
            try:
                if not listener(0):
                    raise Cancelled
                value = place(work, lambda share: not self._closed and listener(share))
            except Exception as error:
                # Its frames hold the job's tables, in a cycle that only a full collection frees.
                traceback.clear_frames(error.__traceback__)
                self.post(partial(answer, failed or self.failed.emit, error))
            else:
                self.post(partial(answer, done, value))
            if lane is Lane.PREPARING:
                self._processes[lane].end()

        if not self._closed:
            self._unanswered += 1
            self._pools[lane].submit(run)

    def post(self, call: Callable[[], object]) -> None:
        """From any thread, have something called on the window's."""
        if not self._closed:
            self._deliver.emit(call)

    def close(self) -> None:
        """Finish the writes, and tell all other work to stop."""
        self._closed = True
        for lane, pool in self._pools.items():
            pool.shutdown(wait=lane is Lane.WRITING, cancel_futures=lane is not Lane.WRITING)
        for process in self._processes.values():
            process.end()

    def join(self) -> None:
        """After `close`, wait until the work that was stopped has cleared up after itself."""
        for pool in self._pools.values():
            pool.shutdown()

    def _queue(self, call: Callable[[], object]) -> None:
        """An answer waits one turn, so that it and the paint before it are not one long stall."""
        QTimer.singleShot(0, self, partial(self._call, call))

    def _call(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()


class Task:
    """One purpose's background work. An answer is kept with the question that it is for."""

    def __init__(self, runner: Runner, owner: QObject, lane: Lane = Lane.ANALYSIS) -> None:
        self._runner, self._owner, self._lane = runner, owner, lane
        self._running: object = None
        self._latest: object = None
        self._answered: tuple[Callable[[], bool], Any] | None = None

    @property
    def is_running(self) -> bool:
        return self._running is not None

    @property
    def answer(self) -> Any:
        """The last answer; None while another is awaited, or once its question has changed."""
        return self._answered[1] if self._answered and self._answered[0]() else None

    def ask(
        self,
        work: Callable[..., T],
        question: Callable[[], tuple[object, ...]],
        done: Callable[[T], object],
        failed: Failed | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        """Work out `work(*question())`, in place of whatever was asked before.

        `question` reads the page as it stands. It is read again when the answer comes, which is
        dropped if the page has moved on. `work` must touch nothing of Qt's.
        """
        asked, job = question(), object()

        def still_asked() -> bool:
            return isValid(self._owner) and question() == asked

        def listen(share: float) -> bool:
            if progress and share:
                self._runner.post(partial(advance, progress, share))
            return self._running is job

        def advance(show: Callable[[float], object], share: float) -> None:
            if self._running is job and still_asked():
                show(share)

        def finish(handler: Callable[[Any], object], value: object) -> None:
            if self._running is job:
                self._running = None
                if still_asked():
                    self._answered = (still_asked, value) if handler is done else None
                    handler(value)

        def fail(error: Exception) -> None:
            if isinstance(error, AnalysisEnded):
                self._runner.interrupted.emit(error, ask_again)
            elif not failed:
                self._runner.failed.emit(error)
            if failed:
                failed(error)

        def ask_again() -> None:
            if self._latest is job and still_asked():
                self.ask(work, question, done, failed, progress)

        self._running, self._latest, self._answered = job, job, None
        self._runner.submit(
            self._lane,
            partial(work, *asked),
            partial(finish, done),
            partial(finish, fail),
            listen,
        )

    def cancel(self) -> None:
        self._running = self._latest = self._answered = None
