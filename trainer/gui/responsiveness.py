"""Process-wide measures against stalls and growth."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPixmapCache

from trainer import memory
from trainer.gui.shell.window import PAGES, MainWindow, page_module

#: How long a worker may keep the interpreter while the window waits for it. Qt lets go of it at
#: each stroke that it paints, so the window can wait this long hundreds of times in one frame.
_SWITCH_INTERVAL_S = 0.0001
_PICTURES_KB = 12_000
_PREPARE_GAP_MS = 100
_COLLECT_MS, _TICKS_PER_YOUNG, _TICKS_PER_FULL = 100, 10, 100


def keep_responsive(window: MainWindow) -> None:
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    QPixmapCache.setCacheLimit(round(_PICTURES_KB * window.devicePixelRatioF() ** 2))
    _Collector(window)
    steps: list[Callable[[], object]] = [partial(import_module, page_module(n)) for n in PAGES]
    steps += [partial(window.page, name) for name in PAGES]

    def prepare_pages() -> None:
        """A step at a time once the solver has loaded, so that opening one has only to paint it."""
        if steps:
            steps.pop(0)()
            QTimer.singleShot(_PREPARE_GAP_MS, window, prepare_pages)

    window.context.runner.grade(
        lambda: None, lambda _: QTimer.singleShot(_PREPARE_GAP_MS, window, prepare_pages)
    )


class _Collector(QObject):
    """Collects garbage on the window's thread only: a Qt object freed on a worker can crash."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._ticks = self._modules = 0
        gc.disable()
        timer = QTimer(self, interval=_COLLECT_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        self._ticks += 1
        modules_before, self._modules = self._modules, len(sys.modules)
        if modules_before:
            gc.collect(0)
        if self._modules != modules_before or memory.code_loaded.is_set():
            memory.code_loaded.clear()
            # What is loaded stays for good, and walking it in each full collection would stall.
            gc.freeze()
        elif self._ticks % _TICKS_PER_FULL == 0:
            gc.collect()
        elif self._ticks % _TICKS_PER_YOUNG == 0:
            gc.collect(1)
