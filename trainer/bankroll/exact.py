"""A trip of single hands, worked out from the distribution of one hand.

The state is the chance of each total of winnings, counted up from the floor below which the
player is broke. A block of hands is one convolution, as if nobody stopped. Only the lowest few
states can meet the floor within the block, so those alone are played hand by hand, and what the
players who went broke would have become is subtracted again.
"""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from trainer.bankroll import kernels
from trainer.bankroll.model import RiskModel
from trainer.bankroll.trip import PERCENTILES, Terms, Trip
from trainer.solver.jit import Floats, Ints

_BLOCK = 256
_MARKS = 64
_NEGLIGIBLE = 1e-16
_MAX_STATES = 1 << 17
_MAX_STATE_BLOCKS = 12_000_000
_MAX_FINE_WORK = 200_000
_DIGITS = 11


def can_be_exact(model: RiskModel, terms: Terms, hands: int) -> bool:
    """Pays in n-ths of a bet take n squared times the work, so only shorter trips afford them."""
    fine = model.per_bet <= 20 and model.per_bet**2 * hands <= _MAX_FINE_WORK
    return terms.play == 1 and not model.has_feature and (model.per_bet == 1 or fine)


def exact_trip(model: RiskModel, terms: Terms, hands: int) -> Trip:
    """The bands are left empty when a jackpot puts them beyond the states that can be kept."""
    per_bet, cost = model.per_bet, float(terms.cost)
    edge = float(model.mean - terms.cost)
    fall = _greatest_fall(model, cost, hands)
    # A bankroll that cannot be lost gives the same results however large it is.
    terms = replace(terms, bankroll=min(terms.bankroll, Fraction(fall + 2)))
    floors = np.array(terms.floors(hands, per_bet))
    block = min(_BLOCK, math.ceil(hands / _MARKS))
    blocks = math.ceil(hands / block)

    # Chance that rises above the states kept is dropped. It cannot come back down by more than
    # `fall`, so everything that far below the top is unaffected. Cantelli bounds the top band.
    odds = PERCENTILES[-1] / (100 - PERCENTILES[-1])
    rise = max(0, edge * hands) + math.sqrt(odds * float(model.variance) * hands)
    affordable = min(_MAX_STATES, _MAX_STATE_BLOCKS * max(1, hands / 100_000) // blocks)
    to_even = 2 * per_bet - int(floors[0])
    trusted = to_even + math.ceil(min(rise * per_bet, affordable))
    walk = _Walk(model, block, trusted + fall * per_bet, cost)
    state = np.zeros(walk.states)
    state[-floors[0]] = 1

    ruin = played = lost = 0.0
    marks, bands = [0], [(0.0,) * len(PERCENTILES)]
    for number, start in enumerate(range(0, hands, block), 1):
        end = min(hands, start + block)
        state, broke, after = walk.advance(state, np.diff(floors[start : end + 1]))
        results = (floors[start] + np.arange(len(broke))) / per_bet - (start + after) * cost
        ruin += float(broke.sum())
        played += float(broke @ (start + after))
        lost += float(broke @ results)
        if end == hands or number % max(1, blocks // _MARKS) == 0:
            below = ruin + np.cumsum(state[:trusted])
            places = np.searchsorted(below, np.array(PERCENTILES) / 100)
            band = np.where(places < trusted, (floors[end] + places) / per_bet - end * cost, np.inf)
            # Those who are broke have less than a bet left, and are shown at their average.
            band[np.array(PERCENTILES) / 100 <= ruin] = lost / max(ruin, _NEGLIGIBLE)
            marks.append(end)
            bands.append(tuple(band.round(6).tolist()))

    behind = float(state[: terms.even(hands, per_bet) - floors[-1] + 1].sum())
    mean = edge * (played + (1 - ruin) * hands)  # Wald's identity.
    known = tuple(bands) if np.isfinite(bands).all() else ()
    return Trip(_chance(ruin), _chance(1 - ruin - behind), mean, tuple(marks), known)


def exact_bankroll(model: RiskModel, terms: Terms, hands: int, risk: Fraction) -> int:
    """The fewest whole bets that go broke at most this often. One walk back gives every risk."""
    per_bet, cost = model.per_bet, float(terms.cost)
    rises = np.diff(replace(terms, bankroll=Fraction(1)).floors(hands, per_bet))
    block = min(_BLOCK, math.isqrt(hands))
    walk = _Walk(model, block, (_greatest_fall(model, cost, hands) + 2) * per_bet, cost)
    ruin = np.zeros(walk.states)
    for start in reversed(range(0, hands, block)):
        ruin = walk.retreat(ruin, rises[start : start + block])
    return 1 + int((ruin[::per_bet].round(_DIGITS) > float(risk)).sum())


def _chance(value: float) -> float:
    """Rounded to the digits that the transforms keep."""
    return min(1.0, max(0.0, round(value, _DIGITS)))


def _greatest_fall(model: RiskModel, cost: float, hands: int) -> int:
    """A loss in bets that the trip reaches less than once in 10^13 (Chernoff's bound)."""
    steepness = np.geomspace(1e-5, 30, 200)
    growth = np.log(np.exp(np.outer(steepness, cost - model.pays).clip(-600)) @ model.chances)
    return math.ceil(min(hands * cost, ((hands * growth.clip(0) + 30) / steepness).min()))


class _Walk:
    """Carries a chance for each height above the floor through a block of hands."""

    def __init__(self, model: RiskModel, block: int, states: int, cost: float) -> None:
        self.states = states
        self._span = states + block * math.ceil(cost * model.per_bet)
        within = model.units < self._span
        self._units, self._chances = model.units[within], model.chances[within]
        self._tabulate(block)
        self._size = _quick_size(states + int((self._runs[:, 0] + self._runs[:, 2]).max()))
        self._size = max(self._size, _quick_size(self._span))
        self._spectra: dict[int, np.typing.NDArray[np.complex128]] = {}

    def _tabulate(self, block: int) -> None:
        """What 0 to `block` hands pay, kept as runs, since jackpots leave long gaps."""
        runs, first, masses, stored = [], [0], [], 0
        totals: Floats = np.ones(1)
        for _ in range(block + 1):
            edges = np.flatnonzero(np.diff(totals > 0, prepend=False, append=False)).reshape(-1, 2)
            starts, lengths = edges[:, 0], edges[:, 1] - edges[:, 0]
            runs.append(np.stack([starts, stored + np.cumsum(lengths) - lengths, lengths], axis=1))
            masses.append(totals[totals > 0])
            stored += len(masses[-1])
            first.append(first[-1] + len(edges))
            used, after = totals[: edges.max(initial=0)], np.zeros(self._span)
            for unit, chance in zip(self._units, self._chances, strict=True):
                target = after[unit : unit + len(used)]
                target += chance * used[: len(target)]
            totals = np.where(after > _NEGLIGIBLE, after, 0)
        self._runs, self._first = np.concatenate(runs), np.array(first)
        self._mass = np.concatenate(masses)

    def _spectrum(self, hands: int) -> np.typing.NDArray[np.complex128]:
        if hands not in self._spectra:
            totals = np.zeros(self._span)
            for start, place, length in self._runs[self._first[hands] : self._first[hands + 1]]:
                totals[start : start + length] = self._mass[place : place + length]
            self._spectra[hands] = np.fft.rfft(totals, self._size)
        return self._spectra[hands]

    def advance(self, state: Floats, rises: Ints) -> tuple[Floats, Floats, Ints]:
        """The chance of each height after the block; of going broke at each, and on which hand."""
        hands, passed, states = len(rises), int(rises.sum()), self.states
        near, broke, after = np.zeros(passed), np.zeros(passed), np.zeros(passed, np.int64)
        near[:states] = state[:passed]
        kernels.go_broke(near, rises, self._units, self._chances, broke, after)
        free = np.fft.irfft(np.fft.rfft(state, self._size) * self._spectrum(hands), self._size)
        kernels.take_out(free, broke, hands - after, self._runs, self._first, self._mass)
        return free[passed : passed + states], broke, after

    def retreat(self, ruin: Floats, rises: Ints) -> Floats:
        """The risk from each height before the block, given that from each height after it."""
        later = np.concatenate([np.zeros(rises.sum()), ruin])
        spectrum = np.fft.rfft(later, self._size) * self._spectrum(len(rises)).conj()
        before = np.fft.irfft(spectrum, self._size)[: self.states]
        runs = self._runs, self._first, self._mass
        kernels.add_early_ruin(before, later, rises, self._units, self._chances, *runs)
        return before


def _quick_size(least: int) -> int:
    """The smallest transform of at least this size that has only small factors."""
    return min(odd << (math.ceil(least / odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15))
