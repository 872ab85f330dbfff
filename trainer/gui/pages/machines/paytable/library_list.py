"""The list of games beside the editor. Moving to one opens it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from trainer.gui.preferences import Preferences
from trainer.gui.widgets.game_list import GameList
from trainer.gui.widgets.layout import column
from trainer.gui.workers.runner import Runner
from trainer.paytables.names import games_named


class LibraryList(GameList):
    #: The player moved to a game.
    picked = Signal(object)

    def __init__(self, prefs: Preferences, runner: Runner) -> None:
        super().__init__(prefs, runner)
        self._open_id = ""
        self.setLayout(
            column(self.search, self.kind, self.status, (self.tree, 1), self.problems, spacing=6)
        )
        self.listed.connect(lambda: self.mark(self._open_id))
        self.search.returnPressed.connect(self._pick_sole)
        self.tree.currentItemChanged.connect(self._emit_picked)

    def mark(self, game_id: str) -> None:
        self._open_id = game_id
        super().mark(game_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.items and self.search.hasFocus():
            self.tree.setCurrentItem(next(iter(self.items.values())))
            self.tree.setFocus()
        else:
            super().keyPressEvent(event)

    def _pick_sole(self) -> None:
        """Enter opens the game that a name stands for. Among several, the player chooses."""
        named = games_named(self.search.text(), self.shown.values())
        ids = [game.id for game in named] or list(self.items)
        if len(ids) == 1:
            self.tree.setCurrentItem(self.items[ids[0]])
        elif ids:
            self.status.setText(f"{len(ids)} games fit. Choose one.")
            self.status.show()

    def _emit_picked(self) -> None:
        if (game := self.current) and game.id != self._open_id:
            self.picked.emit(game)
