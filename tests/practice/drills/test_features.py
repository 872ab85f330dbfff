"""Drills and leaks in games with a state, or with royals that pay by suit or order."""

import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from tests.practice.habits import PAIR_OVER_FLUSH
from tests.support import cards, with_pays
from trainer.paytables.library import library_game
from trainer.practice.drills.close import close_calls
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.drill import disguise, identity
from trainer.practice.drills.leak import leak_drill
from trainer.practice.drills.survey import DealLosses, prices
from trainer.practice.drills.switch import switch_drill
from trainer.rules.cards import held_cards
from trainer.rules.features.base import Showing
from trainer.rules.spot import Spot
from trainer.solver.deals import deals_of
from trainer.solver.game import followed_return, optimal_return
from trainer.solver.hand import Solution
from trainer.storage.history.leak_totals import game_key
from trainer.strategy.holds import name_hold


def spot_of(name, hands=None, **showing):
    return Spot.of(library_game(name), None, hands, Showing(**showing))


def best(deal, spot):
    return {hold.mask for hold in Solution(deal, spot).best}


def values(deal, spot):
    return sorted(hold.ev for hold in Solution(deal, spot).holds)


def test_levels_are_dealt_as_often_as_a_player_reaches_them():
    spot = spot_of("multi-strike-jacks-or-better-9-6")
    drill = close_calls(spot, Fraction(1, 5), 400, random.Random(1))
    levels = Counter(spot.feature.showing(q.spot).strike or 1 for q in drill.questions)
    # The free rides are set so that half of all games climb from each level.
    assert [levels[n] / 400 for n in (1, 2, 3, 4)] == pytest.approx(
        [8 / 15, 4 / 15, 2 / 15, 1 / 15], abs=0.06
    )
    assert any(spot.feature.showing(q.spot).free_ride for q in drill.questions)


def test_a_leak_is_posed_in_the_very_state_that_is_dealt():
    spot = spot_of("ultimate-x-double-double-bonus-9-6", 3)
    drill = leak_drill(spot, [PAIR_OVER_FLUSH], 30, random.Random(2))
    assert len({identity(q.deal) for q in drill.questions}) == 30
    assert len({q.topic for q in drill.questions}) == 1
    assert len({q.spot for q in drill.questions}) > 5
    for question in drill.questions:
        kinds = {
            name_hold(question.deal, h, spot.game).kind for h in best(question.deal, question.spot)
        }
        assert (PAIR_OVER_FLUSH.best in kinds) == question.lesson.startswith("Your leak")


@pytest.mark.parametrize(
    "name", ["multi-strike-jacks-or-better-9-6", "super-times-pay-jacks-or-better-9-6"]
)
def test_a_leak_costs_what_the_real_game_returns_less_with_it(name):
    spot = spot_of(name)

    def leaky(state):
        survey = DealLosses(state)
        holds, posing = survey.losses.argmin(axis=1), survey.posing(PAIR_OVER_FLUSH)
        wanted = survey.loss_of(posing, PAIR_OVER_FLUSH.chosen)
        holds[posing] = (survey.losses[posing] == wanted[:, None]).argmax(axis=1)
        return holds.astype(np.uint8)

    lost = optimal_return(spot) - followed_return(spot, leaky)
    price = prices(spot, [PAIR_OVER_FLUSH])[PAIR_OVER_FLUSH]
    assert float(price.always_bets) == pytest.approx(float(lost), rel=0.01)


def test_switching_to_a_feature_deals_only_what_it_changes():
    spot = spot_of("multi-strike-jacks-or-better-9-6")
    drill = switch_drill(spot.plain, spot, 40, random.Random(3), both=False)
    assert len({q.spot for q in drill.questions}) == 3
    assert not any(best(q.deal, q.spot) & best(q.deal, spot.plain) for q in drill.questions)


def test_switching_to_a_sequential_royal_deals_the_cards_in_the_order_that_matters(jacks):
    plain, spot = Spot.of(jacks), spot_of("sequential-royal-jacks-or-better-9-6")
    drill = switch_drill(plain, spot, 60, random.Random(3), both=True)
    assert len(drill.questions) == 60
    assert not any(best(q.deal, spot) & best(q.deal, plain) for q in drill.questions)


def test_leaks_are_kept_by_feature_and_hands_but_not_by_state():
    name = "ultimate-x-double-double-bonus-9-6"
    ten, three = spot_of(name, 10), spot_of(name, 3)
    assert game_key(ten) == game_key(spot_of(name, 10, multipliers=(40,)))
    assert len({game_key(s) for s in (ten, three, ten.plain, Spot.of(ten.game, 5, 10))}) == 4
    assert game_key(spot_of("multi-strike-jacks-or-better-9-6")) == "75831e5449dcf9c5"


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
