"""Large tables that are worth keeping only while the player stays with them."""

import ctypes
import sys
import threading
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")

_clearers: list[Callable[[], None]] = []
#: Set when compiled code has been loaded, which leaves many objects that stay for good.
code_loaded = threading.Event()


def large_cache(keep: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep the last few results until `release_caches`. Two threads never build the same twice."""

    def decorate(build: Callable[P, R]) -> Callable[P, R]:
        cached, lock = lru_cache(maxsize=keep)(build), threading.Lock()
        _clearers.append(cached.cache_clear)

        @wraps(build)
        def get(*arguments: P.args, **keywords: P.kwargs) -> R:
            with lock:
                return cast(Callable[P, R], cached)(*arguments, **keywords)

        return get

    return decorate


def release_caches() -> None:
    for clear in _clearers:
        clear()


def trim() -> None:
    """Hand freed memory back to the system. glibc otherwise keeps each thread's highest mark."""
    if (malloc_trim := _malloc_trim()) is not None:
        malloc_trim(0)


@cache
def _malloc_trim() -> Callable[[int], int] | None:
    return getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
