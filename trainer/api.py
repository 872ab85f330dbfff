"""The public functions. The solver loads when one of them first needs it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from trainer.rules.library import DEFAULT_GAME, library_game
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import MAX_COINS, Paytable
from trainer.rules.spot import Spot

if TYPE_CHECKING:
    from trainer.solver.game import Analysis
    from trainer.solver.hand import Solution


def load_game(game: str | os.PathLike[str] = DEFAULT_GAME) -> Paytable:
    """A game by its id, by a name as players write it, or from a paytable file.

    Raises ValueError, naming the cause, if there is no such game or more than one.
    """
    from trainer.storage.paytables import find_game

    return find_game(os.fspath(game))


def solve(
    hand: str | Sequence[str], game: Paytable | str = DEFAULT_GAME, coins: int = MAX_COINS
) -> Solution:
    """The exact value of all 32 holds. Raises ValueError if the hand cannot be read."""
    table = _table(game)
    text = hand if isinstance(hand, str) else " ".join(hand)
    return _solution_type()(parse_hand(text, table.deck), Spot(table, coins))


def optimal_return(game: Paytable | str, coins: int = MAX_COINS) -> Fraction:
    """What perfect play returns, as a fraction of the bet."""
    from trainer.solver import game as whole_game

    return whole_game.optimal_return(Spot(_table(game), coins))


def analyze(game: Paytable | str, coins: int = MAX_COINS) -> Analysis:
    """The return, the variance and each line's frequency under perfect play."""
    from trainer.solver import game as whole_game

    return whole_game.analyze(Spot(_table(game), coins))


def _table(game: Paytable | str) -> Paytable:
    if isinstance(game, Paytable):
        return game
    return library_game(DEFAULT_GAME) if game == DEFAULT_GAME else load_game(game)


@cache
def _solution_type() -> type[Solution]:
    """An import statement in `solve` would take a tenth of its time."""
    from trainer.solver.hand import Solution

    return Solution
