"""A game folded into the rows of its deck. A change of pays rebuilds only this."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb, lcm

import numpy as np
from numpy.typing import NDArray

from trainer.rules.cards import HAND_SIZE, HOLDS, Deck
from trainer.rules.lines import Line
from trainer.rules.paytable import check_coins
from trainer.rules.spot import Spot
from trainer.solver import kernels
from trainer.solver.jit import Ints
from trainer.solver.shapes import shapes_of
from trainer.solver.valuation import Valuation, valuation

#: The largest whole value that the kernels' sums, and their squares' limbs, have room for.
_LARGEST = 1 << kernels.LIMB_BITS


class Outcomes:
    """Which line each final hand is paid on, given the lines from the best-paying down."""

    def __init__(self, deck: Deck, ranked: tuple[tuple[int, Line], ...]) -> None:
        self.shapes = shapes_of(deck)
        unseen = deck.size - HAND_SIZE
        #: How many draws each hold has, and the least common multiple of those counts.
        self.draws = tuple(comb(unseen, HAND_SIZE - hold.bit_count()) for hold in HOLDS)
        self.common_draws = lcm(*self.draws)
        self.scales = np.array([self.common_draws // n for n in self.draws], dtype=np.int64)
        self._count = len(ranked) + 1
        outcome = np.full(len(self.shapes.makes), len(ranked))
        for index, line in reversed(ranked):
            outcome[_met(deck, line)] = index
        self._by_row = outcome[self.shapes.made_by_row]

    def fold(self, columns: Sequence[Sequence[int]] | Ints) -> Ints:
        """For each vector of outcome values, its total over the hands that contain a row."""
        shapes = self.shapes
        small = len(shapes.parents)
        totals = np.empty((len(columns), small + len(self._by_row)), dtype=np.int64)
        totals[:, small:] = np.asarray(columns, dtype=np.int64).take(self._by_row, axis=1)
        kernels.fold(shapes.parents, shapes.children, shapes.ways, totals)
        return totals

    @cached_property
    def counts(self) -> Ints:
        """`counts[outcome, row]`: the final hands that contain the row and end that way."""
        return self.fold(np.eye(self._count, dtype=np.int64))


_outcomes = lru_cache(maxsize=4)(Outcomes)


def outcomes_of(spot: Spot) -> Outcomes:
    game = spot.game
    check_coins(spot.coins)
    return _outcomes(game.deck, tuple((n, game.lines[n]) for n in game.precedence(spot.coins)))


class Folded:
    """Outcomes and their worth. A hold's value is its total times its scale, over `unit`."""

    def __init__(self, outcomes: Outcomes, worth: Valuation) -> None:
        self.outcomes = outcomes
        per_bet = lcm(*(value.denominator for value in worth))
        #: Values too fine for the kernels are rounded, to 11 digits of the largest.
        self.per_bet = min(per_bet, _LARGEST // max(Fraction(1), max(worth), -min(worth)))
        #: What each outcome is worth, in whole units of `1 / per_bet` bets.
        self.values = [round(value * self.per_bet) for value in worth]
        self.unit = outcomes.common_draws * self.per_bet
        self.totals = outcomes.fold([self.values])

    @cached_property
    def squares(self) -> Ints:
        """The totals of squared values, as a high and a low limb."""
        limbs = [divmod(value * value, 1 << kernels.LIMB_BITS) for value in self.values]
        return self.outcomes.fold(list(zip(*limbs, strict=True)))


@lru_cache(maxsize=8)
def folded(spot: Spot, worth: Valuation | None = None) -> Folded:
    return Folded(outcomes_of(spot), worth or valuation(spot))


@lru_cache(maxsize=1024)
def _met(deck: Deck, line: Line) -> NDArray[np.bool_]:
    return np.array([line.is_met_by(makes) for makes in shapes_of(deck).makes])
