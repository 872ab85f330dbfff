"""The pays that would change the answer, among those that a player could meet.

Those are whole pays within the range that the library's games of the same family have, and a
progressive meter on a large pay.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from trainer.paytables.export import grouped_pay
from trainer.paytables.library import library
from trainer.progress import report_progress
from trainer.rules.cards import Deck, Hand, Hold
from trainer.rules.lines import Line, Royal
from trainer.rules.meters import paid_coins, with_jackpots
from trainer.rules.paytable import MAX_PAY_PER_COIN, Paytable
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution

#: Machines put meters on lines that pay this much for each coin, and they seldom pass this many
#: times the pay on the glass.
_LEAST_METER, _HIGHEST_METER = 20, 3
#: A new pay also changes what is carried, which only solving the whole game tells. A pay is not
#: tried if it leaves the best hold ahead by this share of the difference in what is carried.
_CARRIED_SLACK = Fraction(1, 4)


class PayFlip(NamedTuple):
    """The nearest whole pay, for each coin, at which the other hold beats the best one."""

    line: str
    pay: Fraction
    now: Fraction
    #: Whether a third hold beats both at that pay.
    overtaken: bool

    def sentence(self, other: str, coins: int) -> str:
        """The pays are given as the glass shows them, in its column for that many coins."""
        pay, now = (grouped_pay(each * coins) for each in (self.pay, self.now))
        more = "more" if self.pay > self.now else "less"
        where = f"Where {self.line} pays {pay} coins or {more} (here {now})"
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
        now, game = self._now, self._spot.game
        pays = [now, *_usual_pays(game, game.lines[self._line])]
        if now >= _LEAST_METER:
            pays.append(Fraction(min(ceil(_HIGHEST_METER * now), MAX_PAY_PER_COIN)))
        for end in (min(pays), max(pays)):
            if self._may_flip_at(end) and self._lead(end) < 0:
                pay = self._nearest_flip(end)
                solved = self._solved[pay]
                overtaken = solved.best[0].ev > solved[self._other].ev
                yield PayFlip(game.lines[self._line].title, pay, now, overtaken)

    def _nearest_flip(self, far: Fraction) -> Fraction:
        """The lead falls in nearly a straight line, so each guess is where that line reaches 0."""
        near = self._now
        while between := range(floor(min(near, far)) + 1, ceil(max(near, far))):
            share = self._lead(near) / (self._lead(near) - self._lead(far))
            guess = Fraction(min(max(round(near + (far - near) * share), between[0]), between[-1]))
            near, far = (near, guess) if self._lead(guess) < 0 else (guess, far)
        return far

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


def _usual_pays(game: Paytable, line: Line) -> list[Fraction]:
    """What games like this one pay on a line, for each coin."""
    games = (other for other in _relatives(game.deck, _family(game)) if line in other.lines)
    pays = {other.pays[other.lines.index(line)][-1] / other.columns[-1] for other in games}
    return [pay for pay in pays if pay and pay.denominator == 1]


@lru_cache(maxsize=8)
def _relatives(deck: Deck, family: frozenset[Line]) -> list[Paytable]:
    """The library's games with the same lines, or failing that with the same wild cards."""
    same_deck = [game for game in library() if game.deck == deck]
    return [game for game in same_deck if _family(game) == family] or same_deck


def _family(game: Paytable) -> frozenset[Line]:
    """A royal that pays by its suit or order is added to an ordinary game."""
    return frozenset(line for line in game.lines if not isinstance(line.kind, Royal))
