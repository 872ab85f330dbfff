"""What each line is worth. Which line a hand is paid on is another matter: see `folding`."""

from fractions import Fraction
from typing import TypeAlias

from trainer.rules.spot import Spot

#: In wagers, for each line and then for a losing hand. Any of them may be negative.
Valuation: TypeAlias = tuple[Fraction, ...]


def pays_of(spot: Spot, times: Fraction | int = 1) -> Valuation:
    """The pays alone, as they stand on the glass or `times` over."""
    game, scale = spot.game, Fraction(times, spot.wager)
    return tuple(game.pay(outcome, spot.coins) * scale for outcome in range(len(game.lines) + 1))
