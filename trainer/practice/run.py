"""A run being played. A test, a drill, a lesson, a retry and the exam are all runs."""

from collections.abc import Callable

from trainer.errors import InputError
from trainer.practice.drills.topic import LATE
from trainer.practice.questions import Feedback, Question, RunPlan
from trainer.practice.record import HandOrigin, HandRecord
from trainer.practice.round import Phase, Round
from trainer.practice.score import Score
from trainer.practice.table import Table


class Run:
    """Made by `Session.start_run`. Nothing is on the table until the first `deal`.

    An answer is passed to the plan's questions once the player has moved on from it, because
    until then it can be marked as a mis-click. A question left unanswered is never passed on.
    """

    def __init__(
        self, plan: RunPlan, table: Table, pose: Callable[[Question], Round], clock_s: int = 0
    ) -> None:
        self.plan, self.table, self._pose = plan, table, pose
        is_drill = plan.origin is HandOrigin.DRILLED and not plan.taught
        #: Seconds allowed for a hand; 0 for no clock. Only a plain drill has one.
        self.clock_s = clock_s if is_drill else 0
        #: The question last dealt.
        self.question: Question | None = None
        #: Whether it has no more hands to deal, and whether that is because none were left.
        self.is_over = self.is_complete = False
        self._answered: list[Round] = []
        self._current: Round | None = None
        #: How many of the answers can no longer change, and their score.
        self._settled, self._score = 0, Score()

    @property
    def is_test(self) -> bool:
        """Whether it is Play's Test mode: ordinary deals, played for credits."""
        return self.plan.origin is HandOrigin.RANDOM

    @property
    def is_exam(self) -> bool:
        return self.plan.origin is HandOrigin.EXAMINED

    @property
    def rounds(self) -> list[Round]:
        """Those answered, and then the one on the table."""
        current = self._current
        is_live = current and current.phase is not Phase.VOID
        return [*self._answered, current] if current and is_live else self._answered

    @property
    def records(self) -> list[HandRecord]:
        return _records(self.rounds)

    @property
    def answered(self) -> int:
        """The answers that have been passed on, with those from before a pause."""
        return self.plan.answered_before + len(self._answered)

    @property
    def dealt(self) -> int:
        """The number of the hand on the table."""
        return self.plan.answered_before + len(self.rounds)

    @property
    def remaining(self) -> int:
        """The most hands that are still to be dealt."""
        return max(0, self.plan.length - self.dealt)

    @property
    def hides_answers(self) -> bool:
        return self.plan.feedback is Feedback.AT_THE_END and not self.is_over and bool(self.rounds)

    @property
    def is_finished(self) -> bool:
        """Whether it is over, and the solver has answered for every hand."""
        return self.is_over and not any(round_.awaits_solver for round_ in self.rounds)

    @property
    def score(self) -> Score:
        """The last two hands can still be marked as mis-clicks, so they are added afresh."""
        rounds = self.rounds
        while self._settled < len(rounds) - 2 and rounds[self._settled].verdict:
            self._score = self._score.plus(_records([rounds[self._settled]]))
            self._settled += 1
        return self._score.plus(_records(rounds[self._settled :]))

    def deal(self) -> None:
        """Deal the next hand, or end the run after the last.

        Raises InputError if the credits are short, or if the rest of the hands cannot be read.
        """
        if self.is_over:
            return
        self._take_answer()
        try:
            question = self.plan.questions.next() if self.remaining else None
        except (LookupError, InputError) as error:
            self.end()
            raise InputError("The rest of these hands are no longer in your history.") from error
        if question is None:
            self.end()
            self.is_complete = True
        else:
            self.question, self._current = question, self._pose(question)

    def tick(self) -> float | None:
        """The seconds left for the open hand, if it has a clock. At 0 it is drawn as it stands."""
        round_ = self.table.open_round
        if round_ is None or self.is_over or not self.clock_s:
            return None
        left_s = max(0.0, self.clock_s - (self.table.stopwatch.seconds() - round_.dealt_s))
        if not left_s:
            round_.topic += LATE
            self.table.draw(forced=True)
        return left_s

    def end(self) -> None:
        """Stop here. A hand with no choice made is left out."""
        if not self.is_over:
            self._take_answer()
            self.table.clear()
            self.is_over, self.is_complete = True, not self.remaining

    def _take_answer(self) -> None:
        """The exam asks a mis-clicked question again, as the player has learned nothing of it."""
        self.table.leave()
        round_, self._current = self._current, None
        if self.is_exam:
            self.table.clear()  # An answer that the exam has used can no longer be taken back.
        if round_ and round_.chosen is not None and not (self.is_exam and round_.misclick):
            self._answered.append(round_)
            self.plan.questions.answer(round_.chosen)


def _records(rounds: list[Round]) -> list[HandRecord]:
    return [round_.record for round_ in rounds if round_.record]
