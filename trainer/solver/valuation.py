"""What each line is worth. Which line a hand is paid on is another matter: see `folding`."""

from fractions import Fraction
from typing import TypeAlias

from trainer.rules.spot import Spot

#: In bets, for each line and then for a losing hand. Any of them may be negative.
Valuation: TypeAlias = tuple[Fraction, ...]


def valuation(spot: Spot) -> Valuation:
    game, coins = spot.game, spot.coins
    return tuple(game.pay(outcome, coins) / coins for outcome in range(len(game.lines) + 1))
