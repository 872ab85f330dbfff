"""One deal: the exact value of each of its 32 holds."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np

from trainer.rules.cards import HOLD_ALL, HOLDS, Hand, Hold, card_text, held_cards
from trainer.rules.spot import Spot
from trainer.solver import kernels
from trainer.solver.folding import folded
from trainer.solver.jit import Ints
from trainer.solver.valuation import Valuation


@dataclass(frozen=True, slots=True)
class HoldValue:
    """What one hold is worth."""

    mask: Hold
    #: In bets, stake included.
    ev: Fraction
    _solution: "Solution" = field(repr=False, compare=False)

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(map(card_text, held_cards(self._solution.deal, self.mask)))

    @property
    def draws(self) -> int:
        return self._solution._folded.outcomes.draws[self.mask]

    @property
    def outcomes(self) -> dict[str, int]:
        """How many of the draws end on each line, and then on `nothing`."""
        names = self._solution.game.outcome_names
        return dict(zip(names, self._solution._counts[self.mask], strict=True))


class Solution:
    """All 32 holds of a deal. `solution[mask]` is one of them."""

    def __init__(self, deal: Hand, spot: Spot, worth: Valuation | None = None) -> None:
        self.deal, self.spot, self.game, self.coins = deal, spot, spot.game, spot.coins
        self._folded = folded(spot, worth)
        self._values: list[int] = (
            self._score(self._folded.totals)[0] * self._folded.outcomes.scales
        ).tolist()

    def _score(self, totals: Ints) -> Ints:
        shapes = self._folded.outcomes.shapes
        scores = np.empty((len(totals), len(HOLDS)), dtype=np.int64)
        packed = int.from_bytes(self.deal, "little")
        kernels.score_hand(shapes.cards, shapes.steps, totals, packed, scores)
        return scores

    def __getitem__(self, mask: Hold) -> HoldValue:
        return HoldValue(mask, Fraction(self._values[mask], self._folded.unit), self)

    def __repr__(self) -> str:
        return f"<Solution of {' '.join(self.hand)} in {self.game.name}>"

    @property
    def hand(self) -> tuple[str, ...]:
        return tuple(map(card_text, self.deal))

    @property
    def dealt(self) -> str:
        """The line that the five cards meet as they are, or `nothing`."""
        return self.game.outcome_names[self._counts[HOLD_ALL].index(1)]

    @property
    def best(self) -> tuple[HoldValue, ...]:
        """Every hold that ties for best: fewest cards first, then lowest variance."""
        top = max(self._values)
        if self._values.count(top) == 1:
            return (self[self._values.index(top)],)
        tied = (mask for mask in HOLDS if self._values[mask] == top)
        return tuple(self[mask] for mask in sorted(tied, key=self._place))

    @property
    def holds(self) -> tuple[HoldValue, ...]:
        """All 32, best first."""
        return tuple(self[mask] for mask in sorted(HOLDS, key=self._place))

    def _place(self, mask: Hold) -> tuple[int, int, int]:
        pays = zip(self._counts[mask], self._folded.values, strict=True)
        return -self._values[mask], mask.bit_count(), sum(n * pay * pay for n, pay in pays)

    @cached_property
    def _counts(self) -> list[list[int]]:
        counts: list[list[int]] = self._score(self._folded.outcomes.counts).T.tolist()
        return counts
