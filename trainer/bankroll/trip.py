"""What is asked about a trip, and the shape of the answer. Amounts are in bets of one hand."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from trainer.errors import InputError

MAX_DEALS = 500_000
MAX_PLAY = 100
MAX_BANKROLL = 10**12
MAX_PACE = 100_000
PERCENTILES = (5, 25, 50, 75, 95)


@dataclass(frozen=True, slots=True)
class Bound:
    """What an amount may be. Call it to check one."""

    allows: Callable[[Fraction], bool]
    message: str

    def __call__(self, amount: Fraction) -> Fraction:
        if not self.allows(amount):
            raise InputError(self.message)
        return amount


BANKROLL = Bound(
    lambda bets: 0 < bets <= MAX_BANKROLL,
    f"The bankroll must be above 0 and at most {MAX_BANKROLL:,} bets.",
)
CASHBACK = Bound(lambda share: 0 <= share < 1, "Cash back must be at least 0% and less than 100%.")
LOSS = Bound(lambda share: 0 <= share <= 1, "What you give up must be from 0% to 100%.")
RISK = Bound(
    lambda chance: Fraction(1, 10**12) <= chance < 1,
    "The risk to aim for must be above 0% and below 100%.",
)
PACE = Bound(
    lambda pace: 0 < pace <= MAX_PACE, f"The pace must be above 0 and at most {MAX_PACE:,} an hour."
)
COIN = Bound(
    lambda coin: 0 < coin <= 10**6, "The coin's denomination must be above 0 and at most 1,000,000."
)
HOURS = Bound(lambda hours: hours > 0, "The trip must be longer than 0 hours.")
RISE = Bound(lambda share: 0 <= share < 1, "A meter's rise is at least 0% and less than 100%.")
BIG_WIN = Bound(lambda amount: amount > 0, "A big win must be above 0.")
WHOLE = Bound(lambda count: count.denominator == 1, "The hands must be a whole number.")
DEALS = Bound(
    lambda deals: 1 <= deals <= MAX_DEALS,
    f"A trip is 1 to {MAX_DEALS:,} deals. For longer than that, use unlimited play.",
)


@dataclass(frozen=True, slots=True)
class Terms:
    """A player is broke once the bankroll cannot cover a deal.

    Cash back is often paid on a later visit, so it adds to a trip's result but never prolongs it.
    """

    bankroll: Fraction
    #: The share of each bet that comes back: 1/100 for 1%.
    cashback: Fraction = Fraction(0)
    #: Hands drawn from each deal, at one bet each.
    play: int = 1
    #: The share of each bet that mistakes give up, as a steady cost.
    loss: Fraction = Fraction(0)
    #: Deals that pay this much or more are counted.
    big_win: Fraction = Fraction(1)

    def __post_init__(self) -> None:
        BANKROLL(self.bankroll)
        CASHBACK(self.cashback)
        if not 1 <= self.play <= MAX_PLAY:
            raise InputError(f"A deal plays 1 to {MAX_PLAY} hands at once.")

    @property
    def cost(self) -> Fraction:
        """What a deal takes from the bankroll, with mistakes."""
        return self.play * (1 + self.loss)

    @property
    def net_cost(self) -> Fraction:
        """The same, less its cash back."""
        return self.cost - self.play * self.cashback

    def floors(self, deals: int, per_bet: int) -> list[int]:
        """After 0 to `deals` deals, the least winnings, in units, that pay for another."""
        start, step = (self.play - self.bankroll) * per_bet, self.cost * per_bet
        scale = math.lcm(start.denominator, step.denominator)
        first, rise = int(start * scale) + scale - 1, int(step * scale)
        return [top // scale for top in range(first, first + rise * deals + 1, rise)]

    def even(self, deals: int, per_bet: int) -> int:
        """The most winnings, in units, that do not leave the player ahead."""
        return math.floor(deals * self.net_cost * per_bet)


class Jackpot(NamedTuple):
    """A meter, in the coins that its line pays at this bet."""

    line: int
    now: Fraction
    #: What the line pays once the meter has been hit.
    after: Fraction
    #: The share of the player's bets that feeds it.
    rise: Fraction = Fraction(0)


class Margins(NamedTuple):
    """How far a simulated figure may be out, with 95% confidence."""

    ruin: float
    ahead: float
    mean: float


class Estimate(NamedTuple):
    value: float
    #: How far it may be out, with 95% confidence; None if it is exact.
    margin: float | None = None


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


@dataclass(frozen=True, slots=True)
class Unlimited:
    """Play that never ends. Each extra bet of bankroll multiplies the risk by `exp(-decay)`."""

    terms: Terms
    #: 0 when the player has no edge; infinite when no deal can lose.
    decay: float
    #: If not, going broke can leave an odd amount, and `ruin` is a safe bound.
    is_exact: bool
    #: In bets: the most that multipliers can be worth when the player goes broke.
    reserve: float = 0.0

    @property
    def ruin(self) -> float:
        return self._ruin_with(self.terms.bankroll)

    def _ruin_with(self, bankroll: Fraction | int) -> float:
        if bankroll < self.terms.play:
            return 1.0
        if math.isinf(self.decay):
            return 0.0
        spare = math.floor(bankroll) if self.is_exact else bankroll - self.terms.play - self.reserve
        return math.exp(-self.decay * max(0.0, spare))

    def bankroll_for(self, risk: Fraction) -> int | None:
        """The bets that give this risk of ruin; None if none is enough.

        Like published figures, it is the root's answer to the nearest bet. It is more wherever
        the safe bound would then be over the risk by a hundredth of itself.
        """
        RISK(risk)
        if not self.decay:
            return None
        idle = self.terms.play - 1 + math.ceil(self.reserve)
        bets = idle + max(1, round(-math.log(risk) / self.decay))
        while self._ruin_with(bets) > 1.01 * risk:
            bets += 1
        return bets


class Chase(NamedTuple):
    """Playing until a meter's line comes. All but `risk` are averages, in deals or in bets."""

    line: int
    deals: float
    #: What is lost before it comes, and what it then pays.
    cost_on_the_way: float
    prize: float
    cashback: float
    #: Of going broke first.
    risk: Unlimited

    @property
    def profit(self) -> float:
        return self.prize + self.cashback - self.cost_on_the_way
