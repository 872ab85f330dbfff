import random

import pytest

from tests.strategy.charts.support import PAIR, chart_of, custom
from tests.support import cards, mask, with_pays
from trainer.paytables.library import library_game
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.explain import explain_hold
from trainer.strategy.explain_chart import chart_advice
from trainer.strategy.explain_pays import pay_flips


def test_a_flush_penalty_card_flips_queen_ten_to_ace_queen(jacks):
    hand = "Qh Th Ac 4s 7d"
    why = explain_hold(cards(hand), Spot(jacks, 5))
    assert (why.best.hold, why.other.hold) == (mask(hand, "Qh Th"), mask(hand, "Qh Ac"))
    assert (why.discard.deal, why.discard.hold) == (cards("Qh Th Ac 4h 7d"), why.other.hold)
    assert "Make the 4 a heart" in why.discard.sentence


def test_the_penalty_card_that_was_dealt_is_named(jacks):
    why = explain_hold(cards("Qh Th Ac 7h 4d"), Spot(jacks, 5), 0b00011)
    assert set(cards("Qh Th Ac 7h 4d")) - set(why.discard.deal) == set(cards("7h"))
    assert "flush penalty card" in why.discard.sentence


@pytest.mark.parametrize("chosen", [None, 0b00110, 0b10011])
def test_three_to_a_royal_passes_queens_once_a_royal_pays_over_975(jacks, chosen):
    why = explain_hold(cards("Jh Qh Qs Kd Ah"), Spot(jacks, 5), chosen)
    deal, best, other = cards("Jh Qh Qs Kd Ah"), why.best.hold, why.other.hold
    (flip,) = pay_flips(deal, Spot(jacks, 5), best, other)
    assert flip.sentence(why.other.title, 5) == (
        "Where Royal Flush pays 4,880 coins or more (here 4,000), “3 to a royal” is best."
    )
    assert why.discard is None
    assert "Royal Flush" in why.sources()


def test_the_lines_add_up_to_the_difference(deuces):
    rng = random.Random(3)
    for _ in range(12):
        why = explain_hold(tuple(rng.sample(range(52), 5)), Spot(deuces, 5), rng.randrange(32))
        assert sum(line.edge for line in why.lines) == why.best.value - why.other.value > 0


def lead(spot, deal, holds, pays):
    """The first hold's lead over the second, with some pays for each coin changed."""
    solved = Solution(deal, spot._replace(game=with_pays(spot.game, pays)))
    return solved[holds[0]].ev - solved[holds[1]].ev


def test_only_pays_that_machines_have_are_offered_and_each_changes_the_answer(jacks):
    usual = {"Jacks or Better": {1}, "Two Pair": {1, 2}, "Flush": {5, 6, 7, 8}}
    rng, spot, checked = random.Random(3), Spot(jacks, 5), 0
    for _ in range(50):
        deal = tuple(rng.sample(range(52), 5))
        holds = [hold.mask for hold in Solution(deal, spot).holds[:2]]
        for flip in pay_flips(deal, spot, *holds):
            assert flip.pay.denominator == 1 and flip.pay in usual.get(flip.line, {flip.pay})
            assert lead(spot, deal, holds, {flip.line: flip.pay}) < 0
            nearer = flip.pay + (1 if flip.pay < flip.now else -1)
            assert lead(spot, deal, holds, {flip.line: nearer}) >= 0
            checked += 1
    assert checked > 10


@pytest.mark.parametrize(
    ("game", "hands", "shown"),
    [
        ("multi-strike-jacks-or-better-9-6", 1, {"strike": 3}),
        ("ultimate-x-jacks-or-better-8-6", 3, {"multipliers": "12,12,12"}),
    ],
)
def test_a_game_that_carries_has_its_meter_found_by_solving_it_afresh(game, hands, shown):
    spot, deal = Spot.of(library_game(game), None, hands, shown), cards("Jh Qh Qs Kd Ah")
    holds = 0b00110, 0b10011
    (flip,) = (flip for flip in pay_flips(deal, spot, *holds) if flip.line == "Royal Flush")
    below, at = (lead(spot, deal, holds, {flip.line: pay}) for pay in (flip.pay - 1, flip.pay))
    assert below >= 0 > at


def test_a_tied_choice_is_explained_as_the_best(deuces):
    hand = "7c 7d 3h 3s Kc"
    for held in ("7c 7d", "3h 3s"):
        assert explain_hold(cards(hand), Spot(deuces, 5), mask(hand, held)).best.hold == mask(
            hand, held
        )


def test_a_hand_where_nothing_matters_says_so():
    why = explain_hold(cards("7c 7d 3h 3s Kc"), Spot(custom({"flush": 0}), 5))
    assert why.discard is None
    assert "worth the same" in why.rule


def test_the_players_own_chart_is_quoted_even_when_it_is_wrong(jacks):
    advice = chart_advice(cards("5h 5c 9h Jh 2h"), Spot(jacks, 5), chart_of(PAIR))
    assert advice.text == "Line 1: Any pair"
    assert "your chart" in advice.source
    assert (advice.held, advice.loss > 0) == ("Pair of 5s", True)


def test_ultimate_x_splits_the_difference_and_names_the_sum_at_which_it_flips():
    game, hand = library_game("ultimate-x-double-double-bonus-9-6"), "2c 9c Qc Qd Kc"
    clubs, queens = mask(hand, "2c 9c Qc Kc"), mask(hand, "Qc Qd")

    def at(total):
        return Spot.of(game, shown={"multipliers": total})

    why = explain_hold(cards(hand), at(10), queens)
    assert why.best.hold == clubs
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
    assert why.best.title == best
    assert why.royal.sentence.startswith("Position decides it")
    assert flipped in why.royal.sentence
    assert sorted(why.royal.deal) == sorted(cards(hand))


def test_why_says_that_the_suit_decides_it():
    pays = {"royal flush in spades": 4000, "royal flush": 800, "flush": 6, "jacks or better": 1}
    pays |= {"four of a kind": 25, "full house": 9, "three of a kind": 3, "two pair": 2}
    why = explain_hold(cards("Ts Js Qs Qh 4c"), Spot(custom(pays), 5))
    assert why.best.title == "3 to a royal in spades"
    assert why.royal.sentence.startswith("The suit decides it: swap clubs and spades")
    assert explain_hold(cards("7s 7c 7d 2h 4c"), Spot(custom(pays), 5)).royal is None
