from dataclasses import replace
from fractions import Fraction as F
from itertools import pairwise

import pytest

from tests.support import cards, mask
from trainer.bankroll.meter_changes import strategy_changes, turning_point, usual_loss
from trainer.bankroll.progressive import break_even, first_reaching, meter_curve, return_at
from trainer.paytables.library import library_game
from trainer.rules.lines import parse_line
from trainer.rules.meters import Meter, metered, with_jackpots
from trainer.rules.paytable import per_coin
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return
from trainer.solver.hand import Solution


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


def test_from_975_three_to_a_royal_beats_the_queens(jacks):
    hand, usual = "Jh Qh Qs Kd Ah", Spot(jacks, 5)
    holds = mask(hand, "Qh Qs"), mask(hand, "Jh Qh Ah")
    start = turning_point(cards(hand), *holds, 0, usual, with_jackpots(usual, {0: F(9000)}))
    assert start == 975 * 5


def test_the_list_has_that_change_with_a_hand_that_is_played_alike(jacks):
    changes = strategy_changes(Spot(jacks, 5), {0: F(6000)}, {0: F(6000)})
    [found] = [each for each in changes if each.jackpot == 975 * 5]
    assert (found.new_name, found.old_name[:7]) == ("3 to a royal", "Pair of")
    assert {card >> 2 for card in found.example} == {card >> 2 for card in cards("Jh Qh Qs Kd Ah")}


def test_with_several_meters_only_changes_from_the_usual_strategy_have_a_cost():
    usual, jackpots = spot_of("double-double-bonus-9-5"), {0: F(6250), 2: F(2600), 4: F(920)}
    changes = strategy_changes(usual, jackpots, jackpots)
    assert sum(each.loss for each in changes) <= usual_loss(usual, jackpots)
    for each in changes:
        solution = Solution(each.example, usual)
        assert solution[each.old_hold] in solution.best


def test_in_a_game_with_levels_each_change_is_at_its_own():
    usual, jackpots = spot_of("multi-strike-jacks-or-better-8-5"), {0: F(4400)}
    changes = strategy_changes(usual, jackpots, jackpots)
    assert sum(change.loss for change in changes) == pytest.approx(usual_loss(usual, jackpots))
    by_state = {change.state: change for change in changes}
    assert len(by_state) > 1
    for state, change in by_state.items():
        for jackpot, is_better in ((change.jackpot - 2, False), (change.jackpot + 2, True)):
            spot = with_jackpots(usual._replace(state=state), {0: F(jackpot)})
            solution = Solution(change.example, spot)
            assert (solution[change.new_hold].ev > solution[change.old_hold].ev) == is_better


def test_each_change_starts_where_it_says_and_their_costs_add_up(jacks):
    usual, jackpots = Spot(jacks, 5), {0: F(4601)}
    changes = strategy_changes(usual, jackpots, {0: F(9000)})
    costs = [change.loss for change in changes if change.loss is not None]
    assert costs == sorted(costs, reverse=True) and 1 < len(costs) < len(changes)
    assert sum(costs) == pytest.approx(float(usual_loss(usual, jackpots)), rel=1e-3)
    for change in changes:
        assert (change.jackpot <= 4601) == (change.loss is not None)
        for jackpot, is_better in ((change.jackpot - 1, False), (change.jackpot, True)):
            solution = Solution(change.example, with_jackpots(usual, {0: F(jackpot)}))
            assert (solution[change.new_hold].ev >= solution[change.old_hold].ev) == is_better
