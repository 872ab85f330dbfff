"""The player's paytables and the library, by family, with a search and each one's return."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from trainer import figures
from trainer.app.games import library_games
from trainer.app.returns import best_returns
from trainer.gui import theme
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, as_tooltip, label
from trainer.gui.widgets.painting import RIGHT
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.paytables.names import common_first, kinds_of, search_games
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.paytables import user_games

_OWN, _ALL = "Your paytables", "All games"
_MOST_PROBLEMS = 2
#: Shared by every list, so that one that is opened again has its returns at once.
_returns: dict[Spot, str] = {}


class GameList(QWidget):
    """Its owner lays out `search`, `kind`, `tree`, `status` and `problems`."""

    #: The games were read, or narrowed by the search or the kind.
    listed = Signal()

    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        only: Callable[[Paytable], bool] = lambda _game: True,
    ) -> None:
        super().__init__()
        self._prefs, self._only = prefs, only
        self._listing, self._task = Task(runner, self, Lane.THREAD), Task(runner, self)
        self.games: list[Paytable] = []
        #: By id, in the order shown.
        self.shown: dict[str, Paytable] = {}
        self.items: dict[str, QTreeWidgetItem] = {}
        self._own: set[str] = set()
        self._kind = _ALL
        self.search = QLineEdit(placeholderText="Search: 9/6 JoB, DDB, NSUD…")
        self.search.setAccessibleName("Search games")
        self.search.setClearButtonEnabled(True)
        self.kind: DropDown[str] = DropDown("Kind of game")
        self.kind.show_options([(_ALL, _ALL)], _ALL)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setAccessibleName("Games")
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(0)
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.tree.setUniformRowHeights(True)
        self.tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, 76)
        self.status = label("", "small", wrap=True)
        self.problems = label("", "small", wrap=True, tone="warn")
        self.status.hide()
        self.problems.hide()
        self.search.textChanged.connect(self._show_games)
        self.kind.chosen.connect(self._show_kind)

    @property
    def current(self) -> Paytable | None:
        item = self.tree.currentItem()
        return self.shown.get(item.data(0, Qt.ItemDataRole.UserRole)) if item else None

    def reload(self) -> None:
        self._listing.ask(
            lambda: (*user_games(), common_first(library_games())),
            tuple,
            lambda found: self._loaded(*found),
        )

    def mark(self, game_id: str) -> None:
        """Move to a game without telling of it."""
        self.tree.blockSignals(True)
        if game_id in self.items:
            self.tree.setCurrentItem(self.items[game_id])
        else:
            self.tree.selectionModel().clear()
        self.tree.blockSignals(False)
        self.tree.viewport().update()

    def _loaded(self, own: list[Paytable], problems: list[str], shipped: list[Paytable]) -> None:
        before = [(game, game.id, game.name, game.note) for game in self.games]
        self.games, self._own = list(filter(self._only, own + shipped)), {game.id for game in own}
        more = [f"And {len(problems) - _MOST_PROBLEMS} more."] if problems[_MOST_PROBLEMS:] else []
        self.problems.setText("\n".join(f"⚠ {text}" for text in problems[:_MOST_PROBLEMS] + more))
        self.problems.setToolTip(as_tooltip("\n".join(problems)))
        self.problems.setVisible(bool(problems))
        if before == [(game, game.id, game.name, game.note) for game in self.games]:
            self._show_returns({})
        else:
            self._show_kind(self._kind)

    def _show_kind(self, kind: str) -> None:
        kinds = dict.fromkeys([_ALL, *(each for game in self.games for each in kinds_of(game))])
        self._kind = kind if kind in kinds else _ALL
        self.kind.show_options([(each, each) for each in kinds], self._kind)
        self._show_games()

    def _show_games(self) -> None:
        games = [game for game in self.games if self._kind in (_ALL, *kinds_of(game))]
        self.shown = {game.id: game for game in search_games(self.search.text(), games)}
        self.tree.blockSignals(True)
        self.tree.clear()
        self.items = {}
        families: dict[str, QTreeWidgetItem] = {}
        for game in self.shown.values():
            family = _OWN if game.id in self._own else game.family
            if family not in families:
                families[family] = heading = QTreeWidgetItem(self.tree, [family])
                heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
                heading.setFont(0, theme.font(12, bold=True))
                heading.setToolTip(0, as_tooltip(family))
                heading.setFirstColumnSpanned(True)
            short = game.name.removeprefix(f"{family} ")
            self.items[game.id] = item = QTreeWidgetItem(families[family], [f"   {short}"])
            item.setData(0, Qt.ItemDataRole.UserRole, game.id)
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, game.name)
            item.setToolTip(
                0, as_tooltip("\n".join([game.name, *game.nicknames, game.note]).strip())
            )
            item.setTextAlignment(1, RIGHT)
        self.tree.expandAll()
        self.tree.blockSignals(False)
        self.status.setText("No game matches. Copy the nearest one and edit it, or import yours.")
        self.status.setVisible(bool(self.games) and not self.shown)
        self._show_returns({})
        self.listed.emit()

    def _show_returns(self, found: dict[Spot, Fraction]) -> None:
        """Each answer has some of the returns, from the top down. The rest are asked for again."""
        _returns.update((spot, figures.percent(value)) for spot, value in found.items())
        spots = {game_id: self._prefs.spot_for(game) for game_id, game in self.shown.items()}
        for game_id, spot in spots.items():
            self.items[game_id].setText(1, _returns.get(spot, "…"))
        wanted = [spot for spot in spots.values() if spot not in _returns]
        if wanted and not self._task.is_running and self.isVisible():
            self._task.ask(
                best_returns,
                lambda: (wanted,),
                lambda values: self._show_returns({wanted[at]: v for at, v in values.items()}),
            )

    def showEvent(self, event: object) -> None:
        self._show_returns({})
