from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from trainer.paytables.library import library_game
from trainer.practice.course import ChartProgress, CourseProgress, Step
from trainer.practice.level.result import Estimate, Habit, Level, Trend
from trainer.rules.spot import Spot

NOW = datetime(2026, 3, 1, 12, tzinfo=UTC)
NEW = Level(Spot.of(library_game("jacks-or-better-9-6")), 0)
HALF, LEARNED = ChartProgress(8, 8, has_had_lesson=True), ChartProgress(16, 0, has_had_lesson=True)


def level(loss, low, high, **more):
    return replace(NEW, estimate=Estimate(loss, low, high), ordinary_hands=100, latest=NOW, **more)


def habit(days):
    due = NOW.astimezone().date() + timedelta(days)
    return (Habit("Kickers", "Kicker?", (), 0.008, 4, 9, Trend.UNKNOWN, due, ()),)


READY, POOR = level(0.001, 0.0005, 0.0019), level(0.01, 0.006, 0.02, habits=habit(3))
UNSURE = level(0.0018, 0.001, 0.004)


@pytest.mark.parametrize(
    ("step", "known"),
    [
        (Step.TOUR, {}),
        (Step.TOUR, {"tour_stops": 2, "chart": ChartProgress(0, 16)}),
        (Step.LESSON, {"has_toured": True}),
        (Step.LESSON, {"chart": HALF}),
        (Step.LESSON, {"chart": HALF, "level": replace(NEW, habits=habit(0))}),
        (Step.LESSON, {"level": POOR}),
        (Step.HABITS, {"chart": HALF, "level": replace(POOR, habits=habit(0))}),
        (Step.LESSON, {"chart": HALF, "level": replace(POOR, habits=habit(0) * 6)}),
        (Step.HABITS, {"chart": LEARNED, "level": replace(POOR, habits=habit(0) * 6)}),
        (Step.PRACTICE, {"chart": LEARNED, "level": replace(NEW, ordinary_hands=49)}),
        (Step.EXAM, {"chart": LEARNED, "level": replace(NEW, ordinary_hands=50)}),
        (Step.EXAM, {"paused_hands": 0}),
        (Step.EXAM, {"level": UNSURE}),
        (Step.PRACTICE, {"chart": LEARNED, "level": replace(POOR, slip_loss=0.009)}),
        (Step.BETTER_CHART, {"chart": LEARNED, "level": replace(POOR, chart_loss=0.003)}),
        (Step.CASINO, {"level": READY, "chart": HALF}),
        (Step.HABITS, {"level": replace(READY, habits=habit(-1))}),
        (Step.EXAM, {"level": READY, "now": NOW + timedelta(days=14)}),
    ],
)
def test_continue_takes_the_most_useful_step(step, known):
    assert CourseProgress(**{"level": NEW, "now": NOW} | known).next_step is step


def test_once_the_exams_habits_are_drilled_the_exam_comes_again():
    failed = CourseProgress(replace(POOR, habits=habit(0)), NOW, chart=LEARNED)
    assert (failed.next_step, replace(failed, level=POOR).next_step) == (Step.HABITS, Step.EXAM)


@pytest.mark.parametrize(
    ("forecast", "chart", "step"),
    [
        (READY, None, Step.CASINO),
        (UNSURE, None, Step.EXAM),
        (POOR, None, Step.CHANGE_GAMES),
        (POOR, ChartProgress(1, 2, is_changes=True), Step.LESSON),
        (replace(POOR, chart_loss=0.006), ChartProgress(3, 0, is_changes=True), Step.EXAM),
        (READY, ChartProgress(1, 2, is_changes=True), Step.LESSON),
    ],
)
def test_a_player_who_is_ready_on_another_game_is_not_sent_to_the_start(forecast, chart, step):
    assert CourseProgress(replace(forecast, source=READY), NOW, chart=chart).next_step is step


def test_more_hands_are_offered_only_after_an_exam_that_left_the_verdict_open():
    cases = ((UNSURE, 1), (UNSURE, 0), (READY, 1), (POOR, 1))
    offers = [CourseProgress(each, NOW, exams=n).needs_more_exam_hands for each, n in cases]
    assert offers == [True, False, False, False]
