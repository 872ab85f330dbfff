"""The compiled loops of Ultimate X."""

import numpy as np

from trainer.solver.jit import Floats, Ints, Rows, kernel
from trainer.solver.kernels import BLOCK, score_block

#: Values within this share of each other are equal. Rounding errors are a hundredth of it.
TIE = 1e-13
_ODD = 0x2545F4914F6CDD1D


@kernel
def find_rivals(
    rows: Rows,
    lows: Floats,
    highs: Floats,
    marks: Ints,
    scales: Floats,
    band: float,
    masks: Ints,
    keys: Ints,
    start: int,
    stop: int,
) -> None:
    """For each deal, a bit for each hold that comes within `band` of the best, and a key for them.

    A hold's value is a straight line from its total of `lows` to that of `highs`. Against the
    best hold at either end, it comes nearest to those two at an end or where they cross.
    """
    low, high, mark = np.empty(32 * BLOCK), np.empty(32 * BLOCK), np.empty(32 * BLOCK, np.int64)
    first_low, first_high = np.empty(BLOCK), np.empty(BLOCK)
    last_low, last_high = np.empty(BLOCK), np.empty(BLOCK)
    cross, level = np.empty(BLOCK), np.empty(BLOCK)
    mask, key = np.empty(BLOCK, np.int64), np.empty(BLOCK, np.int64)
    for block in range(start, stop):
        score_block(lows, rows, block, low)
        score_block(highs, rows, block, high)
        score_block(marks, rows, block, mark)
        for deal in range(BLOCK):
            first_low[deal] = last_high[deal] = -np.inf
            mask[deal] = key[deal] = 0
        for hold in range(32):
            at, scale = np.uint64(hold * BLOCK), scales[hold]
            for deal in range(BLOCK):
                a, b = low[at + np.uint64(deal)] * scale, high[at + np.uint64(deal)] * scale
                first_high[deal] = b if a > first_low[deal] else first_high[deal]
                last_low[deal] = a if b > last_high[deal] else last_low[deal]
                first_low[deal], last_high[deal] = max(first_low[deal], a), max(last_high[deal], b)
        for deal in range(BLOCK):
            lead, lag = first_low[deal] - last_low[deal], last_high[deal] - first_high[deal]
            cross[deal] = lead / (lead + lag) if lead > 0 else 0.0
            level[deal] = first_low[deal] + cross[deal] * (first_high[deal] - first_low[deal])
        for hold in range(32):
            at, scale = np.uint64(hold * BLOCK), scales[hold]
            for deal in range(BLOCK):
                a, b = low[at + np.uint64(deal)] * scale, high[at + np.uint64(deal)] * scale
                between = a + cross[deal] * (b - a) - level[deal]
                near = np.int64(max(a - first_low[deal], b - last_high[deal], between) >= -band)
                mixed = mark[at + np.uint64(deal)]
                mixed = (mixed ^ mixed >> 32) * _ODD
                mask[deal] |= near << hold
                key[deal] += -near & (mixed ^ mixed >> 29)
        for deal in range(BLOCK):
            masks[block * BLOCK + deal], keys[block * BLOCK + deal] = mask[deal], key[deal]


@kernel
def number_keys(keys: Ints, firsts: Ints, kinds: Ints) -> int:
    """Number the distinct keys in the order met, note where each was first, and count them."""
    size = 2
    while size < 2 * len(keys):
        size *= 2
    slots, count = np.zeros(size, dtype=np.int32), 0
    for place in range(len(keys)):
        slot = keys[place] * _ODD >> 32 & size - 1
        while slots[slot] and keys[firsts[slots[slot] - 1]] != keys[place]:
            slot = slot + 1 & size - 1
        if not slots[slot]:
            firsts[count] = place
            count += 1
            slots[slot] = count
        kinds[place] = slots[slot] - 1
    return count


@kernel
def choose(
    starts: Ints,
    draws: Ints,
    weights: Floats,
    wins: Floats,
    futures: Floats,
    times: Floats,
) -> tuple[Ints, Floats]:
    """The draws that are ever best, and `[draw, sum]`: the weight of the deals that make it."""
    usage = np.empty((len(wins), len(times)))
    used, places, count = np.empty(len(wins), np.int64), np.full(len(wins), -1), 0
    best, picks = np.empty(len(times)), np.empty(len(times), dtype=np.int64)
    for kind in range(len(weights)):
        best[:] = -np.inf
        for draw in draws[starts[kind] : starts[kind + 1]]:
            win, future = wins[draw], futures[draw]
            for at in range(len(times)):
                value = times[at] * win + future
                is_better = value > best[at]
                picks[at] = draw if is_better else picks[at]
                best[at] = value + TIE * abs(value) if is_better else best[at]
        for at in range(len(times)):
            if places[picks[at]] < 0:
                used[count], places[picks[at]], usage[count] = picks[at], count, 0
                count += 1
            usage[places[picks[at]], at] += weights[kind]
    return used[:count], usage[:count]


@kernel
def moves(used: Ints, usage: Floats, next_sums: Floats) -> Floats:
    """`usage.T @ next_sums[used]`, from the few changes of usage between one sum and the next."""
    sums = usage.shape[1]
    found = np.zeros((sums, sums))
    for place, draw in enumerate(used):
        before = 0.0
        for at in range(sums):
            change, before = usage[place, at] - before, usage[place, at]
            if change:
                for to in range(sums):
                    found[at, to] += change * next_sums[draw, to]
    for at in range(1, sums):
        for to in range(sums):
            found[at, to] += found[at - 1, to]
    return found
