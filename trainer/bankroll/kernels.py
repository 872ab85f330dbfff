"""The compiled loops of a trip: those of the exact walk, and then the simulation's."""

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
    #: By phase and stage, the kind of deal; by phase and kind, each hand's line.
    kinds: Floats
    draws: Floats
    #: By step and luck, what a win is multiplied by; by line, its meter's number, or -1.
    factors: Floats
    meters: Ints
    #: By meter: the units that it pays on top of its line's, and those that each deal adds.
    extras: Floats
    rises: Floats


class Steps(NamedTuple):
    """The ways in which one hand can go: from a phase, to a phase, paying so many units."""

    sources: Ints
    targets: Ints
    units: Ints
    chances: Floats


class Totals(NamedTuple):
    """What some hands pay if nobody stops, as runs of chances, since jackpots leave long gaps.

    From phase p, n hands have the runs from `first[p, n]` up to `first[p, n + 1]`.
    """

    first: Ints
    #: For each run: the phase that it ends in, its first total, its place in `mass`, its length.
    runs: Ints
    mass: Floats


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
def go_broke(near: Floats, rises: Ints, steps: Steps, broke: Floats, hand: Ints) -> None:
    """Play a few hands from the heights `near[phase, x]` that the floor will pass during them.

    The floor rises by `rises[t]` after hand t. `broke[phase, x]` becomes the chance of being caught
    by it at x, and `hand[x]` the number of hands played by then.
    """
    now, after = near.copy(), near.copy()
    (phases, size), floor = near.shape, 0
    for played in range(len(rises)):
        for phase in range(phases):
            for x in range(floor, size):
                after[phase, x] = 0.0
        for step in range(len(steps.units)):
            source, chance = now[steps.sources[step]][floor:], steps.chances[step]
            target = after[steps.targets[step]][floor + steps.units[step] :]
            for x in range(len(target)):
                target[x] += chance * source[x]
        for x in range(floor, floor + rises[played]):
            hand[x] = played + 1
            for phase in range(phases):
                broke[phase, x] = after[phase, x]
        floor += rises[played]
        now, after = after, now


@kernel
def take_out(state: Floats, broke: Floats, left: Ints, totals: Totals) -> None:
    """Subtract what those who went broke at each x would have become in `left[x]` more hands."""
    first, runs, mass = totals
    for phase in range(len(broke)):
        for x in range(broke.shape[1]):
            chance = broke[phase, x]
            if chance > 1e-18:
                for run in range(first[phase, left[x]], first[phase, left[x] + 1]):
                    start, source = x + runs[run, 1], mass[runs[run, 2] :]
                    target = state[runs[run, 0]][start : start + runs[run, 3]]
                    for i in range(len(target)):
                        target[i] -= chance * source[i]


@kernel
def add_early_ruin(ruin: Floats, later: Floats, rises: Ints, steps: Steps, totals: Totals) -> None:
    """`go_broke` and `take_out`, run backward: add to `ruin` what meeting the floor adds to it.

    `later[phase, x]` is the risk that remains at x once these hands are over.
    """
    first, runs, mass = totals
    hands, phases = len(rises), len(ruin)
    size = floor = rises.sum()
    now, before = np.zeros((phases, size)), np.zeros((phases, size))
    for left in range(hands):
        rise = rises[hands - 1 - left]
        for phase in range(phases):
            for x in range(floor - rise, floor):
                added = 1.0
                for run in range(first[phase, left], first[phase, left + 1]):
                    start, source = x + runs[run, 1], mass[runs[run, 2] :]
                    target = later[runs[run, 0]][start : start + runs[run, 3]]
                    for i in range(len(target)):
                        added -= source[i] * target[i]
                now[phase, x] = added
            for x in range(floor - rise, size):
                before[phase, x] = 0.0
        floor -= rise
        for step in range(len(steps.units)):
            target, chance = before[steps.sources[step]][floor:], steps.chances[step]
            source = now[steps.targets[step]][floor + steps.units[step] :]
            for x in range(len(source)):
                target[x] += chance * source[x]
        now, before = before, now
    for phase in range(phases):
        for x in range(min(size, ruin.shape[1])):
            ruin[phase, x] += now[phase, x]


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
    """Each trip has random numbers of its own, and is played out even after it has gone broke.

    A phase has a bit for each meter that has not been hit yet.
    """
    starts, is_paid, lucks, stages, pays, moves, kinds, draws, factors, meters, extras, rises = (
        tables
    )
    won, lasted, carried, deepest, big_wins = trips
    one, only, hands = np.uint64(1), np.uint64(0), len(starts)
    steps, last_hit = np.empty(hands, np.uint64), np.empty(len(extras))
    phases = 1 << len(extras)
    stage_count, kind_count = np.uint64(len(kinds) // phases), np.uint64(len(draws) // phases)
    for trip in range(start, stop):
        count = np.uint64(seed + (trip << 32))
        for hand in range(hands):
            steps[hand] = starts[hand]
        for meter in range(len(extras)):
            last_hit[meter] = 0.0
        phase = phases - 1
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
                    luck = (
                        np.uint64(_sample(lucks, steps[0], count)) if lucks.shape[1] > 1 else only
                    )
                    kind = np.uint64(phase) * kind_count
                    if kind_count > one:
                        stage = np.uint64(phase) * stage_count + _stage(stages, steps, luck)
                        kind += np.uint64(_sample(kinds, stage, count + one))
                    count += one + one
                    for hand in range(hands):
                        line, count = np.uint64(_sample(draws, kind, count)), count + one
                        paid += pays[steps[hand], luck, line]
                        meter = meters[line]
                        if meter >= 0:
                            extra = extras[meter] if phase >> meter & 1 else 0.0
                            extra += rises[meter] * (deal - last_hit[meter])
                            paid += factors[steps[hand], luck] * extra
                            phase, last_hit[meter] = phase & ~(1 << meter), deal
                        steps[hand] = moves[steps[hand], luck, line]
                    if is_paid[steps[0]]:
                        break
                total += paid
                bigs += paid >= big
                depth = max(depth, deal * cost - total)
                if is_alive:
                    kept, played, is_alive = total, deal, total >= floors[np.uint64(deal)]
                    if len(is_paid) > 1 and (deal == marks[-1] or not is_alive):
                        carried[trip] = _stage(stages, steps, only)
            won[mark, trip] = kept
        lasted[trip], deepest[trip], big_wins[trip] = played, depth, bigs
