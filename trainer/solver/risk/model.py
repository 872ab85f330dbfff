"""What one deal can pay under perfect play, with one hand or with many drawn from one hold."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from trainer.rules.spot import Spot
from trainer.solver.deals import deals_of
from trainer.solver.game import analyze, best_holds, outcome_counts
from trainer.solver.jit import Ints
from trainer.solver.valuation import pays_of

Floats: TypeAlias = NDArray[np.float64]

_NEGLIGIBLE = 1e-14
_MAX_TRANSFORM = 1 << 20
_MAX_TRANSFORM_WORK = 1 << 26
_TRANSFORM_BATCH = 1 << 16


@dataclass(frozen=True, slots=True, eq=False)
class Draws:
    """A deal is of kind k with chance `weights[k]`; each draw then pays by `chances[k]`."""

    weights: Floats
    chances: Floats


class RiskModel:
    """One game at one bet."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        analysis = analyze(spot)
        self.mean: Fraction = analysis.optimal_return
        self.variance: Fraction = analysis.variance
        chances: dict[Fraction, Fraction] = {}
        for line in analysis.lines:
            if line.probability:
                chances[line.pay] = chances.get(line.pay, Fraction(0)) + line.probability
        self._pays = sorted(chances)
        #: The distinct pays, in whole units of `1 / per_bet` bets, and the chance of each.
        self.per_bet = math.lcm(*(pay.denominator for pay in self._pays))
        self.units: Ints = np.array([int(pay * self.per_bet) for pay in self._pays], np.int64)
        self.chances: Floats = np.array([float(chances[pay]) for pay in self._pays])

    @property
    def pays(self) -> Floats:
        return self.units / self.per_bet

    def draws(self, play: int) -> Draws:
        """With one hand the kind of deal does not matter, so all deals are one kind."""
        return Draws(np.ones(1), self.chances[None]) if play == 1 else self._draws_by_deal

    def sd(self, play: int = 1) -> float:
        """In bets per hand. Hands that share a hold covary by the variance of the deal's EV."""
        draws = self.draws(play)
        covariance = float(draws.weights @ (draws.chances @ self.pays - float(self.mean)) ** 2)
        return math.sqrt(self.variance + (play - 1) * covariance)

    @cached_property
    def _draws_by_deal(self) -> Draws:
        deals, holds = deals_of(self._spot.deck), best_holds(self._spot)
        pays_that = [[value == pay for pay in self._pays] for value in pays_of(self._spot)]
        counts = outcome_counts(self._spot, np.arange(len(holds)), holds) @ np.array(pays_that)
        order = np.lexsort(counts.T)
        counts = counts[order]
        (firsts,) = np.nonzero(np.append(True, (counts[1:] != counts[:-1]).any(axis=1)))
        kinds = counts[firsts]
        weights = np.add.reduceat(deals.weights[order], firsts) / deals.total
        return Draws(weights, kinds / kinds.sum(axis=1, keepdims=True))

    def deal_totals(self, play: int) -> Floats | None:
        """The chance that a deal's hands pay each total of units; None if there are too many."""
        draws = self.draws(play)
        sizes = 2 ** np.ceil(np.log2(self._reach(draws, play) + 2)).astype(np.int64)
        if sizes.max() > _MAX_TRANSFORM or sizes.sum() > _MAX_TRANSFORM_WORK:
            return None
        totals = np.zeros(sizes.max())
        for size in np.unique(sizes).tolist():
            (kinds,) = np.nonzero(sizes == size)
            turns = np.outer(self.units % size, np.arange(size // 2 + 1)) % size / size
            waves = np.exp(-2j * np.pi * turns).view(np.float64)
            spectrum = np.zeros(size // 2 + 1, np.complex128)
            for batch in np.array_split(kinds, 1 + len(kinds) * size // _TRANSFORM_BATCH):
                one = np.einsum("kp,pf->kf", draws.chances[batch], waves).view(np.complex128)
                spectrum += (draws.weights[batch, None] * _power(one, play)).sum(axis=0)
            totals[:size] += np.fft.irfft(spectrum, size)
        totals[totals < _NEGLIGIBLE / 100] = 0
        return totals

    def _reach(self, draws: Draws, play: int) -> Floats:
        """For each kind of deal, a total that it passes too rarely to matter (Chernoff's bound)."""
        reach: Floats = play * np.where(draws.chances > 0, self.units, 0.0).max(axis=1)
        for steepness in np.geomspace(0.25, 512, 24) / max(1, self.units[-1]):
            growth = play * np.log(draws.chances @ np.exp(steepness * self.units))
            bound = (growth + np.log(draws.weights / _NEGLIGIBLE)) / steepness
            reach = np.minimum(reach, bound)
        return reach


def _power(base: NDArray[np.complex128], times: int) -> NDArray[np.complex128]:
    result = base.copy()
    for bit in f"{times:b}"[1:]:
        result *= result
        if bit == "1":
            result *= base
    return result


@lru_cache(maxsize=8)
def risk_model(spot: Spot) -> RiskModel:
    return RiskModel(spot)
