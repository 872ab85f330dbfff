"""Trips by simulation, for the cases that cannot be worked out."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np

from trainer.bankroll import kernels
from trainer.bankroll.model import RiskModel
from trainer.bankroll.trip import PERCENTILES, Estimate, Margins, Terms, Trip
from trainer.errors import InputError
from trainer.solver.jit import Floats, Ints, in_parallel
from trainer.solver.valuation import pays_of

MAX_TRIPS = 50_000
MIN_TRIPS = 1_000
#: Hands in a trip whose hands must each be drawn by itself.
MAX_SEPARATE_HANDS = 1_000_000
Z95 = 1.96
_SAMPLES = 150_000_000
_MARKS = 48


class Simulation:
    """As many trips as a fixed amount of work allows. One seed always deals the same trips."""

    def __init__(self, model: RiskModel, terms: Terms, deals: int, seed: int) -> None:
        tables, self._carried = _tables(model, terms.play), model.carried(terms.play)
        samples = max(1, len(tables.starts))
        if deals * samples > MAX_SEPARATE_HANDS:
            raise InputError(
                f"In this game a {terms.play}-hand trip is limited to "
                f"{MAX_SEPARATE_HANDS // samples:,} deals. Shorten it, or ask about unlimited play."
            )
        affordable = min(MAX_TRIPS, _SAMPLES // (deals * (1 + len(tables.starts))))
        self._count = count = max(MIN_TRIPS, affordable // 100 * 100)
        self._model, self._terms, self._deals = model, terms, deals
        self._per_bet = per_bet = model.phases[0].per_bet
        self._floors = np.array(terms.floors(deals, per_bet), np.float64)
        self._marks = np.unique(np.linspace(0, deals, _MARKS + 1).round().astype(np.int64))
        won, whole = np.empty((len(self._marks), count)), np.empty((3, count), np.int64)
        self._trips = kernels.Trips(won, whole[0], whole[1], np.empty(count), whole[2])
        cost, start = terms.cost * per_bet, np.random.default_rng(seed).integers(1 << 62)
        big_win = float(math.ceil(terms.big_win * per_bet))
        asked = tables, self._floors, self._marks, float(cost), big_win, int(start)
        in_parallel(lambda *span: kernels.play_trips(*asked, self._trips, *span), count)

    def trip(self) -> Trip:
        model, terms, count = self._model, self._terms, self._count
        won, lasted = self._trips.won[-1], self._trips.lasted
        broke = won < self._floors[lasted]
        ruin = float(broke.mean())
        ahead = float((self._results()[-1] > 1e-9).mean())
        results = np.sort(self._results(), axis=1)
        bands = results[:, [math.ceil(count * p / 100) - 1 for p in PERCENTILES]].round(6)
        # By Wald's identity the mean follows from the deals played, which vary far less than
        # results do, and from the worth of whatever is left on the machine.
        edge = float(model.mean * terms.play - terms.net_cost)
        mean = _mean(edge * lasted - self._carried[self._trips.carried])
        if model.jackpots:  # There, the edge changes along the way.
            mean = _mean(results[-1])
        margins = Margins(_margin(ruin, count), _margin(ahead, count), mean.margin or 0.0)
        rows = tuple(map(tuple, bands.tolist()))
        return Trip(ruin, ahead, mean.value, tuple(self._marks.tolist()), rows, margins, count)

    def bankroll(self, risk: Fraction) -> Estimate | None:
        falls = np.sort(self._trips.deepest)[::-1] / self._per_bet
        allowed = math.floor(risk * self._count)
        spread = math.ceil(Z95 * math.sqrt(self._count * risk * (1 - risk)))
        if allowed < spread:
            return None
        most, fall, least = falls.take([allowed - spread, allowed, allowed + spread], mode="clip")
        margin = math.ceil(max(most - fall, fall - least))
        return Estimate(self._terms.play + math.ceil(round(fall, 7)), margin)

    def big_wins(self) -> Estimate:
        return _mean(self._trips.big_wins.astype(np.float64))

    def _results(self) -> Floats:
        played = np.minimum(self._marks[:, None], self._trips.lasted)
        results: Floats = self._trips.won / self._per_bet - played * float(self._terms.net_cost)
        return results


@lru_cache(maxsize=3)  # Several figures are read from the same trips.
def simulated(model: RiskModel, terms: Terms, deals: int, seed: int) -> Simulation:
    return Simulation(model, terms, deals, seed)


@lru_cache(maxsize=1)
def _tables(model: RiskModel, play: int) -> kernels.Tables:
    chain, starts = model.chain, np.resize(model.chain.starts, play)
    if known := model.deal_pays(play):
        units, chances = known
        starts, kinds, draws = starts[:0], _aliases(np.ones((1, 1))), _aliases(chances[None], units)
    else:
        staged = [phase.staged_draws(play) for phase in model.phases]
        most = max(len(each.chances) for each in staged)
        padded = [(each, (0, most - len(each.chances))) for each in staged]
        kinds = _aliases(np.vstack([np.pad(each.weights, ((0, 0), pad)) for each, pad in padded]))
        draws = _aliases(np.vstack([np.pad(x.chances, (pad, (0, 0)), "edge") for x, pad in padded]))
    fallen, meters = model.phases[0], np.full(len(model.chances), -1)
    meters[[jackpot.line for jackpot in model.jackpots]] = range(len(model.jackpots))
    per_coin = Fraction(fallen.per_bet, model.spot.wager)
    return kernels.Tables(
        starts,
        chain.is_paid,
        _aliases(chain.lucks),
        chain.stages,
        chain.factors[:, :, None] * np.array(pays_of(fallen.spot, fallen.per_bet), float),
        chain.moves,
        kinds,
        draws,
        chain.factors,
        meters,
        np.array([(each.now - each.after) * per_coin for each in model.jackpots], float),
        np.array([each.rise * play * fallen.per_bet for each in model.jackpots], float),
    )


def _aliases(chances: Floats, values: Ints | None = None) -> Floats:
    """A table for each row of chances. With no values, a sample is a column's number."""
    values = np.arange(chances.shape[1]) if values is None else values
    tables = np.empty((*chances.shape, 3))
    scaled = np.ascontiguousarray(chances / chances.sum(axis=1, keepdims=True))
    kernels.build_aliases(scaled, values.astype(np.float64), tables)
    return tables


def _mean(values: Floats) -> Estimate:
    return Estimate(float(values.mean()), Z95 * float(values.std()) / math.sqrt(len(values)))


def _margin(share: float, trips: int) -> float:
    """The farther end of Wilson's interval, which is not zero even when no trip went that way."""
    pull = Z95**2 / trips
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return abs(centre - share) + half
