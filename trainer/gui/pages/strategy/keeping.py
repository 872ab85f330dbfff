"""Asking before a new chart takes the place of one that the player made."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from trainer.gui.widgets.dialogs import attempt, confirm


def keep_carefully(parent: QWidget, loses_own_work: bool, keep: Callable[[], object]) -> None:
    def try_to_keep() -> None:
        attempt(parent, "The chart could not be kept", keep)

    if loses_own_work:
        text = "The chart that you kept for this game is your own work. It will be lost."
        confirm(parent, "Replace your chart?", text, "Replace", try_to_keep)
    else:
        try_to_keep()
