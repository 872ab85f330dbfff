from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import reference
from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.rules.lines import parse_line
from trainer.rules.paytable import per_coin
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.compare import compare, paired_pays


def test_nine_six_strategy_on_eight_five_differs_on_10956_deals(jacks):
    short = library_game("jacks-or-better-8-5")
    found = compare(Spot(jacks, 5), Spot(short, 5))
    assert (found.differing_deals, round(float(found.crossed_return), 6)) == (10_956, 0.972912)
    assert sum(each.deals for each in found.differences if not each.is_tie) == 10_956
    for difference in found.differences:
        old, new = (
            Solution(difference.example, Spot(jacks, 5)),
            Solution(difference.example, Spot(short, 5)),
        )
        assert old[difference.first_hold] in old.best
        assert new[difference.second_hold] in new.best
        assert difference.example_loss_bets == new.best[0].ev - new[difference.first_hold].ev > 0


def test_holds_that_tie_in_the_first_game_have_rows_so_the_rows_add_up(jacks):
    found = compare(Spot(jacks, 5), Spot(library_game("double-double-bonus-9-6"), 5))
    assert sum(each.loss for each in found.differences) == pytest.approx(0.005385, abs=5e-7)
    ties = [each for each in found.differences if each.is_tie]
    quads = next(each for each in ties if each.first_kind == "four of a kind")
    # Four aces, 2s, 3s or 4s, dealt with one of the 12 cards that double their pay.
    assert (quads.second_kind, quads.deals) == ("four of a kind with a kicker", 4 * 12)
    lost_bets = 12 * (400 - 160) * 36 / 47 + 36 * (160 - 80) * 36 / 47
    assert quads.loss == pytest.approx(lost_bets / 2_598_960)


def test_a_game_compared_with_itself_returns_its_published_return(deuces):
    exact = next(game["return"] for game in reference("games") if game["id"] == deuces.id)
    found = compare(Spot(deuces, 5), Spot(deuces, 5))
    assert (found.differing_deals, found.differences, found.crossed_return) == (
        0,
        (),
        Fraction(exact),
    )


def test_holds_that_stay_tied_are_averaged(jacks):
    def paying_only(name):
        return replace(jacks, lines=(parse_line(name),), pays=(per_coin(1),))

    # A strategy that cannot tell the ranks apart must make each four of a kind equally often.
    blind = paying_only("four of a kind")
    deuces, aces = (
        compare(Spot(blind, 5), Spot(paying_only(f"four {rank}"), 5)) for rank in ("deuces", "aces")
    )
    assert deuces.crossed_return == aces.crossed_return == aces.first_return / 13


def test_games_with_other_wild_cards_are_refused(jacks, deuces):
    with pytest.raises(InputError, match=r"no wild cards.*deuces wild"):
        compare(Spot(jacks, 5), Spot(deuces, 5))


def test_pays_side_by_side_keep_the_lines_that_only_one_game_has(jacks):
    rows = [
        (line.name, a, b)
        for line, a, b in paired_pays(Spot(jacks, 5), Spot(library_game("bonus-poker-8-5"), 5))
    ]
    assert rows[2:7] == [
        ("four of a kind", 25, None),
        ("four aces", None, 80),
        ("four 2-4", None, 40),
        ("four 5-K", None, 25),
        ("full house", 9, 8),
    ]


def test_a_plain_strategy_on_multi_strike_returns_what_climbing_with_it_does(jacks):
    strike = Spot.of(library_game("multi-strike-jacks-or-better-9-6"))
    # Ordinary play returns 99.5439% on each level, and ends on nothing 54.5435% of the time.
    reached, total = 1, 0
    for times, ride in zip(strike.feature.levels, (*strike.feature.free_rides, 0), strict=True):
        total += reached * times * 0.995439044
        reached *= 1 - (1 - ride) * 0.545434669
    found = compare(Spot(jacks, 5), strike)
    assert found.crossed_return == pytest.approx(total / 4, abs=1e-7)
    assert sum(each.loss for each in found.differences) == pytest.approx(0.997918 - total / 4, 1e-4)
    assert {each.band.title for each in found.differences} == {"Level 1", "Level 2", "Level 3"}
    for each in found.differences:
        solution = Solution(each.example, each.band.spot)
        assert solution[each.second_hold].ev == solution.best[0].ev > solution[each.first_hold].ev
    assert compare(strike, Spot(jacks, 5)).state == "level 1"
    assert compare(strike, strike).crossed_return == pytest.approx(found.second_return, abs=1e-11)


def test_a_random_multiplier_changes_no_hold(jacks):
    found = compare(Spot(jacks, 5), Spot.of(library_game("super-times-pay-jacks-or-better-9-6")))
    assert (found.differing_deals, found.crossed_return) == (0, found.second_return)
