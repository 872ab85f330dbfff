import math
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

from tests.bankroll.obvious import assert_agrees, hand_by_hand
from trainer.bankroll.model import RiskModel, risk_model
from trainer.bankroll.plan import PlayerLevel, TripPlan
from trainer.bankroll.report import report
from trainer.bankroll.ruin import big_wins, trip, trip_bankroll
from trainer.bankroll.simulation import Simulation
from trainer.bankroll.trip import MAX_DEALS, Terms
from trainer.bankroll.unlimited import unlimited
from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.rules.paytable import per_coin
from trainer.rules.spot import Spot

JACKS = library_game("jacks-or-better-9-6")
ONE_PERCENT = F(1, 100)


@pytest.fixture
def jacks():
    return risk_model(Spot(JACKS, 5))


def with_royal(pay):
    return replace(JACKS, pays=(per_coin(F(pay)), *JACKS.pays[1:]))


def test_160_bets_over_1600_hands_go_broke_8_153_percent_of_the_time(jacks):
    result = trip(jacks, Terms(F(160)), 1600)
    assert round(result.ruin * 100, 3) == 8.153
    assert (result.margins, result.band_trips) == (None, 0)


@pytest.mark.parametrize(
    ("royal", "bankroll", "cashback", "hands"),
    [
        ("800", "1", "0", 1),
        ("800", "12", "0", 131),
        ("800", "7.5", "0.07", 131),
        ("800", "3", "0.2", 131),
        ("800", "5000", "0.005", 70),
        ("239.8", "9.3", "0.01", 67),
        ("1000000", "10", "0", 67),
    ],
)
def test_a_trip_agrees_with_playing_every_hand_out(royal, bankroll, cashback, hands):
    game, bankroll, cashback = with_royal(royal), F(bankroll), F(cashback)
    result = trip(risk_model(Spot(game, 5)), Terms(bankroll, cashback), hands)
    assert_agrees(result, *hand_by_hand([game], bankroll, hands, cashback=cashback))


@pytest.mark.parametrize(
    ("bets", "cashback", "hands"), [(160, 0, 1600), (600, ONE_PERCENT, 20_000)]
)
def test_the_exact_figures_agree_with_a_seeded_simulation(jacks, bets, cashback, hands):
    terms = Terms(F(bets), F(cashback))
    exact, sampled = trip(jacks, terms, hands), Simulation(jacks, terms, hands, 7).trip()
    assert sampled.ruin == pytest.approx(exact.ruin, abs=1.5 * sampled.margins.ruin)
    assert sampled.ahead == pytest.approx(exact.ahead, abs=1.5 * sampled.margins.ahead)
    assert sampled.mean == pytest.approx(exact.mean, abs=1.5 * sampled.margins.mean)
    for percentile in (25, 50, 75):
        assert sampled.spread[percentile] == pytest.approx(exact.spread[percentile], abs=bets / 15)


def test_cash_back_adds_to_a_trips_result_but_does_not_prolong_it(jacks):
    without, back = (trip(jacks, Terms(F(480), share), 10_000) for share in (0, ONE_PERCENT))
    assert back.ruin == without.ruin == pytest.approx(0.13, abs=0.005)
    assert back.spread[50] == pytest.approx(without.spread[50] + 100)
    needs = [trip_bankroll(jacks, Terms(F(1), share), 10_000, F(1, 20)) for share in (0, F(1, 50))]
    assert needs[0] == needs[1]


@pytest.mark.parametrize(("bets", "risk"), [(1092, F(1, 2)), (7256, ONE_PERCENT)])
def test_jacks_with_1_percent_cash_back_needs_the_published_bankrolls(jacks, bets, risk):
    forever = unlimited(jacks, Terms(F(bets), ONE_PERCENT))
    assert forever.bankroll_for(risk) == bets
    assert forever.ruin == pytest.approx(float(risk), rel=2e-3)


def test_full_pay_deuces_needs_4586_bets_for_5_percent():
    forever = unlimited(risk_model(Spot(library_game("deuces-wild-full-pay"), 5)), Terms(F(4586)))
    assert forever.bankroll_for(F(5, 100)) == 4586
    assert forever.is_exact and forever.ruin == pytest.approx(0.05, abs=2e-5)


def test_no_bankroll_is_enough_for_a_losing_game(jacks):
    forever = unlimited(jacks, Terms(F(10**9)))
    assert (forever.ruin, forever.bankroll_for(F(1, 2))) == (1, None)


def test_less_than_one_deal_is_broke_already(jacks):
    terms = Terms(F(4), F(1, 2), play=5)
    assert trip(jacks, terms, 10).ruin == unlimited(jacks, terms).ruin == 1


@pytest.mark.parametrize(
    ("play", "sd"), [(1, 4.42), (3, 4.84), (5, 5.23), (10, 6.10), (50, 10.76), (100, 14.64)]
)
def test_the_standard_deviation_per_hand_grows_with_the_hands_played(jacks, play, sd):
    assert round(jacks.sd(play), 2) == sd


def test_the_totals_of_a_ten_hand_deal_have_the_published_mean_and_deviation(jacks):
    chances = jacks.deal_totals(10)
    totals = np.arange(len(chances))
    mean = chances @ totals
    assert mean / 10 == pytest.approx(0.995439, abs=1e-6)
    assert round(math.sqrt(chances @ (totals - mean) ** 2 / 10), 2) == 6.10


def test_unlimited_multi_hand_play_balances_over_whole_deals(jacks):
    decay = unlimited(jacks, Terms(F(1000), ONE_PERCENT, play=10)).decay
    chances = jacks.deal_totals(10)
    assert chances @ np.exp(-decay * (np.arange(len(chances)) - 9.9)) == pytest.approx(1, abs=1e-9)
    assert 0 < decay < unlimited(jacks, Terms(F(1000), ONE_PERCENT)).decay


def test_drawing_each_hand_separately_agrees_with_drawing_whole_deals(jacks, monkeypatch):
    terms = Terms(F(60), play=5)
    whole = trip(jacks, terms, 50, seed=1)
    monkeypatch.setattr(RiskModel, "deal_totals", lambda self, play: None)
    separate = trip(RiskModel(jacks.spot), terms, 50, seed=2)
    assert whole.ruin > 0.05
    assert separate.ruin == pytest.approx(whole.ruin, abs=2 * whole.margins.ruin)
    assert separate.ahead == pytest.approx(whole.ahead, abs=2 * whole.margins.ahead)


def test_fine_decimal_pays_are_simulated_repeatably_with_a_margin(jacks):
    model, terms = risk_model(Spot(with_royal("800.0001"), 5)), Terms(F(20))
    result = trip(model, terms, 100)
    assert result == trip(model, terms, 100)
    assert result.ruin == pytest.approx(trip(jacks, terms, 100).ruin, abs=1.5 * result.margins.ruin)


def test_a_vast_jackpot_leaves_the_chances_exact_and_the_bands_simulated():
    result = trip(risk_model(Spot(with_royal(1_000_000), 5)), Terms(F(3000)), 4000)
    assert result.margins is None
    assert result.band_trips > 0
    assert result.spread[95] > 990_000


def test_an_hour_costs_the_edge_on_everything_bet(jacks):
    plan = TripPlan(jacks.spot, F(1), F(100), None, play=3, cashback=F(2, 1000))
    answer = report(plan, PlayerLevel(0.01, ""))
    assert answer.perfect.hourly_cost == pytest.approx(1800 * 0.002561, rel=1e-4)
    assert answer.own.hourly_cost == pytest.approx(1800 * 0.012561, rel=1e-4)


def test_1600_hands_need_176_bets_and_bring_a_royal_3_88_percent_of_the_time(jacks):
    answer = report(TripPlan(jacks.spot, F(1, 4), None, 1600))
    assert answer.headline() == "Bring $220 for a 95% chance of lasting 1,600 hands"
    assert (answer.perfect.bring, answer.plan.bankroll) == ((176, None), 176)
    assert round(100 * answer.rare_lines[0].at_least_one, 2) == 3.88


@pytest.mark.parametrize(
    ("royal", "terms", "deals", "risk"),
    [
        ("800", {}, 1, "0.5"),
        ("800", {}, 1, "0.6"),
        ("800", {}, 9000, "0.0001"),
        ("800", {"cashback": F(7, 100)}, 777, "0.1"),
        ("800", {"loss": F(3, 10)}, 300, "0.05"),
        ("239.8", {"cashback": ONE_PERCENT}, 500, "0.9"),
        ("800", {"play": 3}, 60, "0.05"),
    ],
)
def test_the_bankroll_for_a_trip_is_the_fewest_bets_that_meet_the_risk(royal, terms, deals, risk):
    model = risk_model(Spot(with_royal(royal), 5))
    bets = trip_bankroll(model, Terms(F(1), **terms), deals, F(risk)).value
    enough, short = (trip(model, Terms(F(n), **terms), deals) for n in (bets, max(0.5, bets - 1)))
    assert enough.ruin <= F(risk) < short.ruin


def test_mistakes_are_a_steady_cost(jacks):
    result = trip(jacks, Terms(F(12), loss=F(3, 10)), 40)
    assert_agrees(result, *hand_by_hand([JACKS], F(12), 40, loss=F(3, 10)))


def test_a_risk_too_small_to_simulate_has_no_bankroll(jacks):
    assert trip_bankroll(jacks, Terms(F(1), play=3), 10, F(1, 10**7)) is None


def test_big_wins_are_whole_deals_at_or_over_the_amount(jacks):
    royals, straight_flushes = 1600 / 40390.55, 1600 / 9148.37
    assert big_wins(jacks, Terms(F(9), big_win=F(800)), 1600).value == pytest.approx(
        royals, rel=1e-6
    )
    both = big_wins(jacks, Terms(F(9), big_win=F(50)), 1600).value
    assert both == pytest.approx(royals + straight_flushes, rel=1e-6)
    # Only a dealt royal pays three of them at once, bar three draws that all come in.
    assert big_wins(jacks, Terms(F(9), play=3, big_win=F(2400)), 649_740).value == pytest.approx(
        1, abs=0.01
    )


def test_hands_that_share_a_deal_bring_at_least_one_royal_less_often(jacks):
    royal, separate = jacks.at_least_one(10, 160)[0], jacks.at_least_one(1, 1600)[0]
    assert 0.8 * separate < royal < 0.95 * separate


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda model: trip(model, Terms(F(9)), MAX_DEALS + 1), "500,000"),
        (lambda model: trip(model, Terms(F(9)), 0), "1 to"),
        (lambda model: Terms(F(0)), "bankroll"),
        (lambda model: Terms(F(9), F(-1, 100)), "Cash back"),
        (lambda model: Terms(F(9), play=101), "100 hands"),
        (lambda model: unlimited(model, Terms(F(9))).bankroll_for(F(0)), "risk"),
    ],
)
def test_questions_beyond_the_limits_are_refused(jacks, attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt(jacks)
