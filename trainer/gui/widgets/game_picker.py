"""Choosing a game from the library and the player's own paytables."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer import figures
from trainer.gui.jobs import best_returns
from trainer.gui.preferences import Preferences
from trainer.gui.runner import Lane, Runner, Task
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import Panel, row
from trainer.rules.library import library
from trainer.rules.paytable import Paytable
from trainer.rules.search import search_games
from trainer.rules.spot import Spot
from trainer.storage.paytables import user_games

_COLUMNS = (Column("Game", stretch=True), Column(""), Column("Return", figures=True))
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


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
        self._current, self._on_pick = prefs.game, on_pick
        self._games: list[Paytable] = []
        self._own: set[str] = set()
        self._shown: list[Paytable] = []
        self._returns: dict[Paytable, Fraction] = {}
        self._coins = prefs.settings.coins
        self.search = QLineEdit(placeholderText="Search: 9/6 JoB, DDB, NSUD, joker…")
        self.search.setAccessibleName("Search games")
        self.search.textChanged.connect(lambda: self._show_games(None))
        self.grid = Grid("Games", _COLUMNS)
        self.grid.opened.connect(self._choose)
        self._status = label("", "small")
        choose = button("Choose", self._choose, "primary")
        choose.setDefault(True)
        self.set_body(
            label(title, "heading"),
            self.search,
            (Panel(self.grid, margin=6), 1),
            row(self._status, None, button("Cancel", self.reject), choose),
        )
        self.resize(620, min(parent.window().height() - 80, 640))
        self._task = Task(runner, self)
        Task(runner, self, Lane.THREAD).ask(
            lambda: (user_games()[0], library()), tuple, lambda found: self._loaded(*found, only)
        )

    def _loaded(
        self, own: list[Paytable], shipped: tuple[Paytable, ...], only: Callable[[Paytable], bool]
    ) -> None:
        self._games = games = list(filter(only, [*own, *shipped]))
        self._own = {game.id for game in own}
        self._show_games(None if self.search.text() else self._current)
        spots = [Spot(game, self._coins) for game in games]
        self._task.ask(best_returns, lambda: (spots,), self._show_returns)

    def _show_returns(self, returns: list[Fraction]) -> None:
        self._returns, picked = dict(zip(self._games, returns, strict=True)), self.grid.current()
        self._show_games(None if picked is None else self._shown[picked])

    def _show_games(self, picked: Paytable | None) -> None:
        self._shown = search_games(self.search.text(), self._games)
        self.grid.show_rows([self._cells(game) for game in self._shown])
        ids = [game.id for game in self._shown]
        if ids:
            self.grid.pick(ids.index(picked.id) if picked and picked.id in ids else 0)
        found = f"Returns are for perfect play at {figures.counted(self._coins, 'coin')}."
        self._status.setText(found if ids else "No game matches. Enter it on the Paytables page.")

    def _cells(self, game: Paytable) -> list[Cell]:
        value = self._returns.get(game)
        return [
            Cell(game.name, bold=game.id == self._current.id),
            Cell("Yours" if game.id in self._own else "", tone="accent"),
            Cell("…" if value is None else figures.percent(value)),
        ]

    def _choose(self) -> None:
        if (picked := self.grid.current()) is not None:
            self.accept()
            self._on_pick(self._shown[picked])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.grid.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
