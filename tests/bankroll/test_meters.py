"""A meter pays once."""

from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

from tests.bankroll.obvious import assert_agrees, hand_by_hand
from trainer import load_game
from trainer.bankroll.model import risk_model
from trainer.bankroll.plan import TripPlan
from trainer.bankroll.report import report
from trainer.bankroll.ruin import trip, trip_bankroll
from trainer.bankroll.simulation import Simulation
from trainer.bankroll.trip import Jackpot, Terms
from trainer.rules.lines import parse_line
from trainer.rules.meters import Meter, with_jackpots
from trainer.rules.spot import Spot
from trainer.solver.game import analyze

BONUS, JACKS = Spot.of(load_game("bonus-poker-8-5")), Spot.of(load_game("9/6 JoB"))
QUADS = 2


def played_out(spots, line, deals, bankroll, rise=0.0, until_hit=False, trips=20_000):
    """A plain simulation: the first spot until `line` comes, and then the second."""
    rng = np.random.default_rng(5)
    tables = [analyze(spot).lines for spot in spots]
    chances = np.array([[float(x.probability) for x in each] for each in tables]).cumsum(axis=1)
    pays = np.array([[float(x.pay) for x in each] for each in tables])
    money, fed, phase = np.full(trips, float(bankroll)), np.zeros(trips), np.zeros(trips, int)
    for _ in range(deals):
        (playing,) = np.nonzero((money >= 1) & ~(until_hit & (phase == 1)))
        lines = (rng.random(len(playing))[:, None] > chances[phase[playing], :-1]).sum(axis=1)
        fed[playing] += rise
        money[playing] += pays[phase[playing], lines] - 1
        hit = playing[lines == line]
        money[hit] += fed[hit]
        fed[hit], phase[hit] = 0, 1
    return money - bankroll, money < 1


@pytest.mark.parametrize(("glass", "meter", "bankroll"), [(800, 3000, 12), (2, 9, 4)])
def test_one_meter_agrees_with_playing_every_hand_out(glass, meter, bankroll):
    # With two pair first, the meter is hit often, and by players who then go broke.
    game = JACKS.game
    if glass == 2:
        order = [7, *range(7), 8]
        game = replace(
            game, lines=tuple(game.lines[n] for n in order), pays=tuple(game.pays[n] for n in order)
        )
    today = with_jackpots(Spot(game, 5), {0: F(5 * meter)})
    model = risk_model(today, (Jackpot(0, F(5 * meter), F(5 * glass)),))
    terms = Terms(F(bankroll), F(1, 100), loss=F(1, 50))
    ends = hand_by_hand([today.game, game], F(bankroll), 70, F(1, 50), F(1, 100))
    assert_agrees(trip(model, terms, 70), *ends)
    bets = trip_bankroll(model, terms, 70, F(1, 20)).value
    enough, short = (trip(model, replace(terms, bankroll=F(n)), 70) for n in (bets, bets - 1))
    assert enough.ruin <= 0.05 < short.ruin


def test_after_one_hit_the_game_is_a_losing_one_again():
    meters = (Meter(parse_line("royal flush"), F("1687.43")),)
    answer = report(TripPlan(BONUS, F(1, 4), None, 12_000, cashback=F(3, 1000), meters=meters))
    returns = [round(float(x) * 100, 2) for x in (answer.total_return, answer.later_return)]
    assert returns == [100.98, 99.47]
    assert answer.forever.bankroll_for(F(1, 20)) is None
    assert "No bankroll is enough" in answer.forever_text()
    assert answer.method().startswith("Exact")
    assert "Another player may hit it first" in answer.chase_text()


@pytest.mark.parametrize("rise", [0, F(1, 20)])
def test_a_simulated_meter_agrees_with_a_plain_simulation(rise):
    today = with_jackpots(JACKS, {QUADS: F(500)})
    model = risk_model(today, (Jackpot(QUADS, F(500), F(125), F(rise)),))
    found = Simulation(model, Terms(F(60)), 700, 0).trip()
    results, broke = played_out([today, JACKS], QUADS, 700, 60, float(rise))
    assert found.ruin == pytest.approx(broke.mean(), abs=0.012)
    assert found.ahead == pytest.approx((results > 0).mean(), abs=0.012)
    assert found.mean == pytest.approx(results.mean(), abs=3.5)
    if not rise:
        assert found.ruin == pytest.approx(trip(model, Terms(F(60)), 700).ruin, abs=0.006)


def test_each_of_two_meters_is_paid_once_even_when_many_hands_hit_together():
    two_pair, trips = 7, 6
    today = with_jackpots(JACKS, {two_pair: F(1000), trips: F(2000)})
    jackpots = Jackpot(two_pair, F(1000), F(10)), Jackpot(trips, F(2000), F(15))
    metered = trip(risk_model(today, jackpots), Terms(F(9999), play=10), 40)
    plain = trip(risk_model(JACKS), Terms(F(9999), play=10), 40)
    assert metered.spread[50] == pytest.approx(plain.spread[50] + 198 + 397, abs=15)


def test_playing_until_it_hits_agrees_with_a_plain_simulation():
    meter = Meter(parse_line("four of a kind"), F(100), rise=F(1, 50))
    plan = TripPlan(JACKS, F(1, 4), F(99), None, meters=(meter,))
    chase = report(plan).perfect.chase
    results, _ = played_out([plan.today, JACKS], QUADS, 4000, 10**6, 0.02, until_hit=True)
    assert chase.profit == pytest.approx(results.mean(), abs=4 * results.std() / 141)
    assert chase.deals == pytest.approx(1 / analyze(plan.today).lines[QUADS].probability)
    needed = chase.risk.bankroll_for(F(1, 20))
    _, broke = played_out([plan.today, JACKS], QUADS, 4000, needed, until_hit=True)
    assert broke.mean() == pytest.approx(0.05, abs=0.005)
