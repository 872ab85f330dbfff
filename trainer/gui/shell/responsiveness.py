"""Process-wide measures against stalls and growth."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import cycle
from pkgutil import walk_packages

from PySide6.QtCore import QTimer

from trainer.app.returns import warm_up
from trainer.gui.links import Place
from trainer.gui.shell.window import MainWindow
from trainer.gui.workers.runner import Lane

_PREPARE_GAP_MS = 2
#: From the bottom up, so that each module brings few others with it.
_LAYERS = ("rules", "paytables", "strategy", "practice", "storage", "lab", "app", "gui")
_COLLECT_MS, _RENEW_MS = 100, 60_000


def keep_responsive(window: MainWindow) -> None:
    # Garbage is collected on this thread only, as a Qt object freed on a worker can crash.
    gc.disable()
    timer, generations = QTimer(window, interval=_COLLECT_MS), cycle(([0] * 9 + [1]) * 10 + [2])
    timer.timeout.connect(lambda: gc.collect(next(generations)))
    steps = _preparations(window)

    def prepare_pages(_solver_loaded: None = None) -> None:
        """A step at a time, so that opening a page has only to paint it."""
        gc.freeze()  # What is loaded stays for good, and walking it in a collection would stall.
        next(steps, timer.start)()
        if not timer.isActive():
            QTimer.singleShot(_PREPARE_GAP_MS, window, prepare_pages)

    window.context.runner.grade(lambda: None, prepare_pages)
    _renew_analysis(window)


def _preparations(window: MainWindow) -> Iterator[Callable[[], object]]:
    yield partial(_warm_analysis, window)
    for layer in (import_module(f"trainer.{name}") for name in _LAYERS):
        for module in walk_packages(layer.__path__, f"{layer.__name__}."):
            yield partial(import_module, module.name)
    for name in Place:
        yield partial(window.page, name)
    yield partial(_prepare_chart, window)


def _prepare_chart(window: MainWindow) -> None:
    """The first chart after an install needs its search compiled, which can be done meanwhile."""
    from trainer.app import charts

    work = partial(charts.warm_up, window.context.prefs.machine.glass)
    window.context.runner.submit(Lane.PREPARING, work, lambda _: None, lambda _: None)


def _warm_analysis(window: MainWindow) -> None:
    """Nobody asked for this, so nobody is told if it is cut short, as by a restore."""
    work = partial(warm_up, window.context.prefs.spot)
    window.context.runner.submit(Lane.ANALYSIS, work, lambda _: None, lambda _: None)


def _renew_analysis(window: MainWindow) -> None:
    """After a minute on Play with no job, a fresh process takes the place of one with tables."""
    runner, seen = window.context.runner, 0

    def renew() -> None:
        nonlocal seen
        was, seen = seen, runner.analysis.jobs
        if was == seen > 1 and window.current == "play" and runner.is_idle:
            runner.analysis.end()
            _warm_analysis(window)

    timer = QTimer(window, interval=_RENEW_MS)
    timer.timeout.connect(renew)
    timer.start()
