"""A game folded into the rows of its deck. A change of pays rebuilds only this."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb, lcm

import numpy as np
from numpy.typing import NDArray

from trainer.rules.cards import HAND_SIZE, HOLDS, ROYAL, Deck, Hand, ranks_in
from trainer.rules.classify import classify_kind
from trainer.rules.lines import Line
from trainer.rules.spot import Spot
from trainer.solver import kernels, royals
from trainer.solver.jit import Ints
from trainer.solver.royals import Royals
from trainer.solver.shapes import shapes_of
from trainer.solver.valuation import Valuation

#: The largest whole value that the kernels' sums have room for, and that where orders count.
_LARGEST, _LARGEST_ORDERED = 1 << 36, 1 << 30


class Outcomes:
    """Which line each final hand is paid on, given the lines from the best-paying down."""

    def __init__(self, deck: Deck, special: Royals, ranked: tuple[tuple[int, Line], ...]) -> None:
        self.shapes, self.special = shapes_of(deck), special
        self.orders = royals.orders_of(special)
        unseen = deck.size - HAND_SIZE
        #: How many draws each hold has, and the least common multiple of those counts.
        self.draws = tuple(comb(unseen, HAND_SIZE - h.bit_count()) * self.orders for h in HOLDS)
        self.common_draws = lcm(*self.draws)
        self.scales = np.array([self.common_draws // n for n in self.draws], dtype=np.int64)

        nothing = len(ranked)
        outcome = np.full(len(self.shapes.makes), nothing)
        for index, line in reversed(ranked):
            outcome[_met(deck, line)] = index
        self._by_row = outcome[self.shapes.made_by_row]
        natural = classify_kind(ranks_in(ROYAL), True, 0, deck)

        @lru_cache
        def paid_on(bits: int) -> int:
            royal = natural._replace(royal=bits)
            return next((index for index, line in ranked if line.is_met_by(royal)), nothing)

        none = np.zeros((0, nothing + 1), dtype=np.int64)
        self._moved = royals.moved(special, paid_on, nothing + 1) if special else none

    def fold(self, columns: Sequence[Sequence[int]] | Ints) -> Ints:
        """For each vector of outcome values, its total over the hands that contain a row."""
        shapes, values = self.shapes, np.asarray(columns, dtype=np.int64)
        totals = np.empty((len(values), shapes.count + len(self._moved)), dtype=np.int64)
        totals[:, len(shapes.parents) : shapes.count] = (values * self.orders)[:, self._by_row]
        totals[:, shapes.count :] = values @ self._moved.T
        kernels.fold(shapes.parents, shapes.children, shapes.ways, totals)
        return totals

    @cached_property
    def counts(self) -> Ints:
        """`counts[outcome, row]`: the final hands that contain the row and end that way."""
        return self.fold(np.eye(self._moved.shape[1], dtype=np.int64))

    @property
    def dealt(self) -> list[Fraction]:
        """The chance of being dealt each outcome. It is that of drawing to no cards at all."""
        chased = royals.chases(np.zeros((1, HAND_SIZE), dtype=np.uint8))[1][0]
        ways = self.counts[:, 0] + (self._moved[chased].sum(axis=0) if self.special else 0)
        return [Fraction(count, int(ways.sum())) for count in ways.tolist()]

    def score(self, totals: Ints, deal: Hand) -> Ints:
        """`[column, hold]`: each column of `totals` summed over the draws of each hold."""
        shapes, scores = self.shapes, np.empty((len(totals), len(HOLDS)), dtype=np.int64)
        kernels.score_hand(
            shapes.cards, shapes.steps, totals, int.from_bytes(deal, "little"), scores
        )
        if self.special:
            holds, chased = royals.chases(np.array([deal], dtype=np.uint8))
            for hold, chase in zip(holds[0], chased[0], strict=True):
                scores[:, hold] += totals[:, shapes.count + chase]
        return scores


_outcomes = lru_cache(maxsize=4)(Outcomes)


def outcomes_of(spot: Spot) -> Outcomes:
    game = spot.game
    ranked = tuple((index, game.lines[index]) for index in game.precedence(spot.coins))
    return _outcomes(game.deck, game.special_royals, ranked)


class Folded:
    """Outcomes and their worth. A hold's value is its total times its scale, over `unit`."""

    def __init__(self, outcomes: Outcomes, worth: Valuation) -> None:
        self.outcomes, self.worth = outcomes, worth
        per_bet = lcm(*(value.denominator for value in worth))
        largest = _LARGEST if outcomes.orders == 1 else _LARGEST_ORDERED
        self.per_bet = min(per_bet, largest // max(Fraction(1), max(worth), -min(worth)))
        #: Values too fine for the kernels are rounded, to nine digits of the largest or more.
        self.is_exact = self.per_bet == per_bet
        #: What each outcome is worth, in whole units of `1 / per_bet` wagers.
        self.values = [round(value * self.per_bet) for value in worth]
        self.unit = outcomes.common_draws * self.per_bet

    @cached_property
    def totals(self) -> Ints:
        return self.outcomes.fold([self.values])

    @cached_property
    def squares(self) -> Ints:
        """The totals of squared values, as a high and a low limb."""
        limbs = [divmod(value * value, 1 << kernels.LIMB_BITS) for value in self.values]
        return self.outcomes.fold(list(zip(*limbs, strict=True)))


@lru_cache(maxsize=1024)
def _met(deck: Deck, line: Line) -> NDArray[np.bool_]:
    return np.array([line.is_met_by(makes) for makes in shapes_of(deck).makes])
