"""Choosing a game from the library and the player's own paytables."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QWidget

from trainer import figures
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import button, label, set_tone
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.game_list import GameList
from trainer.gui.widgets.layout import Panel, column, row
from trainer.gui.workers.runner import Runner
from trainer.paytables.names import games_named
from trainer.rules.paytable import Paytable

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ABOUT_PX = 54


class GamePicker(Dialog):
    """Type to search, Enter to choose. `only` narrows the list."""

    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        parent: QWidget,
        on_pick: Callable[[Paytable], object],
        only: Callable[[Paytable], bool] = lambda _game: True,
        title: str = "Choose a game",
    ) -> None:
        super().__init__(parent, title)
        self._prefs, self._on_pick = prefs, on_pick
        self.list = games = GameList(prefs, runner, only)
        self.search = games.search
        self.about = label("", "small", wrap=True)
        self.about.setFixedHeight(_ABOUT_PX)
        choose = button("Choose", self._choose, "primary")
        choose.setDefault(True)
        panel = Panel(games.status, (games.tree, 1), games.problems, margin=6)
        games.setLayout(column(row((games.search, 1), games.kind), (panel, 1)))
        buttons = row((self.about, 1), button("Cancel", self.reject), choose)
        self.set_body(label(title, "heading"), (games, 1), buttons)
        self.resize(620, min(parent.window().height() - 60, 680))
        games.listed.connect(self._move_to_likeliest)
        games.tree.currentItemChanged.connect(self._show_about)
        games.tree.itemDoubleClicked.connect(self._choose)
        games.reload()

    def _move_to_likeliest(self) -> None:
        games, query = self.list, self.search.text()
        named = games_named(query, games.shown.values())
        ids = [named[0].id] if named else [self._prefs.game.id] * (not query.strip())
        games.mark(next((each for each in (*ids, *games.shown) if each in games.shown), ""))
        games.tree.scrollTo(games.tree.currentIndex(), QTreeWidget.ScrollHint.PositionAtCenter)
        self._show_about()

    def _show_about(self) -> None:
        game = self.list.current
        coins = figures.counted(self._prefs.spot_for(game).coins, "coin") if game else ""
        about = f"{game.name}, with perfect play at {coins}. {game.note}" if game else ""
        self.about.setText(about)
        set_tone(self.about, "warn" if game and game.note else "")

    def _choose(self) -> None:
        if game := self.list.current:
            self.accept()
            self._on_pick(game)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.list.tree.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
