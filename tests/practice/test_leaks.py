import random
from fractions import Fraction
from math import comb

import pytest

from tests.practice.habits import BOTH_PAIRS, KICKER, PAIR_OVER_FLUSH
from tests.support import cards, mask
from trainer.paytables.library import library_game
from trainer.practice.drills.survey import prices
from trainer.practice.leaks import Choice, Price, Sighting, Trend, count_evidence, find_leaks, sight
from trainer.rules.spot import Spot
from trainer.strategy.holds import name_hold

CHEAP, DEAR = Price(Fraction(1, 100), Fraction(1, 10_000)), Price(Fraction(1, 100), Fraction(1, 10))


def chances(choice, answers):
    """`x` for a miss and `.` for a right answer, oldest first."""
    offered = frozenset([choice.chosen])
    return [Sighting(choice.best, offered, choice.chosen if a == "x" else None) for a in answers]


def leaks_in(sightings, prices):
    return find_leaks(count_evidence(sightings), sightings, prices)


def test_a_choice_is_priced_exactly_over_all_deals(jacks):
    # Breaking a dealt full house for its three of a kind: 3,744 deals. Of the two-card draws, 46
    # make quads; a full house needs a pair of the 11 other ranks, or the rest of the one discarded.
    quads, houses = 46, 11 * 6 + 1
    trips = Fraction(25 * quads + 9 * houses + 3 * (comb(47, 2) - quads - houses), comb(47, 2))
    choice = Choice("three of a kind", "full house")
    frequency = Fraction(3744, comb(52, 5))
    assert prices(Spot(jacks, 5), [choice]) == {choice: (frequency, frequency * (9 - trips))}


def test_a_choice_that_no_deal_poses_has_no_price(jacks):
    never = [Choice("4 to a flush", "high pair with a kicker"), Choice("low pair", "nonsense")]
    assert prices(Spot(jacks, 5), never) == {}


def test_a_mistake_is_named_by_the_two_holds_confused(jacks):
    hand = "5h 5c 9h Jh 2h"
    seen = sight(jacks, cards(hand), mask(hand, "5h 9h Jh 2h"), mask(hand, "5h 5c"))
    assert Choice(seen.missed, seen.best).title == "Low pair, when 4 to a flush was better"


@pytest.mark.parametrize("game_id", ["double-bonus-10-7-5", "deuces-and-joker-wild-12-9-6"])
def test_a_hand_is_a_chance_for_every_other_kind_of_hold_in_it(game_id):
    game, rng = library_game(game_id), random.Random(1)
    for _ in range(500):
        hand, best = tuple(rng.sample(range(game.deck.size), 5)), rng.randrange(32)
        kinds = [name_hold(hand, hold, game).kind for hold in range(32)]
        assert sight(game, hand, best, None) == (kinds.pop(best), set(kinds), None)


def test_a_leak_costs_its_price_times_the_miss_rate():
    (leak,) = leaks_in(chances(KICKER, "x.x..x.x."), {KICKER: DEAR})
    assert leak.evidence.text == "missed 4 of 9"
    assert leak.cost_bets == Fraction(1, 10) * Fraction(4, 11)


def test_one_dear_slip_does_not_outrank_a_cheap_habit():
    hands = chances(KICKER, "x") + chances(BOTH_PAIRS, "x.x..x.x.") + chances(PAIR_OVER_FLUSH, "xx")
    leaks = leaks_in(hands, {KICKER: DEAR, BOTH_PAIRS: CHEAP, PAIR_OVER_FLUSH: DEAR})
    assert [leak.choice for leak in leaks] == [PAIR_OVER_FLUSH, BOTH_PAIRS, KICKER]


def test_a_habit_that_has_stopped_is_closed_however_long_it_lasted():
    (leak,) = leaks_in(chances(KICKER, "x" * 500 + "." * 12), {KICKER: DEAR})
    assert (leak.trend, leak.is_closed, leak.cost_bets) == (Trend.IMPROVING, True, 0)
    assert (leak.earlier, leak.evidence) == ((500, 500), (0, 12))


@pytest.mark.parametrize(
    ("answers", "trend"),
    [
        ("x..", Trend.UNKNOWN),
        ("." * 9000 + "x....", Trend.UNKNOWN),
        ("x..." * 50, Trend.STEADY),
        ("." * 80 + "xx.xxx.x", Trend.WORSENING),
        ("xxx." * 20 + "x........." * 6, Trend.IMPROVING),
    ],
)
def test_the_trend_follows_the_miss_rate(answers, trend):
    assert leaks_in(chances(KICKER, answers), {KICKER: DEAR})[0].trend is trend


def test_chance_alone_seldom_shows_a_trend():
    rng = random.Random(2)
    runs = ["".join(rng.choices("x.", (1, 3), k=200)) for _ in range(200)]
    trends = [leaks_in(chances(KICKER, run), {KICKER: DEAR})[0].trend for run in runs]
    assert trends.count(Trend.STEADY) >= 190
