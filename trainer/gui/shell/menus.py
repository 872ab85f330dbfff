"""Menu items, whose keys work anywhere in the window."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget


def add_item(menu: QMenu, text: str, on_trigger: Callable[[], object], *keys: str) -> None:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.setAutoRepeat(False)
    action.triggered.connect(lambda: on_trigger())


class MenuKeys(QObject):
    """Keeps the menus' keys from a text field, which would take Ctrl+E for "end of line"."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow_focus)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and new.inherits("QLineEdit") and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is not QEvent.Type.ShortcutOverride:
            return False
        pressed = QKeySequence(cast(QKeyEvent, event).keyCombination())
        return any(pressed in action.shortcuts() for action in self._window.actions())
