"""A long trip, and ranking fifty machines."""

import itertools
import random
import time
from fractions import Fraction

import pytest

from trainer.app.machines import save_machine
from trainer.app.ranking import known_ranking, steps_left, work_out
from trainer.app.trips import TripAims
from trainer.bankroll.model import RiskModel
from trainer.bankroll.plan import TripLength, TripPlan
from trainer.bankroll.report import report
from trainer.bankroll.ruin import trip, trip_bankroll
from trainer.bankroll.trip import Terms
from trainer.paytables.library import library, library_game
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.rules.spot import Spot


@pytest.mark.parametrize(
    ("game", "play"),
    [
        ("jacks-or-better-9-6", 1),
        ("deuces-and-joker-wild-12-9-6", 1),
        ("jacks-or-better-9-6", 100),
        ("ultimate-x-double-double-bonus-9-6", 10),
    ],
)
def test_a_trip_of_100000_deals_and_its_bankroll(benchmark, game, play):
    terms = Terms(Fraction(2000 * play), Fraction(3, 1000), play)

    def both():
        model = RiskModel(Spot.of(library_game(game), None, play))
        return trip(model, terms, 100_000), trip_bankroll(model, terms, 100_000, Fraction(1, 20))

    result, bring = benchmark.pedantic(both, rounds=1, warmup_rounds=1)
    assert (result.margins is None) == (bring.margin is None) == (play == 1)


def fifty_machines(features):
    """Half have a meter, and a fifth are multi-hand."""
    rng, fresh = random.Random(1), random.Random()
    plain = [game for game in library() if not game.feature.name and not game.special_royals]
    featured = [game for game in library() if game.feature.name]
    for number, game in enumerate(
        rng.sample(plain, 50 - features) + rng.sample(featured, features)
    ):
        spot, royal = Spot.of(game), game.precedence(game.bets[-1])[0]
        meter = game.pay(royal, spot.coins) / 4 + Fraction(fresh.randrange(50_000), 100)
        hands = spot.feature.hands(spot) or (1 if number % 5 else rng.choice([3, 5, 10]))
        meters = (Meter(game.lines[royal], meter),) * (number % 2)
        cashback = Fraction(fresh.randrange(5000), 10**6)
        yield Machine(game, 25, spot.coins, hands, meters, cashback, name=f"Machine {number}")


@pytest.mark.parametrize("features", [0, 5])
def test_fifty_machines_rank(features, tmp_path, monkeypatch):
    monkeypatch.setattr("trainer.cache.cache_dir", lambda: tmp_path)
    for machine in fifty_machines(features):
        save_machine(machine)
    aims, began = TripAims(TripLength(Fraction(4), True), Fraction(1, 20)), time.perf_counter()
    steps, money_s = steps_left(known_ranking(aims)), None
    while steps:
        steps = steps[len(work_out(steps, aims)) :]
        if money_s is None and all(step.with_bankroll for step in steps):
            money_s = time.perf_counter() - began
    print(f"\n{features} features: money {money_s:.2f} s, all {time.perf_counter() - began:.2f} s")
    assert all(each.bring for each in known_ranking(aims))


@pytest.mark.parametrize("rise", [0, Fraction(1, 100)])
def test_a_trip_of_100_000_deals_with_a_meter(benchmark, rise):
    spot, amounts = Spot.of(library_game("bonus-poker-8-5")), itertools.count(1687)

    def plan():
        meter = Meter(spot.game.lines[0], next(amounts) + Fraction("0.43"), rise=Fraction(rise))
        return (TripPlan(spot, Fraction(1, 4), None, 100_000, meters=(meter,)),), {}

    assert benchmark.pedantic(report, setup=plan, rounds=5, warmup_rounds=1).perfect.chase
