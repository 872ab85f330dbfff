"""What one deal can pay under perfect play, with one hand or with many drawn from one hold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from trainer.bankroll.chain import chain_of
from trainer.bankroll.trip import Jackpot
from trainer.errors import InputError
from trainer.rules.cards import HOLDS
from trainer.rules.meters import with_jackpots
from trainer.rules.spot import Spot
from trainer.solver.deals import deals_of
from trainer.solver.game import analyze, best_holds, occurrences, outcome_counts, worth
from trainer.solver.jit import Floats, Ints

#: Each set of meters is a game to solve, which takes far longer where a game carries something.
MAX_METERS, MAX_METERS_CARRYING = 8, 3
_NEGLIGIBLE = 1e-14
_MAX_TRANSFORM = 1 << 20
_MAX_TRANSFORM_WORK = 1 << 26
_TRANSFORM_BATCH = 1 << 16


@dataclass(frozen=True, slots=True, eq=False)
class Draws:
    """A deal is of kind k with chance `weights[k]`; each draw then pays by `chances[k]`."""

    weights: Floats
    chances: Floats


def kinds_of_deal(spots: Sequence[Spot], split_by_royal: bool) -> Draws:
    """Deals whose best holds draw alike are of one kind. The weights have a row for each spot.

    `split_by_royal` adds two for the first spot: among deals that are no royal, and those that are.
    """
    deals, holds = (
        deals_of(spots[0].deck, spots[0].game.special_royals),
        [best_holds(spot) for spot in spots],
    )
    every, kind_of = np.arange(len(deals.weights)), np.zeros((len(deals.weights), len(HOLDS)), bool)
    for picks in holds:
        kind_of[every, picks] = True
    played = np.nonzero(kind_of)
    counts = outcome_counts(spots[0], *played)
    # Sorting one random sum for each row is many times quicker than sorting the rows.
    sums = counts @ np.random.default_rng(0).integers(1 << 62, size=counts.shape[1])
    _, firsts, numbers = np.unique(sums, return_index=True, return_inverse=True)
    kinds = np.zeros(kind_of.shape, np.int32)
    kinds[played] = numbers
    weights = [np.bincount(kinds[every, picks], deals.weights, len(firsts)) for picks in holds]
    if split_by_royal:
        at = deals.royals
        royals = np.bincount(kinds[at, holds[0][at]], deals.weights[at], len(firsts))
        weights += [weights[0] - royals, royals]
    chances = counts[firsts] / counts[firsts].sum(axis=1, keepdims=True)
    return Draws(np.array([row / row.sum() for row in weights]), chances)


class RiskModel:
    """One game at one bet. Each array has an entry for each line, and then for nothing.

    The spot pays the meters as they stand. `jackpots` says what each falls to when it is hit.
    """

    def __init__(self, spot: Spot, jackpots: tuple[Jackpot, ...] = ()) -> None:
        most = MAX_METERS_CARRYING if spot.feature.carries else MAX_METERS
        if len(jackpots) > most:
            raise InputError(f"A trip on this game can follow {most} meters. Keep the largest.")
        self.spot, self.jackpots = spot, jackpots
        analysis = analyze(spot)
        self.mean: Fraction = analysis.optimal_return
        self.variance: Fraction = analysis.variance
        self.chain = chain_of(spot)
        #: Whether a feature is in play at this bet.
        self.has_feature = not self.chain.is_plain
        pays = [
            spot.game.pay(outcome, spot.coins) / spot.wager if line.probability else Fraction(0)
            for outcome, line in enumerate(analysis.lines)
        ]
        #: The pays before any multiplier, in whole units of `1 / per_bet` bets, and their chances.
        self.per_bet = math.lcm(*(pay.denominator for pay in pays))
        self.units: Ints = np.array([int(pay * self.per_bet) for pay in pays], np.int64)
        self.chances: Floats = np.array([float(line.probability) for line in analysis.lines])
        self.line_returns = [float(line.share_of_return) for line in analysis.lines]

    @cached_property
    def phases(self) -> list["RiskModel"]:
        """The game for each set of meters that have not been hit, with a bit for each meter."""
        if not self.jackpots:
            return [self]
        hit = (
            {each.line: each.after for at, each in enumerate(self.jackpots) if not phase >> at & 1}
            for phase in range(2 ** len(self.jackpots))
        )
        return [risk_model(with_jackpots(self.spot, pays)) for pays in hit]

    def win_multiplier(self, line: int) -> float:
        """What a win on this line is multiplied by, on average."""
        unmultiplied = self.chances[line] * self._shares.sum() * self.pays[line]
        return float(self.line_returns[line] / unmultiplied)

    @property
    def pays(self) -> Floats:
        return self.units / self.per_bet

    def staged_draws(self, play: int) -> Draws:
        """With a row of weights for each stage. One plain hand needs only one kind of deal."""
        if play == 1 and not self.has_feature:
            return Draws(np.ones((1, 1)), self.chances[None])
        return self._kinds

    def draws(self, play: int) -> Draws:
        """Over all stages, as often as they come up."""
        staged, shares = self.staged_draws(play), self._shares / self._shares.sum()
        return Draws(shares @ staged.weights[: len(shares)], staged.chances)

    def sd(self, play: int = 1) -> float:
        """In bets per hand, which grows with the hands that share a hold."""
        return math.sqrt(self.variance if play == 1 else analyze(self.spot, play).variance)

    def at_least_one(self, play: int, deals: int) -> Floats:
        """Each line's chance of coming at least once. Deals are taken to be independent."""
        draws = self.draws(play)
        misses = (draws.weights @ (1 - draws.chances) ** play).clip(max=1)
        chances: Floats = 1 - misses ** (deals * float(self._shares.sum()))
        return chances

    def carried(self, play: int) -> Floats:
        """By stage, what the hands carry is worth this many more bets than at the start."""
        stages = self.spot.feature.stages(self.spot).values()
        return np.array([play * float(worth(stage) - worth(self.spot)) for stage in stages])

    @cached_property
    def _kinds(self) -> Draws:
        spots = list(self.spot.feature.stages(self.spot).values())
        return kinds_of_deal(spots, split_by_royal=self.chain.stages.max() >= len(spots))

    @cached_property
    def _shares(self) -> Floats:
        """The deals at each stage, for each bet paid."""
        feature = self.spot.feature
        shares = dict.fromkeys(feature.stages(self.spot), 0.0)
        for spot, deals in occurrences(self.spot).items():
            shares[feature.stage(spot)] += float(deals)
        return np.array(list(shares.values()))

    def deal_pays(self, play: int) -> tuple[Ints, Floats] | None:
        """Each total of units that a deal can pay, and its chance; None if that is not known."""
        if self.has_feature or self.jackpots:
            return None
        if play == 1:
            return self.units, self.chances
        totals = self.deal_totals(play)
        return None if totals is None else (np.flatnonzero(totals), totals[totals > 0])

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
        for steepness in np.geomspace(0.25, 512, 24) / max(1, self.units.max()):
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


@lru_cache(maxsize=16)
def risk_model(spot: Spot, jackpots: tuple[Jackpot, ...] = ()) -> RiskModel:
    return RiskModel(spot, jackpots)
