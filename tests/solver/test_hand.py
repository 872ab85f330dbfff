from fractions import Fraction

import pytest

from tests.support import mask, reference, with_pays
from trainer import load_game, solve

HAND = "Jh Qh Qs Kd Ah"


def test_every_reference_hand_matches_in_all_32_values():
    hands = reference("hands")
    assert len(hands) == 135
    for expected in hands:
        solution = solve(expected["hand"], load_game(expected["game"]))
        assert [solution[m].ev for m in range(32)] == [Fraction(ev) for ev in expected["ev"]]
        assert sorted(hold.mask for hold in solution.best) == sorted(expected["best"])
        assert solution.dealt == expected["dealt"]


def test_the_queens_are_best_and_their_draws_are_counted(jacks):
    (best,) = solve(HAND, jacks).best
    assert (best.cards, best.ev, best.draws) == (("Qh", "Qs"), Fraction(1661, 1081), 16215)
    lines = ("four of a kind", "full house", "three of a kind", "two pair")
    assert [best.outcomes[line] for line in lines] == [45, 165, 1854, 2592]
    assert sum(best.outcomes.values()) == 16215


def test_the_royal_draw_is_worth_less_at_one_coin(jacks):
    assert solve(HAND, jacks, coins=1)[mask(HAND, "Jh Qh Ah")].ev == Fraction(936, 1081)


def test_the_royal_draw_is_best_when_flushes_pay_enough(jacks):
    (best,) = solve(HAND, with_pays(jacks, {"royal flush": 500, "flush": 18})).best
    assert (best.cards, best.ev) == (("Jh", "Qh", "Ah"), Fraction(1714, 1081))


def test_tied_holds_are_all_best_with_the_fewest_cards_first(jacks):
    assert [len(hold.cards) for hold in solve("7c 7d 7h 7s Kc", jacks).best] == [4, 5]


@pytest.mark.parametrize("coins", [0, 6, -1, 2.5, "5"])
def test_a_bet_that_no_machine_takes_is_refused(jacks, coins):
    with pytest.raises(ValueError, match="1 to 5 coins"):
        solve(HAND, jacks, coins)
