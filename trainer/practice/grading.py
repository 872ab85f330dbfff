"""How a choice compares with the best one."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot

if TYPE_CHECKING:
    from trainer.solver.hand import Solution


class SolvedDeal(NamedTuple):
    solution: "Solution"
    #: What the player's chart holds, if they are judged against it.
    chart: Hold | None = None
    #: The line of their chart, from 1, that makes a best hold, if one does.
    line: int | None = None


class Severity(StrEnum):
    NONE = "none"
    SLIGHT = "slight"
    ERROR = "error"
    BLUNDER = "blunder"

    @property
    def text(self) -> str:
        """For players. The values are only for scripts."""
        words = ("Right", "Small mistake", "Mistake", "Big mistake")
        return dict(zip(Severity, words, strict=True))[self]


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The loss, in bets, from which a mistake is no longer small, is big, and is stopped."""

    error_bets: Fraction = Fraction(1, 100)
    blunder_bets: Fraction = Fraction(1, 10)
    stop_bets: Fraction = Fraction(1, 100)


class Carried(NamedTuple):
    """What multipliers or a level were worth, in bets, on the way into a deal and out of it."""

    brought: Fraction = Fraction(0)
    left: Fraction = Fraction(0)


@dataclass(frozen=True, slots=True)
class Verdict:
    """The exact values, in bets on one hand, of the first choice, the hold played and the best."""

    #: A best hold: the player's own, if theirs ties for best.
    best: Hold
    best_ev: Fraction
    chosen_ev: Fraction
    played_ev: Fraction
    #: What the player's chart holds, when the hand was graded against one.
    chart: Hold | None = None
    chart_ev: Fraction | None = None
    #: The first choice is best with no feature, and not here: the feature changes this hand.
    is_ordinary: bool = False
    carried: Carried = Carried()  # noqa: RUF009 - it cannot change.

    @property
    def loss_bets(self) -> Fraction:
        """The true cost of the first choice, chart or no chart."""
        return self.best_ev - self.chosen_ev

    @property
    def chart_loss_bets(self) -> Fraction:
        """The part of the loss that following the chart would have cost too."""
        if self.chart_ev is None:
            return Fraction(0)
        return self.best_ev - max(self.chart_ev, self.chosen_ev)

    @property
    def saved_bets(self) -> Fraction:
        """What changing the hold after Coach's stop gained."""
        return self.played_ev - self.chosen_ev

    @property
    def is_mistake(self) -> bool:
        """Whether the choice is flagged: worse than the best, and than the chart's if any."""
        return self.chosen_ev < (self.best_ev if self.chart_ev is None else self.chart_ev)

    def severity(self, thresholds: Thresholds) -> Severity:
        if not self.is_mistake:
            return Severity.NONE
        if self.loss_bets >= thresholds.blunder_bets:
            return Severity.BLUNDER
        return Severity.ERROR if self.loss_bets >= thresholds.error_bets else Severity.SLIGHT


def solve(deal: Hand, spot: Spot) -> "Solution":
    """The first call loads the solver, so the window makes it on a worker."""
    from trainer.solver.hand import Solution

    return Solution(deal, spot)


def grade(
    solution: "Solution", chosen: Hold, played: Hold | None = None, chart: Hold | None = None
) -> Verdict:
    played = chosen if played is None else played
    tied = [hold.mask for hold in solution.best]
    best = next(hold for hold in (chosen, played, tied[0]) if hold in tied)
    return Verdict(
        best=best,
        best_ev=solution[best].ev,
        chosen_ev=solution[chosen].ev,
        played_ev=solution[played].ev,
        chart=chart,
        chart_ev=None if chart is None else solution[chart].ev,
    )
