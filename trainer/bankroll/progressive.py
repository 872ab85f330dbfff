"""Lines whose pays grow. The strategy is solved afresh for each size of jackpot.

A jackpot is the coins paid on the whole bet.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import count
from math import ceil

from trainer.rules.meters import MeterCurve, paid_coins, with_jackpots
from trainer.rules.paytable import MAX_PAY_PER_COIN
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return

_POINTS = 8
_SECANT_STEPS = 12


def return_at(spot: Spot, line: int, jackpot: Fraction | int) -> Fraction:
    return optimal_return(with_jackpots(spot, {line: Fraction(jackpot)}))


def break_even(spot: Spot, line: int, cashback: Fraction = Fraction(0)) -> int | None:
    """The least whole jackpot that returns 100% with the cash back; None if none is enough."""
    highest = MAX_PAY_PER_COIN * paid_coins(spot)
    return first_reaching(lambda pay: return_at(spot, line, pay) + cashback - 1, 0, highest)


def meter_curve(spot: Spot, line: int, usual_pay: Fraction, cashback: Fraction) -> MeterCurve:
    """From a little under the usual pay, the meter and the break-even, to well over them all."""
    even, coins = break_even(spot, line, cashback), paid_coins(spot)
    marks = {usual_pay, spot.game.pay(line, spot.coins), Fraction(even or usual_pay)}
    low = int(min(marks) * Fraction(3, 4))
    high = min(max(int(max(marks) * Fraction(3, 2)), low + coins), MAX_PAY_PER_COIN * coins)
    steps = {Fraction(low + (high - low) * step // _POINTS) for step in range(_POINTS + 1)}
    points = ((pay, return_at(spot, line, pay) + cashback) for pay in sorted(marks | steps))
    return MeterCurve(even, tuple(points))


def first_reaching(gain: Callable[[int], Fraction], low: int, high: int) -> int | None:
    """The least whole number from `low` to `high` at which a rising `gain` is 0 or more.

    A return is nearly a straight line in any one pay, so secants find it in a few solves.
    """
    (before, was), (last, now) = (low, gain(low)), (high, gain(high))
    if was >= 0 or now < 0:
        return low if was >= 0 else None
    for step in count():
        if high - low == 1:
            break
        guess = ceil(last - now * (last - before) / (now - was)) if now != was else low
        if step >= _SECANT_STEPS or not low < guess <= high:
            guess = (low + high) // 2
        guess = min(guess, high - 1)
        (before, was), (last, now) = (last, now), (guess, gain(guess))
        low, high = (low, guess) if now >= 0 else (guess, high)
    return high
