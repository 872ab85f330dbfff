"""What is asked about a trip, and the shape of the answer. Amounts are in bets of one hand."""

import math
from dataclasses import dataclass
from fractions import Fraction

from trainer.errors import InputError

MAX_DEALS = 500_000
MAX_PLAY = 100
MAX_BANKROLL = 10**12
PERCENTILES = (5, 25, 50, 75, 95)


@dataclass(frozen=True, slots=True)
class Terms:
    """A player is broke once the bankroll cannot cover a deal. Cash back is paid on each deal."""

    bankroll: Fraction
    #: The share of each bet that comes back: 1/100 for 1%.
    cashback: Fraction = Fraction(0)
    #: Hands drawn from each deal, at one bet each.
    play: int = 1

    def __post_init__(self) -> None:
        if not 0 < self.bankroll <= MAX_BANKROLL:
            raise InputError(f"The bankroll must be above 0 and at most {MAX_BANKROLL:,} bets.")
        if not 0 <= self.cashback < 1:
            raise InputError("Cash back must be at least 0% and less than 100%.")
        if not 1 <= self.play <= MAX_PLAY:
            raise InputError(f"A deal plays 1 to {MAX_PLAY} hands at once.")

    @property
    def cost(self) -> Fraction:
        """What a deal costs, after cash back."""
        return self.play * (1 - self.cashback)

    def floors(self, deals: int, per_bet: int) -> list[int]:
        """After 0 to `deals` deals, the least winnings, in units, that pay for another."""
        start, step = (self.play - self.bankroll) * per_bet, self.cost * per_bet
        scale = math.lcm(start.denominator, step.denominator)
        first, rise = int(start * scale) + scale - 1, int(step * scale)
        return [top // scale for top in range(first, first + rise * deals + 1, rise)]

    def even(self, deals: int, per_bet: int) -> int:
        """The most winnings, in units, that do not leave the player ahead."""
        return math.floor(deals * self.cost * per_bet)


@dataclass(frozen=True, slots=True)
class Margins:
    """How far a simulated figure may be out, with 95% confidence."""

    ruin: float
    ahead: float
    mean: float


@dataclass(frozen=True, slots=True)
class Trip:
    ruin: float
    ahead: float
    #: The average result, counting trips that end early.
    mean: float
    #: Numbers of deals from 0 to the whole trip, and at each the result at every percentile.
    marks: tuple[int, ...]
    bands: tuple[tuple[float, ...], ...]
    #: None when the three figures above are exact.
    margins: Margins | None = None
    #: The number of simulated trips behind the bands; 0 when they are exact.
    band_trips: int = 0

    @property
    def spread(self) -> dict[int, float]:
        return dict(zip(PERCENTILES, self.bands[-1], strict=True))
