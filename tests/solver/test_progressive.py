from dataclasses import replace
from itertools import pairwise

import pytest

from trainer.rules.library import library_game
from trainer.rules.lines import parse_line
from trainer.rules.paytable import per_coin
from trainer.rules.spot import Spot
from trainer.solver.progressive import progressive, return_at


@pytest.mark.parametrize(
    ("game_id", "pay"), [("jacks-or-better-9-6", 976), ("jacks-or-better-8-5", 1734)]
)
def test_the_royal_breaks_even_at_the_known_pay(game_id, pay):
    spot = Spot(library_game(game_id), 5)
    found = progressive(spot, 0)
    assert found.break_even_per_coin == pay
    assert return_at(spot, 0, found.break_even - 1) < 1 <= return_at(spot, 0, found.break_even)


def test_the_curve_bends_upward_because_the_strategy_follows_the_jackpot(jacks):
    slopes = [
        (b - a) / (y - x) for (x, a), (y, b) in pairwise(progressive(Spot(jacks, 5), 0).curve)
    ]
    assert slopes == sorted(slopes)
    assert slopes[-1] > slopes[0] * 1.2


def test_a_line_that_no_hand_can_make_never_breaks_even(jacks):
    lines, pays = (parse_line("five of a kind"), *jacks.lines), (per_coin(9), *jacks.pays)
    assert progressive(Spot(replace(jacks, lines=lines, pays=pays), 5), 0).break_even is None


def test_a_game_over_100_percent_breaks_even_below_its_own_jackpot(deuces):
    assert 0 < progressive(Spot(deuces, 5), 0).break_even < 4000
