"""Pays as a machine writes them: in coins, except that a progressive meter shows money."""

from fractions import Fraction
from typing import NamedTuple

from trainer import figures
from trainer.paytables.export import grouped_pay
from trainer.practice.record import Stake
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot


class PayWords(NamedTuple):
    #: The lines that are paid from a meter at the bet in play.
    metered: frozenset[int] = frozenset()
    coin_micros: int = 0
    currency: str = ""

    @classmethod
    def of(cls, stake: Stake, machine: Machine, currency: str) -> "PayWords":
        """A hand of another game, as in a retry, has none of this machine's meters."""
        played, own = stake.game, machine.game
        is_same_bet = (played.id, played.lines, stake.coins) == (own.id, own.lines, machine.coins)
        if not (machine.meters and is_same_bet) or played == own:
            return cls()
        lines = frozenset(stake.game.lines.index(meter.line) for meter in machine.meters)
        return cls(lines, stake.coin_micros, currency)

    def win(self, line: int, coins: Fraction) -> str:
        """What a hand won on a line: "4,000", or "$1,702.10"."""
        if line in self.metered:
            return figures.money(coins * self.coin_micros, self.currency)
        return grouped_pay(coins)

    def on_glass(self, spot: Spot, line: int, bet: int) -> str:
        """A meter stands in one column. The others pay coins."""
        game = spot.game
        pay = game.pay(line, bet)
        is_paid_alike = game.column(bet) == game.column(spot.coins)
        return self.win(line, pay) if is_paid_alike else grouped_pay(pay)


NO_METERS = PayWords()
