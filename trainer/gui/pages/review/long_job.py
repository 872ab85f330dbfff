"""Work that may take a while: it shows its progress, can be stopped, and explains a failure."""

import threading
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget
from shiboken6 import isValid

from trainer.errors import InputError
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.dialogs import Dialog, confirm, tell
from trainer.gui.widgets.layout import row
from trainer.gui.workers.runner import Lane, Runner
from trainer.progress import Cancelled

T = TypeVar("T")
_SHOW_AFTER_MS = 400


class LongJob(QObject):
    """Play can go on meanwhile, unless it is `modal`."""

    #: However it ended.
    ended = Signal()

    def __init__(
        self, runner: Runner, parent: QWidget, title: str, failure: str, *, modal: bool = False
    ) -> None:
        super().__init__(parent)
        self._runner, self._window, self._failure = runner, parent.window(), failure
        self.title, self.is_running, self._stop = title, True, threading.Event()
        self._bar = QProgressBar(textVisible=False, maximum=0)
        self._bar.setAccessibleName(title)
        self._dialog = dialog = Dialog(self._window, title)
        dialog.set_body(
            label(f"{title}…", "heading"), self._bar, row(None, button("Stop", dialog.reject))
        )
        dialog.setMinimumWidth(380)
        dialog.setFocus()
        dialog.rejected.connect(self._stop.set)
        if modal:
            dialog.open()
        else:
            # Otherwise the space bar of someone playing on would press Stop.
            dialog.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            QTimer.singleShot(_SHOW_AFTER_MS, dialog, dialog.show)

    @classmethod
    def running_in(cls, parent: QWidget) -> "LongJob | None":
        return next((job for job in parent.findChildren(cls) if job.is_running), None)

    def run(
        self, work: Callable[[], T], done: Callable[[T], object], lane: Lane = Lane.THREAD
    ) -> None:
        """`work` is stopped when it next calls `report_progress`."""
        runner = self._runner

        def listen(share: float) -> bool:
            runner.post(lambda: self._advance(share))
            return not self._stop.is_set()

        def finish(value: T) -> None:
            self._end()
            done(value)

        runner.submit(lane, work, finish, self._fail, listen)

    def ask_to_quit(self) -> None:
        def stop_and_quit() -> None:
            """Only once the work has stopped, so that it leaves no part of a file."""
            self._stop.set()
            if self.is_running:
                self.ended.connect(self._window.close, Qt.ConnectionType.QueuedConnection)
            else:
                self._window.close()

        text = f"{self.title} has not finished. Quitting now stops it."
        confirm(self._window, "Quit anyway?", text, "Stop and quit", stop_and_quit)

    @property
    def was_stopped(self) -> bool:
        return self._stop.is_set()

    def _advance(self, share: float) -> None:
        if isValid(self._bar) and share:
            self._bar.setRange(0, 1000)
            self._bar.setValue(min(1000, round(share * 1000)))

    def _end(self) -> None:
        self.is_running = False
        if isValid(self._dialog):
            self._dialog.accept()
        self.ended.emit()
        self.deleteLater()

    def _fail(self, error: Exception) -> None:
        self._end()
        if isinstance(error, OSError):
            place = f" ({error.filename})" if error.filename else ""
            tell(self._window, self._failure, f"{error.strerror or error}{place}.")
        elif isinstance(error, InputError):
            tell(self._window, self._failure, str(error))
        elif not isinstance(error, Cancelled):
            self._runner.failed.emit(error)
