"""What the player tells the Bankroll page."""

from fractions import Fraction

from PySide6.QtCore import Signal

from trainer import figures
from trainer.errors import InputError
from trainer.gui.lab.field import Field
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, label
from trainer.gui.widgets.layout import Panel, column, row
from trainer.lab.expression import read_percent
from trainer.lab.notation import decimal_text
from trainer.practice.record import HAND_COUNTS
from trainer.rules.paytable import COINS
from trainer.rules.spot import Spot
from trainer.solver.risk.report import DEFAULT_PACE, Plan
from trainer.solver.risk.trip import Terms

_WIDTH_PX = 236


class PlanForm(Panel):
    """The stake and the pace start as they are in Play. Changing them here leaves Play alone."""

    changed = Signal()

    def __init__(self, prefs: Preferences) -> None:
        self._prefs = prefs
        self._followed: dict[str, object] = {}
        self._coins = self._play = 1
        self.bankroll, self.coin = Field("Bankroll", "200"), Field("Coin value")
        self.deals, self.pace = Field("Hands in the trip", "1,600"), Field("Deals an hour")
        self.cashback, self.risk = Field("Cash back (%)", "0"), Field("Risk to aim for (%)", "5")
        self.coins: DropDown[int] = DropDown("Coins a hand")
        self.play: DropDown[int] = DropDown("Hands at once")
        self.summary = label("", "small", wrap=True)
        self.problem = label("", wrap=True, tone="bad")
        stake = column(label("Bet", "small"), row(self.coins, self.play), spacing=3)
        super().__init__(
            self.bankroll, self.coin, stake, self.deals, self.pace, self.cashback, self.risk,
            self.summary, self.problem, None, title="Your plan",
        )  # fmt: skip
        self.setFixedWidth(_WIDTH_PX)
        self._own = {
            "bankroll": self.bankroll,
            "deals": self.deals,
            "cashback": self.cashback,
            "risk": self.risk,
        }
        for name, field in self._own.items():
            field.edit.setText(prefs.settings.bankroll.get(name, field.text()))
        self.follow_settings()
        for field in (*self._own.values(), self.coin, self.pace):
            field.edit.textEdited.connect(self.changed)
        self.coins.chosen.connect(lambda coins: self._choose(coins, self._play))
        self.play.chosen.connect(lambda play: self._choose(self._coins, play))

    def texts(self) -> dict[str, str]:
        """The entries that are remembered between launches."""
        return {name: field.text() for name, field in self._own.items()}

    def follow_settings(self) -> None:
        """Take up each setting that has changed since the last look."""
        settings = self._prefs.settings

        def is_new(name: str) -> bool:
            before, self._followed[name] = self._followed.get(name), getattr(settings, name)
            return before != self._followed[name]

        if is_new("denomination_cents"):
            self.coin.edit.setText(decimal_text(Fraction(settings.denomination_cents, 100)))
        if is_new("pace_per_hour"):
            self.pace.edit.setText(f"{settings.pace_per_hour or DEFAULT_PACE:,}")
        self._coins = settings.coins if is_new("coins") else self._coins
        self._play = settings.hands if is_new("hands") else self._play
        unit = f" ({settings.currency.strip()})" if settings.currency.strip() else ""
        self.bankroll.set_caption(f"Bankroll{unit}")
        self.coin.set_caption(f"Coin value{unit}")
        self._show_stake()

    def plan(self) -> Plan:
        """Raises InputError, naming the entry at fault."""
        coin, deals = self.coin.number(), self.deals.number()
        if coin <= 0:
            raise InputError("The coin value must be above 0.")
        if deals.denominator != 1:
            raise InputError(f"{self.deals.caption.text()} must be a whole number.")
        cashback = read_percent(self.cashback.text() or "0", "Cash back")
        return Plan(
            Spot(self._prefs.game, self._coins),
            coin * figures.MICROS_PER_UNIT,
            Terms(self.bankroll.number() / (coin * self._coins), cashback, self._play),
            int(deals),
            self.pace.number(),
            read_percent(self.risk.text(), "Risk to aim for"),
            self._prefs.settings.currency,
        )

    def _choose(self, coins: int, play: int) -> None:
        self._coins, self._play = coins, play
        self._show_stake()
        self.changed.emit()

    def _show_stake(self) -> None:
        self.coins.show_options([(n, figures.counted(n, "coin")) for n in COINS], self._coins)
        self.play.show_options([(n, figures.counted(n, "hand")) for n in HAND_COUNTS], self._play)
        self.deals.set_caption(f"{'Hands' if self._play == 1 else 'Deals'} in the trip")
