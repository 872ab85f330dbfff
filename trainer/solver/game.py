"""A whole game under perfect play."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from trainer.rules.cards import HOLDS
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver import kernels
from trainer.solver.deals import Deals, deals_of
from trainer.solver.folding import folded, outcomes_of
from trainer.solver.jit import Bytes, Flags, Ints, in_parallel
from trainer.solver.shapes import shapes_of
from trainer.solver.valuation import Valuation, valuation

_SIZES = np.array([hold.bit_count() for hold in HOLDS])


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

    def mean(self, per_deal: Ints, among: Ints | slice = slice(None)) -> Fraction:
        """What scaled values, one for each of some classes, add to the average deal, in bets."""
        return Fraction(self.deals.weigh(per_deal, among), self.unit * self.deals.total)


def optimal_return(spot: Spot, worth: Valuation | None = None) -> Fraction:
    pays, deals = folded(spot, worth), deals_of(spot.deck)
    table, rows, weights = pays.totals[0], deals.block_rows, deals.block_weights
    scales = pays.outcomes.scales
    parts = in_parallel(
        lambda *span: kernels.total_best(table, rows, weights, scales, *span), len(rows)
    )
    return Fraction(sum((high << 32) + low for high, low in parts), pays.unit * deals.total)


def deal_values(spot: Spot, worth: Valuation | None = None) -> DealValues:
    """About 35 MB, so it is built for each caller and never cached."""
    pays, deals = folded(spot, worth), deals_of(spot.deck)
    table, rows, scales = pays.totals[0], deals.block_rows, pays.outcomes.scales
    values = np.empty((deals.block_weights.size, len(HOLDS)), dtype=np.int64)
    in_parallel(lambda *span: kernels.score_deals(table, rows, scales, values, *span), len(rows))
    return DealValues(deals, values[: len(deals.weights)], pays.unit)


def best_holds(spot: Spot, worth: Valuation | None = None) -> Bytes:
    """The hold picked for each of `deals_of(deck)`: fewest cards, then lowest variance."""
    pays, deals = folded(spot, worth), deals_of(spot.deck)
    table, squares, scales = pays.totals[0], pays.squares, pays.outcomes.scales
    rows, picks = deals.block_rows, np.empty(deals.block_weights.shape, dtype=np.uint8)
    in_parallel(
        lambda *span: kernels.pick_holds(table, squares, rows, scales, picks, *span), len(rows)
    )
    return picks.ravel()[: len(deals.weights)]


def steadiest(spot: Spot, best: Flags) -> Flags:
    """Of `best[deal, hold]`, those still tied after the fewest cards and the lowest variance."""
    picks, squares, deals = best_holds(spot), folded(spot).squares, deals_of(spot.deck)
    tied: Flags = best & (_SIZES[picks, None] == _SIZES)
    numbers, holds = np.nonzero(tied & (tied.sum(axis=1) > 1)[:, None])
    high, low = (
        deals.score(squares, numbers, holds) - deals.score(squares, numbers, picks[numbers])
    ).T
    tied[numbers, holds] = (high == -(low >> kernels.LIMB_BITS)) & (low % 2**kernels.LIMB_BITS == 0)
    return tied


def outcome_counts(spot: Spot, numbers: Ints, holds: Ints | Bytes) -> Ints:
    """`[n, outcome]`: the draws to `holds[n]` in the deal `numbers[n]` that end that way."""
    return deals_of(spot.deck).score(outcomes_of(spot).counts, numbers, holds)


def outcome_chances(spot: Spot, holds: Bytes) -> list[Fraction]:
    """The chance of ending on each line, and on nothing, with one hold for each deal."""
    outcomes, deals = outcomes_of(spot), deals_of(spot.deck)
    rows, weights = deals.block_rows, deals.block_weights
    picks = np.pad(holds, (0, weights.size - len(holds))).reshape(weights.shape)

    def weigh(*span: int) -> Ints:
        by_row = np.zeros(outcomes.counts.shape[1], dtype=np.int64)
        kernels.weigh_rows(rows, weights, outcomes.scales, picks, by_row, *span)
        return by_row

    # The terms can pass 64 bits and wrap, but each sum is a count that fits, so it is exact.
    ways = outcomes.counts @ np.sum(in_parallel(weigh, len(rows)), axis=0)
    return [Fraction(count, deals.total * outcomes.common_draws) for count in ways.tolist()]


def analyze(spot: Spot) -> Analysis:
    game, dealt = spot.game, outcomes_of(spot).counts[:, 0].tolist()
    chances = outcome_chances(spot, best_holds(spot))
    shares = tuple(
        LineShare(name, pay, chance, Fraction(ways, sum(dealt)))
        for name, pay, chance, ways in zip(
            game.outcome_names, valuation(spot), chances, dealt, strict=True
        )
    )
    mean = sum((share.probability * share.pay for share in shares), Fraction())
    squared = sum((share.probability * share.pay**2 for share in shares), Fraction())
    warnings = tuple(_never_pays(game, line) for line in range(len(game.lines)) if not dealt[line])
    return Analysis(mean, squared - mean**2, shares, warnings)


def _never_pays(game: Paytable, index: int) -> str:
    line = game.lines[index]
    if any(map(line.is_met_by, shapes_of(game.deck).makes)):
        reason = "every hand that meets it is paid on another line"
    else:
        reason = f"no hand can make it with {game.deck.describe()}"
    return f'"{line.name}" can never pay: {reason}.'
