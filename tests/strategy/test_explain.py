import random
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.strategy.charts.support import PAIR, chart_of, custom
from tests.support import cards, mask
from trainer.paytables.library import library_game
from trainer.rules.features.base import Showing
from trainer.rules.paytable import per_coin
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.explain import explain_hold
from trainer.strategy.explain_chart import chart_advice


def test_a_flush_penalty_card_flips_queen_ten_to_ace_queen(jacks):
    hand = "Qh Th Ac 4s 7d"
    why = explain_hold(cards(hand), Spot(jacks, 5))
    assert (why.best.mask, why.other.mask) == (mask(hand, "Qh Th"), mask(hand, "Qh Ac"))
    assert (why.discard.deal, why.discard.hold) == (cards("Qh Th Ac 4h 7d"), why.other.mask)
    assert "Make the 4 a heart" in why.discard.sentence


def test_the_penalty_card_that_was_dealt_is_named(jacks):
    why = explain_hold(cards("Qh Th Ac 7h 4d"), Spot(jacks, 5), 0b00011)
    assert set(why.solution.deal) - set(why.discard.deal) == set(cards("7h"))
    assert "flush penalty card" in why.discard.sentence


@pytest.mark.parametrize("chosen", [None, 0b00110, 0b10011])
def test_queens_tie_with_three_to_a_royal_at_975(jacks, chosen):
    why = explain_hold(cards("Jh Qh Qs Kd Ah"), Spot(jacks, 5), chosen)
    assert (why.pays[0].line, why.pays[0].pay) == ("Royal Flush", 975)
    assert "975 per coin" in why.pays[0].sentence
    assert why.discard is None
    assert "Royal Flush" in why.sources()


def test_the_lines_add_up_and_every_tie_is_a_tie_when_solved_afresh(deuces):
    rng, checked = random.Random(3), 0
    for _ in range(24):
        deal = tuple(rng.sample(range(52), 5))
        why = explain_hold(deal, Spot(deuces, 5), rng.randrange(32))
        assert sum(line.edge for line in why.lines) == why.best.ev - why.other.ev > 0
        for tie in why.pays:
            line = [line.title for line in deuces.lines].index(tie.line)
            step = Fraction(1, 10_000)
            leads = []
            for pay in (max(tie.pay // step - 1, 0) * step, (tie.pay // step + 1) * step):
                pays = (*deuces.pays[:line], per_coin(pay), *deuces.pays[line + 1 :])
                solved = Solution(deal, Spot(replace(deuces, pays=pays), 5))
                leads.append(solved[why.best.mask].ev - solved[why.other.mask].ev)
            assert leads[0] * leads[1] <= 0
            checked += 1
    assert checked > 20


def test_a_tied_choice_is_explained_as_the_best(deuces):
    hand = "7c 7d 3h 3s Kc"
    for held in ("7c 7d", "3h 3s"):
        assert explain_hold(cards(hand), Spot(deuces, 5), mask(hand, held)).best.mask == mask(
            hand, held
        )


def test_a_hand_where_nothing_matters_says_so():
    why = explain_hold(cards("7c 7d 3h 3s Kc"), Spot(custom({"flush": 0}), 5))
    assert (why.discard, why.pays) == (None, ())
    assert "worth the same" in why.opening


def test_the_players_own_chart_is_quoted_even_when_it_is_wrong(jacks):
    advice = chart_advice(cards("5h 5c 9h Jh 2h"), Spot(jacks, 5), chart_of(PAIR))
    assert advice.text == "Line 1: Any pair"
    assert "your chart" in advice.note
    assert "loses" in advice.note


@pytest.mark.parametrize(
    ("hand", "held", "opening"),
    [
        (
            "Jh Qh Qs Kd Ah",
            "Jh Qh Ah",
            "A pair that pays is a sure win; three to a royal hits only 1 time in 1,081.",
        ),
        (
            "Th Jh Qh Kh Ks",
            "Kh Ks",
            "A pair that pays is a sure win, but four to a royal is worth more: "
            "it hits 1 time in 47, for 800 a coin.",
        ),
        (
            "2h 5h 8h Jh 5c",
            "5h 5c",
            "Four to a flush makes a flush 1 time in 5.2; a low pair never does.",
        ),
    ],
)
def test_why_opens_with_a_sentence_for_a_beginner(jacks, hand, held, opening):
    assert explain_hold(cards(hand), Spot(jacks, 5), mask(hand, held)).opening == opening


def test_ultimate_x_splits_the_difference_and_names_the_sum_at_which_it_flips():
    game, hand = library_game("ultimate-x-double-double-bonus-9-6"), "2c 9c Qc Qd Kc"
    clubs, queens = mask(hand, "2c 9c Qc Kc"), mask(hand, "Qc Qd")

    def at(total):
        return Spot.of(game, showing=Showing((total,)))

    why = explain_hold(cards(hand), at(10), queens)
    assert why.best.mask == clubs
    assert sum(line.values[1] for line in why.lines) == why.other.win_now > why.best.win_now
    assert "less now, and carries" in why.sources()
    flip = next(n for n in range(10, 41) if Solution(cards(hand), at(n)).best[0].mask == queens)
    assert why.stages.startswith(f"The answer flips at sum {flip}. “4 to a flush” is best at")
    assert f"flips at sum {flip - 1}." in explain_hold(cards(hand), at(40), clubs).stages


def test_multi_strike_names_the_level_at_which_it_flips():
    spot = Spot.of(library_game("multi-strike-jacks-or-better-9-6"))
    why = explain_hold(cards("4h 4c 8d Jh Qs"), spot, mask("4h 4c 8d Jh Qs", "4h 4c"))
    assert "Ordinary strategy holds “Pair of 4s”" in why.stages
    assert why.stages.startswith("The answer flips at level")
    assert "every level" in explain_hold(cards("2h 5h 8h Jh Kh"), spot).stages


@pytest.mark.parametrize(
    ("hand", "best", "flipped"),
    [
        ("Th Jh Qh Qs 4c", "3 to a royal, all in position", "Pair of queens"),
        ("Jh Th Qh Qs 4c", "Pair of queens", "3 to a royal, all in position"),
    ],
)
def test_why_says_that_position_decides_it(hand, best, flipped):
    why = explain_hold(cards(hand), Spot.of(library_game("sequential-royal-jacks-or-better-9-6")))
    assert why.titles[0] == best
    assert why.royal.sentence.startswith("Position decides it")
    assert flipped in why.royal.sentence
    assert sorted(why.royal.deal) == sorted(cards(hand))


def test_why_says_that_the_suit_decides_it():
    pays = {"royal flush in spades": 4000, "royal flush": 800, "flush": 6, "jacks or better": 1}
    pays |= {"four of a kind": 25, "full house": 9, "three of a kind": 3, "two pair": 2}
    why = explain_hold(cards("Ts Js Qs Qh 4c"), Spot(custom(pays), 5))
    assert why.titles[0] == "3 to a royal in spades"
    assert why.royal.sentence.startswith("The suit decides it: swap clubs and spades")
    assert explain_hold(cards("7s 7c 7d 2h 4c"), Spot(custom(pays), 5)).royal is None
