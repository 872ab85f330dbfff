"""One deal: the exact value of each of its 32 holds."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from math import factorial

import numpy as np

from trainer.rules.cards import HAND_SIZE, HOLD_ALL, HOLDS, Hand, Hold, card_text, held_cards
from trainer.rules.spot import Spot
from trainer.solver.folding import Folded, outcomes_of
from trainer.solver.methods import method_of
from trainer.solver.valuation import Valuation, pays_of

#: Values that are no exact fractions are kept to this many parts of a wager, and tie within ten.
_PARTS, _TIE = 10**12, 10


@dataclass(frozen=True, slots=True)
class HoldValue:
    """What one hold is worth."""

    mask: Hold
    #: In wagers, stake included: the win now, and the worth of what is carried.
    ev: Fraction
    _solution: "Solution" = field(repr=False, compare=False)

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(map(card_text, held_cards(self._solution.deal, self.mask)))

    @property
    def draws(self) -> int:
        """Where the order of a royal matters, each order of the cards drawn is a draw."""
        return sum(self._solution._counts[self.mask])

    @property
    def outcomes(self) -> dict[str, int]:
        """How many of the draws end on each line, and then on `nothing`."""
        names = self._solution.game.outcome_names
        return dict(zip(names, self._solution._counts[self.mask], strict=True))

    @property
    def win_now(self) -> Fraction:
        pays = zip(self._solution._counts[self.mask], self._solution._folded.worth, strict=True)
        return sum((count * pay for count, pay in pays), Fraction()) / self.draws

    @property
    def carried(self) -> Fraction:
        return Fraction(round((self.ev - self.win_now) * _PARTS / _TIE) * _TIE, _PARTS)


class Solution:
    """All 32 holds of a deal. `solution[mask]` is one of them.

    Given `values`, it plays for those in place of the game's own.
    """

    def __init__(self, deal: Hand, spot: Spot, values: Valuation | None = None) -> None:
        if spot.state:
            spot = spot.after_deal(deal)
        self.deal, self.spot, self.game, self.coins = deal, spot, spot.game, spot.coins
        self._given = values
        self._folded, looks_ahead = _wins(spot, values)
        outcomes = self._folded.outcomes
        #: If not, values are good to 1e-9, and holds within 1e-11 tie.
        self.is_exact = self._folded.is_exact and not looks_ahead
        if self.is_exact:
            self._unit = self._folded.unit
            scaled = outcomes.score(self._folded.totals, deal)[0] * outcomes.scales
            self._values: list[int] = scaled.tolist()
            return
        chances = outcomes.score(outcomes.counts, deal).T / np.array(outcomes.draws)[:, None]
        evs = (chances * np.array(self._folded.worth, float)).sum(axis=1)
        if looks_ahead:
            evs += method_of(spot).carried(spot, chances)
        self._unit, self._values = _PARTS, [round(ev * _PARTS) for ev in evs.tolist()]
        for better, worse in pairwise(np.argsort(-evs).tolist()):
            if self._values[better] - self._values[worse] <= _TIE:
                self._values[worse] = self._values[better]

    def __getitem__(self, mask: Hold) -> HoldValue:
        return HoldValue(mask, Fraction(self._values[mask], self._unit), self)

    def __reduce__(self) -> tuple[type["Solution"], tuple[object, ...]]:
        """Solving again is quicker than sending the tables to another process."""
        return Solution, (self.deal, self.spot, self._given)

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

    @property
    def losses(self) -> list[float]:
        """What each hold gives up against the best, in wagers."""
        top = max(self._values)
        return [(top - value) / self._unit for value in self._values]

    def _place(self, mask: Hold) -> tuple[int, int, int]:
        pays = zip(self._counts[mask], self._folded.values, strict=True)
        return -self._values[mask], mask.bit_count(), sum(n * pay * pay for n, pay in pays)

    @cached_property
    def _counts(self) -> list[list[int]]:
        outcomes = self._folded.outcomes
        scores = outcomes.score(outcomes.counts, self.deal)
        if outcomes.orders > 1:  # The held cards stay where they are.
            scores //= [outcomes.orders // factorial(HAND_SIZE - h.bit_count()) for h in HOLDS]
        counts: list[list[int]] = scores.T.tolist()
        return counts


@lru_cache(maxsize=16)
def _wins(spot: Spot, values: Valuation | None) -> tuple[Folded, bool]:
    """What each line wins now, and whether a hold is worth more than that."""
    pays = Folded(outcomes_of(spot), values or pays_of(spot, spot.multiplier))
    return pays, not values and method_of(spot).looks_ahead
