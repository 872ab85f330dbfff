"""Why one hold beats another."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot
from trainer.solver.hand import HoldValue, Solution
from trainer.strategy.explain_flips import CardFlip, discard_flip
from trainer.strategy.explain_state import royal_flip, stage_flip
from trainer.strategy.hold_kind import HoldForm
from trainer.strategy.holds import name_hold, titles_apart
from trainer.strategy.measure import PER_COIN, Measure
from trainer.strategy.teaching.reason import reason_for
from trainer.strategy.teaching.rule import rule_for

#: A hold that would tempt nobody is the rival only if it is worth this share of the best.
_CLOSE = Fraction(97, 100)


class Side(NamedTuple):
    """One of the two holds. Its values are shares of the bet."""

    hold: Hold
    title: str
    value: Fraction
    #: The value's two parts: the win on this deal, and what is carried into later ones.
    win_now: Fraction
    carried: Fraction


class LineSplit(NamedTuple):
    """What one line of the paytable wins now for each of two holds, the best one first."""

    title: str
    #: On the glass, for each coin; and as a share of the bet, with any multiplier.
    pay: Fraction
    win: Fraction
    chances: tuple[Fraction, Fraction]

    @property
    def values(self) -> tuple[Fraction, Fraction]:
        return self.chances[0] * self.win, self.chances[1] * self.win

    @property
    def edge(self) -> Fraction:
        """What it gains the best hold."""
        return self.values[0] - self.values[1]


@dataclass(frozen=True, slots=True)
class Explanation:
    best: Side
    #: The player's hold if it was worse; otherwise the best hold's rival.
    other: Side
    #: How many more holds are as good as the best.
    ties: int
    #: What to do, and why, for a beginner.
    rule: str
    reason: str
    #: The lines that either hold can end on, in the paytable's order.
    lines: tuple[LineSplit, ...]
    discard: CardFlip | None
    #: Where the order of the cards or their suit decides.
    royal: CardFlip | None
    #: The sums or levels at which each hold is best; empty if no state changes a hold.
    stages: str

    def sources(self, measure: Measure = PER_COIN) -> str:
        """Where the difference comes from."""
        lines, (ours, theirs) = self.lines, (f"“{x.title}”" for x in (self.best, self.other))
        if self.best.value == self.other.value:
            return ""
        if carried := self.best.carried - self.other.carried:
            now = self.best.win_now - self.other.win_now
            wins, carries = (
                f"{measure.figure(abs(x), 3)} {'less' if x < 0 else 'more'}" for x in (now, carried)
            )
            return f"{ours} wins {wins} now, and carries {carries} into the hands to come."
        gains = sorted((line for line in lines if line.edge > 0), key=lambda line: -line.edge)
        losses = sorted((line for line in lines if line.edge < 0), key=lambda line: line.edge)
        won, lost = (sum((abs(line.edge) for line in side), Fraction()) for side in (gains, losses))
        start = f"{ours} gains {measure.cost(won)}, {_sources(gains)}"
        if not losses:
            return f"{start}. {theirs} is ahead on no line."
        return f"{start}. {theirs} wins back only {measure.figure(lost, 3)}, {_sources(losses)}."


def explain_hold(deal: Hand, spot: Spot, chosen: Hold | None = None) -> Explanation:
    solution = Solution(deal, spot)
    best, other = solution.best[0], _rival(solution)
    if chosen is not None and solution[chosen].ev < best.ev:
        other = solution[chosen]
    elif chosen is not None and chosen != other.mask:
        best = solution[chosen]
    titles = titles_apart(deal, best.mask, other.mask, spot.game)
    paid_on = spot.plain.coins
    counts = zip(spot.game.lines, best.outcomes.values(), other.outcomes.values(), strict=False)
    lines = tuple(
        LineSplit(
            line.title,
            spot.game.pay(number, spot.coins) / paid_on,
            spot.game.pay(number, spot.coins) * spot.multiplier / spot.wager,
            (Fraction(ours, best.draws), Fraction(theirs, other.draws)),
        )
        for number, (line, ours, theirs) in enumerate(counts)
        if ours or theirs
    )
    masks = best.mask, other.mask
    rule, reason = "Every way to play this hand is worth the same", ""
    if best.ev > other.ev:
        theirs = "yours" if other.mask == chosen else "the other"
        rule, reason = rule_for(deal, *masks, spot.game), reason_for(solution, *masks, theirs)
    return Explanation(
        _side(best, titles[0]),
        _side(other, titles[1]),
        len(solution.best) - 1,
        rule,
        reason,
        lines,
        discard=discard_flip(solution, *masks),
        royal=royal_flip(solution, *masks),
        stages=stage_flip(solution, *masks) if spot.feature.stage(spot) else "",
    )


def _side(hold: HoldValue, title: str) -> Side:
    return Side(hold.mask, title, hold.ev, hold.win_now, hold.carried)


def _rival(solution: Solution) -> HoldValue:
    """The next best hold that would tempt a player. If all 32 tie, any other."""
    holds = solution.holds
    worse = [hold for hold in holds if hold.ev < holds[0].ev] or [holds[-1]]
    for hold in worse:
        kind = name_hold(solution.deal, hold.mask, solution.game).kind
        idle = kind.form in (HoldForm.UNMATCHED, HoldForm.ALL_FIVE) or (
            kind.kickers > 0 and kind.form is not HoldForm.ADDS_UP
        )
        if not idle or hold.ev >= _CLOSE * holds[0].ev:
            return hold
    return worse[0]


def _sources(lines: list[LineSplit]) -> str:
    """The fewest lines that make up most of one side's edge."""
    total, named = sum(line.edge for line in lines), 1
    while sum(line.edge for line in lines[:named]) / total < Fraction(2, 3):
        named += 1
    *first, last = (line.title for line in lines[:named])
    listed = f"{', '.join(first)} and {last}" if first else last
    return f"{'all' if named == len(lines) else 'mostly'} from {listed}"
