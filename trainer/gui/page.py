"""What the window asks of a page."""

from PySide6.QtCore import QTimer, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from trainer.gui.keys import Action


class Page(QWidget):
    """The window supplies the margins, the title and the current game."""

    def __init__(self) -> None:
        super().__init__()
        #: Controls that the window shows beside the page's title.
        self.toolbar: QWidget | None = None
        self._stale = True
        self._refresh_timer = QTimer(self, singleShot=True, interval=0)
        self._refresh_timer.timeout.connect(self._refresh_if_stale)

    def refresh_on(self, *signals: SignalInstance) -> None:
        """Call `refresh` after any of these: once for a burst, and only while in view."""
        for signal in signals:
            signal.connect(self._mark_stale)

    def refresh(self) -> None:
        """Bring the page up to date. It is first called when the page is first shown."""

    def act(self, action: Action) -> None:
        """Handle the action of a key that the focused control did not use."""

    def leave(self) -> None:
        """The trainer is closing, or its data is about to be replaced."""

    def may_close(self) -> bool:
        """Whether the window may close. A page can ask here about unsaved work."""
        return True

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh_if_stale()

    def _mark_stale(self) -> None:
        self._stale = True
        if self.isVisible():
            self._refresh_timer.start()

    def _refresh_if_stale(self) -> None:
        if self._stale and self.isVisible():
            self._stale = False
            self.refresh()
