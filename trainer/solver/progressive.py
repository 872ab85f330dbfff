"""A line whose pay grows. The strategy is solved afresh for each size of jackpot."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from trainer.rules.paytable import MAX_PAY_PER_COIN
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


def with_jackpot(spot: Spot, line: int, jackpot: Fraction | int) -> Spot:
    """The same, with one line paying `jackpot` coins on this bet."""
    pays = [list(row) for row in spot.game.pays]
    pays[line][spot.coins - 1] = Fraction(jackpot)
    return spot._replace(game=replace(spot.game, pays=tuple(map(tuple, pays))))


def return_at(spot: Spot, line: int, jackpot: Fraction | int) -> Fraction:
    return optimal_return(with_jackpot(spot, line, jackpot))


def progressive(spot: Spot, line: int) -> Progressive:
    """The break-even is found by bisection, as a larger pay never lowers the return."""
    coins, allowed = spot.coins, range(MAX_PAY_PER_COIN * spot.coins + 1)
    least = bisect_left(allowed, True, key=lambda jackpot: return_at(spot, line, jackpot) >= 1)
    even = least if least in allowed else None
    jackpots = sorted(set(_span(spot.game.pay(line, coins), even, coins)))
    return Progressive(coins, even, tuple((pay, return_at(spot, line, pay)) for pay in jackpots))


def _span(pay: Fraction, even: int | None, coins: int) -> Iterable[Fraction]:
    """From a little under the pay and the break-even to well over both."""
    marks = [pay] if even is None else [pay, Fraction(even)]
    low = int(min(marks) * Fraction(3, 4))
    high = min(max(int(max(marks) * Fraction(8, 5)), low + coins), MAX_PAY_PER_COIN * coins)
    steps = (Fraction(low + (high - low) * step // _POINTS) for step in range(_POINTS + 1))
    return (*marks, *steps)
