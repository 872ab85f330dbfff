import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from tests.solver.obvious import ObviousGame
from tests.support import cards, mask, with_pays
from trainer import analyze, load_game, optimal_return, solve
from trainer.paytables.file_format import from_mapping
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values
from trainer.solver.hand import Solution

SEQUENTIAL = "sequential-royal-jacks-or-better-9-6"
PLAIN = {"royal flush": 800, "flush": 6, "straight": 4, "jacks or better": 1}
SPECIAL = {"sequential royal flush": 9000, "royal flush in hearts": 3000}
SPECIAL["reversible royal flush"] = 2000


def paid_on(obvious, hand):
    line, ranks = obvious.line(hand), "".join(card[0] for card in hand)
    met = [ranks == "TJQKA", hand[0][1] == "h", ranks in ("TJQKA", "AKQJT")]
    named = [name for name, is_met in zip(SPECIAL, met, strict=True) if is_met]
    return named[0] if line == "royal flush" and named else line


def test_position_decides_between_three_to_a_royal_and_the_queens():
    assert solve("Th Jh Qh Qs 4c", SEQUENTIAL).best[0].cards == ("Th", "Jh", "Qh")
    assert solve("Jh Th Qh Qs 4c", SEQUENTIAL).best[0].cards == ("Qh", "Qs")


@pytest.mark.parametrize(
    "hand",
    ["Th Jh Qh 2s 4c", "As Ks 2c Js 3d", "Ah Kh Qh Jh Th", "Td Qd Jd 5c Kd", "Ac Kc Qc Jk Tc"],
)
def test_holds_have_the_counts_of_dealing_out_every_order(hand):
    game = from_mapping({"name": "Royals", "jokers": 1, "pays": SPECIAL | PLAIN})
    obvious, dealt, solution = ObviousGame(PLAIN, jokers=1), hand.split(), solve(hand, game)
    rest = [card for card in obvious.deck if card not in dealt]
    for hold in (hold for hold in range(32) if hold.bit_count() >= 3):
        expected = Counter()
        for drawn in map(iter, permutations(rest, 5 - hold.bit_count())):
            final = [card if hold >> at & 1 else next(drawn) for at, card in enumerate(dealt)]
            expected[paid_on(obvious, final)] += 1
        assert {line: n for line, n in solution[hold].outcomes.items() if n} == expected
        pays = sum((SPECIAL | PLAIN).get(line, 0) * n for line, n in expected.items())
        assert solution[hold].ev == Fraction(pays, expected.total())


def test_a_discarded_royal_card_puts_its_suit_out_of_reach():
    outcomes = solve("Th 2c 3c 7d 8s", SEQUENTIAL)[0].outcomes
    assert (outcomes["sequential royal flush"], outcomes["royal flush"]) == (3, 3 * 119)


def test_royals_in_two_suits_are_worth_the_same_whichever_two(jacks):
    red = with_pays(jacks, {"royal flush in hearts": 4000, "royal flush in diamonds": 1500})
    mixed = with_pays(jacks, {"royal flush in clubs": 4000, "royal flush in hearts": 1500})
    assert optimal_return(red) == optimal_return(mixed) == analyze(red).optimal_return
    dealt = {line.line: line.dealt_probability * 2_598_960 for line in analyze(red).lines}
    assert (dealt["royal flush"], dealt["royal flush in hearts"]) == (2, 1)


def test_a_special_royal_that_pays_no_more_changes_nothing(jacks):
    same = with_pays(jacks, {"royal flush in spades": 800, "sequential royal flush": 100})
    assert optimal_return(same) == optimal_return(jacks)


def test_the_tables_over_all_deals_agree_with_single_hands(jacks):
    spot = Spot(with_pays(jacks, {"royal flush in spades": 5000}), 5)
    for each in (spot, Spot.of(load_game(SEQUENTIAL))):
        values = deal_values(each)
        table = values.table()
        assert values.deals.weights.sum() == values.deals.total
        for deal in random.Random(1).sample(range(len(table)), 60):
            solution = Solution(tuple(values.deals.cards[deal].tolist()), each)
            expected = [solution[hold].ev * values.unit for hold in range(32)]
            assert table[deal].tolist() == expected


@pytest.mark.parametrize(
    ("hand", "is_quick"),
    [("4c 4d 4h 2c 2s", True), ("3c 3d 3h Ac 2s", True), ("2c 2d 2h Ac As", True),
     ("Tc Td Th 9c As", True), ("Jc Jd Jh Tc As", False), ("Ac Ad Ah 2c Qs", False),
     ("Tc Td Th Kc Ks", False), ("5c 5d 5h 2c 2s", False)],
)  # fmt: skip
def test_quick_quads_are_three_of_a_kind_whose_other_cards_add_up(hand, is_quick):
    game = load_game("quick-quads-jacks-or-better-9-6")
    assert (solve(hand, game).dealt == "quick quads") == is_quick
    assert game.outcome_names[game.outcome(cards(hand), 5)] != "quick quads"
    assert solve(hand, game)[mask(hand, hand)].draws == 1
