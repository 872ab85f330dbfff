"""The risk of ruin in play that has no set end. Amounts are in bets.

Each bet of bankroll multiplies the risk by R = exp(-decay). Where deals are independent, R is the
root of E[R^result] = 1. Where a game carries something, R makes 1 the largest eigenvalue of the
matrix of moves between its states, each weighted by R^result.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from trainer.bankroll.model import RiskModel, risk_model
from trainer.bankroll.trip import Terms, Unlimited
from trainer.solver.jit import Floats

#: For a decay, the weighted matrix of moves between states, less the identity.
Moves: TypeAlias = Callable[[float], Floats]

_LEAST_DECAY, _MOST_DECAY, _PRECISION = 1e-12, 50.0, 1e-7
#: exp of more than this would overflow.
_LARGEST_EXPONENT = 600


def unlimited(model: RiskModel, terms: Terms) -> Unlimited:
    """Play that never ends, with cash back. A meter is paid once, and its rise is left out.

    The least decay of the meters' phases holds in all of them, so it gives a safe bound.
    """
    found = []
    for phase in model.phases:
        # Multipliers that are showing at the start can only help.
        opening = risk_model(phase.spot.opening)
        found.append(_solve(opening, terms, terms.net_cost))
        if not found[-1].decay:
            return found[-1]
    if len(found) == 1:
        return found[0]
    reserve = (len(model.jackpots) + 1) * max(each.reserve for each in found)
    return Unlimited(terms, min(each.decay for each in found), False, reserve)


def until_hit(model: RiskModel, terms: Terms, line: int) -> Unlimited:
    """Play that ends when this line comes. It is a trip, so cash back does not prolong it."""
    return _solve(risk_model(model.spot.opening), terms, terms.cost, line)


def _solve(model: RiskModel, terms: Terms, cost: Fraction, ends_on: int | None = None) -> Unlimited:
    is_exact = terms.play == 1 == model.per_bet == cost and not model.has_feature
    decay, reserve = _decay(model, terms.play, cost, ends_on)
    return Unlimited(terms, decay, is_exact, reserve)


@lru_cache(maxsize=16)
def _decay(model: RiskModel, play: int, cost: Fraction, ends_on: int | None) -> tuple[float, float]:
    """The decay and the reserve of `Unlimited`, which are the same for every bankroll."""
    edge = model.mean * play - cost
    if play * model.pays[model.chances > 0].min() >= cost:
        return math.inf, 0.0
    if edge <= 0 and ends_on is None:
        return 0.0, 0.0
    goes_on = np.arange(len(model.chances)) != ends_on
    if play > 1 and len(model.chain.is_paid) > 1:
        moves, can_stop = _between_sums(model, play, float(cost), goes_on)
    else:
        moves, can_stop = _between_steps(model, play, float(cost), goes_on)
    guess = 2 * abs(edge) / play / max(model.variance, Fraction(1, 100))
    with np.errstate(all="ignore"):
        decay = _root(
            lambda decay: math.log1p(max(_largest(moves(decay))[0], -0.999)),
            max(float(guess), 1e-9),
        )
        weights = _largest(moves(decay))[1]
    # The eigenvector says how many bets each state is worth. A player can be broke in the best.
    least = max(weights[can_stop].min(), 1e-300)
    reserve = math.log(weights[0] / least) / decay if decay and weights[0] > least else 0.0
    return decay, reserve


def _between_steps(
    model: RiskModel, play: int, cost: float, goes_on: np.ndarray
) -> tuple[Moves, np.ndarray]:
    """For a game that carries nothing, or has one hand. Also, the steps that cost a bet."""
    chain, draws = model.chain, model.staged_draws(play)

    def moves(decay: float) -> Floats:
        matrix = -np.eye(len(chain.is_paid))
        for step, luck in zip(*np.nonzero(chain.lucks), strict=True):
            results = chain.factors[step, luck] * model.pays - cost / play * chain.is_paid[step]
            weighted = np.exp((-decay * results).clip(max=_LARGEST_EXPONENT / play)) * goes_on
            kinds = chain.lucks[step, luck] * draws.weights[chain.stages[step, luck]]
            if play == 1:
                np.add.at(matrix[step], chain.moves[step, luck], kinds @ draws.chances * weighted)
            else:
                matrix[step, step] += kinds @ (draws.chances @ weighted) ** play
        return matrix

    return moves, chain.is_paid


def _between_sums(
    model: RiskModel, play: int, cost: float, goes_on: np.ndarray
) -> tuple[Moves, np.ndarray]:
    """For several hands that each carry a multiplier. Also, the sums that can be reached.

    A sum is taken to be made of its usual mix of multipliers. The next sum's chances are a
    product over the hands, which is taken in the Fourier domain.
    """
    chain, draws = model.chain, model.staged_draws(play)
    count, factors = len(draws.weights), chain.factors[:, 0]
    adds = chain.stages[:, 0] // play
    waves = np.fft.rfft(np.eye(count)[adds], axis=1)
    next_steps = chain.moves[0, 0]
    one_hand = draws.chances @ waves[next_steps]

    # How many hands are on each step, at each sum, as often as deals lead there.
    others = np.fft.irfft(one_hand ** (play - 1), count).clip(0)
    leads_to = draws.chances @ np.eye(len(factors))[next_steps] * model.draws(play).weights[:, None]
    mix = np.stack([np.roll(row, add) for row, add in zip(leads_to.T @ others, adds, strict=True)])
    is_reached = mix.sum(axis=0) > 1e-13
    mix = play * mix[:, is_reached] / mix[:, is_reached].sum(axis=0)

    def moves(decay: float) -> Floats:
        weighted = np.exp(-decay * np.outer(factors, model.pays)) * goes_on
        hands = np.einsum(
            "kl,sl,lf->skf", draws.chances, weighted, waves[next_steps], optimize=True
        )
        # Each step's hand is close to the first step's, so the logarithm of their ratio is smooth.
        logs, first = (
            np.nan_to_num(np.log(hands / hands[0]), neginf=-50, posinf=0).copy(order="C"),
            hands[0] ** play,
        )
        rows = []
        for kinds, counts in zip(draws.weights[is_reached], mix.T, strict=True):
            (used,) = np.nonzero(kinds)
            deals = first[used] * np.exp(
                np.einsum("s,skf->kf", counts, logs.take(used, axis=1).view(float)).view(complex)
            )
            rows.append(np.einsum("k,kf->f", kinds[used], deals))
        matrix = np.fft.irfft(np.array(rows), count)[:, is_reached].clip(0)
        return np.asarray(matrix * math.exp(decay * cost) - np.eye(len(rows)))

    return moves, np.ones(is_reached.sum(), bool)


def _largest(matrix: Floats) -> tuple[float, Floats]:
    """The largest eigenvalue, and its eigenvector."""
    values, vectors = np.linalg.eig(matrix)
    top = values.real.argmax()
    return float(values[top].real), np.abs(vectors[:, top])


def _root(excess: Callable[[float], float], guess: float) -> float:
    """Where a function that is negative and then positive crosses 0."""
    low = high = min(guess, _MOST_DECAY / 100)
    at_low = at_high = excess(low) / low
    while at_low > 0:
        if (low := low / 2) < _LEAST_DECAY:
            return 0.0
        high, at_high, at_low = 2 * low, at_low, excess(low) / low
    while at_high <= 0:
        if (high := high * 2) > _MOST_DECAY / 10:
            return high / 2
        low, at_low, at_high = high / 2, at_high, excess(high) / high
    # Divided by its argument it is nearly a straight line, so secants take only a few steps.
    (before, was), (last, now) = (low, at_low), (high, at_high)
    while high - low > _PRECISION * low:
        guess = last - now * (last - before) / (now - was) if now != was else low
        if abs(guess - last) < _PRECISION * last and abs(last - before) < last / 100:
            return guess
        if not low < guess < high:
            guess = (low + high) / 2
        (before, was), (last, now) = (last, now), (guess, excess(guess) / guess)
        low, high = (low, guess) if now > 0 else (guess, high)
    return low
