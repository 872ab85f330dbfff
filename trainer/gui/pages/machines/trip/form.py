"""What the player tells the Bankroll page: about the trip, and about the machine."""

from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import Signal

from trainer.bankroll import trip as bounds
from trainer.bankroll.plan import DEFAULT_BIG_WIN, TripLength, TripPlan
from trainer.gui.pages.machines.fields import AmountField, BetChooser, captioned
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, Segments
from trainer.gui.widgets.layout import GAP, Panel, row
from trainer.lab.notation import decimal_text
from trainer.rules.machine import DEFAULT_PACE
from trainer.storage.level import LevelSource

_WIDTH_PX, _FIELD_PX = 232, 150
_TYPED = "typed"
_LEVELS = [
    (LevelSource.MEASURED.value, "Measured in play"),
    (LevelSource.EXAM.value, "From the exam"),
    (_TYPED, "Typed"),
]


class TripAims(NamedTuple):
    length: TripLength
    risk: Fraction
    #: A fraction is a typed loss.
    level: LevelSource | Fraction


class TripBar(Panel):
    """What is the same whichever machine is played."""

    changed = Signal()

    def __init__(self, remembered: dict[str, str]) -> None:
        self.deals, self.hours = AmountField("Hands", "1,600"), AmountField("Hours", "4")
        self.risk = AmountField("Risk of going broke (%)", "5")
        self.loss = AmountField("You give up (%)", "1")
        self.unit = Segments("Count the trip in", [("hands", "Hands"), ("hours", "Hours")])
        self.level: DropDown[str] = DropDown("Your level")
        self._fields = {
            "deals": self.deals,
            "hours": self.hours,
            "risk": self.risk,
            "loss": self.loss,
        }
        super().__init__(
            row(
                captioned("Your trip, in", self.unit), self.deals, self.hours, self.risk,
                captioned("Your level", self.level), self.loss, None, spacing=GAP,
            ),
            margin=10,
        )  # fmt: skip
        self.unit.set_value("hours" if remembered.get("unit") == "hours" else "hands")
        self._level = next((v for v, _ in _LEVELS if v == remembered.get("level")), _LEVELS[0][0])
        for name, field in self._fields.items():
            field.setFixedWidth(_FIELD_PX)
            field.edit.setText(remembered.get(name, field.text()))
            field.edit.textEdited.connect(self.changed)
        self.unit.chosen.connect(lambda: self._choose(self._level))
        self.level.chosen.connect(self._choose)
        self._choose(self._level)

    @property
    def length(self) -> AmountField:
        return self.hours if self.unit.value() == "hours" else self.deals

    def texts(self) -> dict[str, str]:
        """The entries that are remembered between launches."""
        texts = {name: field.text() for name, field in self._fields.items()}
        return texts | {"unit": self.unit.value(), "level": self._level}

    def aims(self) -> TripAims | None:
        """None if an entry is wrong."""
        in_hours = self.length is self.hours
        count = self.length.read(bounds.HOURS if in_hours else bounds.WHOLE)
        risk = self.risk.read(lambda percent: bounds.RISK(percent / 100))
        loss = self.loss.read(lambda percent: bounds.LOSS(percent / 100))
        level = loss if self._level == _TYPED else LevelSource(self._level)
        if count is None or risk is None or level is None:
            return None
        return TripAims(TripLength(count, in_hours), risk, level)

    def _choose(self, level: str) -> None:
        self._level = level
        self.level.show_options(_LEVELS, level)
        self.loss.setVisible(level == _TYPED)
        for field in (self.deals, self.hours):
            field.setVisible(field is self.length)
        self.changed.emit()


class PlanForm(Panel):
    """The stake and the pace start as they are in Play. Changing them here leaves Play alone."""

    changed = Signal()

    def __init__(self, prefs: Preferences) -> None:
        self._prefs = prefs
        self._followed: dict[str, object] = {}
        self.bankroll = AmountField("Bankroll", "200", "What the trip needs")
        self.coin, self.pace = AmountField("Coin value"), AmountField("Deals an hour")
        self.cashback = AmountField("Cash back (%)", "0", "0")
        self.big_win = AmountField("Count wins from", f"{DEFAULT_BIG_WIN:,}")
        self.bet = BetChooser(prefs.game, prefs.stake.coins, prefs.stake.hands)
        super().__init__(
            self.bankroll, self.coin, captioned("Bet", self.bet), self.pace, self.cashback,
            self.big_win, None, title="Your plan",
        )  # fmt: skip
        self.setFixedWidth(_WIDTH_PX)
        self._own = {"bankroll": self.bankroll, "cashback": self.cashback, "big_win": self.big_win}
        for name, field in self._own.items():
            field.edit.setText(prefs.settings.bankroll.get(name, field.text()))
        for field in (*self._own.values(), self.coin, self.pace):
            field.edit.textEdited.connect(self.changed)
        self.bet.changed.connect(self.changed)
        self.follow_settings()

    def texts(self) -> dict[str, str]:
        return {name: field.text() for name, field in self._own.items()}

    def start_from_settings(self, cashback: Fraction) -> None:
        """For another machine: forget what was changed here, and bring what the trip needs."""
        self._followed.clear()
        self.cashback.edit.setText(decimal_text(100 * cashback))
        self.bankroll.edit.clear()

    def follow_settings(self) -> None:
        """Take up each setting that has changed since the last look."""
        settings, stake = self._prefs.settings, self._prefs.stake

        def is_new(name: str, value: object) -> bool:
            before, self._followed[name] = self._followed.get(name), value
            return before != value

        if is_new("coin", settings.denomination_cents):
            self.coin.edit.setText(decimal_text(Fraction(settings.denomination_cents, 100)))
        if is_new("pace", settings.pace_per_hour):
            self.pace.edit.setText(f"{settings.pace_per_hour or DEFAULT_PACE:,}")
        self.bet.show_game(stake.game)
        if is_new("bet", (stake.coins, stake.hands)):
            self.bet.show_bet(stake.game, stake.coins, stake.hands)
        unit = f" ({settings.currency.strip()})" if settings.currency.strip() else ""
        self.bankroll.set_caption(f"Bankroll{unit}")
        self.coin.set_caption(f"Coin value{unit}")
        self.big_win.set_caption(f"Count wins from{unit}")

    def plan(self, aims: TripAims | None) -> TripPlan | None:
        """None if an entry is wrong."""
        spot, symbol = self.bet.spot, self._prefs.settings.currency
        coin, pace = self.coin.read(bounds.COIN, symbol), self.pace.read(bounds.PACE)
        bet = (coin or Fraction(1)) * spot.wager
        bankroll = self.bankroll.read(lambda money: bounds.BANKROLL(money / bet), symbol)
        cashback = self.cashback.read(lambda percent: bounds.CASHBACK(percent / 100)) or Fraction(0)
        big_win = self.big_win.read(bounds.BIG_WIN, symbol)
        if (
            not (aims and coin and pace and big_win)
            or self.bankroll.is_wrong
            or self.cashback.is_wrong
        ):
            return None
        deals, hands = aims.length.deals(pace), self.bet.hands
        return TripPlan(
            spot, coin, bankroll, deals, hands, cashback, pace, aims.risk, big_win, symbol
        )
