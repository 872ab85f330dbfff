"""The public functions. The solver loads when one of them first needs it.

`state` is what the machine shows, such as `multipliers="12,1,3"`. Each feature declares its own.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from trainer.errors import InputTypeError
from trainer.paytables.library import DEFAULT_GAME, library_game
from trainer.rules.features.base import Shown
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot, whole_number

if TYPE_CHECKING:
    from trainer.solver.game import Analysis
    from trainer.solver.hand import Solution


def load_game(game: str | os.PathLike[str] = DEFAULT_GAME) -> Paytable:
    """A game by its id, by a name as players write it, or from a paytable file.

    Raises ValueError, naming the cause, if there is no such game or more than one.
    """
    from trainer.app.games import find_game

    if not isinstance(game, str | os.PathLike):
        raise InputTypeError(f"A game is an id, a name or a path, not {game!r}.")
    return find_game(os.fspath(game))


def solve(
    hand: str | Sequence[str],
    game: Paytable | str = DEFAULT_GAME,
    coins: int | None = None,
    *,
    multi: int | None = None,
    **state: object,
) -> Solution:
    """The exact value of all 32 holds. Raises ValueError if the hand cannot be read."""
    spot = _spot(game, coins, multi, state)
    if not isinstance(hand, str):
        cards = list(hand) if isinstance(hand, Iterable) else [hand]
        if not all(isinstance(card, str) for card in cards):
            raise InputTypeError(f'A hand is text such as "Jh Qh Qs Kd Ah", not {hand!r}.')
        hand = " ".join(cards)
    return _solution_type()(parse_hand(hand, spot.deck), spot)


def optimal_return(
    game: Paytable | str,
    coins: int | None = None,
    *,
    multi: int | None = None,
    **state: object,
) -> Fraction:
    """What perfect play returns in the long run, from any state, as a fraction of the bet."""
    from trainer.solver import game as whole_game

    return whole_game.optimal_return(_spot(game, coins, multi, state))


def analyze(
    game: Paytable | str,
    coins: int | None = None,
    *,
    multi: int | None = None,
    **state: object,
) -> Analysis:
    """The return, the variance and each line's frequency under perfect play."""
    from trainer.solver import game as whole_game

    return whole_game.analyze(_spot(game, coins, multi, state), multi or 1)


def _spot(
    game: Paytable | str,
    coins: int | None,
    multi: int | None,
    state: Shown,
) -> Spot:
    if not isinstance(game, Paytable):
        game = library_game(DEFAULT_GAME) if game == DEFAULT_GAME else load_game(game)
    return Spot.of(game, coins, None if multi is None else whole_number("multi", multi), state)


@cache
def _solution_type() -> type[Solution]:
    """An import statement in `solve` would take a tenth of its time."""
    from trainer.solver.hand import Solution

    return Solution
