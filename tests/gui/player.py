"""Works the window with key presses, as a player does."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QDialog

FIRST_COMPILE_MS = 120_000


class Player:
    def __init__(self, window, qtbot, clock):
        self.window, self.qtbot, self.clock = window, qtbot, clock

    def settle(self):
        """Wait until all background work has been answered and shown."""

        def is_idle():
            QApplication.processEvents()
            QApplication.processEvents()
            return self.window.context.runner.is_idle

        self.qtbot.waitUntil(is_idle, timeout=FIRST_COMPILE_MS)
        for _ in range(4):  # One layout's change asks its parent's for another.
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def tap(self, keys):
        """Press keys with no time between them; a space is the space bar."""
        for key in keys:
            target = self.window.focusWidget() or self.window
            self.qtbot.keyClick(target, {" ": Qt.Key.Key_Space, "\t": Qt.Key.Key_Tab}.get(key, key))

    def press(self, keys):
        """Press keys a second apart, letting the solver answer."""
        for key in keys:
            self.clock.advance(1)
            self.tap(key)
            self.settle()

    def hold(self, mask):
        self.press(str(place + 1) for place in range(5) if mask >> place & 1)

    def dialog(self):
        """The dialog that was opened last."""
        return [d for d in self.window.findChildren(QDialog) if d.isVisible()][-1]
