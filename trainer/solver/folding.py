"""A paytable folded into the rows of its deck. A change of pays rebuilds only this."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import comb, gcd, lcm

import numpy as np
from numpy.typing import NDArray

from trainer.rules.cards import HAND_SIZE, HOLDS, Deck
from trainer.rules.lines import Line
from trainer.rules.paytable import PARTS_PER_COIN, Paytable, check_coins
from trainer.solver import kernels
from trainer.solver.jit import Ints
from trainer.solver.shapes import shapes_of


class Folded:
    """One game at one bet. A hold's value is its total times `scales[hold]`, over `unit`."""

    def __init__(self, game: Paytable, coins: int) -> None:
        check_coins(coins)
        self.shapes = shapes_of(game.deck)
        unseen = game.deck.size - HAND_SIZE
        #: How many draws each hold has, and the least common multiple of those counts.
        self.draws = tuple(comb(unseen, HAND_SIZE - hold.bit_count()) for hold in HOLDS)
        self.common_draws = lcm(*self.draws)
        self.scales = np.array([self.common_draws // n for n in self.draws], dtype=np.int64)

        parts = [*game.parts[coins - 1], 0]
        divisor = gcd(PARTS_PER_COIN * coins, *parts)
        #: What each outcome pays, in whole units of `1 / per_bet` bets.
        self.values = [part // divisor for part in parts]
        self.per_bet = PARTS_PER_COIN * coins // divisor
        self.unit = self.common_draws * self.per_bet

        outcome = np.full(len(self.shapes.makes), len(game.lines))
        for line in reversed(game.precedence(coins)):
            outcome[_met(game.deck, game.lines[line])] = line
        #: The outcome of each five-card row.
        self.outcome_by_row = outcome[self.shapes.made_by_row]
        self.totals = self.fold([self.values])

    def fold(self, columns: Sequence[Sequence[int]] | Ints) -> Ints:
        """For each plain vector of outcome values, its total over the hands that contain a row."""
        shapes = self.shapes
        small = len(shapes.parents)
        totals = np.empty((len(columns), small + len(self.outcome_by_row)), dtype=np.int64)
        totals[:, small:] = np.asarray(columns, dtype=np.int64).take(self.outcome_by_row, axis=1)
        kernels.fold(shapes.parents, shapes.children, shapes.ways, totals)
        return totals

    @cached_property
    def counts(self) -> Ints:
        """`counts[outcome, row]`: the final hands that contain the row and end that way."""
        return self.fold(np.eye(len(self.values), dtype=np.int64))

    @cached_property
    def squares(self) -> Ints:
        """The totals of squared pays, as a high and a low limb."""
        limbs = [divmod(value * value, 1 << kernels.LIMB_BITS) for value in self.values]
        return self.fold(list(zip(*limbs, strict=True)))


@lru_cache(maxsize=8)
def folded(game: Paytable, coins: int) -> Folded:
    return Folded(game, coins)


@lru_cache(maxsize=1024)
def _met(deck: Deck, line: Line) -> NDArray[np.bool_]:
    return np.array([line.is_met_by(makes) for makes in shapes_of(deck).makes])
