import shutil
from contextlib import closing
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.practice.drills.student import Student, questions_of
from tests.strategy.charts.reading.support import case_text
from tests.support import DATA
from trainer.app import course, drills
from trainer.app.chart_changes import changes_from_game
from trainer.app.chart_meter import meter_card
from trainer.app.chart_sources import written_chart
from trainer.app.charts import keep_chart, saved_player_chart
from trainer.app.course_words import advice
from trainer.app.data import open_data
from trainer.app.drills import DrillRequest
from trainer.paytables.library import library_game
from trainer.practice.course import Step
from trainer.practice.level.result import READY_LOSS
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.solver.hand import Solution
from trainer.storage.history import History

PASTED = """
Royal flush, straight flush or four of a kind
4 to a royal
Full house, flush, straight or three of a kind
4 to a straight flush
Two pair
High pair
3 to a royal
4 to a flush
Low pair
4 to an outside straight
2 suited high cards
3 to a straight flush
2 unsuited high cards (take the lowest)
Suited 10-J, 10-Q or 10-K
One high card
Discard everything
"""


@pytest.fixture
def request_for(home, jacks):
    """A player who has pasted their own chart for 9/6 Jacks."""
    history, spot = History(home), Machine(jacks).glass
    keep_chart(written_chart(PASTED.encode(), spot, None).report.charts, "Your own", spot)
    yield lambda machine=Machine(jacks): DrillRequest(history, machine)  # noqa: B008
    history.close()


@pytest.fixture
def student(request_for, clock):
    return Student(request_for().history, clock)


def with_royal(game, amount):
    return Machine(game, meters=(Meter(game.lines[0], Fraction(amount)),))


def best(question):
    return {hold.mask for hold in Solution(question.deal, question.spot).best}


def test_a_pasted_chart_is_learned_and_stays_learned_when_a_meter_moves(
    request_for, student, clock, jacks
):
    request = request_for(with_royal(jacks, 1687))
    lessons = []
    while (found := course.course_progress(READY_LOSS, clock.now(), request)).chart.to_learn:
        lessons.append(found.chart.next_lines)
        student.sit(course.lesson(request))
    assert (len(lessons), found.chart.learned, found.next_step) == (5, 16, Step.PRACTICE)
    assert lessons[0][0].startswith("Pair of 2s to 10s")
    moved = course.course_progress(READY_LOSS, clock.now(), request_for(with_royal(jacks, 1702)))
    assert moved.chart == found.chart


def test_a_player_who_is_ready_on_one_game_goes_on_from_there_in_others(
    request_for, student, clock, jacks
):
    student.sit(course.exam_plan(READY_LOSS, clock.now(), False, request_for()))
    outcome = course.finish_exam(Machine(jacks), READY_LOSS, clock.now(), request_for())
    assert outcome.progress.next_step is Step.CASINO
    for name, steps in (
        ("jacks-or-better-8-5", {Step.CASINO, Step.EXAM}),
        ("double-double-bonus-9-6", {Step.CHANGE_GAMES}),
    ):
        machine = Machine(library_game(name))
        found = course.course_progress(READY_LOSS, clock.now(), request_for(machine))
        assert found.next_step in steps
        assert "forecast" in advice(found, machine, "$").why


def test_a_player_who_knows_one_game_skips_the_tour_in_another(
    request_for, student, clock, jacks, deuces
):
    def next_step():
        return course.course_progress(
            READY_LOSS, clock.now(), request_for(Machine(deuces))
        ).next_step

    for _ in range(79):
        student.play(jacks)
    assert next_step() is Step.TOUR
    student.play(jacks)
    assert next_step() is Step.LESSON


def test_three_changes_are_drilled_and_once_kept_are_all_that_is_taught(request_for, clock, jacks):
    machine = Machine(library_game("double-double-bonus-9-6"))
    found = changes_from_game(Machine(jacks).glass, machine.glass, 3)
    questions = questions_of(
        drills.game_changes_drill(found._replace(choices=()), 3, request_for())
    )
    old, new = found.after(0).at(machine.glass), found.after(3).at(machine.glass)
    assert {question.spot.game.id for question in questions} == {machine.game.id}
    assert len({question.topic for question in questions}) == 3
    assert all(new.hold(question.deal) in best(question) for question in questions)
    assert sum(old.hold(question.deal) in best(question) for question in questions) == 8

    keep_chart(found.after(3), "Your own, 3 changes", machine.glass)
    taught = course.lesson(request_for(machine)).taught
    keys = {new.lines[line.number - 1].key for line in taught}
    assert keys == {change.line.key for change in found.changes}


def test_a_choice_that_the_chart_leaves_open_is_drilled_when_it_changes(request_for, jacks):
    old, new = Machine(jacks).glass, Machine(library_game("double-double-bonus-9-6")).glass
    keep_chart(
        written_chart(case_text("jacks-in-words.txt").encode(), old, None).report.charts,
        "Mine",
        old,
    )
    plan = drills.game_changes_drill(changes_from_game(old, new, 0), 0, request_for())
    questions = questions_of(plan)
    aces = [question for question in questions if "“Three aces”" in question.lesson]
    assert (len(questions), len(aces)) == (4, 2)
    for question in aces:  # A full house is kept in Jacks or Better, and broken here.
        assert [hold.bit_count() for hold in best(question)] == [3]
        assert best(replace(question, spot=old)) == {0b11111}


def test_a_meters_changes_are_drilled_above_and_below_their_amounts(request_for, jacks):
    machine = with_royal(jacks, 2000)
    card = meter_card(machine, machine.meters[0], most=2)
    questions = questions_of(drills.meter_changes_drill(card, replace(request_for(), length=40)))
    usual, verdicts = saved_player_chart(machine.glass).charts.at(machine.glass), set()
    for question in questions:
        jackpot = question.spot.game.pay(0, 5)
        assert card.at(jackpot).at(question.spot).hold(question.deal) in best(question)
        verdicts.add((question.lesson[:16], usual.hold(question.deal) in best(question)))
    assert {("The play has cha", False), ("The meter is too", True)} <= verdicts
    assert {question.spot.game.id for question in questions} == {jacks.id}


def test_the_course_goes_on_from_where_release_one_point_one_left_it(
    home, clock, jacks, monkeypatch
):
    monkeypatch.setattr("trainer.storage.release_1.lost_pays.library", list)  # A slow search.
    shutil.copytree(DATA / "release-1.1.0/home", home)
    open_data(home)
    with closing(History(home)) as history:
        bonus, paused = (
            course.course_progress(READY_LOSS, clock.now(), DrillRequest(history, Machine(game)))
            for game in (library_game("bonus-poker-8-5"), jacks)
        )
    assert (bonus.tour_stops, bonus.chart.learned, bonus.next_step) == (2, 1, Step.LESSON)
    assert (paused.paused_hands, paused.next_step) == (5, Step.EXAM)
