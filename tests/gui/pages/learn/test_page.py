from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.gui.player import Player
from tests.practice.habits import PAIR_OVER_FLUSH
from tests.support import cards
from trainer.gui.pages.learn.chart_setup import ChartSetup
from trainer.gui.pages.learn.deal_setups import CloseSetup, MineSetup, SwitchSetup
from trainer.gui.pages.learn.leak_setups import DueSetup, LeakSetup
from trainer.gui.pages.learn.path_setup import PathSetup
from trainer.practice.record import HandOrigin
from trainer.practice.table import Phase
from trainer.rules.spot import Spot
from trainer.storage import drills
from trainer.storage.history.rows import select_records


@pytest.fixture(autouse=True)
def _five_hands(context):
    context.prefs.update_settings(drill_hands=5, animation="none")


def open_drill(player, kind=None):
    page = player.window.open_page("learn")
    if kind:
        page.menu.tiles[kind].click()
    player.settle()
    return page


def on_table(page):
    return page.sitting.machine.table.round


def answer(player, page, hands, right=True):
    """Play hands, and press on after each. A wrong answer is the worst hold."""
    for _ in range(hands):
        holds = on_table(page).solution.holds
        player.hold(holds[0 if right else -1].mask)
        player.press("  ")


def stored(context):
    with context.logbook.history.reading() as db:
        return list(select_records(db, "true ORDER BY id"))


def column(grid, number):
    return [row[number].shown for row in grid.rows]


def test_a_beginner_is_shown_the_path_and_their_progress_on_a_chart_is_kept(
    player, launch, qtbot, clock
):
    assert isinstance(open_drill(player).menu.setup, PathSetup)
    page = open_drill(player, ChartSetup)
    player.press(" ")
    assert page.sitting.title.text() == "Learn a chart: line 1"
    answer(player, page, 5)
    assert page.summary.outcome.text() == "Learned here: 1 of 1 line."
    player.press(" ")
    assert page.sitting.title.text() == "Learn a chart: line 2"

    setup = open_drill(Player(launch(), qtbot, clock), ChartSetup).menu.setup
    assert column(setup.grid, 3) == ["✓ Learned", "Not yet", "Not yet", "Not yet"]
    assert setup.grid.current() == 1


def test_a_due_leak_is_drilled_summarised_and_put_off(player, context, student, jacks):
    student.keep_the_pair(jacks)
    credits = context.session.credits_micros
    page = open_drill(player)
    assert isinstance(page.menu.setup, DueSetup)
    assert page.menu.tiles[DueSetup].summary == "● 1 leak due"
    player.press(" ")
    answer(player, page, 5)
    assert page.view is page.summary
    assert page.summary.stats["Right"].value.text() == "5 of 5"
    assert "when 4 to a flush was better: next due in" in page.summary.outcome.text()
    assert [record.kind for record in stored(context)[2:]] == [HandOrigin.DRILLED] * 5
    assert (
        context.session.credits_micros,
        drills.due_count(context.logbook.history, context.logbook.clock),
    ) == (
        credits,
        0,
    )
    player.press(" ")
    assert (page.view, page.menu.message.text()) == (page.menu, "Nothing is due today.")


def test_leaks_due_in_other_games_are_counted_and_a_choice_away(player, student, jacks, joker):
    student.keep_the_pair(jacks)
    student.keep_the_pair(joker)
    page = open_drill(player, DueSetup)
    setup = page.menu.setup
    assert setup.status.text() == "1 leak due here, and 1 more in 1 other game"
    setup.games.menu().actions()[1].trigger()
    player.settle()
    player.press(" ")
    assert on_table(page).stake.game == joker


def test_there_are_no_hints_and_the_verdict_comes_at_once(player, student, jacks):
    student.keep_the_pair(jacks)
    page = open_drill(player, LeakSetup)
    player.press(" ")
    sitting, verdict = page.sitting, page.sitting.machine.verdict
    player.press("hwa")
    assert (verdict.remark.headline, sitting.lesson.text()) == ("Choose the cards to hold", "")
    assert sitting.title.text() == "4 to a flush or low pair?"
    player.press("1 ")
    assert "costs" in verdict.remark.detail
    assert (sitting.right.value.text(), bool(sitting.lesson.text())) == ("0 of 1", True)
    player.press("w")
    assert type(player.dialog()).__name__ == "WhyDialog"


@pytest.mark.parametrize(
    ("kind", "reason"),
    [(LeakSetup, "no open leaks"), (DueSetup, "Nothing is due"), (MineSetup, "Paste some hands")],
)
def test_a_drill_with_nothing_to_deal_says_why(player, kind, reason):
    page = open_drill(player, kind)
    player.press(" ")
    assert page.view is page.menu
    assert reason in page.menu.message.text()


def test_a_misclick_is_left_out_of_the_score_and_misses_can_be_retried(player, context):
    page = open_drill(player, CloseSetup)
    player.press(" ")
    answer(player, page, 2, right=False)
    player.hold(on_table(page).solution.holds[-1].mask)
    player.press(" m ")
    answer(player, page, 2)
    assert page.summary.stats["Right"].value.text() == "2 of 4"
    page.summary.retry.click()
    player.settle()
    assert [q.deal for q in page.sitting.run.drill.questions] == [
        r.deal for r in stored(context)[:2]
    ]


def test_when_the_clock_runs_out_the_hand_is_failed_but_makes_no_new_leak(
    player, context, student, jacks, clock, qtbot
):
    student.keep_the_pair(jacks)
    context.prefs.update_settings(drill_clock_s=8)
    page = open_drill(player, DueSetup)
    player.press(" ")
    page.sitting.machine.table.stopwatch.set_running(True)
    answer(player, page, 4)
    clock.advance(8)
    qtbot.waitUntil(lambda: on_table(page).phase is Phase.DRAWN)
    player.press(" ")
    assert "Out of time" in column(page.summary.grid, 0)[0]
    report = drills.leak_report(context.logbook.history, Spot(jacks, 5), clock)
    assert [leak.choice for leak in report.leaks] == report.due == [PAIR_OVER_FLUSH]


def test_the_clock_stands_still_on_another_page(player, context, clock):
    context.prefs.update_settings(drill_clock_s=5)
    page = open_drill(player, CloseSetup)
    player.press(" ")
    player.window.open_page("play")
    clock.advance(600)
    open_drill(player)
    answer(player, page, 1)
    assert stored(context)[0].taken_ms <= 6000


def test_retry_deals_each_hand_as_it_was_and_counts_in_no_figure(
    player, context, student, jacks, joker
):
    records = [student.keep_the_pair(game, 1)[0].record for game in (jacks, joker)]
    before = drills.leak_report(context.logbook.history, Spot(jacks, 5), context.logbook.clock)
    page = player.window.open_page("learn")
    page.retry(records)
    player.settle()
    answer(player, page, 1, right=False)
    assert page.game_name.text() == f"Playing {joker.name}"
    answer(player, page, 1)
    retried = [(r.kind, r.stake.game, r.deal) for r in stored(context)[2:]]
    assert retried == [(HandOrigin.RETRIED, r.stake.game, r.deal) for r in records]
    assert page.summary.stats["Right"].value.text() == "1 of 2"
    assert (
        drills.leak_report(context.logbook.history, Spot(jacks, 5), context.logbook.clock) == before
    )


def test_reviews_retry_deals_the_mistakes_that_it_lists(player, student, jacks):
    missed = {round_.deal for round_ in student.keep_the_pair(jacks, 3)}
    student.play(jacks)
    review = player.window.open_page("review")
    review.show_tab("mistakes")
    player.settle()
    review.tab("mistakes").retry()
    player.settle()
    page, dealt = player.window.pages["drill"], set()
    for _ in missed:
        dealt.add(on_table(page).deal)
        answer(player, page, 1)
    assert (dealt, page.summary.stats["Right"].value.text()) == (missed, "3 of 3")


def test_a_long_retry_reads_only_the_hands_that_it_deals(player, student, jacks):
    record, read = student.keep_the_pair(jacks, 1)[0].record, []

    class Lazy:
        def __len__(self):
            return 100_000

        def __getitem__(self, place):
            read.append(place)
            return record

    page = open_drill(player)
    page.retry(Lazy())
    player.settle()
    answer(player, page, 1)
    assert (page.sitting.count.value.text(), read) == ("2 of 100,000", [0, 1])
    page.sitting.end_button.click()
    player.settle()
    assert page.summary.heading.text() == "Retry · ended after 1 of 100,000"


def test_a_pasted_list_is_dealt_and_a_bad_line_is_named_and_kept(player):
    page = open_drill(player, MineSetup)
    text = page.menu.setup.text
    text.setPlainText("Jh Qh Qs Kd Ah\n<b>Jh</b>")
    player.press(" ")
    assert page.menu.message.text().startswith("Line 2: ")
    assert text.toPlainText().endswith("<b>Jh</b>")
    text.setPlainText("Jh Qh Qs Kd Ah")
    player.press(" ")
    assert sorted(card >> 2 for card in on_table(page).deal) == [9, 10, 10, 11, 12]


def test_starred_hands_are_played_in_their_own_game(player, context, student, deuces):
    student.play(deuces, cards("7c 7d 3h 3s 2c"))
    with context.logbook.history.writing() as db:
        db.execute("UPDATE hands SET starred = 1")
    page = open_drill(player, MineSetup)
    player.press(" ")
    assert on_table(page).stake.game == deuces
    assert sorted(card >> 2 for card in on_table(page).deal) == [0, 1, 1, 5, 5]


def test_switching_names_the_game_of_each_hand_as_plain_text(player, deuces):
    page = open_drill(player, SwitchSetup)
    page.menu.setup.set_game(1, replace(deuces, name="<b>Mine</b> & co", id=""))
    player.press(" ")
    names = set()
    for _ in range(5):
        names.add(page.game_name.text())
        answer(player, page, 1)
    assert names == {"Playing Jacks or Better 9/6", "Playing <b>Mine</b> & co"}
    assert page.game_name.textFormat() is Qt.TextFormat.PlainText


def test_a_hand_looked_up_elsewhere_is_no_evidence(player, context):
    page = open_drill(player, CloseSetup)
    player.press(" ")
    context.links.answer_shown(on_table(page).deal[::-1])
    answer(player, page, 1)
    assert not stored(context)[0].counts_in_leaks


def test_ending_before_any_answer_goes_back_to_the_menu_and_stores_nothing(player, context):
    page = open_drill(player, CloseSetup)
    player.press(" 12")
    page.sitting.end_button.click()
    player.settle()
    assert (page.view, stored(context)) == (page.menu, [])
