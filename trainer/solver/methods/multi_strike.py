"""Multi-Strike, from the top level down: a win is worth its pay plus the levels above it."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

import numpy as np

from trainer.rules.spot import Spot
from trainer.solver.jit import Floats
from trainer.solver.methods.plain import Figures, Method, Strategy, mean
from trainer.solver.solved_games import SolvedGame
from trainer.solver.sweep import Sweep
from trainer.solver.valuation import Valuation, pays_of


class MultiStrikeMethod(Method):
    looks_ahead = True

    def __init__(self, opening: Spot) -> None:
        super().__init__(opening)
        feature = opening.feature
        #: For each level from the first, its spots with and without a free ride, and their chances.
        self._levels = [
            {spot.in_state(state): chance for state, chance in feature.lucks(spot).items()}
            for spot in feature.stages(opening).values()
        ]
        self._pays = pays_of(opening)

    def solve(self) -> SolvedGame:
        sweep = Sweep(self.opening)
        plain = sweep.mean_best(self._pays)

        def best(spot: Spot, above: Fraction) -> Fraction:
            if spot.feature.stage(spot) == len(
                self._levels
            ):  # A win changes nothing about the levels above.
                return plain * spot.multiplier + above
            return sweep.mean_best(self._values(spot, above))

        worths = self._descend(best)
        return SolvedGame(worths[0], tuple(map(float, worths)))

    def valuation(self, spot: Spot) -> Valuation:
        return self._values(spot, self._above(spot))

    def carried(self, spot: Spot, chances: Floats) -> Floats:
        return np.asarray(chances @ self._climbs(spot) * float(self._above(spot)))

    def worth(self, spot: Spot) -> Fraction:
        level = _level(spot)
        return Fraction(self.solved.worths[level - 1] if level > 1 else 0)

    def occurrences(self) -> dict[Spot, float]:
        return {spot: float(share) for spot, share in self._shares.items()}

    def followed(self, strategy: Strategy) -> Fraction:
        sweep, stages = Sweep(self.opening), self.opening.feature.stages(self.opening)
        chances = {stage: sweep.chances(strategy(spot)) for stage, spot in stages.items()}
        return self._descend(
            lambda spot, above: mean(chances[spot.feature.stage(spot)], self._values(spot, above))
        )[0]

    def figures(self, hands: int) -> Figures:
        """The variance is that of a whole game, in wagers for all the levels."""
        shares, played = list(self._shares.values()), self._chances

        def squared(spot: Spot, above: Fraction) -> Fraction:
            wins, later = pays_of(spot, spot.multiplier), self._above(spot)
            both = zip(wins, self._climbs(spot), strict=True)
            return mean(played[spot], [win**2 + up * (2 * win * later + above) for win, up in both])

        by_outcome = list(zip(*played.values(), strict=True))
        times = [share * spot.multiplier for spot, share in self._shares.items()]
        return Figures(
            [mean(shares, chances) / sum(shares) for chances in by_outcome],
            [mean(times, each) * pay for each, pay in zip(by_outcome, self._pays, strict=True)],
            self._descend(squared)[0] - self.solved.optimal_return**2,
        )

    @cached_property
    def _chances(self) -> dict[Spot, list[Fraction]]:
        sweep, stages = Sweep(self.opening), self.opening.feature.stages(self.opening)
        by_stage = {n: sweep.chances(sweep.picks(self.valuation(s))) for n, s in stages.items()}
        return {
            spot: by_stage[spot.feature.stage(spot)] for spots in self._levels for spot in spots
        }

    @cached_property
    def _shares(self) -> dict[Spot, Fraction]:
        shares, reached = dict[Spot, Fraction](), Fraction(1)
        for spots in self._levels:
            shares |= {spot: reached * chance for spot, chance in spots.items()}
            climbs = [mean(self._chances[spot], self._climbs(spot)) for spot in spots]
            reached = mean([shares[spot] for spot in spots], climbs)
        return shares

    def _descend(self, value: Callable[[Spot, Fraction], Fraction]) -> list[Fraction]:
        """Each level's mean `value`, which is given that of the level above."""
        found = [Fraction(0)]
        for spots in reversed(self._levels):
            values = [value(spot, found[0]) for spot in spots]
            found.insert(0, Fraction(float(mean(list(spots.values()), values))))
        return found

    def _above(self, spot: Spot) -> Fraction:
        return Fraction(self.solved.worths[_level(spot)])

    def _climbs(self, spot: Spot) -> list[int]:
        return [
            int(bool(spot.feature.carry(spot, [outcome]))) for outcome in range(len(self._pays))
        ]

    def _values(self, spot: Spot, above: Fraction) -> Valuation:
        times, both = spot.multiplier, zip(self._pays, self._climbs(spot), strict=True)
        return tuple(pay * times + above * climbs for pay, climbs in both)


def _level(spot: Spot) -> int:
    return int(spot.feature.shown(spot)["strike"])
