"""The chance of going broke: on a trip, and in play that never ends. Amounts are in bets."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from trainer.errors import InputError
from trainer.solver.risk.exact import can_be_exact, exact_trip
from trainer.solver.risk.model import RiskModel
from trainer.solver.risk.simulation import simulated_trip
from trainer.solver.risk.trip import MAX_DEALS, PERCENTILES, Terms, Trip


def trip(model: RiskModel, terms: Terms, deals: int, seed: int = 0) -> Trip:
    """Play `deals` deals, or until broke. Exact unless the answer carries margins."""
    if not 1 <= deals <= MAX_DEALS:
        what = "hands" if terms.play == 1 else "deals"
        raise InputError(
            f"A trip is 1 to {MAX_DEALS:,} {what}. For longer than that, use unlimited play."
        )
    if terms.bankroll < terms.play:
        return Trip(1.0, 0.0, 0.0, (0, deals), ((0.0,) * len(PERCENTILES),) * 2)
    if not can_be_exact(model, terms, deals):
        return simulated_trip(model, terms, deals, seed)
    exact = exact_trip(model, terms, deals)
    if exact.bands:
        return exact
    sampled = simulated_trip(model, terms, deals, seed)
    return replace(exact, marks=sampled.marks, bands=sampled.bands, band_trips=sampled.band_trips)


@dataclass(frozen=True, slots=True)
class Unlimited:
    """Play that never ends. Each extra bet of bankroll multiplies the risk by `exp(-decay)`."""

    terms: Terms
    #: 0 when the player has no edge; infinite when no deal can lose.
    decay: float
    #: Whether going broke can leave an odd amount, so that the formula is not quite exact.
    overshoots: bool

    @property
    def _idle(self) -> int:
        """Whole bets that can be left over when a multi-hand player cannot cover a deal."""
        return self.terms.play - 1

    @property
    def ruin(self) -> float:
        if self.terms.bankroll < self.terms.play:
            return 1.0
        bankroll = self.terms.bankroll - self._idle
        return math.exp(-self.decay * (bankroll if self.overshoots else math.floor(bankroll)))

    @property
    def ruin_at_most(self) -> float:
        """A bound that allows for stopping with just under a whole deal's bet left."""
        if not self.overshoots or math.isinf(self.decay):
            return self.ruin
        return math.exp(-self.decay * max(0.0, float(self.terms.bankroll - self.terms.play)))

    def bankroll_for(self, risk: Fraction) -> int | None:
        """The bets, to the nearest one, that give this risk of ruin; None if none is enough."""
        if not Fraction(1, 10**12) <= risk < 1:
            raise InputError("The risk to aim for must be above 0% and below 100%.")
        if not self.decay:
            return None
        return self._idle + max(1, round(-math.log(risk) / self.decay))


def unlimited(model: RiskModel, terms: Terms) -> Unlimited:
    """Solves E[exp(-decay * result of a deal)] = 1 for its positive root."""
    overshoots = terms.play > 1 or model.per_bet > 1 or terms.cashback > 0
    stake = 1 - terms.cashback
    if Fraction(int(model.units[0]), model.per_bet) >= stake:
        return Unlimited(terms, math.inf, overshoots)
    if model.mean <= stake:
        return Unlimited(terms, 0.0, overshoots)
    draws, results = model.draws(terms.play), model.pays - float(stake)

    def too_steep(decay: float) -> bool:
        # expm1 and log1p keep the digits of a tiny edge.
        with np.errstate(over="ignore", divide="ignore"):
            one = (draws.chances @ np.expm1((-decay * results).clip(max=700))).clip(-1)
            return bool(draws.weights @ np.expm1(terms.play * np.log1p(one)) > 0)

    low, high = 1e-30, 1e9
    for _ in range(64):
        middle = math.sqrt(low * high)
        low, high = (low, middle) if too_steep(middle) else (middle, high)
    return Unlimited(terms, low, overshoots)


def cost_per_hour(model: RiskModel, terms: Terms, pace: Fraction, loss_bets: float = 0) -> float:
    """At `pace` deals an hour, giving up `loss_bets` a hand to mistakes. Negative is a profit."""
    return float(pace * terms.play) * (float(1 - terms.cashback - model.mean) + loss_bets)
