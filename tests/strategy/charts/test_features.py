"""Charts for games with state, Quick Quads, and royals by suit or order."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from tests.strategy.charts.support import PAIR, chart_of, check_reading, custom, searched
from tests.support import cards, mask, with_pays
from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.rules.lines import Royal
from trainer.rules.spot import Spot
from trainer.solver.deals import deals_of
from trainer.solver.game import deal_values
from trainer.solver.hand import Solution
from trainer.solver.sweep import Sweep
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.chart_set import ChartSet, read_starts
from trainer.strategy.charts.codec import chart_from_data, chart_to_data
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.presets import SIMPLE, report_of
from trainer.strategy.charts.pricing import report_on
from trainer.strategy.charts.rules import Pattern

ULTIMATE = Spot.of(library_game("ultimate-x-double-double-bonus-9-6"))
STRIKE = Spot.of(library_game("multi-strike-jacks-or-better-9-6"))


def test_the_bands_cover_every_sum_and_every_level_has_its_own():
    bands = bands_of(ULTIMATE)
    assert [n for band in bands for n in range(band.low, band.high + 1)] == list(range(10, 121))
    assert (len(bands), sum(band.share for band in bands)) == (3, pytest.approx(1))
    assert [band.title for band in bands_of(STRIKE)] == [f"Level {n}" for n in (1, 2, 3, 4)]
    assert [band.title for band in bands_of(Spot.of(ULTIMATE.game, 5))] == [""]


@pytest.mark.parametrize(
    ("text", "starts"),
    [("20,35", (20, 35)), ("10-19, 20 to 34; 35+", (20, 35)), ("10", ()), ("10-120", ())],
)
def test_bands_are_read_as_players_write_them(text, starts):
    assert read_starts(text, ULTIMATE) == starts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9,20", "10 to 120"),
        ("35,20", "rise"),
        ("10-19,25-120", "no gap"),
        ("20,30,40", "at most 3"),
        ("low", "such as"),
    ],
)
def test_bands_that_cannot_be_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_starts(text, ULTIMATE)


def test_multi_strike_charts_return_what_climbing_with_them_does(jacks):
    charts = (chart_of(PAIR), chart_of(), chart_of(PAIR), searched(jacks).chart)
    played = [play_chart(chart, Spot(jacks, 5)) for chart in charts]
    wins = [1 - Sweep(Spot(jacks, 5)).chances(each.hold_by_deal)[-1] for each in played]
    reached, total = 1, 0
    for level, ride in enumerate((*STRIKE.feature.free_rides, 0)):
        back = ride * played[3].chart_return + (1 - ride) * played[level].chart_return
        total += reached * STRIKE.feature.levels[level] * back
        reached *= ride + (1 - ride) * wins[level]
    report = report_on(ChartSet(charts, (2, 3, 4)), STRIKE)
    assert report.chart_return == pytest.approx(total / 4, abs=1e-12)
    assert sum(line.loss for band in report.bands for line in band.lines) == report.loss


def test_a_random_multiplier_multiplies_what_each_line_loses(jacks):
    charts = ChartSet((searched(jacks).chart,))
    plain = report_on(charts, Spot(jacks, 5))
    lucky = report_on(charts, Spot.of(library_game("super-times-pay-jacks-or-better-9-6")))
    times = Fraction(5, 6) * (1 + Fraction("3.05") / 15)
    assert [x.loss for x in lucky.current.lines] == [x.loss * times for x in plain.current.lines]
    assert sum(found.loss for found in lucky.current.misplays) == lucky.loss


def test_ultimate_x_charts_show_what_the_feature_changes():
    report = report_of(Spot.of(ULTIMATE.game, shown={"multipliers": "60"}), SIMPLE)
    assert report.current is report.bands[2]
    assert 0.0001 < report.loss < 0.001
    assert 0 < report.sharing_loss < 0.0001  # Three bands, played perfectly, lose 0.01 points.
    lines = (line for band in report.bands for line in band.lines)
    assert sum(line.loss for line in lines) + report.sharing_loss == report.loss
    hand = "Ac Ad 2c 2d 7h"
    assert report.bands[0].chart.hold(cards(hand)) == mask(hand, "Ac Ad 2c 2d")
    assert ("two pair", "high pair") in [(x.better, x.worse) for x in report.bands[0].departures]
    for band in report.bands:
        for change in band.departures:
            here, plain = (Solution(change.deal, s) for s in (band.band.spot, ULTIMATE.plain))
            assert plain[change.chart_hold].ev >= plain[change.best_hold].ev
            assert here[change.best_hold].ev > here[change.chart_hold].ev - 1e-4


def test_a_quick_quads_chart_can_be_read_and_keeps_the_card_that_can_add_up():
    played = searched(library_game("quick-quads-jacks-or-better-9-6"))
    check_reading(played, per_line=6)
    assert played.chart.hold(cards("8c 8d 8h 5s Kc")) == 0b01111
    assert any("with a card that can add up" in line.text for line in played.lines)


@pytest.mark.parametrize(
    ("royal", "words"),
    [
        (Royal.SEQUENTIAL, "3 to a royal, all in position"),
        (Royal.SPADES, "3 to a royal in spades"),
    ],
)
def test_a_line_about_a_special_royal_is_scored_as_it_plays_in_every_order_and_suit(royal, words):
    game = custom({royal.value: 10_000, "royal flush": 800, "flush": 6, "jacks or better": 1})
    lines = Pattern(Form.TO_ROYAL, 3, royal=royal), Pattern(Form.TO_ROYAL, 2), PAIR
    chart = replace(chart_of(*lines, Pattern(Form.SINGLE, 1)), royals=frozenset([royal]))
    played = play_chart(chart, spot := Spot(game, 5))
    assert played.lines[0].text == words
    assert chart_from_data(chart_to_data(played.chart), game) == played.chart
    check_reading(played, per_line=4)
    deals, values = deals_of(game.deck, chart.royals), deal_values(spot)
    twins = np.flatnonzero((np.sort(deals.cards >> 2)[:, 1:] == (9, 9, 10, 10)).all(axis=1))
    for some in (np.flatnonzero(played.line_by_deal == 0), twins):
        for row in random.Random(3).sample(some.tolist(), 3):
            hand, rows = (
                deals.cards[row].tolist(),
                np.flatnonzero(deals.classes == deals.classes[row]),
            )
            real = list(permutations(hand))
            if not royal.is_ordered:
                real = [tuple(c & ~3 | s[c & 3] for c in hand) for s in permutations(range(4))]
            mean = sum(Solution(deal, spot)[chart.hold(deal)].ev for deal in real) / len(real)
            scored = values.mean(values.of(played.hold_by_deal[rows], rows), rows)
            assert scored == mean * Fraction(int(deals.weights[rows].sum()), deals.total)


def test_level_charts_with_royals_by_order_and_by_two_suits_are_refused_with_the_limit():
    royals = {"sequential royal flush": 10_000, "royal flush in spades": 2000}
    game = with_pays(STRIKE.game, royals | {"royal flush in hearts": 1200})
    with pytest.raises(InputError, match="at most one royal by suit"):
        report_of(Spot.of(game), SIMPLE)
