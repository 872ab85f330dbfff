"""The pays that would change the answer, among those that a player could meet.

Those are the pays that the library's games have, and a progressive meter on a large pay.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import ceil
from typing import NamedTuple

from trainer.paytables.export import grouped_pay
from trainer.paytables.library import library
from trainer.progress import report_progress
from trainer.rules.cards import Deck, Hand, Hold
from trainer.rules.lines import Line
from trainer.rules.meters import paid_coins, with_jackpots
from trainer.rules.paytable import MAX_PAY_PER_COIN
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution

#: Machines put meters on lines that pay this much for each coin, and they seldom pass this many
#: times the pay on the glass.
_LEAST_METER, _HIGHEST_METER = 20, 3
#: A new pay also changes what is carried, which only solving the whole game tells. A pay is not
#: tried if it leaves the best hold ahead by this share of the difference in what is carried.
_CARRIED_SLACK = Fraction(1, 4)


class PayFlip(NamedTuple):
    """A pay, for each coin, at which the other hold is worth more than the best one."""

    line: str
    pay: Fraction
    now: Fraction
    #: If so, it is the least whole pay that does it. If not, some machine pays just this.
    is_meter: bool
    #: Whether a third hold beats both at that pay.
    overtaken: bool

    def sentence(self, other: str, coins: int) -> str:
        """The pays are given as the glass shows them, in its column for that many coins."""
        pay, now = (grouped_pay(each * coins) for each in (self.pay, self.now))
        where = f"Where {self.line} pays {pay} coins, not {now}"
        if self.is_meter:
            where = f"With a {self.line} meter of {pay} coins or more, up from {now}"
        third = " than this one, though a third hold is best" if self.overtaken else ""
        return f"{where}, “{other}” is {'better' if self.overtaken else 'best'}{third}."


def pay_flips(deal: Hand, spot: Spot, best: Hold, other: Hold) -> list[PayFlip]:
    """The smallest change of pay first. In a game that carries anything, this takes seconds."""
    solution = Solution(deal, spot)
    if solution[best].ev <= solution[other].ev:
        return []
    flips: list[PayFlip] = []
    for line in range(len(spot.game.lines)):
        report_progress(line / len(spot.game.lines))
        flips += _LineSearch(solution, line, best, other).flips()
    return sorted(
        flips, key=lambda flip: (flip.overtaken, abs(flip.pay - flip.now) / (flip.now + 1))
    )


class _LineSearch:
    """Solves the hand afresh at other pays for one line."""

    def __init__(self, solution: Solution, line: int, best: Hold, other: Hold) -> None:
        self._solution, self._line, self._best, self._other = solution, line, best, other
        self._spot = spot = solution.spot
        self._now = spot.game.pay(line, spot.coins) / paid_coins(spot)
        self._solved = {self._now: solution}

    def flips(self) -> Iterator[PayFlip]:
        now, spot = self._now, self._spot
        usual = _usual_pays(spot.deck, spot.game.lines[self._line])
        lower = [pay for pay in reversed(usual) if pay < now]
        higher = [pay for pay in usual if pay > now]
        if now >= _LEAST_METER:
            reach: Fraction = max([_HIGHEST_METER * now, *higher])
            highest = Fraction(min(ceil(reach), MAX_PAY_PER_COIN))
            higher = []
            if self._flips_at(highest):
                yield self._flip(self._least_meter(highest), is_meter=True)
        for pays in (lower, higher):
            if pay := next(filter(self._flips_at, pays), None):
                yield self._flip(pay, is_meter=False)

    def _least_meter(self, high: Fraction) -> Fraction:
        """The lead falls in nearly a straight line, so each guess is where that line ends."""
        low = self._now
        while high - int(low) > 1:
            share = self._lead(low) / (self._lead(low) - self._lead(high))
            guess = min(Fraction(int(low + (high - low) * share) + 1), high - 1)
            low, high = (low, guess) if self._lead(guess) < 0 else (guess, high)
        return high

    def _flips_at(self, pay: Fraction) -> bool:
        return self._may_flip_at(pay) and self._lead(pay) < 0

    def _may_flip_at(self, pay: Fraction) -> bool:
        spot, best, other = self._spot, self._solution[self._best], self._solution[self._other]
        if self._solution.is_exact:
            return True
        ours, theirs = (
            Fraction(list(hold.outcomes.values())[self._line], hold.draws) for hold in (best, other)
        )
        more = (pay - self._now) * paid_coins(spot) * spot.multiplier / spot.wager
        lead = best.ev - other.ev + (ours - theirs) * more
        return lead < _CARRIED_SLACK * abs(best.carried - other.carried)

    def _lead(self, pay: Fraction) -> Fraction:
        if pay not in self._solved:
            changed = with_jackpots(self._spot, {self._line: pay * paid_coins(self._spot)})
            self._solved[pay] = Solution(self._solution.deal, changed)
        return self._solved[pay][self._best].ev - self._solved[pay][self._other].ev

    def _flip(self, pay: Fraction, *, is_meter: bool) -> PayFlip:
        solved, title = self._solved[pay], self._spot.game.lines[self._line].title
        return PayFlip(title, pay, self._now, is_meter, solved.best[0].ev > solved[self._other].ev)


@cache
def _usual_pays(deck: Deck, line: Line) -> list[Fraction]:
    """What the library's games with these wild cards pay on a line, for each coin, rising."""
    games = (game for game in library() if game.deck == deck and line in game.lines)
    pays = {game.pays[game.lines.index(line)][-1] / game.columns[-1] for game in games}
    return sorted(pay for pay in pays if pay and pay.denominator == 1)
