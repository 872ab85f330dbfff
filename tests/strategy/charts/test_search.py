"""The whole table of figures is in tests/benchmarks/test_charts.py."""

from fractions import Fraction

import pytest

from tests.strategy.charts.support import (
    PAIR,
    TO_FLUSH,
    chart_of,
    check_reading,
    custom,
    points,
    searched,
)
from tests.support import cards
from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, deal_values
from trainer.strategy.charts.rules import ChartLevel
from trainer.strategy.charts.search import make_chart
from trainer.strategy.charts.tidy import tidied


@pytest.mark.parametrize(
    ("game", "level", "lines", "loss"),
    [
        ("jacks-or-better-9-6", ChartLevel.SIMPLE, 16, "0.06"),
        ("jacks-or-better-9-6", ChartLevel.EXPERT, 32, "0.00002"),
        ("deuces-wild-full-pay", ChartLevel.SIMPLE, 26, "0.05"),
        ("deuces-wild-full-pay", ChartLevel.BASIC, 60, "0.00466"),
    ],
)
def test_a_chart_meets_its_figures_and_reads_as_it_plays(game, level, lines, loss):
    played = searched(library_game(game), level)
    assert len(played.lines) <= lines
    assert points(played.loss) <= Fraction(loss)
    check_reading(played, per_line=15)
    for number, line in enumerate(played.lines):
        assert len(line.phrases) <= 3
        assert "first named" not in line.text
        assert level is ChartLevel.EXPERT or "you discard" not in line.text
        for _, (deal, hold) in line.phrases:
            assert played.chart.play(deal)[:2] == (hold, number)


def test_a_short_chart_never_saves_a_line_by_breaking_a_straight_flush(jacks):
    assert searched(jacks).chart.hold(cards("9h Th Jh Qh Kh")) == 31


def test_any_wild_rank_with_jokers_has_a_chart_that_throws_wild_cards_away_when_it_should():
    pays = {"royal flush": 20000, "four nines": 3000, "five of a kind": 15, "full house": 4}
    played = make_chart(
        Spot(custom(pays | {"flush": 3}, wild="9", jokers=1), 5), level=ChartLevel.BASIC
    )
    assert played.loss / played.optimal_return < Fraction(1, 1000)
    assert played.chart.hold(cards("Ah Kh Qh Jh 9c")) == 0b01111
    assert played.chart.hold(cards("9c 9d 9h Jk 4s")) == 0b00111
    check_reading(played, per_line=10)


def test_a_game_that_pays_nothing_needs_one_line():
    assert [line.text for line in make_chart(Spot(custom({"flush": 0}), 5)).lines] == [
        "Discard everything"
    ]


def test_the_limit_on_lines_is_kept_however_small(jacks):
    played = make_chart(Spot(jacks, 5), lines=4)
    assert len(played.lines) == 4
    assert played.chart_return > Fraction(8, 10)


@pytest.mark.parametrize("lines", [-1, 4, 151])
def test_an_impossible_limit_is_refused(deuces, lines):
    with pytest.raises(InputError, match="5 to 150 lines"):
        make_chart(Spot(deuces, 5), lines=lines)


def test_the_same_input_gives_the_same_chart_with_steady_progress(jacks):
    shares = []
    again = make_chart(Spot(jacks, 5), progress=shares.append)
    assert again.lines == searched(jacks).lines
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_progress_can_cancel_the_search(jacks):
    def stop(done):
        if done > 0.2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        make_chart(Spot(jacks, 5), progress=stop)


def test_patterns_that_compete_are_given_lines_of_their_own_while_there_is_room(jacks):
    chart, spot = chart_of((PAIR, TO_FLUSH)), Spot.of(jacks)
    values = deal_values(spot).of(best_holds(spot))
    assert tidied(chart, values, most_lines=3) == chart_of(PAIR, TO_FLUSH)
    assert len(tidied(chart, values, most_lines=2).lines) == 2
