"""What the player has chosen: the settings, and the machine that is being played."""

import threading
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from trainer import figures
from trainer.app.machines import last_machine, machine_for
from trainer.errors import InputError
from trainer.gui import theme
from trainer.gui.keys import Action, action_for, bindings
from trainer.gui.notices import Notices
from trainer.gui.workers.runner import Runner
from trainer.practice.record import Stake
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.machines import save_current
from trainer.storage.settings import settings_file

_SAVE_MS, _RETRY_MS = 300, 3000


class Preferences(QObject):
    #: The settings changed, or the machine did.
    settings_changed = Signal()
    #: Anything about `machine` changed.
    machine_changed = Signal()
    #: What is solved changed, or which game it is. It comes before `machine_changed`.
    game_changed = Signal()
    #: One of the player's paytables or machines was saved or deleted.
    games_changed = Signal()

    def __init__(self, home: Path, runner: Runner, notices: Notices) -> None:
        super().__init__()
        self._file, self._notices = settings_file(home), notices
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: runner.write(self._write, self._saved))
        self._lock = threading.Lock()
        self.load()

    def load(self) -> None:
        self.settings, self._unsaved = self._file.read(), False
        theme.apply(self.settings)
        #: What is being played.
        self.machine, problem = last_machine(self.settings)
        self._notices.set_notice("game", problem)

    @property
    def game(self) -> Paytable:
        """The game as its glass pays, without the meters."""
        return self.machine.game

    @property
    def spot(self) -> Spot:
        """What is solved and graded: the machine with its meters, as its game opens."""
        return self.machine.spot

    @property
    def stake(self) -> Stake:
        return Stake.at(self.spot, self.machine.denomination_cents, self.machine.hands)

    def machine_for(self, game: Paytable) -> Machine:
        """What the player would be on if they chose this game."""
        return machine_for(game, self.machine, self.settings)

    def spot_for(self, game: Paytable) -> Spot:
        return self.machine_for(game).spot

    @property
    def keys(self) -> dict[Action, str]:
        return bindings(self.settings.keys)

    def action_for(self, event: QKeyEvent) -> Action | None:
        return action_for(event, self.keys)

    def money(self, micros: figures.Number, *, signed: bool = False) -> str:
        return figures.money(micros, self.settings.currency, signed=signed)

    def cost(self, micros: figures.Number) -> str:
        return figures.cost(micros, self.settings.currency)

    def set_machine(self, machine: Machine) -> None:
        was, self.machine = self.machine, machine
        if machine == was:
            return
        self._save_soon()
        self._notices.set_notice("game", "")
        if (machine.spot, machine.game.id, machine.game.name) != (
            was.spot, was.game.id, was.game.name
        ):  # fmt: skip
            self.game_changed.emit()
        self.machine_changed.emit()
        self.settings_changed.emit()

    def set_game(self, game: Paytable) -> None:
        """Play this game on an unsaved machine, with no meters."""
        self.set_machine(self.machine_for(game))

    def set_stake(
        self,
        *,
        coins: int | None = None,
        hands: int | None = None,
        denomination_cents: int | None = None,
        pace: int | None = None,
    ) -> None:
        """Play the same machine another way. Raises InputError if it has no such bet or hands."""
        machine = self.machine.at_stake(
            coins=coins, hands=hands, denomination_cents=denomination_cents, pace=pace
        )
        if self.machine.meters and not machine.meters:
            self._notices.notify("The meters are not paid at this bet, so the glass pays instead.")
        if pace and not machine.id:  # It becomes the pace of any game that is chosen later.
            self.update_settings(pace_per_hour=pace)
        self.set_machine(machine)

    def update_settings(self, **changes: Any) -> None:
        before, self.settings = self.settings, replace(self.settings, **changes)
        if self.settings == before:
            return
        self._save_soon()
        theme.apply(self.settings)
        if changes.keys() - {"page", "window", "open_test"}:
            self.settings_changed.emit()

    def _save_soon(self) -> None:
        self._unsaved = True
        self._timer.start(_SAVE_MS)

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
                    self._file.write(self.settings)
                    save_current(self.machine)
            except InputError as error:
                self._unsaved = True
                return str(error)
        return ""
