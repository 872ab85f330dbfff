import random
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.strategy.charts.support import PAIR, chart_of, custom
from tests.support import cards, mask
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
    assert (why.discard.card,) == cards("7h")
    assert "flush penalty card" in why.discard.sentence


@pytest.mark.parametrize("chosen", [None, 0b00110, 0b10011])
def test_queens_tie_with_three_to_a_royal_at_975(jacks, chosen):
    why = explain_hold(cards("Jh Qh Qs Kd Ah"), Spot(jacks, 5), chosen)
    assert (why.pays[0].line, why.pays[0].pay) == ("Royal Flush", 975)
    assert "975 per coin" in why.pays[0].sentence
    assert why.discard is None
    assert "Royal Flush" in why.sentence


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
    assert "worth the same" in why.sentence


def test_the_players_own_chart_is_quoted_even_when_it_is_wrong(jacks):
    advice = chart_advice(cards("5h 5c 9h Jh 2h"), Spot(jacks, 5), chart_of(PAIR))
    assert advice.text == "Line 1: Any pair"
    assert "your chart" in advice.note
    assert "loses" in advice.note
