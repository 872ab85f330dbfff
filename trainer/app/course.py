"""The course: where the player stands on it, and its runs. These load the solver."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple

from trainer.app import exam
from trainer.app.charts import PlayerChart, keep_chart, price_charts, saved_player_chart
from trainer.app.drills import DrillRequest, syllabus_of
from trainer.app.habits import after_drill
from trainer.app.level import answers_on, level_of, machines_played
from trainer.figures import counted
from trainer.practice.course import PRACTICE_HANDS, TOUR_STOPS, ChartProgress, CourseProgress
from trainer.practice.drills.ordinary import real_deals
from trainer.practice.drills.topic import Source, Topic
from trainer.practice.lessons.mastery import LineMastery
from trainer.practice.level.result import HANDS_FOR_A_LEVEL, READY_LOSS
from trainer.practice.questions import RunPlan
from trainer.practice.record import HandRecord
from trainer.practice.tour import Puzzle, Tour
from trainer.progress import report_progress
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage import progress
from trainer.storage.filing import filing_id
from trainer.storage.history.answers import played_games
from trainer.storage.history.store import HistoryView
from trainer.storage.settings import Settings
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import BASIC, PRESETS, SIMPLE, charts_of

#: The course's chart is the shortest that leaves the player a quarter of the pass mark.
_CHART_LOSS = 0.75 * READY_LOSS


class Outcome(NamedTuple):
    """Where a run has left the player, and what it changed, in sentences."""

    progress: CourseProgress
    news: list[str]
    #: After an exam, all its hands, with those from before a pause.
    exam_records: Sequence[HandRecord] = ()


class DueElsewhere(NamedTuple):
    """A game other than the one being played, and how many habits are due in it."""

    machine: Machine
    habits: int


def due_in_another_game(
    settings: Settings, history: HistoryView, playing: Machine, today: date
) -> DueElsewhere | None:
    """Of the other games in which a habit is due, the one that was played last."""
    for machine in machines_played(history, playing, settings):
        report_progress(0)  # The search can be cancelled here.
        if machine is playing or not _has_missed_twice(history, machine):
            continue
        if due := level_of(history, machine, settings.ready_loss).due(today):
            return DueElsewhere(machine, len(due))
    return None


def _has_missed_twice(history: HistoryView, machine: Machine) -> bool:
    """With fewer mistakes there is no habit, so the game need not be solved."""
    return sum(answer.is_mistake for answer in answers_on(history, machine.spot)) > 1


def course_progress(ready_loss: float, now: datetime, request: DrillRequest) -> CourseProgress:
    history, machine = request.history, request.machine
    game_id, stops = filing_id(machine.game), progress.tour_stops()
    return CourseProgress(
        level_of(history, machine, ready_loss),
        now,
        stops.get(game_id, 0),
        len(TOUR_STOPS) in stops.values(),
        _chart_progress(request),
        len(exam.past_exams(game_id)),
        exam.paused_hands(history, game_id),
        any(played.answers >= HANDS_FOR_A_LEVEL for played in played_games(history)),
    )


def _chart_progress(request: DrillRequest) -> ChartProgress | None:
    if not (saved := saved_player_chart(request.machine.glass)):
        return None
    syllabus = syllabus_of(saved.charts, request)
    lines = syllabus.next_lines
    return ChartProgress(
        syllabus.learned,
        len(syllabus.to_learn),
        tuple(line.text for line in lines),
        sum(line.saving for line in lines),
        bool(saved.charts.marks),
        syllabus.has_had_lesson,
        all(line.mastery is LineMastery.LEARNING for line in lines),
    )


def tour(request: DrillRequest) -> list[Puzzle]:
    return Tour(request.machine, request.currency, request.rng).puzzles()


def pass_tour_stops(game: Paytable, stops: int) -> None:
    progress.save_tour_stops(filing_id(game), stops)


def chart_to_teach(spot: Spot) -> PlayerChart:
    """The player's saved chart, or else a short one that is good enough to pass with."""
    if saved := saved_player_chart(spot):
        return saved
    for preset in PRESETS[PRESETS.index(SIMPLE) : PRESETS.index(BASIC) + 1]:
        charts = charts_of(spot, preset)
        if price_charts(charts, spot).loss <= _CHART_LOSS:
            break
    return PlayerChart(charts, preset.name, is_saved=False)


def _saved_charts(spot: Spot) -> ChartSet:
    """The chart that is being taught becomes the player's."""
    chart = chart_to_teach(spot)
    if not chart.is_saved:
        keep_chart(chart.charts, chart.title, spot)
    return chart.charts


def lesson(request: DrillRequest) -> RunPlan:
    return syllabus_of(_saved_charts(request.machine.glass), request).lesson(request.rng)


def practice(request: DrillRequest) -> RunPlan:
    _saved_charts(request.machine.glass)
    return real_deals(request.machine.spot, PRACTICE_HANDS, request.rng)


def exam_plan(ready_loss: float, now: datetime, more_hands: bool, request: DrillRequest) -> RunPlan:
    """The level counts what the chart gives up, so the chart's play is not listed as a miss."""
    history, machine = request.history, request.machine
    plan = exam.start_exam(history, machine, ready_loss, request.seed, more_hands, now=now)
    return replace(plan, against_chart=True)


def finish_exam(
    machine: Machine, ready_loss: float, now: datetime, request: DrillRequest
) -> Outcome:
    """File the result of the exam that was taken on `machine`."""
    exam.finish_exam(request.history, machine, ready_loss, now)
    records = exam.exam_records(request.history, filing_id(machine.game))
    return Outcome(course_progress(ready_loss, now, request), [], records)


def outcome(
    records: Sequence[HandRecord], ready_loss: float, now: datetime, request: DrillRequest
) -> Outcome:
    """Call it once a run's hands have been saved."""
    found = course_progress(ready_loss, now, request)
    news = after_drill(found.level, records, now.astimezone().date())
    return Outcome(found, [*_lines_learned(records, request), *news])


def _lines_learned(records: Sequence[HandRecord], request: DrillRequest) -> list[str]:
    topics = [Topic.read(r.topic) for r in records if r.topic.startswith(f"{Source.CHART}|")]
    saved = saved_player_chart(request.machine.glass)
    if not (topics and saved and records[0].stake.game.id == request.machine.game.id):
        return []
    taught = {topic.subject for topic in topics}
    lines = {n.key: n for n in syllabus_of(saved.charts, request).lines if n.key in taught}
    again = [line.text for line in lines.values() if line.mastery.needs_lesson]
    learned = sum(line.mastery is LineMastery.LEARNED for line in lines.values())
    news = [f"✓ {counted(learned, 'line')} learned."] if learned else []
    return news + [f"“{text}” will come again." for text in again]
