"""How long work reports its progress, and is stopped once nobody wants its answer."""

import threading
import time
from collections.abc import Callable
from typing import TypeAlias, TypeVar

T = TypeVar("T")
#: Hears the share done, and says whether the answer is still wanted.
Listener: TypeAlias = Callable[[float], bool]

_REPORT_EVERY_S = 0.05
_job = threading.local()


class Cancelled(Exception):
    """Raised inside work, by `report_progress`, once nobody wants its answer."""


def report_progress(share_done: float) -> None:
    """Call this from long work, however often: it shows progress, and is where work stops."""
    if hasattr(_job, "listener") and time.monotonic() >= _job.due_s:
        _job.due_s = time.monotonic() + _REPORT_EVERY_S
        if not _job.listener(share_done):
            raise Cancelled


def run_with_listener(work: Callable[[], T], listener: Listener) -> T:
    """Do the work on this thread, with its progress going to `listener`."""
    _job.listener, _job.due_s = listener, 0.0
    return work()
