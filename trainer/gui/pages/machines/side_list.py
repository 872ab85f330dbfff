"""The list of machines and games at the side of the page. Moving to one opens it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from trainer.gui.preferences import Preferences
from trainer.gui.widgets.game_list import GameList, key_of
from trainer.gui.widgets.layout import column
from trainer.gui.workers.runner import Runner

WIDTH_PX = 252


class SideList(GameList):
    #: The player moved to a game or a machine.
    picked = Signal(object)

    def __init__(self, prefs: Preferences, runner: Runner) -> None:
        super().__init__(prefs, runner, WIDTH_PX, with_machines=True)
        self._open_key = ""
        self.setLayout(
            column(self.search, self.kind, self.status, (self.tree, 1), self.problems, spacing=6)
        )
        self.listed.connect(lambda: self.mark(self._open_key))
        self.search.returnPressed.connect(self._pick_sole)
        self.tree.currentItemChanged.connect(self._emit_picked)

    def mark(self, key: str) -> None:
        self._open_key = key
        super().mark(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.items and self.search.hasFocus():
            self.tree.setCurrentItem(next(iter(self.items.values())))
            self.tree.setFocus()
        else:
            super().keyPressEvent(event)

    def _pick_sole(self) -> None:
        """Enter opens the game that a name stands for. Among several, the player chooses."""
        keys = self.named or list(self.items)
        if len(keys) == 1:
            self.tree.setCurrentItem(self.items[keys[0]])
        elif keys:
            self.status.setText(f"{len(keys)} games fit. Choose one.")
            self.status.show()

    def _emit_picked(self) -> None:
        if (choice := self.current) and key_of(choice) != self._open_key:
            self.picked.emit(choice)
