import multiprocessing
import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.gui.player import Player
from trainer.app.launch import Request
from trainer.gui.application import start
from trainer.gui.workers import analysis


@pytest.fixture(autouse=True)
def analysis_on_threads(request, monkeypatch):
    """A process for each test would take minutes. Its jobs still go through pickles and pipes."""

    def start_threads(self):
        pipes = [multiprocessing.Pipe() for _ in range(analysis.JOBS_AT_ONCE)]
        for _, theirs in pipes:
            threading.Thread(target=analysis.serve, args=(theirs,), daemon=True).start()
        self._free = [ours for ours, _ in pipes]
        never, alive = multiprocessing.Pipe()
        self._process = SimpleNamespace(is_alive=lambda: alive, kill=lambda: None, sentinel=never)
        return self._process

    if not request.node.get_closest_marker("real_process"):
        monkeypatch.setattr(analysis.AnalysisProcess, "_start", start_threads)


@pytest.fixture
def launch(qtbot, monkeypatch, clock):
    """Open the real window: `launch(mode="practice")`. Call it again to restart the trainer."""
    windows, faults = [], []
    monkeypatch.setattr("trainer.gui.sound.speaker.Speaker.play", lambda _speaker, _cue: None)

    def close_last():
        if windows:
            window = windows.pop()
            for page in window.pages.values():
                page.may_close = lambda: True
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def open_window(**request):
        close_last()
        window = start(Request(**{"seed": 1} | request), clock)
        window.context.runner.failed.connect(faults.append)
        windows.append(window)
        return window

    yield open_window
    close_last()
    if faults:
        raise faults[0]


@pytest.fixture
def window(launch):
    return launch()


@pytest.fixture
def context(window):
    return window.context


@pytest.fixture
def player(window, qtbot, clock):
    return Player(window, qtbot, clock)
