"""How kernels are compiled and run."""

import os
import shutil
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial, wraps
from pathlib import Path
from typing import ParamSpec, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from trainer.cache import code_digest
from trainer.files import cache_dir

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

    Python calls a kernel; what a kernel calls is `inlined`. Never use `prange`, which can abort
    the process when two threads enter it: use `in_parallel`.
    """
    # numba notices a change only in the kernel's own file, so the folder is named for all of them.
    kernels = Path(numba.config.CACHE_DIR or cache_dir() / "kernels")
    folder = kernels / code_digest(function.__module__)
    compile_afresh = partial(numba.njit, function, nogil=True, error_model="numpy")
    with _config_lock:
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled: Callable[P, R] = compile_afresh(cache=True)
        except RuntimeError:  # No folder can be written, so compile on each launch.
            compiled = compile_afresh()
        finally:
            numba.config.CACHE_DIR = before

    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> R:
        nonlocal compiled
        try:
            return compiled(*arguments, **keywords)
        except Exception:
            # numba raises before the kernel runs if the disk is full or a cached file is damaged.
            shutil.rmtree(folder, ignore_errors=True)
            compiled = compile_afresh()
            return compiled(*arguments, **keywords)

    return call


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
