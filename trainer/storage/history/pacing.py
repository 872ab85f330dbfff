"""Keeping a long read from stalling the window.

Python hands the interpreter to a waiting thread only once it has waited undisturbed for a while.
SQLite lets go of it for an instant at every row, which starts that wait again, so a loop over rows
can keep the window's thread waiting for half a second. A real pause, however short, lets it in.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
_TURN_S, _PAUSE_S = 0.0004, 0.00002


def paced(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a pause now and then unless this is the main thread."""
    if threading.current_thread() is threading.main_thread():
        yield from items
        return
    due_s = time.perf_counter() + _TURN_S
    for item in items:
        yield item
        if time.perf_counter() > due_s:
            time.sleep(_PAUSE_S)
            due_s = time.perf_counter() + _TURN_S
