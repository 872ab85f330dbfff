"""Importing modules of widgets on a worker, with their Qt classes made on the window's thread.

PySide keeps its classes in a table that the event loop reads without holding the interpreter. If a
worker adds a class while the table grows, the process can crash.
"""

import builtins
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, TypeVar, get_origin

from PySide6.QtCore import QObject

from trainer.gui.runner import Runner

T = TypeVar("T")

#: All that the pages and pyqtgraph use. PySide makes each of their classes when it is first named.
_QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtOpenGL", "QtOpenGLWidgets", "QtTest")
_POLL_S = 0.005

_build_class = builtins.__build_class__
_loading = threading.local()


def load(runner: Runner, module: str) -> None:
    """Import a module. Workers must not import one that uses Qt in any other way."""
    if module not in sys.modules:
        _make_qt_classes(runner)
    builtins.__build_class__ = _build_on_window
    _loading.runner = runner
    try:
        import_module(module)
    finally:
        _loading.runner = None


def _make_qt_classes(runner: Runner) -> None:
    for name in _QT_MODULES:
        with suppress(ImportError):  # pyqtgraph can do without some, so a build may lack them.
            module = _on_window(runner, partial(import_module, f"PySide6.{name}"))
            for unmade in _on_window(runner, partial(dir, module)):
                if unmade not in vars(module):
                    _on_window(runner, partial(getattr, module, unmade))


def _build_on_window(body: Callable[[], Any], name: str, /, *bases: Any, **keywords: Any) -> Any:
    """What a `class` statement calls."""
    build = partial(_build_class, body, name, *bases, **keywords)
    runner = getattr(_loading, "runner", None)
    if runner and any(isinstance(get_origin(base) or base, type(QObject)) for base in bases):
        return _on_window(runner, build, unless=_window_is_importing)
    return build()


def _on_window(
    runner: Runner, call: Callable[[], T], unless: Callable[[], bool] = lambda: False
) -> T:
    """Wait for the window to make the call. If it has closed, or cannot come, make it here."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(call())
            except Exception as error:
                future.set_exception(error)

    runner.post(run)
    while not future.done():
        if (runner.is_closed or unless()) and future.cancel():
            return call()
        wait([future], _POLL_S)
    return future.result()


def _window_is_importing() -> bool:
    """It may be waiting for the very module that this thread is in."""
    frame = sys._current_frames().get(threading.main_thread().ident or 0)
    return frame is None or "importlib._bootstrap" in frame.f_code.co_filename
