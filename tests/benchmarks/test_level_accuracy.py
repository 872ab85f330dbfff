"""The level of scripted players whose true loss is known. It prints the table in docs/method.md.

`pytest -s tests/benchmarks/test_level_accuracy.py` takes about 20 minutes. The goals that
docs/method.md lists as missed fail here.
"""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np
import pytest

from tests.practice.level.players import Player, after, level_from, misses_among, play, sit, spot_of
from tests.practice.level.populations import (
    HELD_BACK,
    MIXED,
    SLIPPERS,
    TUNING,
    odd_slips,
    planted_habits,
    population,
    wrong_keys,
)
from trainer.practice.level.result import Level, Readiness

SEED = 12
POPULATIONS = pytest.mark.parametrize("players", [TUNING, HELD_BACK], ids=["tuning", "held_back"])


class Row(NamedTuple):
    sort: object
    loss: float
    level: Level

    @property
    def is_covered(self):
        return self.level.estimate.low <= self.loss <= self.level.estimate.high

    @property
    def is_ready(self):
        return self.level.readiness is Readiness.READY


def share(title, flags):
    print(f"{title}: {sum(flags)} of {len(flags)} ({np.mean(flags or [0]):.0%})")
    return np.mean(flags)


def failing(title, rows):
    """The share that does not pass. Some of them are only told "not sure yet"."""
    share(f"{title}, not ready", [row.level.readiness is Readiness.NOT_READY for row in rows])
    return share(f"{title}, do not pass", [not row.is_ready for row in rows])


def coverage(rows):
    """The least of any sort of player, and that of them all."""
    each = [
        share(f"  range holds, {sort.__name__}", [r.is_covered for r in rows if r.sort is sort])
        for sort in dict.fromkeys(row.sort for row in rows)
    ]
    return min(each), share("range holds, all", [row.is_covered for row in rows])


@POPULATIONS
def test_the_exam(players):
    games, sorts = players
    found = [
        *population(games, [sort for sort in sorts if sort not in SLIPPERS], 15, SEED),
        *population(games, [sort for sort in (wrong_keys, odd_slips) if sort in sorts], 40, SEED),
    ]
    rows = [
        Row(sort, loss, sit(player, spot, 1000 * SEED + number))
        for number, (sort, spot, player, loss) in enumerate(found)
    ]
    slippers = [row for row in rows if row.sort in SLIPPERS]
    by_habit = [row for row in rows if row.sort not in (*SLIPPERS, *MIXED)]
    print(f"\n{len(rows)} players", Counter(row.level.readiness.value for row in rows))
    passed = share("at most 0.1, pass", [row.is_ready for row in rows if row.loss <= 0.001])
    steady = share("  with no slips", [row.is_ready for row in by_habit if row.loss <= 0.001])
    share(
        "  with slips",
        [r.is_ready for r in rows if r.loss <= 0.001 and r.sort in (*SLIPPERS, *MIXED)],
    )
    habits = failing("0.4 by habits", [row for row in by_habit if row.loss >= 0.004])
    slips = failing("0.6 by slips", [row for row in slippers if row.loss >= 0.006])
    failing("0.4 by slips", [row for row in slippers if row.loss >= 0.004])
    least, overall = coverage(rows)
    hands = np.median([row.level.answers for row in rows if row.loss > 0.01])
    print(f"hands: most {max(row.level.answers for row in rows)}, median over 1 point {hands:.0f}")
    assert steady >= 0.95 and habits >= 0.95 and slips >= 0.9
    assert least >= 0.8 and overall >= 0.88 and hands <= 100
    assert passed >= 0.95, "Too few of the players who lose at most 0.1 pass."


@POPULATIONS
@pytest.mark.parametrize("hands", [300, 2000])
def test_ordinary_play(players, hands):
    print(f"\n{hands} random deals")
    rows = [
        Row(sort, loss, level_from(play(player, spot, hands, 1000 * SEED + number), spot))
        for number, (sort, spot, player, loss) in enumerate(population(*players, 15, SEED))
    ]
    least, overall = coverage(rows)
    assert least >= 0.8 and overall >= 0.88


def planted(players, hands):
    """Spots, players with one habit, the habit's cost, and their answers to random deals."""
    for spot in map(spot_of, players[0]):
        habits = planted_habits(spot, random.Random(SEED), 40, players is TUNING)
        for number, player in enumerate(habits):
            yield spot, player.loss(spot), play(player, spot, hands, number)


def is_priced(answers, spot, loss):
    habits = level_from(answers, spot).habits
    return bool(habits) and loss / 2 <= habits[0].loss <= loss * 2


@POPULATIONS
def test_a_planted_habit_is_priced_at_its_fourth_miss(players):
    priced = [
        is_priced(answers[: misses[3] + 1], spot, loss)
        for spot, loss, answers in planted(players, 5000)
        if len(misses := misses_among(answers)) >= 4
    ]
    right = share("\npriced within a factor of two", priced)
    assert right >= 0.85, "Too few habits are priced within a factor of two at their fourth miss."


@POPULATIONS
def test_a_planted_habit_is_priced_after_2000_hands(players):
    priced = [
        is_priced(answers, spot, loss)
        for spot, loss, answers in planted(players, 2000)
        if len(misses_among(answers)) >= 4
    ]
    assert share("\npriced within a factor of two", priced) >= 0.85


@POPULATIONS
def test_a_planted_habit_is_followed_once_it_is_mended(players):
    followed = []
    for number, (spot, loss, before) in enumerate(planted(players, 1000)):
        if loss >= 0.002:
            mended = before + play(Player(), spot, 300, 1000 + number, after(before))
            followed.append(level_from(mended, spot).estimate.loss <= loss / 2)
    assert share("\nlevel at most half the habit's cost, 300 hands after", followed) >= 0.85
