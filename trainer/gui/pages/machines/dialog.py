"""Adding a machine to the player's list, or changing one."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from trainer.bankroll.trip import CASHBACK
from trainer.gui.pages.machines.fields import AmountField, BetChooser, captioned, denominations
from trainer.gui.pages.machines.meter_list import MeterList
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, ElidedLabel, button, label
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.game_picker import GamePicker
from trainer.gui.widgets.layout import column, row, scrolled
from trainer.gui.workers.runner import Runner
from trainer.lab.notation import decimal_text
from trainer.rules.machine import Machine
from trainer.rules.paytable import MAX_NAME_LENGTH, Paytable
from trainer.storage.machines import MACHINE_PACE, save_machine

_WIDTH_PX, _HEIGHT_PX, _PICKER_PX = 620, 450, 520


class MachineDialog(Dialog):
    """It starts as `draft`, and closes once that has taken the place of `old` in the list."""

    def __init__(
        self, prefs: Preferences, runner: Runner, parent: QWidget, draft: Machine,
        old: Machine | None, saved: Callable[[Machine], object],
    ) -> None:  # fmt: skip
        title = "Edit a machine" if old else "Add a machine"
        super().__init__(parent, title)
        self._prefs, self._runner, self._old, self._saved = prefs, runner, old, saved
        self._cents = draft.denomination_cents
        self.name = QLineEdit(draft.name * bool(old), maxLength=MAX_NAME_LENGTH)
        self.name.setAccessibleName("Name or place")
        self.game_name = ElidedLabel("", "strong")
        self.coin: DropDown[int] = DropDown("Denomination")
        self.bet = BetChooser(draft.game, draft.coins, draft.hands)
        self.cashback = AmountField("Cash back (%)", decimal_text(100 * draft.cashback), "0")
        self.pace = AmountField("Deals an hour", f"{draft.pace:,}")
        self.meters = MeterList(self.bet.spot, draft.meters)
        self.problem = label("", "small", wrap=True, tone="bad")
        self.save_button = button("Save", self.save, "primary")
        self.save_button.setDefault(True)
        choose = button("Choose a game…", self._choose_game)
        stake = row(
            captioned("Denomination", self.coin), captioned("Bet", self.bet),
            (self.cashback, 1), (self.pace, 1),
        )  # fmt: skip
        meters = column(self.meters, None)
        self.set_body(
            label(title, "heading"), captioned("Name or place", self.name),
            row((self.game_name, 1), choose), stake,
            row(label("Progressive meters, in money", "small"), None, self.meters.add_button),
            (scrolled(meters), 1),
            row((self.problem, 1), button("Cancel", self.reject), self.save_button),
        )  # fmt: skip
        self.resize(_WIDTH_PX, _HEIGHT_PX)
        self.coin.chosen.connect(self._choose_coin)
        for part in (self.bet, self.cashback, self.pace, self.meters):
            part.changed.connect(self._read)
        self._read()
        self.name.setFocus()

    def set_game(self, game: Paytable) -> None:
        self.bet.show_game(game)
        self._read()

    def save(self) -> None:
        def done(_machines: object) -> None:
            self.accept()
            self._saved(machine)

        def refused(error: Exception) -> None:
            self.setEnabled(True)
            self.problem.setText(f"✕ {error}")

        if (read := self._read()) is None:
            self.problem.setText("✕ Correct the marked entries first.")
            return
        machine = read
        self.setEnabled(False)
        self._runner.write(partial(save_machine, self._old, machine), done, refused)

    def reject(self) -> None:
        if self.isEnabled():
            super().reject()

    def _choose_game(self) -> None:
        picker = GamePicker(self._prefs, self._runner, self, self.set_game)
        picker.resize(_WIDTH_PX, _PICKER_PX)
        picker.open()

    def _choose_coin(self, cents: int) -> None:
        self._cents = cents
        self._read()

    def _read(self) -> Machine | None:
        """Show what is wrong, or else give the machine. With no name, it takes its game's."""
        spot, symbol = self.bet.spot, self._prefs.settings.currency
        self.game_name.setText(spot.game.name)
        self.name.setPlaceholderText(spot.game.name)
        self.coin.show_options(denominations(self._prefs), self._cents)
        self.problem.clear()
        cashback = self.cashback.read(lambda percent: CASHBACK(percent / 100)) or Fraction(0)
        pace = self.pace.read(lambda typed: int(MACHINE_PACE(typed)))
        meters = self.meters.read(spot, Fraction(self._cents, 100), symbol)
        if pace is None or meters is None or self.cashback.is_wrong:
            return None
        name, hands = self.name.text().strip() or spot.game.name, self.bet.hands
        return Machine(spot.game, self._cents, spot.coins, hands, meters, cashback, pace, name)
