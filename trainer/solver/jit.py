"""How kernels are compiled and run."""

import contextlib
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import ParamSpec, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from trainer.files import cache_dir
from trainer.solver.returns import source_digest

Ints: TypeAlias = NDArray[np.int64]
Rows: TypeAlias = NDArray[np.uint16]
Bytes: TypeAlias = NDArray[np.uint8]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
P = ParamSpec("P")
R = TypeVar("R")

_MAX_THREADS = 4
_config_lock = threading.Lock()


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile on first use, release the GIL, and keep the machine code in the user's cache.

    numba stamps a kernel with its own file alone, so the folder is named for all the solver's.
    `prange` can abort the process when two threads enter it: use `in_parallel`.
    """
    with _config_lock:
        before = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(Path(before or cache_dir() / "kernels") / source_digest())
        try:
            compiled = numba.njit(function, nogil=True, cache=True, error_model="numpy")
        except RuntimeError:  # No folder can be written, so compile on each launch.
            compiled = numba.njit(function, nogil=True, error_model="numpy")
        finally:
            numba.config.CACHE_DIR = before
    _survive_cache_failures(compiled)
    return cast(Callable[P, R], compiled)


def _survive_cache_failures(dispatcher: "numba.core.dispatcher.Dispatcher") -> None:
    """A full disk or a cache file cut short costs a compile; numba alone would raise."""
    store = dispatcher._cache

    def forgiving(action: Callable[..., object]) -> Callable[..., object]:
        def attempt(*arguments: object) -> object:
            try:
                return action(*arguments)
            except Exception:
                with contextlib.suppress(OSError):
                    store.flush()
                return None

        return attempt

    store.load_overload = forgiving(store.load_overload)
    store.save_overload = forgiving(store.save_overload)


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """A piece of a kernel, compiled into each kernel that calls it."""
    return cast(
        Callable[P, R], numba.njit(function, nogil=True, forceinline=True, error_model="numpy")
    )


@cache
def _pool() -> tuple[ThreadPoolExecutor, int]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    threads = min(cores or 1, _MAX_THREADS)
    return ThreadPoolExecutor(threads, thread_name_prefix="solver"), threads


if hasattr(os, "register_at_fork"):  # A forked child inherits the pool but none of its threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)


def in_parallel(work: Callable[[int, int], R], count: int) -> list[R]:
    """Split `range(count)` between the cores; return `work(start, stop)` for each part."""
    pool, threads = _pool()
    edges = [count * part // threads for part in range(threads + 1)]
    others = [pool.submit(work, edges[part], edges[part + 1]) for part in range(1, threads)]
    return [work(0, edges[1]), *(other.result() for other in others)]
