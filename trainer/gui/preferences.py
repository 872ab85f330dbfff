"""What the player has chosen: the settings and the game."""

import threading
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from trainer import api, figures
from trainer.errors import InputError
from trainer.gui import theme
from trainer.gui.keys import Action, action_for, bindings
from trainer.gui.notices import Notices
from trainer.gui.workers.runner import Runner
from trainer.paytables.library import DEFAULT_GAME
from trainer.practice.record import Stake
from trainer.rules.machine import DEFAULT_PACE, Machine
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.settings import SettingsFile

_SAVE_MS, _RETRY_MS = 300, 3000


class Preferences(QObject):
    settings_changed = Signal()
    #: `spot` changed, or the name of its game.
    game_changed = Signal()
    #: A user paytable was saved or deleted.
    games_changed = Signal()

    def __init__(self, home: Path, runner: Runner, notices: Notices) -> None:
        super().__init__()
        self._file, self._notices = SettingsFile(home), notices
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: runner.write(self._write, self._saved))
        self._lock = threading.Lock()
        self.load()

    def load(self) -> None:
        self.settings, self._unsaved = self._file.load(), False
        self._notices.set_notice("settings", self._file.notice)
        theme.apply(self.settings)
        try:
            self.game = api.load_game(self.settings.game)
        except InputError as error:
            self.game = api.load_game(DEFAULT_GAME)
            self._notices.set_notice("game", f"Your last game could not be opened. {error}")
        self._fit()

    @property
    def machine(self) -> Machine:
        """What is being played."""
        chosen = self.settings
        pace = chosen.pace_per_hour or DEFAULT_PACE
        return Machine(self.game, chosen.denomination_cents, chosen.coins, chosen.hands, pace=pace)

    def set_machine(self, machine: Machine) -> None:
        self.set_game(machine.spot.game)
        self.update_settings(
            coins=machine.coins,
            hands=machine.hands,
            denomination_cents=machine.denomination_cents,
            pace_per_hour=machine.pace,
        )

    @property
    def stake(self) -> Stake:
        return Stake.at(self.spot, self.settings.denomination_cents, self.settings.hands)

    @property
    def spot(self) -> Spot:
        """The game at the coins and hands chosen, as it opens."""
        return Spot.of(self.game, self.settings.coins, self.settings.hands)

    def spot_for(self, game: Paytable) -> Spot:
        """Another game, at the bet that the player would be on if they chose it."""
        coins = self.settings.coins
        return Spot.of(game, coins if coins in game.bets and coins != self.game.bets[-1] else None)

    @property
    def keys(self) -> dict[Action, str]:
        return bindings(self.settings.keys)

    def action_for(self, event: QKeyEvent) -> Action | None:
        return action_for(event, self.keys)

    def money(self, micros: figures.Number, *, signed: bool = False) -> str:
        return figures.money(micros, self.settings.currency, signed=signed)

    def cost(self, micros: figures.Number) -> str:
        return figures.cost(micros, self.settings.currency)

    def set_game(self, game: Paytable) -> None:
        """Play this game. One with no id lasts only until the trainer closes.

        A player who was at the full bet, or the usual number of hands, still is.
        """
        was, self.game = self.game, game
        if (game, game.name, game.id) != (was, was.name, was.id):
            self._fit(was)
            self._notices.set_notice("game", "")
            self.game_changed.emit()
        if game.id:
            self.update_settings(game=game.id)

    def update_settings(self, **changes: Any) -> None:
        before, spot = self.settings, self.spot
        self.settings = replace(before, **changes)
        self._fit()
        if self.settings == before:
            return
        self._unsaved = True
        self._timer.start(_SAVE_MS)
        theme.apply(self.settings)
        if self.spot != spot:
            self.game_changed.emit()
        if changes.keys() - {"page", "window", "game", "open_test"}:
            self.settings_changed.emit()

    def _fit(self, was: Paytable | None = None) -> None:
        """Keep the coins and hands to those that the game offers."""
        game, coins, hands = self.game, self.settings.coins, self.settings.hands
        if coins not in game.bets or (was and coins == was.bets[-1]):
            coins = game.bets[-1]
        if hands not in game.feature.hand_counts or (was and hands == was.feature.usual_hands):
            hands = game.feature.usual_hands
        self.settings = replace(self.settings, coins=coins, hands=hands)

    def save_settings(self) -> None:
        """Save at once. Changes are otherwise saved by a worker, as the disk can be slow."""
        self._timer.stop()
        self._saved(self._write())

    def _saved(self, problem: str) -> None:
        self._notices.set_notice("unsaved", problem)
        if problem:
            self._timer.start(_RETRY_MS)

    def _write(self) -> str:
        """From any thread. Returns what went wrong, if anything."""
        with self._lock:
            unsaved, self._unsaved = self._unsaved, False
            try:
                if unsaved:
                    self._file.save(self.settings)
            except OSError as error:
                self._unsaved = True
                return f"Settings cannot be saved just now: {error.strerror}."
        return ""
