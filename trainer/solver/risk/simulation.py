"""A trip by simulation, for the cases that cannot be worked out."""

import math

import numpy as np

from trainer.errors import InputError
from trainer.solver.risk import kernels
from trainer.solver.risk.model import Floats, RiskModel
from trainer.solver.risk.trip import PERCENTILES, Margins, Terms, Trip

MAX_TRIPS = 50_000
MIN_TRIPS = 1_000
#: Hands in a trip whose pays are so fine or so large that each hand must be drawn by itself.
MAX_SEPARATE_HANDS = 1_000_000
_SAMPLES = 150_000_000
_MARKS = 48
_Z95 = 1.96


def simulated_trip(model: RiskModel, terms: Terms, deals: int, seed: int = 0) -> Trip:
    """As many trips as a fixed amount of work allows. One seed always gives one answer."""
    kinds, draws, samples = _tables(model, terms.play)
    if deals * samples > MAX_SEPARATE_HANDS:
        raise InputError(
            f"With these pays a {terms.play}-hand trip is limited to "
            f"{MAX_SEPARATE_HANDS // samples:,} deals. Shorten it, or ask about unlimited play."
        )
    trips = min(MAX_TRIPS, max(MIN_TRIPS, _SAMPLES // (deals * samples) // 100 * 100))
    floors = np.array(terms.floors(deals, model.per_bet), np.float64)
    marks = np.unique(np.linspace(0, deals, _MARKS + 1).round().astype(np.int64))
    won, lasted = np.empty((len(marks), trips)), np.empty(trips, np.int64)
    start = int(np.random.default_rng(seed).integers(1 << 62))
    kernels.play_trips(kinds, draws, samples, floors, marks, start, won, lasted)

    broke = won[-1] < floors[lasted]
    ruin = float(broke.mean())
    ahead = float((~broke & (won[-1] > terms.even(deals, model.per_bet))).mean())
    results = won / model.per_bet - np.minimum(marks[:, None], lasted) * float(terms.cost)
    results.sort(axis=1)
    bands = results[:, [math.ceil(trips * p / 100) - 1 for p in PERCENTILES]].round(6)
    # By Wald's identity the mean follows from the deals played, which vary far less than results.
    edge = float(model.mean * terms.play - terms.cost)
    mean_margin = abs(edge) * _Z95 * float(lasted.std()) / math.sqrt(trips)
    margins = Margins(_margin(ruin, trips), _margin(ahead, trips), mean_margin)
    mean = edge * float(lasted.mean())
    rows = tuple(map(tuple, bands.tolist()))
    return Trip(ruin, ahead, mean, tuple(marks.tolist()), rows, margins, trips)


def _tables(model: RiskModel, play: int) -> tuple[Floats, Floats, int]:
    """Alias tables for the kind of deal and for what it pays, and the samples that a deal takes."""
    totals = model.deal_totals(play) if play > 1 else None
    if totals is not None:
        (possible,) = np.nonzero(totals)
        one_kind = _aliases(np.ones((1, 1)), np.zeros(1))
        return one_kind, _aliases(totals[None, possible], possible.astype(np.float64)), 1
    draws = model.draws(play)
    kinds = _aliases(draws.weights[None], np.arange(len(draws.weights), dtype=np.float64))
    return kinds, _aliases(draws.chances, model.units.astype(np.float64)), play


def _aliases(chances: Floats, values: Floats) -> Floats:
    tables = np.empty((*chances.shape, 3))
    scaled = np.ascontiguousarray(chances / chances.sum(axis=1, keepdims=True))
    kernels.build_aliases(scaled, values, tables)
    return tables


def _margin(share: float, trips: int) -> float:
    """The farther end of Wilson's interval, which is not zero even when no trip went that way."""
    pull = _Z95**2 / trips
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return abs(centre - share) + half
