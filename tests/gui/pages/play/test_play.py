import json
import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from tests.gui.fit import misfits
from tests.gui.player import Player
from tests.strategy.charts.support import PAIR, chart_of
from tests.support import cards
from trainer.app.charts import keep_chart
from trainer.gui.links import Place
from trainer.practice import grading
from trainer.practice.level.result import Estimate, Level
from trainer.practice.record import HandOrigin
from trainer.practice.round import Phase
from trainer.strategy.charts.chart_set import ChartSet

HAND = "Jh Qh Qs Kd Ah"


@pytest.fixture
def play(window):
    return window.play


@pytest.fixture
def log(run):
    return lambda: json.loads(run("log", "--json")[1])


@pytest.fixture
def slow_solver(monkeypatch):
    """The solver answers only once this event is set."""
    gate, solve = threading.Event(), grading.solve
    monkeypatch.setattr(grading, "solve", lambda *hand: gate.wait() and solve(*hand))
    yield gate
    gate.set()


def deal(play, player, hand=HAND):
    """Stack the deck: the hand counts as a random one."""
    round_ = player.window.context.session.deal(cards(hand), HandOrigin.RANDOM)
    player.settle()
    return round_


def said(play):
    return play.machine.verdict.accessibleName()


def figures(play):
    panel = play.session_panel
    labels = panel.hands.value, panel.mistakes.value, panel.loss, panel.share
    return [label.text() for label in labels]


def credits(play):
    return play.console.meters.readings.text(play.console.meters.readings.credit_micros)


def test_coach_stops_a_mistake_teaches_it_and_lets_the_player_change(play, player, log):
    round_ = deal(play, player)
    player.press("125 ")
    assert said(play) == (
        "Keep the pair of queens, not 3 to a royal. The best hold is a sure win; yours makes a "
        "royal flush only 1 time in 1,081. This big mistake costs 20¢ on average. Change it, or "
        "draw anyway."
    )
    assert [card.face.best for card in play.machine.stage.card_row.cards] == [0, 1, 1, 0, 0]
    assert (round_.phase, credits(play)) == (Phase.STOPPED, "$198.75")
    player.press("h")
    assert said(play).startswith("Right: Pair of queens. Now draw.")
    player.press(" ")
    assert said(play).startswith("Right: Pair of queens. Coach saved you 20¢.")
    assert play.machine.verdict.remark.tone == "good"
    assert figures(play) == ["1", "1", "20¢", "16.19% of bets"]
    assert [(hand["chosen"], hand["played"], hand["best"]) for hand in log()] == [(19, 6, 6)]


@pytest.mark.parametrize("show_card", [False, True])
def test_nothing_moves_when_a_verdict_appears_and_a_win_is_still_a_mistake(
    context, window, play, player, show_card
):
    def places():
        shown = (widget for widget in play.findChildren(QWidget) if widget.isVisible())
        return {widget: widget.mapTo(window, QPoint()) for widget in shown}

    window.resize(window.minimumSize())
    context.prefs.update_settings(mode="practice", show_card=show_card)
    deal(play, player)
    before = places()
    player.press("12345 ")
    assert "It won, but is still a mistake" in said(play)
    assert play.machine.stage.result.text == "Jacks or Better pays 5 coins ($1.25)"
    assert [(w, w.parent()) for w, place in places().items() if before.get(w, place) != place] == []
    assert play.session_panel.loss.isVisible() and misfits(window) == []


def test_a_mistake_that_comes_again_is_counted(play, player):
    play.set_mode("practice")
    for hand in ("Jh 5h Jd As Qs", "Kh 5h Kd As 7s"):
        deal(play, player, hand)
        player.press("134 ")
    assert said(play).startswith("Keep just the pair. An extra card takes away one of your three")
    assert "You have made it twice this session." in said(play)


def test_the_session_shows_the_players_own_pace(play, player):
    play.set_mode("practice")
    player.press(" 1 " * 20)  # A key a second makes a hand in three.
    assert play.session_panel.pace.value.text() == "1,220"  # The first hand has no wait before it.


def test_play_shows_the_one_level(context, play, player):
    player.settle()
    assert play.level.words.text() == "Too few hands to know yet"
    context.levels.value = Level(context.prefs.spot, 500, Estimate(0.01, 0.005, 0.02))
    context.levels.changed.emit()
    assert play.level.words.text() == "Gives up $7.50 an hour (1.00%)"  # 600 deals of $1.25.


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("125 ", "Your chart’s play. Perfect play is “Pair of queens”, worth 20¢ more."),
        ("1 ", "Your chart’s play is “3 to a royal”."),
    ],
)
def test_the_charts_play_is_never_called_a_mistake(context, play, player, monkeypatch, keys, words):
    chart = SimpleNamespace(hold=lambda _deal: 0b10011, play=lambda _deal: None)
    saved = SimpleNamespace(charts=SimpleNamespace(at=lambda _spot: chart))
    monkeypatch.setattr("trainer.app.charts.saved_player_chart", lambda _spot: saved)
    play.stake_panel.judge.chosen.emit(True)
    deal(play, player)
    player.press(keys)
    assert words in said(play)
    assert figures(play)[1] == ("0" if keys == "125 " else "1")


def test_a_saved_chart_is_quoted_but_judges_only_when_the_player_asks(context, play, player):
    play.stake_panel.judge.chosen.emit(True)
    player.settle()
    assert "perfect play is used" in play.stake_panel.note.text()
    play.stake_panel.judge.chosen.emit(False)
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", context.prefs.spot)
    deal(play, player)
    player.press("125 ")
    assert said(play).startswith("Your chart, line 1: Keep the pair of queens")
    deal(play, player, "5h 5c 9h Jh 2h")
    player.press("12 ")
    assert said(play).startswith("Keep 4 to a flush, not the pair of 5s. ")


def test_show_holds_the_best_cards_and_counts_only_in_the_credits(play, player):
    play.set_mode("show")
    round_ = deal(play, player, "7c 7d 7h 7s Kc")
    assert round_.held == 0b01111
    player.press(" ")
    assert (figures(play)[0], credits(play)) == ("0", "$230.00")


def test_a_test_gives_nothing_away_and_then_reports(window, play, player):
    player.window.context.prefs.update_settings(mode="test", test_hands=3)
    for _ in range(3):
        player.press(" h12345 aw")
        assert said(play).startswith("Hold recorded")
        assert not any(card.face.best for card in play.machine.stage.card_row.cards)
        assert not play.session_panel.isVisible()
        if not play.report:
            assert not window.open_page(Place.STRATEGY).isVisible() and window.veil.isVisible()
            window.open_page(Place.PLAY)
    player.press(" ")
    assert (play.report.title.text(), len(play.report.grid.rows)) == ("Test", 3)
    assert play.report.summary.text().startswith("0 of 3 right")
    words = " ".join(label.text() for label in play.report.findChildren(QLabel)).lower()
    assert "pass" not in words and "ready" not in words
    assert window.open_page(Place.STRATEGY).isVisible()


def test_an_abandoned_test_reports_in_part(play, player, log):
    play.set_mode("test")
    player.press(" 12345  ")
    play.set_mode("coach")
    player.settle()
    assert play.report.title.text() == "Test · ended after 1 of 50 hands"
    assert len(log()) == 1


def test_a_hinted_hand_and_a_misclick_stay_out_of_the_figures(play, player):
    deal(play, player)
    player.press("h")
    assert said(play).startswith("Hint: Pair of queens")
    player.press("23 ")
    deal(play, player)
    player.press("1  m")
    assert figures(play)[:2] == ["0", "0"]
    player.press("m")
    assert figures(play)[:2] == ["1", "1"]


def test_looking_the_open_deal_up_is_a_hint(window, play, player):
    round_ = deal(play, player)
    window.context.links.answer_shown(cards("Ah Kd Qs Qh Jh"))
    assert round_.kind is HandOrigin.HINTED


def test_one_key_opens_all_holds_with_the_players_marked(play, player):
    deal(play, player)
    player.press("125 a")
    grid = player.dialog().grid
    assert len(grid.rows) == 32
    assert [row[1].shown for row in grid.rows if "Yours" in row[2].shown] == ["3 to a royal"]


def test_the_mouse_plays_too_and_as_on_a_machine_a_low_pair_is_not_pointed_out(play, player, qtbot):
    round_ = deal(play, player, "7h 7s Kc 4d 9s")
    assert play.machine.stage.result.text == ""
    for widget in (*play.machine.stage.card_row.cards[:2], play.machine.buttons["deal"]):
        qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)
    assert (round_.chosen, said(play)[:21]) == (0b11, "Best hold: Pair of 7s")
    assert play.machine.stage.card_row.cards[0].accessibleName().startswith("Seven of hearts, held")


def test_show_points_out_a_low_pair(play, player):
    play.set_mode("show")
    deal(play, player, "7h 7s Kc 4d 9s")
    assert play.machine.stage.result.text == "No win yet. Pair of 7s: pays from jacks up"


def test_changing_game_voids_an_unplayed_deal_and_keeps_a_made_choice(
    play, player, deuces, jacks, log
):
    player.press(" ")
    assert credits(play) == "$198.75"
    player.window.context.prefs.set_game(deuces)
    assert (credits(play), log()) == ("$200.00", [])
    player.window.context.prefs.set_game(jacks)
    deal(play, player)
    player.press("125 ")
    player.window.context.prefs.set_game(deuces)
    assert [hand["chosen"] for hand in log()] == [19]


def test_a_top_up_is_not_winnings_and_survives_a_restart_with_the_settings(launch, play, player):
    player.window.context.session.credits_micros = 0
    player.press(" ")
    assert play.machine.table.round is None and "top up" in player.window.toast.text()
    player.press("tb")
    assert (
        player.window.context.logbook.history.session_totals(player.window.context.session.uid)
        == {}
    )
    again = launch().play
    assert (credits(again), again.console.meters.shown["BET"]) == ("$100.00", "$0.25")


def test_a_held_down_key_deals_once(window, play, player):
    player.press(" ")
    for _ in range(20):
        player.clock.advance(1)
        repeat = QKeyEvent(
            QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier(0), " ", True
        )
        QApplication.sendEvent(play, repeat)
    assert play.machine.table.round.phase is Phase.HOLDING


def test_coach_says_that_it_is_waiting_for_a_slow_solver(slow_solver, launch, qtbot, clock):
    player = Player(launch(deal=cards(HAND)), qtbot, clock)
    player.tap("125 ")
    assert "Coach is checking" in said(player.window.play)
    slow_solver.set()
    player.settle()
    assert "big mistake" in said(player.window.play)


def test_draws_that_beat_the_solver_are_graded_after_a_restart(
    slow_solver, launch, qtbot, clock, log
):
    Player(launch(mode="practice"), qtbot, clock).tap(" 1  12 ")
    assert [hand["chosen"] for hand in log()] == [1, 3]
    window = launch()
    slow_solver.set()
    Player(window, qtbot, clock).settle()
    assert window.context.logbook.history.ungraded() == []
    assert all(hand["loss"] is not None for hand in log())


def test_grading_does_not_queue_behind_long_jobs(context, play, player, qtbot):
    from trainer.gui.workers.runner import Lane, Task

    player.settle()
    gate = threading.Event()
    for _ in range(4):
        Task(context.runner, play, Lane.THREAD).ask(gate.wait, tuple, lambda _: None)
    player.tap(" ")
    try:
        qtbot.waitUntil(lambda: play.machine.table.round.solution is not None)
    finally:
        gate.set()


def test_a_hundred_hands_scale_the_bet_the_loss_and_the_tally(context, play, player):
    context.prefs.set_stake(hands=100)
    play.set_mode("practice")
    deal(play, player)
    assert credits(play) == "$75.00"
    player.press("125 ")
    assert "costs $20.24 on average" in said(play)
    assert figures(play)[2:] == ["$20.24", "16.19% of bets"]
    assert (len(play.machine.stage.others.seats), play.machine.stage.glass.lit.total()) == (
        100,
        100,
    )


def test_pointing_at_a_line_of_the_glass_shows_an_example(play, player, qtbot, jacks):
    glass = play.machine.stage.glass
    qtbot.mouseMove(glass, glass.line_box(3).center().toPoint())
    qtbot.waitUntil(lambda: bool(glass.examples))
    assert jacks.lines[jacks.outcome(glass.examples[glass.pointed], 5)].name == "full house"
    assert not glass.grab().isNull()


def test_a_test_cut_short_by_quitting_is_reported_at_the_next_launch(launch, play, player, qtbot):
    play.set_mode("test")
    player.press(" 12345  12345  ")
    again = Player(launch(), qtbot, player.clock)
    again.settle()
    assert again.window.play.report.title.text() == "Test · ended after 2 of 50 hands"
    again.press(" ")
    assert again.window.play.report
    again.press(" ")
    assert again.window.play.report is None
    last = Player(launch(), qtbot, player.clock)
    last.settle()
    assert last.window.play.report is None


def test_a_failure_of_the_solver_does_not_trap_the_player_in_a_test(play, player, monkeypatch):
    player.settle()
    player.window.context.runner.failed.disconnect()
    monkeypatch.setattr(grading, "solve", lambda *_: 1 / 0)
    play.set_mode("test")
    player.press(" 1 ")
    play.view.panel.end_button.click()
    player.settle()
    assert play.report and not player.window.context.session.hides_answers


def test_a_misclick_can_be_marked_after_the_next_deal(play, player):
    play.set_mode("practice")
    deal(play, player)
    player.press("1  m")
    assert figures(play)[:2] == ["0", "0"]


def test_a_new_session_leaves_no_hand_that_could_be_saved_into_the_old(context, play, player, log):
    deal(play, player)
    player.press("125 ")
    context.session.renew()
    player.press("m")
    assert [hand["misclick"] for hand in log()] == [False]
    assert play.machine.table.round is None and play.recent.grid.rows == []


def test_time_behind_a_dialog_or_another_program_is_not_counted(window, play, player):
    round_ = deal(play, player)
    QApplication.sendEvent(window, QEvent(QEvent.Type.WindowDeactivate))
    player.clock.advance(40)
    QApplication.sendEvent(window, QEvent(QEvent.Type.WindowActivate))
    player.press("23 ")
    assert round_.record.taken_ms == 3000
