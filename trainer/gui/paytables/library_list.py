"""The player's paytables and the library, by family, with a search and each one's return."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from trainer import figures
from trainer.gui import theme
from trainer.gui.jobs import best_returns
from trainer.gui.preferences import Preferences
from trainer.gui.runner import Lane, Runner, Task
from trainer.gui.widgets.controls import as_tooltip, label
from trainer.gui.widgets.layout import column
from trainer.gui.widgets.painting import RIGHT
from trainer.rules.library import library
from trainer.rules.paytable import Paytable
from trainer.rules.search import games_named, search_games
from trainer.rules.spot import Spot
from trainer.storage.paytables import is_user_game, user_games

_OWN = "Your paytables"
_MOST_PROBLEMS = 2


class LibraryList(QWidget):
    #: The player moved to a game.
    picked = Signal(object)

    def __init__(self, prefs: Preferences, runner: Runner) -> None:
        super().__init__()
        self._prefs = prefs
        self._listing = Task(runner, self, Lane.THREAD)
        self._task = Task(runner, self)
        self.games: list[Paytable] = []
        self._items: dict[str, QTreeWidgetItem] = {}
        self._returns: dict[Spot, Fraction] = {}
        self._current_id = ""
        self.search = QLineEdit(placeholderText="Search: 9/6 JoB, DDB, NSUD…")
        self.search.setAccessibleName("Search paytables")
        self.search.setClearButtonEnabled(True)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setAccessibleName("Paytables")
        self.tree.setIndentation(0)
        self.tree.setItemsExpandable(False)
        self.tree.setUniformRowHeights(True)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, 76)
        self.status = label("", "small", wrap=True)
        self.problems = label("", "small", wrap=True, tone="warn")
        self.setLayout(column(self.search, self.status, (self.tree, 1), self.problems, spacing=6))
        self.status.hide()
        self.problems.hide()
        self.search.textChanged.connect(self._show_games)
        self.search.returnPressed.connect(self._pick_sole)
        self.tree.currentItemChanged.connect(self._emit_picked)

    def reload(self) -> None:
        self._listing.ask(
            lambda: (*user_games(), library()), tuple, lambda found: self._loaded(*found)
        )

    def mark(self, game_id: str) -> None:
        """Show which game is open, without picking it."""
        self._current_id = game_id
        self.tree.blockSignals(True)
        if game_id in self._items:
            self.tree.setCurrentItem(self._items[game_id])
        else:
            self.tree.selectionModel().clear()
        self.tree.blockSignals(False)
        self.tree.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self._items and self.search.hasFocus():
            self.tree.setCurrentItem(next(iter(self._items.values())))
            self.tree.setFocus()
        else:
            super().keyPressEvent(event)

    def _loaded(
        self, own: list[Paytable], problems: list[str], shipped: Sequence[Paytable]
    ) -> None:
        self.games = [*own, *shipped]
        more = [f"And {len(problems) - _MOST_PROBLEMS} more."] if problems[_MOST_PROBLEMS:] else []
        self.problems.setText("\n".join(f"⚠ {text}" for text in problems[:_MOST_PROBLEMS] + more))
        self.problems.setToolTip(as_tooltip("\n".join(problems)))
        self.problems.setVisible(bool(problems))
        self._show_games()
        coins = self._prefs.settings.coins
        wanted = [spot for game in self.games if (spot := Spot(game, coins)) not in self._returns]
        self._task.ask(
            best_returns,
            lambda: (wanted,),
            lambda found: self._show_returns(dict(zip(wanted, found, strict=True))),
        )

    def _show_games(self) -> None:
        query = self.search.text()
        shown = search_games(query, self.games)
        self.tree.blockSignals(True)
        self.tree.clear()
        self._items = {}
        families: dict[str, QTreeWidgetItem] = {}
        for game in shown:
            family = _OWN if is_user_game(game) else game.family
            if family not in families:
                families[family] = heading = QTreeWidgetItem(self.tree, [family])
                heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
                heading.setFont(0, theme.font(12, bold=True))
                heading.setFirstColumnSpanned(True)
            short = game.name if family == _OWN else game.name.removeprefix(f"{family} ")
            self._items[game.id] = item = QTreeWidgetItem(families[family], [f"   {short}"])
            item.setData(0, Qt.ItemDataRole.UserRole, game.id)
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, game.name)
            item.setToolTip(0, as_tooltip("\n".join([game.name, *game.nicknames])))
            item.setTextAlignment(1, RIGHT)
        self.tree.expandAll()
        self.tree.blockSignals(False)
        self.status.setText("No game matches. Copy the nearest one and edit it, or import yours.")
        self.status.setVisible(bool(self.games) and not shown)
        self._show_returns({})
        self.mark(self._current_id)

    def _show_returns(self, found: dict[Spot, Fraction]) -> None:
        self._returns |= found
        for game in self.games:
            if item := self._items.get(game.id):
                value = self._returns.get(Spot(game, self._prefs.settings.coins))
                item.setText(1, "…" if value is None else figures.percent(value))

    def _pick_sole(self) -> None:
        """Enter opens the game that a name stands for. Among several, the player chooses."""
        named = games_named(self.search.text(), self.games)
        ids = [game.id for game in named] or list(self._items)
        if len(ids) == 1:
            self.tree.setCurrentItem(self._items[ids[0]])
        elif ids:
            self.status.setText(f"{len(ids)} games fit. Choose one.")
            self.status.show()

    def _emit_picked(self, item: QTreeWidgetItem | None) -> None:
        game_id = item.data(0, Qt.ItemDataRole.UserRole) if item else None
        for game in self.games:
            if game.id == game_id != self._current_id:
                self.picked.emit(game)
