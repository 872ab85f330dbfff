"""Every deal of a game, played for one vector of line values."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np

from trainer.rules.cards import HOLDS
from trainer.rules.spot import Spot
from trainer.solver import kernels
from trainer.solver.deals import deals_of
from trainer.solver.folding import Folded, outcomes_of
from trainer.solver.jit import Bytes, Flags, Floats, Ints, in_parallel
from trainer.solver.valuation import Valuation

T = TypeVar("T")
_SIZES = np.array([hold.bit_count() for hold in HOLDS])


class Sweep:
    """A *deal* here is a number into `deals`."""

    def __init__(self, spot: Spot) -> None:
        self.outcomes = outcomes_of(spot)
        self.deals = deals_of(spot.deck, self.outcomes.special)
        self._scales, self._weights = self.outcomes.scales, self.deals.block_weights

    def run(self, kernel: Callable[..., T], *arguments: Any) -> list[T]:
        """Share the blocks between the cores. A kernel takes the rows first, and its span last."""
        rows = self.deals.block_rows
        return in_parallel(lambda *span: kernel(rows, *arguments, *span), len(rows))

    def floats(self, values: Floats) -> Floats:
        """The totals of values that need not be whole. Over `draws`, they give a hold's mean."""
        table: Floats = self.deals.widen(np.einsum("o,or->r", values, self.outcomes.counts))
        return table

    def mean_best(self, worth: Valuation) -> Fraction:
        """The best hold's mean value: exact if the values allow, and otherwise to 14 digits."""
        pays = Folded(self.outcomes, worth)
        if not pays.is_exact:
            table, scales = self.floats(np.array(worth, float)), 1 / np.array(self.outcomes.draws)
            total = sum(self.run(kernels.total_best_float, table, self._weights, scales))
            return Fraction(total / self.deals.total)
        table = self.deals.widen(pays.totals[0])
        # With no negative pay, row 0 has the largest total. Narrower sums are much quicker.
        if min(pays.values) >= 0 and not self.outcomes.special and table[0] < 2**31:
            table = table.astype(np.int32)
        parts = self.run(kernels.total_best, table, self._weights, self._scales)
        return Fraction(
            sum((high << 32) + low for high, low in parts), pays.unit * self.deals.total
        )

    def picks(self, worth: Valuation) -> Bytes:
        """Each deal's best hold; between ties, the fewest cards and then the lowest variance."""
        pays, picks = Folded(self.outcomes, worth), np.empty(self._weights.shape, dtype=np.uint8)
        table, squares = self.deals.widen(pays.totals[0]), self.deals.widen(pays.squares)
        self.run(kernels.pick_holds, table, squares, self._scales, picks)
        return picks.ravel()[: len(self.deals.weights)]

    def steadiest(self, worth: Valuation, best: Flags) -> Flags:
        """Of `best[deal, hold]`, those still tied after fewest cards and lowest variance."""
        picks, squares = self.picks(worth), Folded(self.outcomes, worth).squares
        tied: Flags = best & (_SIZES[picks, None] == _SIZES)
        deals, holds = np.nonzero(tied & (tied.sum(axis=1) > 1)[:, None])
        high, low = (self.score(squares, deals, holds) - self.score(squares, deals, picks[deals])).T
        carry, rest = np.divmod(low, 1 << kernels.LIMB_BITS)
        tied[deals, holds] = (high + carry == 0) & (rest == 0)
        return tied

    def score(self, totals: Ints, deals: Ints, holds: Ints | Bytes) -> Ints:
        """`[n, column]`: `totals[column]` summed over the draws of `holds[n]` in `deals[n]`."""
        scores = np.zeros((len(deals), len(totals)), dtype=np.int64)
        by_row = self.deals.widen(totals).T.copy()
        kernels.score_holds(self.deals.block_rows, by_row, deals, holds.astype(np.int64), scores)
        return scores

    def chances(self, holds: Bytes) -> list[Fraction]:
        """The chance of ending on each line, and on nothing, with one hold for each deal."""
        counts, weights = self.deals.widen(self.outcomes.counts), self._weights
        picks = np.pad(holds, (0, weights.size - len(holds))).reshape(weights.shape)
        parts = self.run(kernels.weigh_rows, weights, self._scales, picks, counts.shape[1])
        # The terms can pass 64 bits and wrap, but each sum is a count that fits, so it is exact.
        ways = (counts @ np.sum(parts, axis=0)).tolist()
        return [Fraction(count, self.deals.total * self.outcomes.common_draws) for count in ways]


class DealValues:
    """The value of any hold of any deal, in whole units of `1 / unit` wagers."""

    def __init__(self, sweep: Sweep, worth: Valuation) -> None:
        pays = Folded(sweep.outcomes, worth)
        self._sweep, self._totals, self._scales = sweep, pays.totals, sweep.outcomes.scales
        self.deals, self.unit = sweep.deals, pays.unit

    def of(self, holds: Ints | Bytes, deals: Ints | None = None) -> Ints:
        """The value of `holds[n]` in `deals[n]`, or of one hold for each deal."""
        deals = np.arange(len(holds)) if deals is None else deals
        values: Ints = self._sweep.score(self._totals, deals, holds).ravel() * self._scales[holds]
        return values

    def table(self, span: range | None = None) -> Ints:
        """`[deal, hold]`, for one of the deals' `spans` or, at 35 MB or far more, for them all."""
        span = span or range(len(self.deals.weights))
        rows = self.deals.block_rows[span.start // kernels.BLOCK : -(-span.stop // kernels.BLOCK)]
        values = np.empty((len(rows) * kernels.BLOCK, len(HOLDS)), dtype=np.int64)
        arguments = rows, self.deals.widen(self._totals[0]), self._scales, values
        in_parallel(lambda *blocks: kernels.score_deals(*arguments, *blocks), len(rows))
        return values[: len(span)]

    def best(self) -> Flags:
        """`[deal, hold]`: whether it is best, or ties for best."""
        tables = map(self.table, self.deals.spans)
        return np.concatenate([table == table.max(axis=1, keepdims=True) for table in tables])

    def mean(self, per_deal: Ints, among: Ints | slice = slice(None)) -> Fraction:
        """What scaled values, one for each of some classes, add to the average deal, in wagers."""
        return Fraction(self.deals.weigh(per_deal, among), self.unit * self.deals.total)
