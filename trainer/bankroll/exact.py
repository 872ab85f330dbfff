"""A trip of single hands, worked out from the distribution of one hand.

The state is the chance of each total of winnings, counted up from the floor below which the
player is broke. A block of hands is one convolution, as if nobody stopped. Only the lowest few
states can meet the floor within the block, so those alone are played hand by hand, and what the
players who went broke would have become is subtracted again.

With a meter there are two phases, before it is hit and after, each with its own strategy. The
meter is rounded down to the units of the other pays.
"""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from trainer.bankroll import kernels
from trainer.bankroll.model import RiskModel
from trainer.bankroll.trip import PERCENTILES, Terms, Trip
from trainer.solver.jit import Floats, Ints
from trainer.solver.valuation import pays_of

_BLOCK = 256
_MARKS = 64
_NEGLIGIBLE = 1e-16
_MAX_STATES = 1 << 17
_MAX_STATE_BLOCKS = 12_000_000
_MAX_FINE_WORK = 200_000
_DIGITS = 11


def can_be_exact(model: RiskModel, terms: Terms, hands: int) -> bool:
    """Pays in n-ths of a bet take n squared times the work, so only shorter trips afford them."""
    per_bet = model.phases[0].per_bet
    is_coarse = per_bet == 1 or (per_bet <= 20 and per_bet**2 * hands <= _MAX_FINE_WORK)
    has_two_phases_at_most = len(model.jackpots) <= 1 and not any(j.rise for j in model.jackpots)
    return terms.play == 1 and not model.has_feature and is_coarse and has_two_phases_at_most


def exact_trip(model: RiskModel, terms: Terms, hands: int) -> Trip:
    """The bands are left empty when a jackpot puts them beyond the states that can be kept."""
    per_bet, cost, net_cost = model.phases[0].per_bet, float(terms.cost), float(terms.net_cost)
    fall = _greatest_fall(model, cost, hands)
    # A bankroll that cannot be lost gives the same results however large it is.
    terms = replace(terms, bankroll=min(terms.bankroll, Fraction(fall + 2)))
    floors = np.array(terms.floors(hands, per_bet))
    block = min(_BLOCK, math.ceil(hands / _MARKS))
    blocks = math.ceil(hands / block)

    # Chance that rises above the states kept is dropped. It cannot come back down by more than
    # `fall`, so everything that far below the top is unaffected. Cantelli bounds the top band.
    odds = PERCENTILES[-1] / (100 - PERCENTILES[-1])
    rise = max(0, float(model.mean - terms.cost) * hands)
    rise += math.sqrt(odds * float(model.variance) * hands)
    affordable = min(_MAX_STATES, _MAX_STATE_BLOCKS * max(1, hands / 100_000) // blocks)
    to_even = 2 * per_bet - int(floors[0])
    trusted = to_even + math.ceil(min(rise * per_bet, affordable))
    walk = _Walk(model, block, trusted + fall * per_bet, cost)
    state = np.zeros((len(model.phases), walk.states))
    state[-1, -floors[0]] = 1

    # For each height at which players went broke, in order: the chance by phase, and the hand.
    broke, broke_at = (
        np.zeros((len(state), floors[-1] - floors[0])),
        np.zeros(floors[-1] - floors[0]),
    )
    broke_with = np.arange(floors[0], floors[-1]) / per_bet
    marks, bands, shares = [0], [(0.0,) * len(PERCENTILES)], np.array(PERCENTILES) / 100
    for number, start in enumerate(range(0, hands, block), 1):
        end = min(hands, start + block)
        passed = slice(floors[start] - floors[0], floors[end] - floors[0])
        state, broke[:, passed], after = walk.advance(state, np.diff(floors[start : end + 1]))
        broke_at[passed] = start + after
        if end == hands or number % max(1, blocks // _MARKS) == 0:
            # Those who are broke are below all who are not.
            stopped = (broke_with - broke_at * net_cost)[: passed.stop]
            order = np.argsort(stopped, kind="stable")
            chances = [broke.sum(axis=0)[order], state[:, :trusted].sum(axis=0)]
            playing = (floors[end] + np.arange(trusted)) / per_bet - end * net_cost
            results = [stopped[order], playing, [np.inf]]
            places = np.searchsorted(np.cumsum(np.concatenate(chances)), shares)
            marks.append(end)
            bands.append(tuple(np.concatenate(results)[places].round(6).tolist()))

    ruin = float(broke.sum())
    behind = broke[:, broke_with - broke_at * net_cost < 1e-9].sum()
    behind += state[:, : max(0, terms.even(hands, per_bet) - floors[-1] + 1)].sum()
    mean = _mean_result(model, terms, hands, broke, broke_at)
    known = tuple(bands) if np.isfinite(bands).all() else ()
    return Trip(_chance(ruin), _chance(1 - float(behind)), mean, tuple(marks), known)


def _mean_result(model: RiskModel, terms: Terms, hands: int, broke: Floats, at: Floats) -> float:
    """By Wald's identity: each phase's edge, times the hands that are played in it."""
    played = hands - broke.sum(axis=0) @ (hands - at)
    mean = float(model.phases[0].mean - terms.net_cost) * played
    if model.jackpots and (hit := model.chances[model.jackpots[0].line]):
        # The chance of a hit on the trip, had nobody stopped, less that of one after stopping.
        comes = -np.expm1(np.log1p(-hit) * np.array([hands, *(hands - at)]))
        before_it = (comes[0] - broke[-1] @ comes[1:]) / hit
        mean += float(model.mean - model.phases[0].mean) * before_it
    return float(mean)


def exact_bankroll(model: RiskModel, terms: Terms, hands: int, risk: Fraction) -> int:
    """The fewest whole bets that go broke at most this often. One walk back gives every risk."""
    per_bet, cost = model.phases[0].per_bet, float(terms.cost)
    rises = np.diff(replace(terms, bankroll=Fraction(1)).floors(hands, per_bet))
    block = min(_BLOCK, math.isqrt(hands))
    walk = _Walk(model, block, (_greatest_fall(model, cost, hands) + 2) * per_bet, cost)
    ruin = np.zeros((len(model.phases), walk.states))
    for start in reversed(range(0, hands, block)):
        ruin = walk.retreat(ruin, rises[start : start + block])
    return 1 + int((ruin[-1, ::per_bet].round(_DIGITS) > float(risk)).sum())


def _chance(value: float) -> float:
    """Rounded to the digits that the transforms keep."""
    return min(1.0, max(0.0, round(value, _DIGITS)))


def _greatest_fall(model: RiskModel, cost: float, hands: int) -> int:
    """A loss in bets that the trip reaches less than once in 10^13 (Chernoff's bound)."""
    steepness = np.geomspace(1e-5, 30, 200)
    each = [np.exp(np.outer(steepness, cost - x.pays).clip(-600)) @ x.chances for x in model.phases]
    growth = np.log(np.max(each, axis=0))
    return math.ceil(min(hands * cost, ((hands * growth.clip(0) + 30) / steepness).min()))


def _steps(model: RiskModel) -> list[tuple[int, int, int, float]]:
    """Each way that a hand can go: its phase, the next phase, the units paid, and the chance."""
    per_bet, metered = model.phases[0].per_bet, [jackpot.line for jackpot in model.jackpots]
    return [
        (phase, 0 if line in metered else phase, math.floor(pay), game.chances[line])
        for phase, game in enumerate(model.phases)
        for line, pay in enumerate(pays_of(game.spot, per_bet))
        if game.chances[line]
    ]


class _Walk:
    """Carries a chance for each phase and height above the floor through a block of hands."""

    def __init__(self, model: RiskModel, block: int, states: int, cost: float) -> None:
        self.states, self._phases = states, len(model.phases)
        self._span = states + block * math.ceil(cost * model.phases[0].per_bet)
        within = [step for step in _steps(model) if step[2] < self._span]
        sources, targets, units = (
            np.array([step[at] for step in within], np.int64) for at in range(3)
        )
        self._steps = kernels.Steps(sources, targets, units, np.array([step[3] for step in within]))
        self._totals = self._tabulate(block)
        longest = int((self._totals.runs[:, 1] + self._totals.runs[:, 3]).max())
        self._size = _quick_size(max(states + longest, self._span))
        self._spectra: dict[int, np.typing.NDArray[np.complex128]] = {}

    def _tabulate(self, block: int) -> kernels.Totals:
        """What 0 to `block` hands pay, from each phase."""
        runs, masses, stored, count = [], [], 0, 0
        first = np.zeros((self._phases, block + 2), np.int64)
        for origin in range(self._phases):
            totals = np.eye(self._phases)[origin][:, None]
            for hands in range(block + 1):
                first[origin, hands] = count
                phases, edges = np.nonzero(np.diff(totals > 0, prepend=False, append=False))
                starts, lengths = edges[::2], edges[1::2] - edges[::2]
                places = stored + np.cumsum(lengths) - lengths
                runs.append(np.stack([phases[::2], starts, places, lengths], axis=1))
                masses.append(totals[totals > 0])
                stored, count = stored + len(masses[-1]), count + len(starts)
                reach = min(self._span, edges.max(initial=0) + self._steps.units.max(initial=0))
                used, after = totals[:, : edges.max(initial=0)], np.zeros((self._phases, reach))
                for source, target, unit, chance in zip(*self._steps, strict=True):
                    part = after[target, unit : unit + used.shape[1]]
                    part += chance * used[source, : len(part)]
                totals = np.where(after > _NEGLIGIBLE, after, 0)
            first[origin, -1] = count
        return kernels.Totals(first, np.concatenate(runs), np.concatenate(masses))

    def _spectrum(self, hands: int) -> np.typing.NDArray[np.complex128]:
        """`[phase, later phase]`: the transform of what this many hands pay."""
        if hands not in self._spectra:
            first, runs, mass = self._totals
            totals = np.zeros((self._phases, self._phases, self._span))
            for origin, (begin, end) in enumerate(first[:, hands : hands + 2]):
                for phase, start, place, length in runs[begin:end]:
                    totals[origin, phase, start : start + length] = mass[place : place + length]
            self._spectra[hands] = np.fft.rfft(totals, self._size)
        return self._spectra[hands]

    def advance(self, state: Floats, rises: Ints) -> tuple[Floats, Floats, Ints]:
        """The chance of each height after the block; of going broke at each, and on which hand."""
        hands, passed, states = len(rises), int(rises.sum()), self.states
        near, broke = np.zeros((2, self._phases, passed))
        near[:, :states], after = state[:, :passed], np.zeros(passed, np.int64)
        kernels.go_broke(near, rises, self._steps, broke, after)
        spectrum = (np.fft.rfft(state, self._size)[:, None] * self._spectrum(hands)).sum(axis=0)
        free = np.fft.irfft(spectrum, self._size)
        kernels.take_out(free, broke, hands - after, self._totals)
        return free[:, passed : passed + states], broke, after

    def retreat(self, ruin: Floats, rises: Ints) -> Floats:
        """The risk from each height before the block, given that from each height after it."""
        later = np.hstack([np.zeros((self._phases, rises.sum())), ruin])
        spectrum = (np.fft.rfft(later, self._size) * self._spectrum(len(rises)).conj()).sum(axis=1)
        before = np.fft.irfft(spectrum, self._size)[:, : self.states].copy()
        kernels.add_early_ruin(before, later, rises, self._steps, self._totals)
        return before


def _quick_size(least: int) -> int:
    """The smallest transform of at least this size that has only small factors."""
    return min(odd << (math.ceil(least / odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15))
