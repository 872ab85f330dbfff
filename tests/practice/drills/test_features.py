"""Drills in games with a state, or with royals that pay by suit or order."""

import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from tests.practice.drills.student import questions_of
from tests.support import cards, with_pays
from trainer.paytables.library import library_game
from trainer.practice.drills.close import close_calls
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.disguise import disguise
from trainer.practice.drills.ordinary import real_deals
from trainer.rules.cards import held_cards
from trainer.rules.spot import Spot
from trainer.solver.deals import deals_of
from trainer.solver.hand import Solution


def spot_of(name):
    return Spot.of(library_game(name))


def best(deal, spot):
    return {hold.mask for hold in Solution(deal, spot).best}


def values(deal, spot):
    return sorted(hold.ev for hold in Solution(deal, spot).holds)


@pytest.mark.parametrize(
    "drill",
    [
        lambda spot, rng: close_calls(spot, Fraction(1, 5), 400, rng, str),
        lambda spot, rng: real_deals(spot, 400, rng),
    ],
)
def test_levels_are_dealt_as_often_as_a_player_reaches_them(drill):
    spot = spot_of("multi-strike-jacks-or-better-9-6")
    questions = questions_of(drill(spot, random.Random(1)))
    pays = Counter(question.spot.multiplier for question in questions)
    # The free rides are set so that half of all games climb from each level.
    assert [pays[times] / 400 for times in (1, 2, 4, 8)] == pytest.approx(
        [8 / 15, 4 / 15, 2 / 15, 1 / 15], abs=0.06
    )
    assert len({question.spot for question in questions}) > 4  # Some have a free ride.


def test_a_disguise_keeps_a_royal_in_position():
    spot, rng = spot_of("sequential-royal-jacks-or-better-9-6"), random.Random(4)
    for text, held in (("Th Jh Qh Qs 4c", 3), ("Jh Th Qh Qs 4c", 2)):
        dealt = {disguise(cards(text), spot.game, rng) for _ in range(40)}
        assert len(dealt) > 15
        assert {len(held_cards(d, *best(d, spot))) for d in dealt} == {held}


def test_a_dealt_hand_is_worth_what_its_class_is_where_suit_and_order_pay(deuces):
    game = with_pays(deuces, {"royal flush in spades": 3000})
    ordered = with_pays(game, {"reversible royal flush": 9000})
    spot, rng, deals = Spot(game, 5), random.Random(5), deals_of(game.deck, game.special_royals)
    high = np.flatnonzero((deals.cards >= 32).sum(axis=1) >= 4)[::400]
    for deal, hand in Dealer(game, rng).fresh(high, 300):
        assert values(hand, spot) == values(tuple(deals.cards[deal].tolist()), spot)
        assert values(disguise(hand, ordered, rng), Spot(ordered, 5)) == values(
            hand, Spot(ordered, 5)
        )
