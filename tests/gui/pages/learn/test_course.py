"""The course, followed in the window."""

from unittest.mock import Mock, call

from tests.gui.fit import misfits
from tests.gui.pages.learn.learner import Learner, column
from trainer.app import course
from trainer.gui.keys import Action
from trainer.gui.links.machines import MachinesLink
from trainer.gui.links.strategy import StrategyLink
from trainer.practice.course import Step
from trainer.practice.record import HandOrigin
from trainer.rules.cards import held_cards, rank_of


def with_a_kicker(round_):
    """The best hold, but with one more card if that is a pair."""
    best = round_.solution.best[0].mask
    held = held_cards(round_.deal, best)
    is_pair = len(held) == 2 and rank_of(held[0]) == rank_of(held[1])
    return best | best + 1 if is_pair else best


def assert_fits(learner):
    learner.window.resize(1080, 580)
    learner.settle()
    assert misfits(learner.window) == []


def test_a_beginner_presses_continue_through_the_tour_and_the_lessons(learner, context):
    page = learner.open()
    assert page.course.what.text() == "Next: meet the machine"
    assert_fits(learner)
    learner.press(" ")
    tour = page.tour
    assert "Flush" in column(tour.hands, 0)
    while page.view is tour:
        if tour.puzzle.deal:
            assert not tour.next.isEnabled()
            learner.hold(tour.machine.table.round.solution.best[0].mask)
            learner.press(" ")
            assert not tour.machine.buttons[Action.DEAL].isVisible()
        elif tour.puzzle.options:
            learner.click(tour.options[[o.is_right for o in tour.puzzle.options].index(True)])
        assert_fits(learner)
        learner.press(" ")
    assert learner.stored() == []
    assert page.course.what.text() == "Next: learn 3 lines of your chart"
    assert "this saves most" in page.course.why.text()
    assert page.course.why.text().splitlines()[1].startswith("“Any pair”")

    learner.press(" ")
    assert_fits(learner)
    learner.press(" ")
    assert "fits: hold" in page.run_view.guide.text()
    learner.finish()
    assert page.results.news.text() == "✓ 3 lines learned."
    assert page.results.next.text().startswith("Next: learn ")
    assert_fits(learner)
    learner.click(page.results.report.go_on)
    assert page.view is page.lesson
    assert not context.prefs.settings.grade_by_chart
    learner.click(page.lesson.back)
    learner.open("drills")
    assert_fits(learner)


def test_the_tour_goes_on_from_where_it_was_left(learner, launch, qtbot, clock, jacks):
    course.pass_tour_stops(jacks, 2)
    learner = Learner(launch(), qtbot, clock)
    page = learner.open()
    assert page.course.rows[Step.TOUR].status.text() == "2 of 4 parts"
    learner.press(" ")
    assert page.tour.title.text() == "The bet"


def test_in_real_deals_the_chart_is_in_view_and_its_play_is_no_mistake(learner, monkeypatch):
    monkeypatch.setattr(course, "PRACTICE_HANDS", 8)
    page = learner.open()
    learner.take(Step.PRACTICE)
    assert page.run_view.panel.card.card.isVisible()
    for _ in range(8):
        learner.hold(learner.round.chart)
        learner.press("  ")
    stored = learner.stored()
    assert {record.kind for record in stored} == {HandOrigin.SAMPLED}
    assert any(record.verdict.loss_bets for record in stored)
    assert page.results.report.summary.text().startswith("8 of 8 right")


def test_a_paused_exam_survives_a_restart_and_its_report_has_every_miss(
    learner, launch, qtbot, clock
):
    page = learner.open()
    learner.take(Step.EXAM)
    assert "up to 500 hands" in page.run_view.guide.text()
    learner.answer(2, right=False)
    learner.click(page.run_view.panel.end_button)
    assert page.course.what.text() == "Next: finish your exam"

    learner = Learner(launch(), qtbot, clock)
    page = learner.open()
    learner.press(" ")
    assert page.run_view.panel.count.text() == "Hand 3 of at most 500"
    while page.view is page.run_view:
        learner.hold(with_a_kicker(learner.round))
        learner.press("  ")
    results, stored = page.results, learner.stored()
    assert results.level.verdict.value.text() == "✗ Not ready yet"
    assert len(results.report.grid.rows) == sum(record.verdict.is_mistake for record in stored) > 2
    assert not results.more_hands.isVisible()
    assert_fits(learner)

    assert results.next.text().startswith("Next: drill ")
    learner.click(results.report.go_on)
    assert learner.round.topic.startswith("leak|")
    learner.finish()
    learner.click(results.back)
    assert column(page.course.past_exams.grid, 1) == [str(len(stored))]
    hourly = page.course.rows[Step.EXAM].status.text().partition("give up ")[2]
    assert hourly.startswith("$") and hourly in learner.window.play.level.words.text()
    assert_fits(learner)


def test_a_paused_exam_can_be_discarded(learner):
    page = learner.open()
    learner.take(Step.EXAM)
    learner.answer(1)
    learner.click(page.run_view.panel.end_button)
    assert page.course.rows[Step.EXAM].status.text() == "Paused after 1 hand"
    learner.click(page.course.discard)
    assert page.course.rows[Step.EXAM].status.text() == "Not taken"


def test_a_report_is_left_when_the_game_changes(learner, context, deuces):
    page = learner.open()
    learner.take(Step.PRACTICE)
    learner.answer(1, right=False)
    learner.click(page.run_view.panel.end_button)
    learner.click(page.results.report.look_ups[Action.WHY])
    assert learner.dialog().other.caption.text() == "Yours"
    learner.dialog().close()
    context.prefs.set_game(deuces)
    learner.settle()
    assert page.view is page.course
    assert page.course.rows[Step.PRACTICE].status.text() == "0 of 50 hands"


def test_a_run_names_its_game_as_soon_as_the_window_has_another(learner, context, deuces):
    page = learner.open()
    learner.take(Step.PRACTICE)
    context.prefs.set_game(deuces)
    assert page.game_name.text() == "Playing Jacks or Better 9/6"


def test_a_habit_that_is_due_in_another_game_is_named_and_one_click_away(
    learner, student, context, jacks, deuces
):
    student.keep_the_pair(jacks, 3)
    course_view = learner.open().course
    assert not course_view.elsewhere.isVisible()
    context.prefs.set_game(deuces)
    assert_fits(learner)
    assert course_view.elsewhere.text() == "Go to Jacks or Better 9/6 (1 due)"
    learner.click(course_view.elsewhere)
    assert context.prefs.game.id == jacks.id
    assert course_view.rows[Step.HABITS].status.text() == "1 due"
    assert not course_view.elsewhere.isVisible()


def test_the_course_ends_at_the_card_and_the_trip(learner, context, monkeypatch):
    strategy, machines = Mock(StrategyLink), Mock(MachinesLink)
    monkeypatch.setattr(context.links, "to_strategy", lambda: strategy)
    monkeypatch.setattr(context.links, "to_machines", lambda: machines)
    page = learner.open()
    learner.take(Step.CASINO)
    learner.click(page.course.trip)
    assert (strategy.mock_calls, machines.mock_calls) == ([call.show_card()], [call.show_trip()])
