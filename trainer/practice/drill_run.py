"""A drill being played: its rounds, its clock and its score."""

from collections.abc import Callable

from trainer.errors import InputError
from trainer.practice.drills.drill import LATE, Drill
from trainer.practice.drills.score import Score
from trainer.practice.questions import Question
from trainer.practice.record import HandOrigin, HandRecord
from trainer.practice.table import Round, Table


class DrillRun:
    """Made by `Session.start_drill`. Nothing is on the table until the first `deal`."""

    def __init__(
        self, drill: Drill, table: Table, deal: Callable[[Question], Round], clock_s: int
    ) -> None:
        self.drill, self.table, self._deal = drill, table, deal
        #: Seconds allowed for a hand; 0 for no clock.
        self.clock_s = 0 if drill.kind is HandOrigin.RETRIED or drill.taught else clock_s
        self.rounds: list[Round] = []
        self.question: Question | None = None
        self._is_ended = False
        #: How many of the rounds can no longer change, and their score.
        self._settled, self._score = 0, Score()

    @property
    def remaining(self) -> int:
        return len(self.drill.questions) - len(self.rounds)

    @property
    def is_finished(self) -> bool:
        """Whether it is over, and the solver has answered for every hand."""
        return self._is_ended and not any(round_.awaits_solver for round_ in self.rounds)

    @property
    def records(self) -> list[HandRecord]:
        return _records(self.rounds)

    @property
    def score(self) -> Score:
        """The last two hands can still be marked as mis-clicks."""
        while self._settled < len(self.rounds) - 2 and self.rounds[self._settled].verdict:
            self._score = self._score.plus(_records([self.rounds[self._settled]]))
            self._settled += 1
        return self._score.plus(_records(self.rounds[self._settled :]))

    def deal(self) -> None:
        """The next hand, or after the last one the end. InputError if the rest cannot be read."""
        if self._is_ended or not self.remaining:
            self.end()
            return
        try:
            self.question = self.drill.questions[len(self.rounds)]
        except (LookupError, InputError) as error:
            self.end()
            raise InputError("The rest of these hands are no longer in your history.") from error
        self.rounds.append(self._deal(self.question))

    def tick(self) -> float | None:
        """The seconds left for the open hand, if it has a clock. At 0 it is drawn as it stands."""
        round_ = self.table.open_round
        if round_ is None or not self.clock_s:
            return None
        left_s = max(0.0, self.clock_s - (self.table.stopwatch.seconds() - round_.dealt_s))
        if not left_s:
            round_.topic += LATE
            self.table.draw(forced=True)
        return left_s

    def end(self) -> None:
        """Stop here. A hand with no choice made is left out."""
        self._is_ended = True
        self.table.clear()


def _records(rounds: list[Round]) -> list[HandRecord]:
    return [round_.record for round_ in rounds if round_.record]
