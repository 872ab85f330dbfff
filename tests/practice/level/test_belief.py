"""The level of scripted players, against their loss over every deal."""

from datetime import timedelta

import pytest

from tests.practice.level.players import (
    JACKS,
    Player,
    after,
    confuses,
    drops_a_card,
    holds_anything,
    keeps_a_kicker,
    level_from,
    play,
    spot_of,
)
from trainer.practice.level.answers import LATEST_ANSWERS, latest_places
from trainer.practice.level.result import Estimate, Readiness, Trend
from trainer.practice.record import HandOrigin

KICKER = Player(keeps_a_kicker)


def test_a_verdict_needs_the_whole_range_on_one_side_of_the_mark():
    verdicts = [
        Estimate(0.002, low, high).readiness(0.002)
        for low, high in ((0, 0.002), (0.001, 0.003), (0.0021, 0.003))
    ]
    assert verdicts == [Readiness.READY, Readiness.NOT_SURE_YET, Readiness.NOT_READY]


def test_fifty_hands_give_habits_but_no_level():
    level = level_from(play(KICKER, JACKS, 50))
    assert level.estimate is None and level.readiness is Readiness.NOT_SURE_YET
    assert level.habits


@pytest.mark.parametrize("game", ["jacks-or-better-9-6", "double-double-bonus-9-6"])
def test_the_range_holds_the_loss_of_habits_and_slips_and_the_parts_add_up(game):
    spot = spot_of(game)
    player = Player(confuses("set size=2 height=low", "flush-draw size=4"), ((drops_a_card, 0.01),))
    level = level_from(play(player, spot, 1500, seed=1), spot)
    assert level.estimate.low <= player.loss(spot) <= level.estimate.high
    assert sum(level.parts.values()) == pytest.approx(level.estimate.loss)
    assert [habit.text for habit in level.habits] == ["Low pair, when 4 to a flush was better"]
    assert level.slip_loss == pytest.approx(0.006, rel=0.5)


def test_a_few_faultless_hands_do_not_rule_out_slips():
    answers = play(Player(), JACKS, 1000)
    assert level_from(answers[:200]).readiness is Readiness.NOT_SURE_YET
    assert level_from(answers).readiness is Readiness.READY


def test_hands_from_long_ago_do_not_rule_out_slips_today():
    old = play(Player(), JACKS, 1000)
    today = play(Player(), JACKS, 100, seed=1, start=after(old) + timedelta(days=90))
    assert level_from(old + today).readiness is Readiness.NOT_SURE_YET


def test_the_level_follows_a_mended_habit_within_300_hands():
    before = play(KICKER, JACKS, 600)
    level = level_from(before + play(Player(), JACKS, 300, seed=1, start=after(before)))
    assert level.estimate.loss < KICKER.loss(JACKS) / 10
    assert level.trend is Trend.IMPROVING
    assert level.earlier_loss == pytest.approx(KICKER.loss(JACKS), rel=0.3)
    assert level.habits[0].is_mended
    assert level.due(level.latest.astimezone().date()) == ()


def test_the_level_follows_a_new_habit():
    before = play(Player(), JACKS, 1500)
    level = level_from(before + play(KICKER, JACKS, 150, seed=1, start=after(before)))
    assert level.estimate.loss == pytest.approx(KICKER.loss(JACKS), rel=0.3)
    assert level.trend is Trend.WORSENING


def test_a_beginners_first_hands_do_not_hold_them_back():
    first = play(Player(lapses=((holds_anything, 0.4),)), JACKS, 60)
    level = level_from(first + play(Player(), JACKS, 900, seed=1, start=after(first, hours=24)))
    assert level.readiness is Readiness.READY


def test_drilled_hands_close_a_habit_but_never_show_readiness():
    played = play(KICKER, JACKS, 600)
    drilled = play(Player(), JACKS, 600, 1, after(played), HandOrigin.DRILLED)
    level = level_from(played + drilled)
    assert level.habits[0].is_mended
    assert level.readiness is Readiness.NOT_SURE_YET
    assert level_from(drilled).estimate is None


def test_the_same_hands_give_the_same_level_whatever_was_read_before():
    answers = play(Player(keeps_a_kicker, ((drops_a_card, 0.03),)), JACKS, 200)
    first = level_from(answers)
    level_from(answers[50:120])
    assert level_from(answers) == first


def test_nobody_gives_up_more_than_the_game_returns():
    level = level_from(play(Player(lambda table: table.losses.argmax(axis=1)), JACKS, 100))
    assert 0.5 < level.estimate.loss <= level.estimate.high <= 0.995440
    assert sum(level.parts.values()) == pytest.approx(level.estimate.loss)


def test_a_long_spell_of_play_does_not_push_out_the_exam():
    [answer] = play(Player(), JACKS, 1)
    answers = [answer._replace(origin=HandOrigin.EXAMINED), *[answer] * 6000]
    assert latest_places(answers)[:2] == [0, 6001 - LATEST_ANSWERS[HandOrigin.RANDOM]]
