"""The life of the window's process."""

import os
import random
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QDeadlineTimer, QThread, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from trainer.app.data import open_data
from trainer.app.launch import Request, requested_machine
from trainer.files import APP_NAME, home_dir, resource_dir
from trainer.gui.links import stored_place
from trainer.gui.shell import faults, instance
from trainer.gui.shell.context import AppContext
from trainer.gui.shell.responsiveness import keep_responsive
from trainer.gui.shell.window import MainWindow
from trainer.practice.clock import Clock
from trainer.storage.backup import abandon_restore, finish_restore

_FIRST_PAINT_MS = 300


def run(request: Request) -> int:
    leave_launch_folder()
    application = QApplication([APP_NAME])
    application.setApplicationName(APP_NAME)
    application.setDesktopFileName(APP_NAME)
    application.setWindowIcon(QIcon(str(resource_dir() / "icon.svg")))
    window: MainWindow | None = None  # A second launch can come while this one is still opening.
    claim = instance.claim(home_dir(), lambda: window.come_forward() if window else None)
    if claim is None:
        unused = "" if request == Request() else " Close it first to use these options."
        print(f"vptrainer is already open, and was brought forward.{unused}", file=sys.stderr)
        return 0
    finish_restore(home_dir())
    window = start(request, Clock())
    context = window.context

    def report(_type: object, error: BaseException, _traceback: TracebackType | None) -> None:
        context.runner.post(lambda: faults.report(context.logbook, context.notices, error))

    sys.excepthook = report
    keep_responsive(window)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    status = application.exec()
    claim.release()
    context.runner.join()
    abandon_restore(home_dir())
    return status


def leave_launch_folder() -> None:
    """A new process starts in the current folder, so that must be one that cannot be deleted."""
    if os.environ.get("VPTRAINER_HOME"):  # It may be relative to the folder that is being left.
        os.environ["VPTRAINER_HOME"] = str(home_dir().resolve())
    os.chdir(Path(sys.executable).anchor)


def start(request: Request, clock: Clock) -> MainWindow:
    """Open the window as the request asks, and set the background work going."""
    rng = random.SystemRandom() if request.seed is None else random.Random(request.seed)
    open_data(home_dir())
    context = AppContext(home_dir(), rng, clock)
    context.runner.failed.connect(
        lambda error: faults.report(context.logbook, context.notices, error)
    )
    prefs = context.prefs
    prefs.set_machine(requested_machine(request, prefs.machine, prefs.settings))
    if request.mode:
        context.prefs.update_settings(mode=request.mode)
    context.notices.set_notice("import", " ".join(request.warnings))
    window = MainWindow(context)
    if request.deal:
        window.play.deal_hand(request.deal, request.spot)
    elif request.spot:
        context.session.set_state(request.spot.state)
    window.show()
    _paint_first(window)
    context.start()
    if request == Request() and (last_page := stored_place(context.prefs.settings.page)):
        # The page's imports would wait for the solver's, which are under way on that thread.
        context.runner.grade(lambda: None, lambda _: window.restore_page(last_page))
    return window


def _paint_first(window: MainWindow) -> None:
    """Loading the solver would slow the first paint, so that comes first, unless it never does."""
    waited = QDeadlineTimer(_FIRST_PAINT_MS)
    while not (window.windowHandle().isExposed() or waited.hasExpired()):
        QThread.msleep(2)
        QApplication.processEvents()
    QApplication.processEvents()
