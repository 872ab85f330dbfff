"""A line whose pay grows. The strategy is solved afresh for each size of jackpot."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from trainer.rules.paytable import MAX_COINS, MAX_PAY_PER_COIN, Paytable
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return

_POINTS = 24


@dataclass(frozen=True, slots=True)
class Progressive:
    """Jackpots are the coins paid on the whole bet."""

    coins: int
    #: The smallest whole jackpot at which the game returns 100%; None if none is large enough.
    break_even: int | None
    #: Jackpots, rising, each with the return at it. The table's own pay is one of them.
    curve: tuple[tuple[Fraction, Fraction], ...]

    @property
    def break_even_per_coin(self) -> int | None:
        """Rounded up, so that the game does break even at it."""
        return None if self.break_even is None else ceil(Fraction(self.break_even, self.coins))


def with_jackpot(game: Paytable, line: int, jackpot: Fraction | int, coins: int) -> Paytable:
    """The game with one line paying `jackpot` coins on a bet of `coins`."""
    pays = [list(row) for row in game.pays]
    pays[line][coins - 1] = Fraction(jackpot)
    return replace(game, pays=tuple(map(tuple, pays)))


def return_at(game: Paytable, line: int, jackpot: Fraction | int, coins: int) -> Fraction:
    return optimal_return(Spot(with_jackpot(game, line, jackpot, coins), coins))


def break_even(game: Paytable, line: int, coins: int = MAX_COINS) -> int | None:
    """By bisection, as a larger pay never lowers the return."""
    losing, winning = -1, MAX_PAY_PER_COIN * coins
    if return_at(game, line, winning, coins) < 1:
        return None
    while winning - losing > 1:
        middle = (losing + winning) // 2
        if return_at(game, line, middle, coins) >= 1:
            winning = middle
        else:
            losing = middle
    return winning


def progressive(game: Paytable, line: int, coins: int = MAX_COINS) -> Progressive:
    even = break_even(game, line, coins)
    jackpots = sorted(set(_span(game.pay(line, coins), even, coins)))
    curve = tuple((jackpot, return_at(game, line, jackpot, coins)) for jackpot in jackpots)
    return Progressive(coins, even, curve)


def _span(pay: Fraction, even: int | None, coins: int) -> Iterable[Fraction]:
    """From a little under the pay and the break-even to well over both."""
    marks = [pay] if even is None else [pay, Fraction(even)]
    low = int(min(marks) * Fraction(3, 4))
    high = min(max(int(max(marks) * Fraction(8, 5)), low + coins), MAX_PAY_PER_COIN * coins)
    steps = (Fraction(low + (high - low) * step // _POINTS) for step in range(_POINTS + 1))
    return (*marks, *steps)
