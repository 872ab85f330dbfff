"""Tables that are slow to build and large to keep."""

import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")


def large_cache(keep: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep the last few results. Two threads never build the same twice."""

    def decorate(build: Callable[P, R]) -> Callable[P, R]:
        cached, lock = lru_cache(maxsize=keep)(build), threading.Lock()

        @wraps(cached)
        def get(*arguments: P.args, **keywords: P.kwargs) -> R:
            with lock:
                return cast(Callable[P, R], cached)(*arguments, **keywords)

        return get

    return decorate
