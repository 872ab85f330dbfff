from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QAbstractAnimation, QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.support import cards
from trainer.gui.sound.cues import Cue
from trainer.gui.table.remarks import Remark
from trainer.practice.record import HandOrigin
from trainer.practice.round import Phase
from trainer.rules.meters import Meter

ROYAL, QUEENS = "Th Jh Qh Kh Ah", "Jh Qh Qs Kd Ah"


@pytest.fixture
def play(window):
    window.play.set_mode("practice")
    return window.play


@pytest.fixture
def deal(context, play, player):
    def stacked(hand):
        round_ = context.session.deal(cards(hand), HandOrigin.RANDOM)
        player.settle()
        return round_

    return stacked


@pytest.fixture
def heard(context):
    cues = []
    context.notices.sounded.connect(cues.append)
    return cues


def is_moving(widget):
    running = QAbstractAnimation.State.Running
    return any(each.state() is running for each in widget.findChildren(QAbstractAnimation))


def test_a_royal_counts_up_and_has_its_sign_but_the_next_deal_need_not_wait(play, player, deal):
    deal(ROYAL)
    player.tap("12345 ")
    meters, sign = play.console.meters, play.machine.stage.win_sign
    assert meters.shown == {"CREDIT": "$198.75", "BET": "$1.25", "WIN": "$0.00"}
    assert meters.accessibleName() == "Credit $1,198.75, Bet $1.25, Win $1,000.00"
    assert sign.isVisible() and sign.words == ("ROYAL FLUSH", "4,000 COINS")
    player.tap(" ")
    assert meters.shown["CREDIT"] == "$1,197.50" and not sign.isVisible()


def test_with_no_animation_nothing_moves_and_a_click_shows_coins(context, play, player, deal):
    context.prefs.update_settings(animation="none")
    deal(ROYAL)
    player.tap("12345 ")
    assert not is_moving(play)
    play.console.meters.click()
    assert play.console.meters.shown == {"CREDIT": "4,795", "BET": "5", "WIN": "4,000"}


def test_the_buttons_bet_and_hold_as_a_machines_do(context, play):
    one, most = play.console.buttons.values()
    one.click()
    one.click()
    assert context.prefs.stake.coins == 2
    most.click()
    play.machine.stage.holds[3].click()
    round_ = context.session.table.open_round
    assert (round_.stake.coins, round_.held, one.isEnabled()) == (5, 0b1000, False)


def test_best_cards_that_were_thrown_away_are_named(play, player, deal):
    deal("2h 9h Jh 5h Kc")
    player.press("125 ")
    marks = [(card.face.best, card.face.mistake) for card in play.machine.stage.card_row.cards]
    assert marks[:2] == [(True, "")] * 2
    assert marks[2:] == [(False, "Threw J♥"), (False, "Threw 5♥"), (False, "Not best")]


def test_getting_back_less_than_the_bet_is_not_called_winning(context, play, player, deal):
    context.prefs.set_stake(hands=100)
    record = (deal(QUEENS), player.press("4 "))[0].record
    assert 0 < record.payout_coins < 500
    assert "won" not in play.machine.verdict.accessibleName() + play.machine.stage.result.text


def test_a_losing_pair_is_just_no_win(play, player, deal):
    deal("7h 7s Kc 4d 9s")
    player.press("12345 ")
    assert play.machine.stage.result.text == "No win"


def test_a_meter_is_shown_and_paid_in_money(context, play, player, deal):
    machine = context.prefs.machine
    royal = Meter(machine.game.lines[0], Fraction("1702.10"))
    context.prefs.set_machine(replace(machine, meters=(royal,)))
    deal(ROYAL)
    stage = play.machine.stage
    royals = [column.figures[0] for column in stage.glass.lettering.columns]
    assert royals == ["250", "500", "750", "1,000", "$1,702.10"]
    player.press("12345 ")
    assert (stage.result.text, stage.win_sign.words[1]) == (
        "Royal Flush pays $1,702.10",
        "$1,702.10",
    )


def test_the_main_hand_of_several_has_its_win_named(context, play, player, deal):
    context.prefs.set_stake(hands=3)
    deal("9c 9d 9h 5s 5c")
    assert play.machine.stage.caption.win == ""
    player.press("12345 ")
    assert play.machine.stage.caption.win == "Full House  45"


def test_a_mistake_has_its_sound_except_in_a_test(play, player, deal, heard):
    deal(QUEENS)
    player.press("112345 ")
    held = [Cue.HOLD, Cue.RELEASE, *[Cue.HOLD] * 4]
    assert heard == [Cue.DEAL, *held, Cue.DRAW, Cue.SMALL_WIN, Cue.MISTAKE]
    play.set_mode("test")
    heard.clear()
    deal(QUEENS)
    player.press("112345 ")
    assert heard == [Cue.DEAL, *held, Cue.DRAW, Cue.SMALL_WIN]


def test_one_key_mutes(context, player):
    player.press("s")
    assert context.prefs.settings.muted


def test_a_long_verdict_wraps_at_a_readable_size(window, play, player):
    window.resize(window.minimumSize())
    player.settle()
    long = "“4 to an inside straight flush with 2 high cards”"
    bar = play.machine.verdict
    bar.show_remark(Remark(f"Best: {long}, over your {long}", "A mistake. " * 14, "bad", "✕"))
    for room, font, _ in bar.fit().blocks:
        assert bar.rect().contains(room.toRect()) and font.pixelSize() >= 12


@pytest.mark.parametrize("has_focus", ["page", "deal", "card"])
def test_a_held_key_is_one_press_even_when_its_repeats_are_not_marked(
    window, play, player, has_focus
):
    stage, deal = play.machine.stage, play.machine.buttons["deal"]
    {"page": play, "deal": deal, "card": stage.card_row.cards[0]}[has_focus].setFocus()

    def send(kind, at_ms):
        event = QKeyEvent(kind, Qt.Key.Key_Space, Qt.KeyboardModifier(0))
        event.setTimestamp(at_ms)
        QApplication.sendEvent(window.focusWidget(), event)

    send(QEvent.Type.KeyPress, 1000)
    first = play.machine.table.round
    for at_ms in range(1500, 2000, 40):
        player.clock.advance(1)
        send(QEvent.Type.KeyRelease, at_ms)
        send(QEvent.Type.KeyPress, at_ms)
    assert play.machine.table.round is first and first.phase is Phase.HOLDING


def test_a_full_screen_in_the_casino_look_is_only_the_machine(window, play, player, qtbot):
    frame = (window.rail, window.menuBar(), window.game_button, play.session_panel)
    window.toggle_full_screen()
    assert all(part.isVisible() for part in frame)
    window.context.prefs.update_settings(theme="casino")
    assert not any(part.isVisible() for part in frame) and play.machine.verdict.isVisible()
    assert play.machine.plate.text().startswith("Jacks or Better 9/6")
    qtbot.keyClick(play, Qt.Key.Key_Escape)
    assert all(part.isVisible() for part in frame) and not window.isFullScreen()
