"""One deal at a table, and what the player may see of it."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import TYPE_CHECKING

from trainer.practice.grading import Verdict, grade
from trainer.practice.record import HandOrigin, HandRecord, Mode, Stake
from trainer.rules.cards import HOLD_ALL, Hand, Hold, after_draw

if TYPE_CHECKING:
    from trainer.solver.hand import Solution


class Phase(Enum):
    HOLDING = auto()
    #: The choice is made, and Coach is waiting for the solver.
    WAITING = auto()
    #: Coach has stopped a mistake; the next Draw plays whatever is held.
    STOPPED = auto()
    DRAWN = auto()
    #: Left with no choice, so it never happened.
    VOID = auto()


@dataclass(eq=False, slots=True)
class Round:
    """One deal and all that has happened to it."""

    uid: str
    stake: Stake
    mode: Mode
    kind: HandOrigin
    deal: Hand
    upcoming: tuple[Hand, ...]
    topic: str
    dealt_s: float
    gap_s: float
    phase: Phase = Phase.HOLDING
    held: Hold = 0
    chosen: Hold | None = None
    chosen_at: datetime | None = None
    taken_s: float = 0.0
    lasted_s: float = 0.0
    wants_hint: bool = False
    misclick: bool = False
    #: The solver could not answer. The hand gets its verdict at a later launch.
    unanswered: bool = False
    #: Its answer waits for the whole game to be solved.
    awaits_game: bool = False
    solution: "Solution | None" = None
    #: As in `RunPlan`.
    against_chart: bool | None = None
    #: What the chart holds, if that counts as right; and its line, from 1, if it is best.
    chart: Hold | None = None
    chart_line: int | None = None
    #: For a mistake, how often this session has had one between the same two kinds of hold.
    times_made: int = 0
    #: As last saved. Until the draw it stands as if the first choice had been played.
    record: HandRecord | None = None

    @property
    def is_open(self) -> bool:
        return self.phase in (Phase.HOLDING, Phase.WAITING, Phase.STOPPED)

    @property
    def awaits_solver(self) -> bool:
        return not (self.solution or self.unanswered or self.phase is Phase.VOID)

    @property
    def verdict(self) -> Verdict | None:
        return self.record.verdict if self.record else None

    @property
    def shown_stake(self) -> Stake:
        """Until the draw, neither the screen nor the history has the luck of the draw."""
        return self.stake if self.phase is Phase.DRAWN else self.stake.visible

    @property
    def finals(self) -> list[Hand]:
        """Each hand's cards after the draw."""
        return [after_draw(self.deal, self.held, cards) for cards in self.upcoming]

    @property
    def outcomes(self) -> list[int]:
        """The line that each hand ends on; before the draw, the one that the deal makes."""
        if self.phase is Phase.DRAWN:
            return self.stake.outcomes(self.deal, self.held, self.upcoming)
        return self.stake.outcomes(self.deal, HOLD_ALL, self.upcoming[:1])

    @property
    def has_won(self) -> bool:
        """Whether the draw brought back at least what was bet."""
        record = self.record if self.phase is Phase.DRAWN else None
        return bool(record and record.payout_micros >= self.stake.wager_micros)

    @property
    def shown_best(self) -> Hold | None:
        """The best hold, if the player may see it now."""
        if self.mode is Mode.TEST or self.solution is None:
            return None
        if self.verdict:
            return self.verdict.best
        return self.solution.best[0].mask if self.wants_hint or self.mode is Mode.SHOW else None

    @property
    def is_put_right(self) -> bool:
        """Whether Coach stopped a mistake, and the cards now held are right."""
        if not (self.solution and self.verdict and self.verdict.is_mistake):
            return False
        return not grade(self.solution, self.held, chart=self.chart).is_mistake

    @property
    def misheld(self) -> Hold:
        """After the draw, the places at which a mistaken hold differs from the best one."""
        best = self.shown_best
        if best is None or self.phase is not Phase.DRAWN or self.is_put_right:
            return 0
        return self.held ^ best if self.verdict and self.verdict.is_mistake else 0

    @property
    def starred(self) -> Hold:
        """The places to mark as best. After the draw, only a held card is still in its place."""
        best = self.shown_best
        if best is None or self.phase is not Phase.DRAWN:
            return best or 0
        assert self.solution
        if self.held in (hold.mask for hold in self.solution.best):
            return self.held
        return self.held & best if self.misheld else 0
