"""Choosing a game, or one of the player's machines."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QWidget

from trainer import figures
from trainer.app.machines import meters_text, stake_text
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import button, label, set_tone
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.game_list import GameList, key_of
from trainer.gui.widgets.layout import Panel, column, row
from trainer.gui.workers.runner import Runner
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_WIDTH_PX, _ABOUT_PX = 620, 46


class GamePicker(Dialog):
    """Type to search, Enter to choose. `only` narrows the list.

    With `on_machine`, the player's machines are listed too. With `on_unlisted`, a button offers
    to enter a game that is not in the list.
    """

    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        parent: QWidget,
        on_pick: Callable[[Paytable], object],
        only: Callable[[Paytable], bool] = lambda _game: True,
        title: str = "Choose a game",
        *,
        on_machine: Callable[[Machine], object] | None = None,
        on_unlisted: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(parent, title)
        self._prefs, self._on_pick, self._on_machine = prefs, on_pick, on_machine
        self.list = games = GameList(
            prefs, runner, _WIDTH_PX - 60, only, with_machines=bool(on_machine)
        )
        self.search = games.search
        self.about = label("", "small", wrap=True)
        self.about.setFixedHeight(_ABOUT_PX)
        choose = button("Choose", self._choose, "primary")
        choose.setDefault(True)
        panel = Panel(games.status, (games.tree, 1), games.problems, margin=6)
        games.setLayout(column(row((games.search, 1), games.kind), (panel, 1)))
        buttons = row(None, button("Cancel", self.reject), choose)
        self.unlisted = button("Not listed? Enter its paytable…", self.reject)
        heading = row((label(title, "heading"), 1))
        if on_unlisted:
            self.unlisted.clicked.connect(lambda: on_unlisted())
            heading.addWidget(self.unlisted)
        self.set_body(heading, (games, 1), self.about, buttons)
        self.resize(_WIDTH_PX, min(parent.window().height() - 60, 680))
        games.listed.connect(self._move_to_likeliest)
        games.tree.currentItemChanged.connect(self._show_about)
        games.tree.itemDoubleClicked.connect(self._choose)
        games.reload()
        self.search.setFocus()

    def _move_to_likeliest(self) -> None:
        games, playing = self.list, self._prefs.machine
        likeliest = (
            games.named if self.search.text().strip() else [key_of(playing), playing.game.id]
        )
        games.mark(next((key for key in (*likeliest, *games.shown) if key in games.shown), ""))
        games.tree.scrollTo(games.tree.currentIndex(), QTreeWidget.ScrollHint.PositionAtCenter)
        self._show_about()

    def _show_about(self) -> None:
        choice, symbol, about = self.list.current, self._prefs.settings.currency, ""
        if isinstance(choice, Machine):
            about = (
                f"{choice.game.name}, {stake_text(choice, symbol)}. {meters_text(choice, symbol)}"
            )
        elif choice:
            coins = figures.counted(self._prefs.spot_for(choice).coins, "coin")
            about = f"{choice.name}, with perfect play at {coins}. {choice.note}"
        self.about.setText(about)
        set_tone(self.about, "warn" if isinstance(choice, Paytable) and choice.note else "")

    def _choose(self) -> None:
        choice = self.list.current
        if isinstance(choice, Paytable):
            self.accept()
            self._on_pick(choice)
        elif choice and self._on_machine:
            self.accept()
            self._on_machine(choice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.list.tree.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
