"""The chance of going broke on a trip, exactly where that can be. Amounts are in bets."""

import math
from dataclasses import replace
from fractions import Fraction

from trainer.bankroll.exact import can_be_exact, exact_bankroll, exact_trip
from trainer.bankroll.model import RiskModel
from trainer.bankroll.simulation import simulated
from trainer.bankroll.trip import DEALS, PERCENTILES, RISK, Estimate, Terms, Trip


def trip(model: RiskModel, terms: Terms, deals: int, seed: int = 0) -> Trip:
    """Play `deals` deals, or until broke. Exact unless the answer carries margins."""
    DEALS(Fraction(deals))
    if terms.bankroll < terms.play:
        return Trip(1.0, 0.0, 0.0, (0, deals), ((0.0,) * len(PERCENTILES),) * 2)
    if not can_be_exact(model, terms, deals):
        return simulated(model, terms, deals, seed).trip()
    exact = exact_trip(model, terms, deals)
    if exact.bands:
        return exact
    sampled = simulated(model, terms, deals, seed).trip()
    return replace(exact, marks=sampled.marks, bands=sampled.bands, band_trips=sampled.band_trips)


def trip_bankroll(
    model: RiskModel, terms: Terms, deals: int, risk: Fraction, seed: int = 0
) -> Estimate | None:
    """The fewest bets for which `trip` gives at most this risk; None if too rare to simulate."""
    DEALS(Fraction(deals))
    if can_be_exact(model, terms, deals):
        return Estimate(exact_bankroll(model, terms, deals, RISK(risk)))
    return simulated(model, terms, deals, seed).bankroll(RISK(risk))


def big_wins(model: RiskModel, terms: Terms, deals: int, seed: int = 0) -> Estimate:
    """How many of the deals, if all are played, can be expected to be big wins."""
    if model.jackpots and can_be_exact(model, terms, deals):
        # The hands before the meter is hit are played for it, and the rest for the glass.
        hit = float(model.chances[model.jackpots[0].line])
        before = (1 - (1 - hit) ** deals) / hit if hit else deals
        after, now = (big_wins(phase, terms, 1).value for phase in model.phases)
        return Estimate(before * now + (deals - before) * after)
    if known := model.deal_pays(terms.play):
        units, chances = known
        least = float(math.ceil(terms.big_win * model.per_bet))
        return Estimate(deals * float(chances[units >= least].sum()))
    return simulated(model, terms, deals, seed).big_wins()
