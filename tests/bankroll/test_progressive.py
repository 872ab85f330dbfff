from dataclasses import replace
from fractions import Fraction as F
from itertools import pairwise

import pytest

from trainer.bankroll.progressive import break_even, first_reaching, meter_curve, return_at
from trainer.paytables.library import library_game
from trainer.rules.lines import parse_line
from trainer.rules.meters import Meter, metered
from trainer.rules.paytable import per_coin
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return


def spot_of(game_id):
    return Spot.of(library_game(game_id))


@pytest.mark.parametrize(
    ("game_id", "cashback", "pay"),
    [
        ("jacks-or-better-9-6", 0, 976),
        ("jacks-or-better-8-5", 0, 1734),
        ("jacks-or-better-8-5", F(5, 1000), 1571),
    ],
)
def test_the_royal_breaks_even_at_the_known_pay(game_id, cashback, pay):
    spot = spot_of(game_id)
    even = break_even(spot, 0, cashback)
    assert -(-even // 5) == pay
    assert return_at(spot, 0, even - 1) < 1 - cashback <= return_at(spot, 0, even)


@pytest.mark.parametrize(
    "game_id", ["multi-strike-jacks-or-better-8-5", "quick-quads-bonus-poker-8-5"]
)
def test_other_kinds_of_game_break_even_too(game_id):
    spot = spot_of(game_id)
    even = break_even(spot, 0)
    assert return_at(spot, 0, even - 1) < 1 <= return_at(spot, 0, even)


def test_three_meters_at_once_give_the_known_return():
    per_coin_pays = {"royal flush": 1250, "four aces with 2-4": 520, "four aces": 184}
    meters = tuple((parse_line(name), pay * F(5, 4)) for name, pay in per_coin_pays.items())
    today = metered(spot_of("double-double-bonus-9-5"), [Meter(*m) for m in meters], F(1, 4))
    assert round(float(optimal_return(today)) * 100, 4) == 100.2695
    assert today.game.id == "double-double-bonus-9-5"


def test_the_curve_bends_upward_because_the_strategy_follows_the_jackpot(jacks):
    points = meter_curve(Spot(jacks, 5), 0, F(4000), F(0)).points
    slopes = [(b - a) / (y - x) for (x, a), (y, b) in pairwise(points)]
    assert slopes == sorted(slopes)
    assert slopes[-1] > slopes[0] * 1.2


def test_a_line_that_no_hand_can_make_never_breaks_even(jacks):
    lines, pays = (parse_line("five of a kind"), *jacks.lines), (per_coin(9), *jacks.pays)
    assert break_even(Spot(replace(jacks, lines=lines, pays=pays), 5), 0) is None


def test_a_game_over_100_percent_breaks_even_below_its_own_jackpot(deuces):
    assert 0 < break_even(Spot(deuces, 5), 0) < 4000


@pytest.mark.parametrize("answer", [1, 2, 777, 999_999, 10**6])
def test_the_search_finds_the_first_number_however_the_gain_bends(answer):
    for gain in (lambda x: F(x**3 - answer**3), lambda x: F(max(-1, x - answer))):
        assert first_reaching(gain, 0, 10**6) == answer
