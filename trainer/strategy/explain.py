"""Why one hold beats another."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot
from trainer.solver.hand import HoldValue, Solution
from trainer.strategy.explain_flips import CardFlip, PayFlip, discard_flip, pay_flips
from trainer.strategy.explain_state import royal_flip, stage_flip
from trainer.strategy.hold_kind import HoldForm
from trainer.strategy.holds import name_hold, titles_apart
from trainer.strategy.measure import BETS, Measure
from trainer.strategy.summary_sentence import LineSplit, summary_sentence

#: An idle hold is the rival only if it is worth this share of the best.
_CLOSE = Fraction(97, 100)
_ALL_TIE = "Every way to play this hand is worth the same."


@dataclass(frozen=True, slots=True)
class Explanation:
    solution: Solution
    best: HoldValue
    #: The player's hold if it was worse; otherwise the best hold's rival.
    other: HoldValue
    titles: tuple[str, str]
    #: The lines that either hold can end on, in the paytable's order.
    lines: tuple[LineSplit, ...]
    #: The reason, for a beginner.
    opening: str
    discard: CardFlip | None
    #: Where the order of the cards or their suit decides.
    royal: CardFlip | None
    #: The sums or levels at which each hold is best; empty if no state changes a hold.
    stages: str
    #: The nearest first. A pay also changes what is carried, so a game with stages has none.
    pays: tuple[PayFlip, ...]

    def sources(self, measure: Measure = BETS) -> str:
        """Where the difference comes from."""
        lines, (ours, theirs) = self.lines, (f"“{title}”" for title in self.titles)
        if self.best.ev == self.other.ev:
            return ""
        if carried := self.best.carried - self.other.carried:
            now = self.best.win_now - self.other.win_now
            said = (f"{measure.cost(abs(x))} {'less' if x < 0 else 'more'}" for x in (now, carried))
            return "{} wins {} now, and carries {} into the hands to come.".format(ours, *said)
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
            line,
            spot.game.pay(number, spot.coins) / paid_on,
            spot.game.pay(number, spot.coins) * spot.multiplier / spot.wager,
            (Fraction(ours, best.draws), Fraction(theirs, other.draws)),
        )
        for number, (line, ours, theirs) in enumerate(counts)
        if ours or theirs
    )
    kinds = [name_hold(deal, hold.mask, spot.game).kind.text for hold in (best, other)]
    staged, masks = spot.feature.stage(spot), (best.mask, other.mask)
    return Explanation(
        solution,
        best,
        other,
        titles,
        lines,
        opening=summary_sentence(kinds, titles, lines) if best.ev > other.ev else _ALL_TIE,
        discard=discard_flip(solution, *masks),
        royal=royal_flip(solution, *masks),
        stages=stage_flip(solution, *masks) if staged else "",
        pays=() if staged else pay_flips(Solution(deal, spot.plain), *masks),
    )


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
