"""Totals turned into figures: what a player gives up, how sure that is, and what was luck."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from trainer.practice.tally import Totals

#: The size of the mistake that the interval allows for, though none so large has been seen.
UNSEEN_MISTAKE_BETS = 2
_TAIL = 0.025
#: A player's return is not estimated from fewer graded hands than this.
ENOUGH_HANDS = 100
#: The share of the money bet that a player who is ready for the casino gives up, at most.
READY_LOSS = 0.002


@dataclass(frozen=True, slots=True)
class Skill:
    """Shares of the money bet. `least` and `most` are the 95% interval of `given_up`."""

    best_return: Fraction
    given_up: Fraction
    least: float
    most: float

    @property
    def own_return(self) -> Fraction:
        return own_return(self.best_return, self.given_up)

    @property
    def own_interval(self) -> tuple[float, float]:
        best = float(self.best_return)
        return max(best - self.most, 0), max(best - self.least, 0)


@dataclass(frozen=True, slots=True)
class Split:
    """A result in micros: `edge + deal_luck + draw_luck - mistakes + carried + ungraded`."""

    edge: int
    deal_luck: int
    draw_luck: int
    mistakes: int
    #: The result of hands that the solver has not answered for, which cannot be split yet.
    ungraded: int
    #: The worth of the multipliers or levels carried in, less that of those carried out.
    carried: int = 0

    @property
    def expected(self) -> int:
        """The result with no luck either way."""
        return self.edge - self.mistakes

    @property
    def result(self) -> int:
        return self.expected + self.deal_luck + self.draw_luck + self.carried + self.ungraded


def split(games: Iterable[tuple[Totals, Fraction]]) -> Split:
    """`games` has the totals of each game and bet, with its return under perfect play."""
    pairs = list(games)
    totals = Totals.sum(totals for totals, _ in pairs)
    due = round(sum(part.solved_wager_micros * best for part, best in pairs))
    played_worth = totals.best_micros - totals.misplayed_micros
    solved_result = totals.solved_payout_micros - totals.solved_wager_micros
    return Split(
        edge=due - totals.solved_wager_micros,
        deal_luck=totals.best_micros - due - totals.brought_micros,
        draw_luck=totals.solved_payout_micros + totals.left_micros - played_worth,
        mistakes=totals.misplayed_micros,
        ungraded=totals.result_micros - solved_result,
        carried=totals.brought_micros - totals.left_micros,
    )


def in_whole_units(parts: Sequence[int], unit: int) -> list[int]:
    """Each part as a multiple of `unit`, rounded so that they still add up to the rounded sum."""
    rounded = [part - part % unit for part in parts]
    short = round(Fraction(sum(parts), unit)) - sum(rounded) // unit
    for place in sorted(range(len(parts)), key=lambda place: -(parts[place] % unit))[:short]:
        rounded[place] += unit
    return rounded


def skill(games: Iterable[tuple[Totals, Fraction]], largest_loss_micros: int) -> Skill | None:
    """None without an unaided random deal. Several games are weighted by the money bet in each."""
    pairs = list(games)
    totals = Totals.sum(totals for totals, _ in pairs)
    given_up, wagered = totals.return_given_up, totals.graded_wager_micros
    if given_up is None:
        return None
    best_return = sum((part.graded_wager_micros * best for part, best in pairs), Fraction())
    best_return /= wagered
    # The stake at which the average coin was bet.
    stake_micros = totals.wager_squares / wagered
    unseen_micros = max(UNSEEN_MISTAKE_BETS * stake_micros, largest_loss_micros)
    least, most = gamma_interval(
        totals.loss_micros / wagered, totals.loss_squares / wagered**2, unseen_micros / wagered
    )
    # No way of playing gives up more than the whole return.
    most = max(min(most, float(best_return)), float(given_up))
    return Skill(best_return, given_up, min(least, float(given_up)), most)


def own_return(best_return: Fraction, given_up: Fraction) -> Fraction:
    """A few blunders on big hands can give up more than was bet, but no strategy can."""
    return max(best_return - given_up, Fraction(0))


def cost_per_hour_micros(totals: Totals, pace_per_hour: float = 0) -> float | None:
    """What mistakes cost at the stakes played; at the player's own pace if none is given."""
    pace = pace_per_hour or totals.pace_per_hour
    return totals.loss_micros / totals.graded * pace if totals.graded and pace else None


def gamma_interval(total: float, squares: float, unseen: float) -> tuple[float, float]:
    """A 95% interval for the expected sum of rare, skewed losses, from their sum and squares.

    One gamma distribution is fitted to the losses seen, and another to those and one more of size
    `unseen`. The interval is the middle 95% of an even mixture of the two: the mid-p form of Fay
    and Feuer's gamma interval.
    """
    fits = ((total, squares), (total + unseen, squares + unseen**2))

    def quantile(chance: float) -> float:
        low, high = 0.0, fits[1][0] + 10 * math.sqrt(fits[1][1])
        for _ in range(40):
            middle = (low + high) / 2
            if sum(_gamma_below(middle, *fit) for fit in fits) / 2 < chance:
                low = middle
            else:
                high = middle
        return low

    return quantile(_TAIL), quantile(1 - _TAIL)


def _gamma_below(value: float, mean: float, variance: float) -> float:
    """The chance that a gamma variable with this mean and variance is at most `value`."""
    if not variance:
        return 1.0
    shape, scaled = mean * mean / variance, value * mean / variance
    if shape > 100:
        # Its cube root is then normal, to within a twentieth of a percent (Wilson and Hilferty).
        spread = 1 / (9 * shape)
        score = (math.cbrt(scaled / shape) - 1 + spread) / math.sqrt(spread)
        return math.erfc(-score / math.sqrt(2)) / 2
    if scaled > shape + 200:
        return 1.0
    term = series = 1.0
    divisor = shape
    while term > series * 1e-12:
        divisor += 1
        term *= scaled / divisor
        series += term
    return series * math.exp(shape * math.log(scaled) - scaled - math.lgamma(shape + 1))
