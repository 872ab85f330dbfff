"""The machine's meters and its bet buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.gui.keys import Action
from trainer.gui.preferences import Preferences
from trainer.gui.table.buttons import MachineButton
from trainer.gui.table.meters import CreditMeters, Readings
from trainer.gui.widgets.layout import row
from trainer.practice.round import Phase
from trainer.practice.session import Session


class Console(QWidget):
    #: A button that had the focus has been switched off, so the keys should go back to the table.
    done = Signal()

    def __init__(
        self, prefs: Preferences, session: Session, act: Callable[[Action], object]
    ) -> None:
        super().__init__()
        self._prefs, self._session = prefs, session
        self.meters = CreditMeters(
            lambda: prefs.update_settings(meters_in_coins=not prefs.settings.meters_in_coins)
        )
        self.buttons = {
            action: MachineButton(text, partial(act, action))
            for action, text in ((Action.BET, "Bet One"), (Action.BET_MAX, "Bet Max"))
        }
        buttons = ((button, 10) for button in self.buttons.values())
        self.setLayout(row((self.meters, 36), *buttons, spacing=6))

    def refresh(self) -> None:
        settings, round_ = self._prefs.settings, self._session.table.round
        stake = round_.stake if round_ else self._session.stake
        record = round_.record if round_ and round_.phase is Phase.DRAWN else None
        readings = Readings(
            self._session.meter_micros,
            stake.wager_micros,
            record.payout_micros if record else 0,
            bool(record and record.kind.is_wagered),
            stake.coin_micros,
            figures.cost(stake.coin_micros, settings.currency).removesuffix(".00"),
            None if settings.meters_in_coins else settings.currency,
        )
        self.meters.show_readings(readings)
        for action, button in self.buttons.items():
            if button.hasFocus() and not self._session.takes_bets:
                self.done.emit()
            button.setEnabled(self._session.takes_bets)
            button.set_key(self._prefs.keys[action])
