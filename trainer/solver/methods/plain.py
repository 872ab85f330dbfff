"""What every method is asked. The answers here suit any game in which no hold looks ahead."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from trainer.rules.spot import Spot
from trainer.solver.jit import Bytes, Floats
from trainer.solver.solved_games import SolvedGame, known
from trainer.solver.sweep import DealValues, Sweep
from trainer.solver.valuation import Valuation, pays_of

#: The hold for each deal, at one of a feature's `stages`.
Strategy: TypeAlias = Callable[[Spot], Bytes]


class Figures(NamedTuple):
    """A game in the long run, under perfect play."""

    #: For each outcome, the chance that a hand ends on it, and what it adds to the return.
    chances: Sequence[Fraction]
    returns: Sequence[Fraction]
    variance: Fraction
    #: What an average hand's win is multiplied by, where holds earn the multipliers.
    mean_multiplier: Fraction | None = None


class Method:
    """One game, at one bet and number of hands. Values are in wagers."""

    #: Whether a hold is worth more than its win. Such values are not exact fractions.
    looks_ahead = False

    def __init__(self, opening: Spot) -> None:
        self.opening = opening

    @cached_property
    def solved(self) -> SolvedGame:
        """Grading needs it if the game carries anything, and must not solve the whole game."""
        return (known(self.opening) if self.opening.feature.carries else None) or self.solve()

    def solve(self) -> SolvedGame:
        return SolvedGame(Sweep(self.opening).mean_best(pays_of(self.opening)) * self._luck(1))

    def valuation(self, spot: Spot) -> Valuation:
        """What each line is worth in this state, now and later."""
        return pays_of(spot, spot.multiplier)

    def carried(self, spot: Spot, chances: Floats) -> Floats:
        """For each `chances[hold]` of the outcomes, the exact worth of what the hold carries."""
        return np.zeros(len(chances))

    def worth(self, spot: Spot) -> Fraction:
        """What the state that was carried into this deal is worth."""
        more = spot.multiplier - 1 if spot.feature.carries else 0
        return more * self.solved.optimal_return if more else Fraction(0)

    def occurrences(self) -> dict[Spot, float]:
        """The deals played in each state, for each wager paid."""
        feature, found = self.opening.feature, dict[Spot, float]()
        for state, chance in feature.lucks(self.opening).items():
            seen = self.opening.in_state(feature.visible(self.opening.in_state(state)))
            found[seen] = found.get(seen, 0) + float(chance)
        return found

    def followed(self, strategy: Strategy) -> Fraction:
        """The return of playing this way."""
        chances = Sweep(self.opening).chances(strategy(self.opening))
        return mean(chances, pays_of(self.opening)) * self._luck(1)

    def figures(self, hands: int) -> Figures:
        """The variance is that of a deal's total, in bets on one hand, over the number of hands."""
        sweep, pays = Sweep(self.opening), pays_of(self.opening)
        chances = sweep.chances(picks := sweep.picks(pays))
        squared = mean(chances, [pay * pay for pay in pays])
        if hands > 1:
            # Two hands share a hold, so their product's mean is the hold's value squared.
            values = DealValues(sweep, pays)
            best = values.of(picks) / values.unit
            squared += (hands - 1) * Fraction(
                float(best**2 @ sweep.deals.weights) / sweep.deals.total
            )
        returns = [self._luck(1) * chance * pay for chance, pay in zip(chances, pays, strict=True)]
        return Figures(chances, returns, self._luck(2) * squared - hands * sum(returns) ** 2)

    def _luck(self, power: int) -> Fraction:
        """The mean of a power of the multiplier that luck brings."""
        feature = self.opening.feature
        lucks = feature.lucks(self.opening)
        paid = [feature.paid_multiplier(self.opening.in_state(state)) ** power for state in lucks]
        return mean(list(lucks.values()), paid)


def mean(chances: Sequence[Fraction], values: Sequence[Fraction | int]) -> Fraction:
    return sum((chance * value for chance, value in zip(chances, values, strict=True)), Fraction())
