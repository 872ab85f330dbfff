"""The compiled loops that score holds."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from trainer.solver.jit import Bytes, Floats, Ints, Rows, inlined, kernel

Numbers: TypeAlias = NDArray[Any]

#: Deals are scored a block at a time, with the deal as the inner loop, so that passes vectorise.
BLOCK = 64
#: A sum of squared pays needs more than 64 bits, so it is kept as two limbs of this many.
LIMB_BITS = 33
_SIZES = np.array([hold.bit_count() for hold in range(32)])
#: Holds in the order that ties are broken: fewest cards first.
_BY_SIZE = np.argsort(_SIZES, kind="stable")
#: The first 32 powers of two all leave different remainders on division by 37.
_BIT_BY_REMAINDER = np.zeros(37, dtype=np.int64)
_BIT_BY_REMAINDER[[(1 << bit) % 37 for bit in range(32)]] = range(32)


@kernel
def fold(parents: Ints, children: Rows, ways: Rows, totals: Ints) -> None:
    """Given the five-card rows, fill each smaller row with the sum over hands that contain it."""
    for column in range(totals.shape[0]):
        table = totals[column]
        for row in range(len(parents) - 1, -1, -1):
            total = 0
            for edge in range(parents[row - 1, 1] if row else 0, parents[row, 1]):
                total += table[children[np.uint64(edge)]] * ways[np.uint64(edge)]
            # Each final hand was reached once through each of its other cards.
            table[row] = total // (5 - parents[row, 0])


@inlined
def _find_rows(cards: Ints, steps: Rows, hand: int, work: Ints) -> None:
    """Put the row of each subset of a hand (a card to a byte) in `work[0]`."""
    work[0, 0] = work[1, 0] = work[2, 0] = 0
    for place in range(5):
        card = hand >> 8 * place & 255
        for rest in range(1 << place):
            bag = steps[work[1, rest], cards[card, 0]]
            suits = work[2, rest] | cards[card, 1]
            subset = rest | 1 << place
            work[1, subset], work[2, subset] = bag, suits
            work[0, subset] = steps[bag, 14 if suits & suits - 1 else 15]


@kernel
def score_hand(cards: Ints, steps: Rows, totals: Ints, hand: int, scores: Ints) -> None:
    """For each column of `totals`, sum it over the draws of each of the hand's 32 holds."""
    work = np.empty((3, 32), dtype=np.int64)
    _find_rows(cards, steps, hand, work)
    for column in range(totals.shape[0]):
        for hold in range(32):
            scores[column, hold] = totals[column, work[0, hold]]
        for place in range(5):
            for hold in range(32):
                if not hold >> place & 1:
                    scores[column, hold] -= scores[column, hold | 1 << place]


@kernel
def index_deals(cards: Ints, steps: Rows, hands: Ints, rows: Rows, start: int, stop: int) -> None:
    """Fill `rows[block, subset, deal]` for the hands of some blocks."""
    work = np.empty((3, 32), dtype=np.int64)
    for block in range(start, stop):
        for deal in range(BLOCK):
            _find_rows(cards, steps, hands[block * BLOCK + deal], work)
            for subset in range(32):
                rows[block, subset, deal] = work[0, subset]


@inlined
def score_block(table: Numbers, rows: Rows, block: int, sums: Numbers) -> None:
    """`sums[hold * BLOCK + deal]`: the total of `table` over that hold's draws."""
    for low in range(0, 32, 4):
        for deal in range(BLOCK):
            a, b = table[rows[block, low, deal]], table[rows[block, low + 1, deal]]
            c, d = table[rows[block, low + 2, deal]], table[rows[block, low + 3, deal]]
            at = np.uint64(low * BLOCK + deal)
            sums[at] = a - b - (c - d)
            sums[at + np.uint64(BLOCK)] = b - d
            sums[at + np.uint64(2 * BLOCK)] = c - d
            sums[at + np.uint64(3 * BLOCK)] = d
    step = 4 * BLOCK
    for i in range(step):
        a, b, c, d = sums[i], sums[i + step], sums[i + 2 * step], sums[i + 3 * step]
        e, f, g, h = sums[i + 4 * step], sums[i + 5 * step], sums[i + 6 * step], sums[i + 7 * step]
        a, c, e, g = a - b, c - d, e - f, g - h
        a, b, e, f = a - c, b - d, e - g, f - h
        sums[i], sums[i + step] = a - e, b - f
        sums[i + 2 * step], sums[i + 3 * step] = c - g, d - h
        sums[i + 4 * step], sums[i + 5 * step], sums[i + 6 * step] = e, f, g


@inlined
def _best_of_block(sums: Numbers, scales: Numbers, best: Numbers) -> None:
    """The scaled value of each deal's best hold. Holds of one size share a multiplication."""
    for deal in range(BLOCK):
        one, two = sums[BLOCK + deal], sums[3 * BLOCK + deal]
        three, four = sums[7 * BLOCK + deal], sums[15 * BLOCK + deal]
        for a in range(5):
            one = max(one, sums[(1 << a) * BLOCK + deal])
            four = max(four, sums[(31 ^ 1 << a) * BLOCK + deal])
            for b in range(4):
                if b < a:
                    two = max(two, sums[(1 << a | 1 << b) * BLOCK + deal])
                    three = max(three, sums[(31 ^ 1 << a ^ 1 << b) * BLOCK + deal])
        best[deal] = max(
            max(sums[deal] * scales[0], one * scales[1], two * scales[3]),
            max(three * scales[7], four * scales[15], sums[31 * BLOCK + deal] * scales[31]),
        )


@kernel
def total_best(
    rows: Rows, table: Numbers, weights: Ints, scales: Ints, start: int, stop: int
) -> tuple[int, int]:
    """The weighted sum of each deal's best value, as its high and low 32 bits' sums."""
    sums = np.empty(32 * BLOCK, dtype=table.dtype)
    best = np.empty(BLOCK, dtype=np.int64)
    high = low = 0
    for block in range(start, stop):
        score_block(table, rows, block, sums)
        _best_of_block(sums, scales, best)
        for deal in range(BLOCK):
            high += (best[deal] >> 32) * weights[block, deal]
            low += (best[deal] & 0xFFFFFFFF) * weights[block, deal]
    return high, low


@kernel
def total_best_float(
    rows: Rows, table: Floats, weights: Ints, scales: Floats, start: int, stop: int
) -> float:
    """The weighted sum of each deal's best value."""
    sums, best, totals = np.empty(32 * BLOCK), np.empty(BLOCK), np.zeros(BLOCK)
    for block in range(start, stop):
        score_block(table, rows, block, sums)
        _best_of_block(sums, scales, best)
        for deal in range(BLOCK):
            totals[deal] += best[deal] * weights[block, deal]
    return float(totals.sum())


@kernel
def score_deals(rows: Rows, table: Ints, scales: Ints, values: Ints, start: int, stop: int) -> None:
    """Fill `values[deal, hold]` with each hold's scaled value."""
    sums = np.empty(32 * BLOCK, dtype=np.int64)
    for block in range(start, stop):
        score_block(table, rows, block, sums)
        for deal in range(BLOCK):
            for hold in range(32):
                values[block * BLOCK + deal, hold] = sums[hold * BLOCK + deal] * scales[hold]


@inlined
def _squares(squares: Ints, rows: Rows, block: int, deal: int, hold: int) -> tuple[int, int]:
    """The sum of squared pays over one hold's draws, as two limbs that compare in order."""
    high = low = 0
    subset = hold
    while subset < 32:
        sign = 1 - 2 * (_SIZES[subset ^ hold] & 1)
        high += sign * squares[0, rows[block, subset, deal]]
        low += sign * squares[1, rows[block, subset, deal]]
        subset = subset + 1 | hold
    return high + (low >> LIMB_BITS), low & (1 << LIMB_BITS) - 1


@inlined
def _lowest_bit(bits: int) -> int:
    place: int = _BIT_BY_REMAINDER[np.uint64(bits & -bits) % np.uint64(37)]
    return place


@kernel
def pick_holds(
    rows: Rows, table: Ints, squares: Ints, scales: Ints, picks: Bytes, start: int, stop: int
) -> None:
    """Each deal's best hold; between ties, the fewest cards and then the lowest variance."""
    sums = np.empty(32 * BLOCK, dtype=np.int64)
    best = np.empty(BLOCK, dtype=np.int64)
    tied = np.empty(BLOCK, dtype=np.int64)
    for block in range(start, stop):
        score_block(table, rows, block, sums)
        _best_of_block(sums, scales, best)
        tied[:] = 0
        for order in range(32):
            at, scale = np.uint64(_BY_SIZE[order] * BLOCK), scales[_BY_SIZE[order]]
            for deal in range(BLOCK):
                tied[deal] |= np.int64(sums[at + np.uint64(deal)] * scale == best[deal]) << order
        for deal in range(BLOCK):
            pick = _BY_SIZE[_lowest_bit(tied[deal])]
            others = tied[deal] & tied[deal] - 1
            while others:
                hold = _BY_SIZE[_lowest_bit(others)]
                others &= others - 1
                if _SIZES[hold] == _SIZES[pick] and _squares(
                    squares, rows, block, deal, hold
                ) < _squares(squares, rows, block, deal, pick):
                    pick = hold
            picks[block, deal] = pick


@kernel
def score_holds(rows: Rows, totals: Ints, deals: Ints, holds: Ints, scores: Ints) -> None:
    """Fill `scores[n, column]`: `totals[:, column]` summed over the draws of the nth hold."""
    for n in range(len(deals)):
        hold = subset = holds[n]
        while subset < 32:
            sign = 1 - 2 * (_SIZES[subset ^ hold] & 1)
            row = rows[deals[n] // BLOCK, subset, deals[n] % BLOCK]
            for column in range(totals.shape[1]):
                scores[n, column] += sign * totals[row, column]
            subset = subset + 1 | hold


@kernel
def weigh_rows(
    rows: Rows, weights: Ints, scales: Ints, picks: Bytes, count: int, start: int, stop: int
) -> Ints:
    """Add up how often each row's total enters the inclusion-exclusion of the picked holds."""
    by_row = np.zeros(count, dtype=np.int64)
    for block in range(start, stop):
        for deal in range(BLOCK):
            hold = subset = np.int64(picks[block, deal])
            weight = weights[block, deal] * scales[hold]
            while subset < 32:
                sign = 1 - 2 * (_SIZES[subset ^ hold] & 1)
                by_row[rows[block, subset, deal]] += sign * weight
                subset = subset + 1 | hold
    return by_row
