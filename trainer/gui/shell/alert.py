"""Telling a player who has no console why the window did not open."""

import sys

_TITLE = "vptrainer could not start"
_ERROR_ICON = 0x10


def alert(text: str) -> None:
    if sys.platform == "win32":  # Qt itself may be what failed.
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON)
        return
    from trainer.gui import preflight

    if not preflight.problem() and preflight.platforms() != ["offscreen"]:
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QApplication, QMessageBox

        _application = QApplication.instance() or QApplication([])
        box = QMessageBox(QMessageBox.Icon.Critical, _TITLE, text)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
