"""How the open machine is played: its denomination, bet, hands, pace and cash back."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer import figures
from trainer.app.machine_draft import MachineDraft
from trainer.app.machines import coin_text, with_pace_and_cashback
from trainer.errors import InputError
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, label
from trainer.gui.widgets.layout import column, row
from trainer.lab.expression import MAX_LENGTH
from trainer.lab.notation import decimal_text
from trainer.practice.record import Stake
from trainer.rules.machine import DENOMINATIONS_CENTS, Machine

_FIELD_PX = 66


class StakeBar(QWidget):
    #: A field became wrong, or was put right.
    checked = Signal()

    def __init__(self, prefs: Preferences, draft: MachineDraft) -> None:
        super().__init__()
        self._prefs, self._draft = prefs, draft
        self._opened: Machine | None = None
        self.coin: DropDown[int] = DropDown("Denomination")
        self.coins: DropDown[int] = DropDown("Coins a hand")
        self.hands: DropDown[int] = DropDown("Hands at once")
        self.pace, self.cashback = QLineEdit(), QLineEdit(placeholderText="0")
        for field, name in ((self.pace, "Deals an hour"), (self.cashback, "Cash back (%)")):
            field.setAccessibleName(name)
            field.setMaxLength(MAX_LENGTH)
            field.setFixedWidth(_FIELD_PX)
            field.textEdited.connect(self._read_fields)
        self.problem = label("", "small", wrap=True, tone="bad")
        controls = row(
            self.coin, self.coins, self.hands, 6, self.pace, label("deals an hour", "muted"), 6,
            self.cashback, label("% cash back", "muted"), None, spacing=6,
        )  # fmt: skip
        self.setLayout(column(controls, self.problem, spacing=4))
        self.coin.chosen.connect(self._choose_coin)
        self.coins.chosen.connect(lambda coins: draft.change(draft.machine.at_stake(coins=coins)))
        self.hands.chosen.connect(lambda hands: draft.change(draft.machine.at_stake(hands=hands)))

    @property
    def is_wrong(self) -> bool:
        return bool(self.problem.text())

    def show_machine(self) -> None:
        machine, symbol = self._draft.machine, self._prefs.settings.currency
        coins = [(cents, f"{coin_text(cents, symbol)} coins") for cents in DENOMINATIONS_CENTS]
        self.coin.show_options(coins, machine.denomination_cents)
        bets = [(bet, f"Bet {bet}") for bet in machine.game.bets]
        self.coins.show_options(bets, machine.coins)
        counts = Stake.at(machine.glass, hands=machine.hands).hand_counts
        self.hands.show_options([(n, figures.counted(n, "hand")) for n in counts], machine.hands)
        if self._opened is not self._draft.opened:
            self._opened = self._draft.opened
            self.pace.setText(f"{machine.pace:,}")
            self.cashback.setText(decimal_text(100 * machine.cashback) if machine.cashback else "")
            self._say("")

    def _choose_coin(self, cents: int) -> None:
        """The meters stay as they were typed. Any that is now below the glass is questioned."""
        try:
            self._draft.change(replace(self._draft.machine, denomination_cents=cents))
        except InputError:
            self._draft.change(self._draft.machine.at_stake(denomination_cents=cents))

    def _read_fields(self) -> None:
        try:
            machine = with_pace_and_cashback(
                self._draft.machine, self.pace.text(), self.cashback.text()
            )
        except InputError as error:
            self._say(f"✕ {error}")
        else:
            self._say("")
            self._draft.change(machine)
        self.checked.emit()

    def _say(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
