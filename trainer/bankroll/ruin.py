"""The chance of going broke: on a trip, and in play that never ends. Amounts are in bets."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from trainer.bankroll.exact import can_be_exact, exact_bankroll, exact_trip
from trainer.bankroll.model import RiskModel
from trainer.bankroll.simulation import Z95, simulated
from trainer.bankroll.trip import DEALS, PERCENTILES, RISK, Estimate, Terms, Trip, Unlimited
from trainer.solver.jit import Floats

#: So many deals have next to nothing to do with those before them.
_STRETCH = 300


def trip(model: RiskModel, terms: Terms, deals: int, seed: int = 0) -> Trip:
    """Play `deals` deals, or until broke. Exact unless the answer carries margins."""
    DEALS(Fraction(deals))
    if terms.bankroll < terms.play:
        return Trip(1.0, 0.0, 0.0, (0, deals), ((0.0,) * len(PERCENTILES),) * 2)
    if not can_be_exact(model, terms, deals):
        return simulated(model, terms, deals, seed, 1).trip()
    exact = exact_trip(model, terms, deals)
    if exact.bands:
        return exact
    sampled = simulated(model, terms, deals, seed, 1).trip()
    return replace(exact, marks=sampled.marks, bands=sampled.bands, band_trips=sampled.band_trips)


def trip_bankroll(
    model: RiskModel, terms: Terms, deals: int, risk: Fraction, seed: int = 0, effort: float = 1
) -> Estimate | None:
    """The fewest bets for which `trip` gives at most this risk; None if too rare to simulate."""
    DEALS(Fraction(deals))
    if can_be_exact(model, terms, deals):
        return Estimate(exact_bankroll(model, terms, deals, RISK(risk)))
    return simulated(model, terms, deals, seed, effort).bankroll(RISK(risk))


def big_wins(model: RiskModel, terms: Terms, deals: int, seed: int = 0) -> Estimate:
    """How many of the deals, if all are played, can be expected to be big wins."""
    if known := model.deal_pays(terms.play):
        units, chances = known
        least = float(math.ceil(terms.big_win * model.per_bet))
        return Estimate(deals * float(chances[units >= least].sum()))
    return simulated(model, terms, deals, seed, 1).big_wins()


def unlimited(model: RiskModel, terms: Terms, seed: int = 0) -> Unlimited:
    """Solves E[exp(-decay * result of a deal)] = 1 for its positive root."""
    stake = terms.cost / terms.play
    overshoots = terms.play > 1 or model.per_bet > 1 or stake != 1 or model.has_feature
    if Fraction(int(model.units[model.chances > 0].min()), model.per_bet) >= stake:
        return Unlimited(terms, math.inf, overshoots)
    if model.mean <= stake:
        return Unlimited(terms, 0.0, overshoots)
    if model.has_feature:
        return _simulated_unlimited(model, terms, seed)
    draws, results = model.draws(terms.play), model.pays - float(stake)

    def too_steep(decay: float) -> bool:
        # expm1 and log1p keep the digits of a tiny edge.
        one = (draws.chances @ np.expm1((-decay * results).clip(max=700))).clip(-1)
        return bool(draws.weights @ np.expm1(terms.play * np.log1p(one)) > 0)

    return Unlimited(terms, _root(too_steep), overshoots)


def _simulated_unlimited(model: RiskModel, terms: Terms, seed: int) -> Unlimited:
    """The same root for stretches of deals. Their mean is known, so only the rest is sampled."""
    endless = replace(terms, bankroll=Fraction(3 * terms.play * _STRETCH))
    results = simulated(model, endless, _STRETCH, seed, 1).results_with_carried()
    mean = _STRETCH * float(model.mean * terms.play - terms.cost)

    def bend(decay: float) -> Floats:
        beyond_linear: Floats = np.expm1((-decay * results).clip(max=300)) + decay * results
        return beyond_linear

    decay = _root(lambda decay: bend(decay).mean() > decay * mean)
    margin = Z95 * bend(decay).std() / math.sqrt(len(results)) / (decay * mean)
    return Unlimited(terms, decay, True, min(1.0, float(margin)))


def _root(too_steep: Callable[[float], bool]) -> float:
    low, high = 1e-30, 1e9
    with np.errstate(over="ignore", divide="ignore"):
        for _ in range(64):
            middle = math.sqrt(low * high)
            low, high = (low, middle) if too_steep(middle) else (middle, high)
    return low
