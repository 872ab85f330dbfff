"""The compiled loops of a trip. They call one another, so they share a file: see `jit.kernel`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.solver.jit import Flags, Floats, Ints, inlined, kernel


class Tables(NamedTuple):
    """A `Chain`, and the draws. `lucks`, `kinds` and `draws` are alias tables."""

    #: A step for each hand. With none, one sample of `draws` is a whole deal's pay.
    starts: Ints
    is_paid: Flags
    lucks: Floats
    stages: Ints
    #: By step, luck and line: the units paid, and the next step.
    pays: Floats
    moves: Ints
    #: By stage, the kind of deal; by that, each hand's line.
    kinds: Floats
    draws: Floats


class Trips(NamedTuple):
    """A figure for each trip. Amounts are in units."""

    #: Until it ends or goes broke: its winnings at each mark, its deals, and its next stage.
    won: Floats
    lasted: Ints
    carried: Ints
    #: Had it never stopped: the furthest that it fell behind, and its number of big wins.
    deepest: Floats
    big_wins: Ints


@kernel
def go_broke(
    near: Floats, rises: Ints, units: Ints, chances: Floats, broke: Floats, hand: Ints
) -> None:
    """Play a few hands from the states that the floor will pass during them.

    The floor rises by `rises[t]` after hand t. `broke[x]` becomes the chance of being caught by
    it at x, and `hand[x]` the number of hands played by then.
    """
    now, after = near.copy(), near.copy()
    size, floor = len(near), 0
    for played in range(len(rises)):
        for x in range(floor, size):
            after[x] = 0.0
        for pay in range(len(units)):
            source, target, chance = now[floor:], after[floor + units[pay] :], chances[pay]
            for x in range(len(target)):
                target[x] += chance * source[x]
        for x in range(floor, floor + rises[played]):
            broke[x], hand[x] = after[x], played + 1
        floor += rises[played]
        now, after = after, now


@kernel
def take_out(
    state: Floats, broke: Floats, left: Ints, runs: Ints, first: Ints, mass: Floats
) -> None:
    """Subtract what those who went broke at each x would have become in `left[x]` more hands.

    What n hands pay is in `runs[first[n]:first[n + 1]]`: each a total, a place in `mass`, a length.
    """
    for x in range(len(broke)):
        chance = broke[x]
        if chance > 1e-18:
            for run in range(first[left[x]], first[left[x] + 1]):
                start = x + runs[run, 0]
                target, source = state[start : start + runs[run, 2]], mass[runs[run, 1] :]
                for i in range(len(target)):
                    target[i] -= chance * source[i]


@kernel
def add_early_ruin(
    ruin: Floats, later: Floats, rises: Ints, units: Ints, chances: Floats, runs: Ints, first: Ints,
    mass: Floats,
) -> None:  # fmt: skip
    """`go_broke` and `take_out`, run backward: add to `ruin[x]` what meeting the floor adds to it.

    `later[x]` is the risk that remains at x once these hands are over.
    """
    hands = len(rises)
    size = floor = rises.sum()
    now, before = np.zeros(size), np.zeros(size)
    for left in range(hands):
        rise = rises[hands - 1 - left]
        for x in range(floor - rise, floor):
            now[x] = 1.0
            for run in range(first[left], first[left + 1]):
                start = x + runs[run, 0]
                target, source = later[start : start + runs[run, 2]], mass[runs[run, 1] :]
                for i in range(len(target)):
                    now[x] -= source[i] * target[i]
        floor -= rise
        for x in range(floor, size):
            before[x] = 0.0
        for pay in range(len(units)):
            target, source, chance = before[floor:], now[floor + units[pay] :], chances[pay]
            for x in range(len(source)):
                target[x] += chance * source[x]
        now, before = before, now
    for x in range(min(size, len(ruin))):
        ruin[x] += now[x]


@kernel
def build_aliases(chances: Floats, values: Floats, tables: Floats) -> None:
    """Walker's alias method. A slot holds a cut, the value below it and the value above it."""
    size = len(values)
    small, large = np.empty(size, np.int64), np.empty(size, np.int64)
    for kind in range(len(chances)):
        table, smalls, larges = tables[kind], 0, 0
        for i in range(size):
            table[i, 0], table[i, 1], table[i, 2] = chances[kind, i] * size, values[i], values[i]
            if table[i, 0] < 1:
                small[smalls], smalls = i, smalls + 1
            else:
                large[larges], larges = i, larges + 1
        while smalls and larges:
            short, giver = small[smalls - 1], large[larges - 1]
            table[short, 2] = values[giver]
            table[giver, 0] -= 1 - table[short, 0]
            if table[giver, 0] < 1:
                small[smalls - 1], larges = giver, larges - 1
            else:
                smalls -= 1


@inlined
def _sample(tables: Floats, kind: np.uint64, count: np.uint64) -> float:
    """The value picked by the SplitMix64 generator's number `count`."""
    z = count * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    spot = np.int64((z ^ z >> np.uint64(31)) >> np.uint64(12)) * (tables.shape[1] * 2.0**-52)
    slot = np.int64(spot)
    side = 1 + (spot - slot >= tables[kind, np.uint64(slot), 0])
    return float(tables[kind, np.uint64(slot), np.uint64(side)])


@inlined
def _stage(stages: Ints, steps: NDArray[np.uint64], luck: np.uint64) -> np.uint64:
    total = 0
    for hand in range(len(steps)):
        total += stages[steps[hand], luck]
    return np.uint64(total / len(steps))


@kernel
def play_trips(
    tables: Tables, floors: Floats, marks: Ints, cost: float, big: float, seed: int, trips: Trips,
    start: int, stop: int,
) -> None:  # fmt: skip
    """Each trip has random numbers of its own, and is played out even after it has gone broke."""
    starts, is_paid, lucks, stages, pays, moves, kinds, draws = tables
    won, lasted, carried, deepest, big_wins = trips
    one, only, hands = np.uint64(1), np.uint64(0), len(starts)
    steps = np.empty(hands, np.uint64)
    for trip in range(start, stop):
        count = np.uint64(seed + (trip << 32))
        for hand in range(hands):
            steps[hand] = starts[hand]
        total = kept = depth = 0.0
        deal = played = bigs = carried[trip] = 0
        is_alive = True
        for mark in range(len(marks)):
            until = marks[mark]
            while deal < until:
                deal, count, paid = deal + 1, count + one, 0.0
                if not hands:
                    paid = _sample(draws, only, count)
                while hands:
                    luck = np.uint64(_sample(lucks, steps[0], count))
                    kind = np.uint64(_sample(kinds, _stage(stages, steps, luck), count + one))
                    count += one + one
                    for hand in range(hands):
                        line, count = np.uint64(_sample(draws, kind, count)), count + one
                        paid += pays[steps[hand], luck, line]
                        steps[hand] = moves[steps[hand], luck, line]
                    if is_paid[steps[0]]:
                        break
                total += paid
                bigs += paid >= big
                depth = max(depth, deal * cost - total)
                if is_alive:
                    kept, played, is_alive = total, deal, total >= floors[np.uint64(deal)]
                    if hands and (deal == marks[-1] or not is_alive):
                        carried[trip] = _stage(stages, steps, only)
            won[mark, trip] = kept
        lasted[trip], deepest[trip], big_wins[trip] = played, depth, bigs
