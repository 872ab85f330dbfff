"""The player's machines, their paytables and the library, with a search and each return."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from trainer import figures
from trainer.app.games import games_of_kind, kinds_of_game, library_games
from trainer.app.machines import search_machines, stake_text
from trainer.app.returns import best_returns
from trainer.gui import theme
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, as_tooltip, label
from trainer.gui.widgets.painting import RIGHT
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.paytables.names import common_first, games_named, search_games
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.machines import saved_machines
from trainer.storage.paytables import user_games

Choice: TypeAlias = Machine | Paytable

_MACHINES, _OWN, _ALL = "My machines", "My paytables", "All games"
_MOST_PROBLEMS = 2
#: The column of returns, and what a row's margins and the scroll bar take from a name.
_RETURN_PX, _MARGINS_PX = 76, 48
#: A heading spans both columns, but is bold.
_HEADING_EXTRA_PX = 60
#: Shared by every list, so that one that is opened again has its returns at once.
_returns: dict[Spot, Fraction] = {}


def key_of(choice: Choice) -> str:
    """What tells the rows apart. An unsaved machine has the row of its game."""
    if isinstance(choice, Paytable):
        return choice.id
    return f"machine/{choice.id}" if choice.id else choice.game.id


class GameList(QWidget):
    """Its owner lays out `search`, `kind`, `tree`, `status` and `problems`, `width_px` wide."""

    #: The games were read, or narrowed by the search or the kind.
    listed = Signal()

    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        width_px: int,
        only: Callable[[Paytable], bool] = lambda _game: True,
        *,
        with_machines: bool = False,
    ) -> None:
        super().__init__()
        self._prefs, self._only, self._with_machines = prefs, only, with_machines
        self._name_px = width_px - _RETURN_PX - _MARGINS_PX
        self._listing, self._task = Task(runner, self, Lane.THREAD), Task(runner, self)
        self.games: list[Paytable] = []
        self._machines: tuple[Machine, ...] = ()
        #: By `key_of`, in the order shown.
        self.shown: dict[str, Choice] = {}
        self.items: dict[str, QTreeWidgetItem] = {}
        self._own: set[str] = set()
        self._kind = _ALL
        self.search = QLineEdit(placeholderText="Search: 9/6 JoB, STP NSUD…")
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
        self.tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, _RETURN_PX)
        self.status = label("", "small", wrap=True)
        self.problems = label("", "small", wrap=True, tone="warn")
        self.status.hide()
        self.problems.hide()
        self.search.textChanged.connect(self._show_games)
        self.kind.chosen.connect(self._show_kind)

    @property
    def current(self) -> Choice | None:
        item = self.tree.currentItem()
        return self.shown.get(item.data(0, Qt.ItemDataRole.UserRole)) if item else None

    @property
    def named(self) -> list[str]:
        """The keys of the rows whose whole name was typed in the search."""
        query, shown = self.search.text().strip(), self.shown.values()
        machines = [m for m in shown if isinstance(m, Machine) and m.name.lower() == query.lower()]
        games = games_named(query, [game for game in shown if isinstance(game, Paytable)])
        return [key_of(choice) for choice in machines or games]

    def reload(self) -> None:
        def read() -> tuple[list[Paytable], list[str], list[Paytable], list[Machine]]:
            machines = saved_machines() if self._with_machines else []
            return *user_games(), common_first(library_games()), machines

        self._listing.ask(read, tuple, lambda found: self._loaded(*found))

    def mark(self, key: str) -> None:
        """Move to a row without a signal."""
        self.tree.blockSignals(True)
        if key in self.items:
            self.tree.setCurrentItem(self.items[key])
        else:
            self.tree.selectionModel().clear()
        self.tree.blockSignals(False)
        self.tree.viewport().update()

    def _loaded(
        self,
        own: list[Paytable],
        problems: list[str],
        shipped: list[Paytable],
        saved: list[Machine],
    ) -> None:
        before = self._contents()
        self.games, self._own = list(filter(self._only, own + shipped)), {game.id for game in own}
        self._machines = tuple(each for each in saved if self._only(each.game))
        more = [f"And {len(problems) - _MOST_PROBLEMS} more."] if problems[_MOST_PROBLEMS:] else []
        self.problems.setText("\n".join(f"⚠ {text}" for text in problems[:_MOST_PROBLEMS] + more))
        self.problems.setToolTip(as_tooltip("\n".join(problems)))
        self.problems.setVisible(bool(problems))
        if before == self._contents():
            self._show_returns({})
        else:
            self._show_kind(self._kind)

    def _contents(self) -> object:
        return self._machines, [(game, game.id, game.name, game.note) for game in self.games]

    def _show_kind(self, kind: str) -> None:
        kinds = dict.fromkeys(
            [_ALL, *(each for game in self.games for each in kinds_of_game(game))]
        )
        self._kind = kind if kind in kinds else _ALL
        self.kind.show_options([(each, each) for each in kinds], self._kind)
        self._show_games()

    def _show_games(self) -> None:
        query, machines, games = self.search.text(), list(self._machines), self.games
        if self._kind != _ALL:
            machines = [each for each in machines if self._kind in kinds_of_game(each.game)]
            games = games_of_kind(self._kind, games)
        machines = search_machines(query, machines)
        games = list(filter(self._only, search_games(query, games)))
        choices: list[Choice] = [*machines, *games]
        self.shown = {key_of(choice): choice for choice in choices}
        self.tree.blockSignals(True)
        self.tree.clear()
        self.items = {}
        groups: dict[str, QTreeWidgetItem] = {}
        for key, choice in self.shown.items():
            group, tip = self._group_and_tip(choice)
            if group not in groups:
                groups[group] = heading = QTreeWidgetItem(
                    self.tree, [self._wrapped(group, "", _HEADING_EXTRA_PX)]
                )
                heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
                heading.setFont(0, theme.font(12, bold=True))
                heading.setToolTip(0, as_tooltip(group))
                heading.setFirstColumnSpanned(True)
            name = self._wrapped(choice.name.removeprefix(f"{group} "), "   ")
            self.items[key] = item = QTreeWidgetItem(groups[group], [name])
            item.setData(0, Qt.ItemDataRole.UserRole, key)
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, choice.name)
            item.setToolTip(0, as_tooltip("\n".join([choice.name, *tip]).strip()))
            item.setTextAlignment(1, RIGHT)
        self.tree.expandAll()
        self.tree.blockSignals(False)
        self.status.setText("Nothing matches. Enter its paytable, or type over the nearest game.")
        self.status.setVisible(bool(self.games) and not self.shown)
        self._show_returns({})
        self.listed.emit()

    def _group_and_tip(self, choice: Choice) -> tuple[str, list[str]]:
        if isinstance(choice, Machine):
            return _MACHINES, [choice.game.name, stake_text(choice, self._prefs.settings.currency)]
        return _OWN if choice.id in self._own else choice.family, [*choice.nicknames, choice.note]

    def _wrapped(self, name: str, indent: str, extra_px: int = 0) -> str:
        """Indented, and broken into lines that fit. A tree does not wrap its own rows."""
        width_of = self.tree.fontMetrics().horizontalAdvance
        first, *words = name.split(" ")
        lines = [first]
        for word in words:
            if width_of(f"{lines[-1]} {word}") > self._name_px + extra_px:
                lines.append(word)
            else:
                lines[-1] += f" {word}"
        return "\n".join(indent + line for line in lines)

    def _show_returns(self, found: dict[Spot, Fraction]) -> None:
        """Each answer has some of the returns, from the top down. The rest are asked for again."""
        _returns.update(found)
        spots = {}
        for key, choice in self.shown.items():
            if isinstance(choice, Machine):
                spots[key], cashback = choice.spot, choice.cashback
            else:
                spots[key], cashback = self._prefs.spot_for(choice), Fraction(0)
            value = _returns.get(spots[key])
            self.items[key].setText(1, "…" if value is None else figures.percent(value + cashback))
        wanted = [spot for spot in spots.values() if spot not in _returns]
        if wanted and not self._task.is_running and self.isVisible():
            self._task.ask(
                best_returns,
                lambda: (wanted,),
                lambda values: self._show_returns({wanted[at]: v for at, v in values.items()}),
            )

    def showEvent(self, event: object) -> None:
        self._show_returns({})
