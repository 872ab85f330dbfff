"""A whole game under perfect play."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from trainer.rules.cards import HOLDS
from trainer.rules.paytable import MAX_COINS, Paytable
from trainer.solver import kernels
from trainer.solver.deals import Deals, deals_of
from trainer.solver.folding import folded
from trainer.solver.jit import Bytes, Ints, in_parallel


@dataclass(frozen=True, slots=True)
class LineShare:
    """How often a game ends on one line, or on `nothing`."""

    line: str
    #: In bets: the pay per coin.
    pay: Fraction
    probability: Fraction
    #: The chance of being dealt it, before any draw.
    dealt_probability: Fraction


@dataclass(frozen=True, slots=True)
class Analysis:
    optimal_return: Fraction
    #: In bets squared.
    variance: Fraction
    #: Each line in the paytable's order, then `nothing`.
    lines: tuple[LineShare, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class DealValues:
    """Every hold of every deal: `values[deal, hold] / unit` is its exact value in bets."""

    deals: Deals
    values: Ints
    unit: int

    def mean(self, per_deal: Ints) -> Fraction:
        """The exact average in bets, over all real deals, of one scaled value for each class."""
        weights = self.deals.weights
        total = (int((per_deal >> 32) @ weights) << 32) + int((per_deal & 0xFFFFFFFF) @ weights)
        return Fraction(total, self.unit * self.deals.total)


def optimal_return(game: Paytable, coins: int = MAX_COINS) -> Fraction:
    pays, deals = folded(game, coins), deals_of(game.deck)
    table, rows, weights = pays.totals[0], deals.block_rows, deals.block_weights
    parts = in_parallel(
        lambda *span: kernels.total_best(table, rows, weights, pays.scales, *span), len(rows)
    )
    return Fraction(sum((high << 32) + low for high, low in parts), pays.unit * deals.total)


def deal_values(game: Paytable, coins: int = MAX_COINS) -> DealValues:
    """About 35 MB, so it is built for each caller and never cached."""
    pays, deals = folded(game, coins), deals_of(game.deck)
    rows = deals.block_rows
    values = np.empty((deals.block_weights.size, len(HOLDS)), dtype=np.int64)
    in_parallel(
        lambda *span: kernels.score_deals(pays.totals[0], rows, pays.scales, values, *span),
        len(rows),
    )
    return DealValues(deals, values[: len(deals.weights)], pays.unit)


def best_holds(game: Paytable, coins: int = MAX_COINS) -> Bytes:
    """The hold picked for each of `deals_of(game.deck)`: fewest cards, then lowest variance."""
    return _play(game, coins)[0]


def _play(game: Paytable, coins: int) -> tuple[Bytes, Ints]:
    """The picked holds, and the weight that playing them puts on each row."""
    pays, deals = folded(game, coins), deals_of(game.deck)
    table, squares, rows = pays.totals[0], pays.squares, deals.block_rows
    picks = np.empty(deals.block_weights.shape, dtype=np.uint8)

    def play(*span: int) -> Ints:
        by_row = np.zeros(len(table), dtype=np.int64)
        kernels.pick_holds(table, squares, rows, pays.scales, picks, *span)
        kernels.weigh_rows(rows, deals.block_weights, pays.scales, picks, by_row, *span)
        return by_row

    by_row: Ints = np.sum(in_parallel(play, len(rows)), axis=0)
    return picks.ravel()[: len(deals.weights)], by_row


def analyze(game: Paytable, coins: int = MAX_COINS) -> Analysis:
    pays, deals = folded(game, coins), deals_of(game.deck)
    # The terms can pass 64 bits and wrap, but each sum is a count that fits, so it is exact.
    ways = (pays.counts @ _play(game, coins)[1]).tolist()
    dealt = pays.counts[:, 0].tolist()
    total = deals.total * pays.common_draws
    shares = tuple(
        LineShare(
            name, Fraction(value, pays.per_bet), Fraction(ended, total), Fraction(n, deals.total)
        )
        for name, value, ended, n in zip(game.outcome_names, pays.values, ways, dealt, strict=True)
    )
    mean = sum((share.probability * share.pay for share in shares), Fraction())
    squared = sum((share.probability * share.pay**2 for share in shares), Fraction())
    warnings = tuple(_never_pays(game, line) for line in range(len(game.lines)) if not dealt[line])
    return Analysis(mean, squared - mean**2, shares, warnings)


def _never_pays(game: Paytable, index: int) -> str:
    line = game.lines[index]
    if any(map(line.is_met_by, folded(game, MAX_COINS).shapes.makes)):
        reason = "every hand that meets it is paid on another line"
    else:
        reason = f"no hand can make it with {game.deck.describe()}"
    return f'"{line.name}" can never pay: {reason}.'
