"""Starting, resuming and finishing the exam. Its answers are hands in the history."""

import random
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from trainer.app.level import answers_on, evidence_reader, level_of, reader_for
from trainer.practice.exam.result import MAX_HANDS, ExamResult, PausedExam, exam_topic, result_of
from trainer.practice.level.answers import Answer
from trainer.practice.level.result import HANDS_FOR_A_LEVEL, Level
from trainer.practice.questions import Feedback, RunPlan
from trainer.practice.record import HandOrigin, HandRecord
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot
from trainer.solver.returns import cached_return
from trainer.storage import progress
from trainer.storage.filing import filing_id
from trainer.storage.history.answers import latest_answers, records_with_topic
from trainer.storage.history.store import HistoryView

if TYPE_CHECKING:  # The window imports this module, and must not wait for numpy.
    from trainer.practice.exam.exam import Exam

#: An exam that ends with "not sure yet" can go on for this many hands at a time.
MORE_HANDS = 250
EXAM_LENGTH_WORDS = (
    f"It takes {HANDS_FOR_A_LEVEL} to {MAX_HANDS} hands, or 10 to 50 minutes, and stops as soon as "
    "the verdict is clear. A pass takes about 450 hands, fewer if you have been playing lately."
)
_NOTE = (
    "Play as you would at the casino, with your chart if you will carry one. The exam takes up to "
    "{} hands, and stops as soon as the verdict is clear."
)
_LONGEST_EXAM = 100_000


def start_exam(
    history: HistoryView,
    machine: Machine,
    ready_loss: float,
    seed: int,
    more: bool = False,
    *,
    now: datetime,
) -> RunPlan:
    """Go on with the paused exam, or with `more` the last one; or else begin a new one."""
    from trainer.practice.exam.exam import Exam

    game_id = filing_id(machine.game)
    paused = (
        progress.paused_exam(game_id) or (more and _last_exam(history, game_id)) or PausedExam(seed)
    )
    answered = len(_answers(history, game_id, paused))
    most = max(MAX_HANDS, (answered // MORE_HANDS + 1) * MORE_HANDS)
    exam = Exam(
        reader_for(machine),
        answers_on(history, machine.spot),
        machine.spot,
        topic=exam_topic(paused.seed),
        # The hand that was showing at a pause could have been looked up, so the deals start anew.
        rng=random.Random(f"{seed} {answered}"),
        now=now,
        ready_loss=ready_loss,
        answered=answered,
        hands=range(max(HANDS_FOR_A_LEVEL, answered + 1), most + 1),
    )
    progress.save_paused_exam(game_id, paused)
    return RunPlan(
        "The exam",
        exam,
        most,
        Feedback.AT_THE_END,
        HandOrigin.EXAMINED,
        _NOTE.format(most),
        answered_before=answered,
    )


def exam_alone(
    spot: Spot, ready_loss: float, rng: random.Random, hands: int | None = None
) -> "Exam":
    """An exam that knows nothing of the player. Given `hands`, it asks just that many."""
    from trainer.practice.exam.exam import Exam

    lengths = range(hands, hands + 1) if hands else range(HANDS_FOR_A_LEVEL, MAX_HANDS + 1)
    reader, now = evidence_reader(spot, spot, None), datetime.now(UTC)
    return Exam(reader, [], spot, topic="", rng=rng, now=now, ready_loss=ready_loss, hands=lengths)


def paused_hands(history: HistoryView, game_id: str) -> int | None:
    """How many hands of the paused exam have been answered. None if there is none to go on with."""
    paused = progress.paused_exam(game_id)
    return (paused and len(_answers(history, game_id, paused))) or None


def discard_exam(game_id: str) -> None:
    """The next exam starts from its first hand. The answers that were given still count."""
    progress.save_paused_exam(game_id, None)


def finish_exam(history: HistoryView, machine: Machine, ready_loss: float, now: datetime) -> Level:
    """File the level as the exam's result. Its hands must have been saved."""
    game_id, level = filing_id(machine.game), level_of(history, machine, ready_loss)
    if level.estimate and (hands := paused_hands(history, game_id)):
        progress.add_exam(game_id, result_of(level, now, hands, float(cached_return(machine.spot))))
    return level


def exam_records(history: HistoryView, game_id: str) -> list[HandRecord]:
    """The hands of the latest exam, oldest first, with those from before any pause."""
    exam = _last_exam(history, game_id)
    return records_with_topic(history, game_id, exam_topic(exam.seed)) if exam else []


def past_exams(game_id: str) -> list[ExamResult]:
    """Oldest first."""
    return progress.past_exams(game_id)


def _last_exam(history: HistoryView, game_id: str) -> PausedExam | None:
    last = latest_answers(history, game_id, [HandOrigin.EXAMINED], 1)
    return PausedExam.with_topic(last[0].topic) if last else None


def _answers(history: HistoryView, game_id: str, exam: PausedExam) -> list[Answer]:
    topic = exam_topic(exam.seed)
    found = latest_answers(history, game_id, [HandOrigin.EXAMINED], _LONGEST_EXAM, topic)
    return [answer for answer in found if answer.topic == topic]
