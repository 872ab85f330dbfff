"""The path's work, for the analysis process."""

from datetime import datetime
from typing import NamedTuple

from trainer.app.drills import KEPT, DrillRequest, syllabus
from trainer.practice.conclusions import on_test
from trainer.practice.course import CourseProgress, Puzzle
from trainer.practice.drills.drill import Drill
from trainer.practice.drills.syllabus import Syllabus
from trainer.practice.exam.exam import Exam
from trainer.practice.exam.result import ExamResult, ExamState
from trainer.practice.record import Stake
from trainer.practice.statistics import READY_LOSS
from trainer.practice.tour import Tour
from trainer.progress import report_progress
from trainer.solver.game import optimal_return
from trainer.storage import drills, learning
from trainer.storage.charts import charts_in_use, keep_chart, saved_chart
from trainer.storage.history.leak_totals import game_key
from trainer.storage.history.past_tests import past_tests
from trainer.strategy.charts.presets import BASIC, PRESETS, SIMPLE, charts_of

#: The chart is the shortest that leaves the player a quarter of the exam's allowance.
_CHART_LOSS = 0.75 * READY_LOSS


def journey(ready_loss: float, order: DrillRequest) -> CourseProgress:
    spot, history = order.spot, order.history
    mark = learning.bookmark(spot)
    return CourseProgress(
        mark,
        order.clock.now(),
        ready_loss,
        *(syllabus(KEPT, order).learned if charts_in_use(spot) else (0, 0)),
        card_hands=drills.hands_since(history, spot, mark.card_since) if mark.card_since else 0,
        exams=tuple(learning.past_exams(spot)),
        sheet=learning.paused_exam(spot),
        drilled=drills.last_leak_drill(history, spot),
        due=drills.due_by_game(history, order.clock).get(game_key(spot), 0),
    )


def tour(stake: Stake, symbol: str, pace_per_hour: float, order: DrillRequest) -> list[Puzzle]:
    return Tour(stake, symbol, pace_per_hour, order.rng).puzzles()


def choose_chart(order: DrillRequest) -> None:
    """A player with no chart of their own is given one."""
    spot = order.spot
    if (kept := saved_chart(spot)) and kept.applies_to(spot.game):
        return
    for length in PRESETS[PRESETS.index(SIMPLE) : PRESETS.index(BASIC) + 1]:
        charts = charts_of(spot, length, report_progress)
        if optimal_return(spot) - Syllabus(charts, spot, {}).chart_return <= _CHART_LOSS:
            break
    keep_chart(charts, length.name, spot)


def lesson(order: DrillRequest) -> Drill:
    choose_chart(order)
    return syllabus(KEPT, order).lesson(order.rng)


def exam(by_chart: bool, order: DrillRequest) -> Exam:
    spot = order.spot
    charts = charts_in_use(spot) if by_chart or learning.is_on_path(spot) else None
    return Exam(spot, learning.paused_exam(spot) or ExamState(order.seed), charts)


class PastResult(NamedTuple):
    """A past exam, or a past test."""

    time: datetime
    hands: int
    loss: float
    exam: ExamResult | None = None
    #: Of a test. An exam is judged by the player's own setting.
    is_passed: bool = False


def marks(order: DrillRequest) -> tuple[list[PastResult], ExamState | None]:
    """Oldest first, and the exam that is paused."""
    found = [
        PastResult(exam.time, exam.hands, exam.loss, exam)
        for exam in learning.past_exams(order.spot)
    ]
    for time, totals in past_tests(order.history, order.spot):
        loss = float(totals.return_given_up or 0)
        found.append(PastResult(time, totals.graded, loss, is_passed=on_test(totals)[1]))
    return sorted(found, key=lambda mark: mark.time), learning.paused_exam(order.spot)
