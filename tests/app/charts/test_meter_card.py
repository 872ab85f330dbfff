"""One card for every amount on a meter."""

from fractions import Fraction

import pytest

from trainer.app.chart_meter import meter_card
from trainer.app.charts import open_charts
from trainer.paytables.library import library_game
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.presets import SIMPLE

EIGHT_FIVE = library_game("jacks-or-better-8-5")


def card_for(game=EIGHT_FIVE, money=1500, line=0, reset=None, **stake):
    meter = Meter(game.lines[line], Fraction(money), reset)
    return meter_card(Machine(game, meters=(meter,), **stake), meter)


def loss_at(card, jackpot, charts=None):
    return play_chart((charts or card.at(jackpot)).charts[0], card.spot_at(jackpot)).loss


def test_five_changes_keep_8_5_jacks_within_three_hundredths_of_a_point_up_to_12000_coins():
    card, own_loss = card_for(), open_charts(Machine(EIGHT_FIVE).glass, SIMPLE).loss
    assert (card.low, card.break_even, card.high, len(card.changes)) == (4000, 8666, 12_000, 5)
    amounts = {*range(4000, 12_001, 1000), *(each.from_jackpot for each in card.changes)}
    worst = max(loss_at(card, amount) for amount in amounts)
    assert worst <= own_loss + Fraction(3, 10_000)
    assert float(card.worst_loss) == pytest.approx(worst, abs=1e-6)
    assert card.worst_loss_unchanged == loss_at(card, 12_000, card.versions[0])


def test_each_change_starts_at_the_round_amount_from_which_it_gains():
    card = card_for()
    for change, before, after in zip(card.changes, card.versions, card.versions[1:], strict=False):
        start = change.from_jackpot
        assert start * card.coin % 10 == 0
        assert card.at(start) == after
        assert loss_at(card, start, after) <= loss_at(card, start, before)
        if start > card.low:
            assert loss_at(card, start - 40, after) > loss_at(card, start - 40, before)


def test_the_card_is_the_same_at_the_next_visit():
    assert card_for(money=1100).changes == card_for(money="1702.10").changes


def test_the_card_reaches_from_the_reset_to_past_a_meter_that_is_far_above_break_even():
    card = card_for(money=5000, reset=Fraction(1200))
    assert card.low == 4800
    assert card.high > 20_000


def test_in_ultimate_x_the_changes_cut_the_worst_loss_by_half():
    card = card_for(library_game("ultimate-x-double-double-bonus-9-6"), coins=10, hands=10)
    assert len(card.at(card.high).charts) == 3
    assert card.report.loss / 2 < card.worst_loss < card.worst_loss_unchanged / 2
