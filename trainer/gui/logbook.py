"""The history, and when it changes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from trainer.gui.notices import Notices
from trainer.practice.clock import Clock
from trainer.storage import damage, progress
from trainer.storage.history import History

_RETRY_SAVES_MS = 3000


class Logbook(QObject):
    #: A hand was saved or changed, hands were deleted, or a session began.
    changed = Signal()
    #: The data is about to be replaced by a backup; then it has been.
    reloading = Signal()
    reloaded = Signal()

    def __init__(self, home: Path, clock: Clock, notices: Notices) -> None:
        super().__init__()
        self.home, self.clock, self._notices = home, clock, notices
        self.history = History(home)
        self._timer = QTimer(self, interval=_RETRY_SAVES_MS)
        self._timer.timeout.connect(lambda: self.history.flush())
        self._timer.start()
        # A notice that hands cannot be saved comes back until they can.
        notices.dismissed.connect(self._dismiss)
        for signal in (self.changed, self._timer.timeout, notices.dismissed):
            signal.connect(self._show_notice)
        for document in (progress.learning_file(home), progress.drills_file(home)):
            document.read()  # Any damage is then said at launch.
        self._show_notice()

    def reload(self, replace_data: Callable[[], object]) -> None:
        """Close the stored data, let `replace_data` swap it, and open whatever is there then."""
        self.reloading.emit()
        self.history.close()
        try:
            replace_data()
        finally:
            self.history = History(self.home)
            self.reloaded.emit()
            self.changed.emit()

    def close(self) -> None:
        self._timer.stop()
        self.history.close()

    def _dismiss(self) -> None:
        self.history.dismiss_notice()
        damage.dismiss(self.home)

    def _show_notice(self) -> None:
        self._notices.set_notice("files", " ".join(damage.notices(self.home)))
        self._notices.set_notice("history", self.history.notice)
