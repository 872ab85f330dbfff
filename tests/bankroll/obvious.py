"""Trips worked out in the slow, obvious way."""

import math
from collections import defaultdict
from fractions import Fraction as F

import numpy as np
import pytest

from trainer.rules.spot import Spot
from trainer.solver.game import analyze


def hand_by_hand(games, bankroll, hands, loss=0, cashback=0):
    """The slow, obvious way: the chance of each result, and that of being broke.

    With two games, the first is played until its royal comes, and then the second.
    """
    lines = [[(x.pay, float(x.probability)) for x in analyze(Spot(g, 5)).lines] for g in games]
    state, ends, ruin = {(0, 0): 1.0}, defaultdict(float), 0.0
    scale = math.lcm(*(pay.denominator for each in lines for pay, _ in each))
    lines = [[(int(pay * scale), chance) for pay, chance in each] for each in lines]
    for played in range(1, hands + 1):
        after, least = defaultdict(float), (1 - bankroll + played * (1 + loss)) * scale
        for (game, won), p in state.items():
            for line, (pay, chance) in enumerate(lines[game]):
                after[game if line else len(games) - 1, won + pay] += p * chance
        state, least = {}, math.ceil(least)
        for (game, won), p in after.items():
            if won < least or played == hands:
                ends[F(won, scale) - played * (1 + loss - cashback)] += p
                ruin += p * (won < least)
            elif p > 1e-16:
                state[game, won] = p
    return dict(sorted(ends.items())), ruin


def assert_agrees(result, ends, ruin):
    assert result.margins is None
    assert result.ruin == pytest.approx(ruin, abs=1e-10)
    assert result.ahead == pytest.approx(sum(p for m, p in ends.items() if m > 0), abs=1e-10)
    assert result.mean == pytest.approx(sum(p * m for m, p in ends.items()), abs=1e-4)
    below = np.cumsum(list(ends.values()))
    for percentile, value in result.spread.items():
        expected = list(ends)[np.searchsorted(below, percentile / 100)]
        assert value == pytest.approx(float(expected), abs=1e-6)
