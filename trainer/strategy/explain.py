"""Why one hold beats another."""

from dataclasses import dataclass
from fractions import Fraction

from trainer import figures
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot
from trainer.solver.hand import HoldValue, Solution
from trainer.strategy.explain_flips import DiscardFlip, PayFlip, discard_flip, pay_flips
from trainer.strategy.holds import name_hold, titles_apart

#: An idle hold is the rival only if it is worth this share of the best.
_CLOSE = Fraction(97, 100)


@dataclass(frozen=True, slots=True)
class LineSplit:
    """What one line of the paytable gives each of the two holds."""

    title: str
    #: Per coin.
    pay: Fraction
    chances: tuple[Fraction, Fraction]

    @property
    def values(self) -> tuple[Fraction, Fraction]:
        return self.chances[0] * self.pay, self.chances[1] * self.pay

    @property
    def edge(self) -> Fraction:
        """In bets, for the best hold."""
        return self.values[0] - self.values[1]


@dataclass(frozen=True, slots=True)
class Explanation:
    solution: Solution
    best: HoldValue
    #: The player's hold if it was worse; otherwise the best hold's rival.
    other: HoldValue
    titles: tuple[str, str]
    #: The lines that either hold can end on, in the paytable's order.
    lines: tuple[LineSplit, ...]
    #: Where the difference comes from.
    sentence: str
    discard: DiscardFlip | None
    #: The nearest first.
    pays: tuple[PayFlip, ...]


def explain_hold(deal: Hand, spot: Spot, chosen: Hold | None = None) -> Explanation:
    solution = Solution(deal, spot)
    best, other = solution.best[0], _rival(solution)
    if chosen is not None and solution[chosen].ev < best.ev:
        other = solution[chosen]
    elif chosen is not None and chosen != other.mask:
        best = solution[chosen]
    titles = titles_apart(deal, best.mask, other.mask, spot.game)
    counts = zip(spot.game.lines, best.outcomes.values(), other.outcomes.values(), strict=False)
    lines = tuple(
        LineSplit(
            line.title,
            spot.game.pay(number, spot.coins) / spot.coins,
            (Fraction(ours, best.draws), Fraction(theirs, other.draws)),
        )
        for number, (line, ours, theirs) in enumerate(counts)
        if ours or theirs
    )
    return Explanation(
        solution,
        best,
        other,
        titles,
        lines,
        _sentence(titles, lines),
        discard_flip(solution, best.mask, other.mask),
        pay_flips(solution, best.mask, other.mask),
    )


def _rival(solution: Solution) -> HoldValue:
    """The next best hold that would tempt a player. If all 32 tie, any other."""
    holds = solution.holds
    worse = [hold for hold in holds if hold.ev < holds[0].ev] or [holds[-1]]
    for hold in worse:
        kind = name_hold(solution.deal, hold.mask, solution.game).kind
        idle = any(word in kind for word in ("kicker", "unmatched", "all five"))
        if not idle or hold.ev >= _CLOSE * holds[0].ev:
            return hold
    return worse[0]


def _sentence(titles: tuple[str, str], lines: tuple[LineSplit, ...]) -> str:
    gains = sorted((line for line in lines if line.edge > 0), key=lambda line: -line.edge)
    losses = sorted((line for line in lines if line.edge < 0), key=lambda line: line.edge)
    if not sum(line.edge for line in lines):
        return "Every way to play this hand is worth the same."
    won, lost = (sum((abs(line.edge) for line in side), Fraction()) for side in (gains, losses))
    start = f"“{titles[0]}” gains {figures.bets(won)} bets, {_sources(gains)}"
    if not losses:
        return f"{start}. “{titles[1]}” is ahead on no line."
    return f"{start}. “{titles[1]}” wins back only {figures.bets(lost)}, {_sources(losses)}."


def _sources(lines: list[LineSplit]) -> str:
    """The fewest lines that make up most of one side's edge."""
    total, named = sum(line.edge for line in lines), 1
    while sum(line.edge for line in lines[:named]) / total < Fraction(2, 3):
        named += 1
    *first, last = (line.title for line in lines[:named])
    listed = f"{', '.join(first)} and {last}" if first else last
    return f"{'all' if named == len(lines) else 'mostly'} from {listed}"
