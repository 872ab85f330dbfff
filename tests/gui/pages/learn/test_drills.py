from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import Qt

from tests.gui.pages.learn.learner import Learner, column
from tests.practice.drills.charts import ACES, SHORT_CHART, WITH_ACES
from tests.support import cards
from trainer.app.charts import keep_chart
from trainer.paytables.library import library_game
from trainer.practice.record import HandOrigin
from trainer.practice.round import Phase
from trainer.rules.spot import Spot
from trainer.strategy.charts.changes import Change, ChartChanges
from trainer.strategy.charts.chart_set import ChangeMarks, ChartSet
from trainer.strategy.charts.rules import Example


def start_close_calls(learner):
    page = learner.open("drills")
    learner.click(page.drills.close_calls)
    return page


def test_a_line_is_drilled_and_its_progress_is_kept(learner, launch, qtbot, clock):
    page = learner.open("drills")
    learner.press(" ")
    assert page.run_view.panel.title.text() == "Chart drill: line 4"
    learner.finish()
    assert page.results.news.text() == "✓ 1 line learned."
    learner.click(page.results.report.go_on)
    assert page.run_view.panel.title.text() == "Chart drill: line 3"

    grid = Learner(launch(), qtbot, clock).open("drills").drills.grid
    assert (column(grid, 3)[3], grid.current()) == ("✓ Learned", 2)


def test_a_drill_with_nothing_to_deal_says_why(learner):
    page = learner.open("drills")
    for button, reason in (
        (page.drills.starred, "You have no starred hands"),
        (page.drills.pasted, "Paste some hands"),
    ):
        learner.click(button)
        assert page.view is page.drills
        assert page.message.text().startswith(reason)


def test_misses_can_be_retried_and_then_the_drill_goes_on(learner, context):
    credits, page = context.session.credits_micros, start_close_calls(learner)
    learner.answer(2, right=False)
    learner.answer(3)
    learner.click(page.results.report.retry)
    learner.finish()
    stored = learner.stored()
    assert [(r.kind, r.deal) for r in stored[5:]] == [
        (HandOrigin.RETRIED, r.deal) for r in stored[:2]
    ]
    learner.click(page.results.report.go_on)
    assert page.run_view.panel.title.text() == "Close calls"
    assert context.session.credits_micros == credits


def test_the_chosen_clock_is_used_and_stands_still_on_another_page(learner, context, clock, qtbot):
    context.prefs.update_settings(drill_clock_s=8)
    page = start_close_calls(learner)
    learner.window.open_page("play")
    clock.advance(600)
    learner.window.open_page("learn")
    learner.answer(1)
    assert learner.stored()[0].taken_ms <= 6000
    page.run_view.machine.table.stopwatch.set_running(True)
    clock.advance(9)
    qtbot.waitUntil(lambda: learner.round.phase is Phase.DRAWN)


def test_retry_deals_each_hand_in_its_own_game_and_names_it_as_plain_text(
    learner, context, student, jacks, joker
):
    own = replace(joker, name="<b>Mine</b> & co", id="mine")
    records = [student.keep_the_pair(game, 1)[0].record for game in (jacks, own)]
    context.links.to_learn().retry(records)
    learner.settle()
    learner.answer(1)
    assert learner.page.game_name.text() == "Playing <b>Mine</b> & co"
    assert learner.page.game_name.textFormat() is Qt.TextFormat.PlainText
    learner.answer(1)
    retried = [(r.kind, r.stake.game, r.deal) for r in learner.stored()[2:]]
    assert retried == [(HandOrigin.RETRIED, r.stake.game, r.deal) for r in records]


def test_a_long_retry_reads_only_the_hands_that_it_deals(learner, student, jacks):
    record, read = student.keep_the_pair(jacks, 1)[0].record, []

    class Lazy:
        def __len__(self):
            return 100_000

        def __getitem__(self, place):
            read.append(place)
            return record

    page = learner.open()
    page.retry(Lazy())
    learner.settle()
    learner.answer(1)
    assert (page.run_view.panel.count.text(), read) == ("Hand 2 of 100,000", [0, 1])


def test_a_pasted_list_is_dealt_and_a_bad_line_is_named_and_kept(learner):
    page = learner.open("drills")
    page.drills.text.setPlainText("Jh Qh Qs Kd Ah\n<b>Jh</b>")
    learner.click(page.drills.pasted)
    assert page.message.text().startswith("Line 2: ")
    assert page.drills.text.toPlainText().endswith("<b>Jh</b>")
    page.drills.text.setPlainText("Jh Qh Qs Kd Ah")
    learner.click(page.drills.pasted)
    assert sorted(card >> 2 for card in learner.round.deal) == [9, 10, 10, 11, 12]


def test_starred_hands_are_played_in_their_own_game(learner, context, student, deuces):
    student.play(deuces, cards("7c 7d 3h 3s 2c"))
    with context.logbook.history.writing() as db:
        db.execute("UPDATE hands SET starred = 1")
    learner.click(learner.open("drills").drills.starred)
    assert learner.round.stake.game == deuces
    assert sorted(card >> 2 for card in learner.round.deal) == [0, 1, 1, 5, 5]


def test_ending_before_any_answer_goes_back_and_stores_nothing(learner):
    page = start_close_calls(learner)
    learner.press("12")
    learner.click(page.run_view.panel.end_button)
    assert (page.view, learner.stored()) == (page.drills, [])


def test_changes_are_drilled_in_the_new_game_and_then_need_no_lesson(learner, context):
    spot = Spot.of(library_game("double-double-bonus-9-6"))
    old = ChartSet((SHORT_CHART,))
    new = ChartSet((WITH_ACES,), marks=(ChangeMarks(SHORT_CHART, (ACES.key,)),))
    change = Change("Add aces", Fraction(1, 1000), Example((), 0), 0, ACES, (0,), 0.01)
    found = ChartChanges(spot, Fraction(0), Fraction(1), (change,), (old, new))
    keep_chart(old, "Short", spot)
    context.prefs.update_settings(grade_by_chart=True)
    context.links.to_learn().drill_changes(found, 1)
    learner.settle()
    page = learner.page
    assert page.game_name.text() == "Playing Double Double Bonus 9/6"
    for _ in range(5):
        learner.hold(SHORT_CHART.hold(learner.round.deal))
        learner.press("  ")
    assert page.results.report.summary.text().startswith("2 of 5 right")

    keep_chart(new, "Short, 1 change", spot)
    context.prefs.set_game(spot.game)
    learner.settle()
    assert page.course.what.text() == "Next: learn 1 change to your chart"
    page.drill_changes(found, 1)
    learner.settle()
    learner.finish()
    assert page.results.news.text() == "✓ 1 line learned."
