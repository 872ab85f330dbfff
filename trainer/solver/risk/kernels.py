"""The compiled loops of a trip. They call one another, so they share a file: see `jit.kernel`."""

import numpy as np

from trainer.solver.jit import Ints, inlined, kernel
from trainer.solver.risk.model import Floats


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


@kernel
def play_trips(
    kinds: Floats, draws: Floats, hands: int, floors: Floats, marks: Ints, seed: int,
    won: Floats, lasted: Ints,
) -> None:  # fmt: skip
    """Fill `won[mark, trip]` with the winnings so far, and `lasted[trip]` with the deals played."""
    count, one, only = np.uint64(seed), np.uint64(1), np.uint64(0)
    for trip in range(len(lasted)):
        total, deal = 0.0, 0
        for mark in range(len(marks)):
            until = marks[mark]
            if hands == 1:
                while deal < until and total >= floors[np.uint64(deal)]:
                    deal, count = deal + 1, count + one
                    total += _sample(draws, only, count)
            while deal < until and total >= floors[deal]:
                deal, count = deal + 1, count + one
                kind = np.uint64(_sample(kinds, only, count))
                for _ in range(hands):
                    count += one
                    total += _sample(draws, kind, count)
            won[mark, trip] = total
        lasted[trip] = deal
