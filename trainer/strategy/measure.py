"""Values for each coin bet, or in coins for the whole bet, as players' books give them."""

from typing import NamedTuple

from trainer import figures
from trainer.rules.spot import Spot


class Measure(NamedTuple):
    noun: str
    per_bet: int

    @classmethod
    def of(cls, spot: Spot, in_coins: bool) -> "Measure":
        """Coins are those of one hand, however many are played at once."""
        return cls("coins", spot.wager) if in_coins else PER_COIN

    def value(self, bets: figures.Number, sign: str = "") -> str:
        return f"{float(bets * self.per_bet):{sign},.4f}".replace("-", figures.MINUS)

    def figure(self, bets: figures.Number, places: int = 4) -> str:
        """A difference, which is never rounded away."""
        return figures.bets(bets * self.per_bet, places)

    def cost(self, bets: figures.Number) -> str:
        return f"{self.figure(bets, 3)} {self.noun}"


PER_COIN = Measure("per coin bet", 1)
