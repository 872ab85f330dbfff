"""Risk where a game carries state, or pays on more than the cards' ranks."""

import random
from fractions import Fraction as F

import numpy as np
import pytest

from trainer.bankroll.model import risk_model
from trainer.bankroll.ruin import big_wins, trip
from trainer.bankroll.simulation import Simulation
from trainer.bankroll.trip import Terms
from trainer.paytables.library import library_game
from trainer.rules.spot import Spot
from trainer.solver.game import analyze
from trainer.solver.hand import Solution

ULTIMATE_X, MULTI_STRIKE = "ultimate-x-jacks-or-better-8-5", "multi-strike-jacks-or-better-9-6"
SUPER_TIMES_PAY = "super-times-pay-bonus-poker-8-5"


def goes_broke(spot, hands, bankroll, deals, rng):
    """One trip with real cards, by the feature's own rules."""
    feature, coins = spot.feature, bankroll * spot.wager
    for _ in range(deals):
        coins -= hands * spot.wager
        while True:
            dealt = spot._replace(state=feature.luck(spot, rng))
            draws = Solution(tuple(rng.sample(range(52), 5)), dealt).best[0].outcomes
            outcomes = rng.choices(range(len(draws)), list(draws.values()), k=hands)
            paid, state = feature.settle(dealt, outcomes)
            coins, spot = coins + paid, spot._replace(state=state)
            if feature.cost(spot):
                break
        if coins < hands * spot.wager:
            return True
    return False


@pytest.mark.parametrize(
    ("game_id", "hands"),
    [
        (ULTIMATE_X, 3),
        (MULTI_STRIKE, 1),
        (SUPER_TIMES_PAY, 3),
        ("double-super-times-pay-bonus-poker-7-5", 1),
    ],
)
def test_a_simulation_has_the_solved_return_and_goes_broke_as_real_play_does(game_id, hands):
    spot, rng = Spot.of(library_game(game_id), None, hands), random.Random(1)
    model = risk_model(spot)
    sampled = Simulation(model, Terms(F(999), play=hands), 40, 0)
    results = (sampled._results()[-1] + model.carried(hands)[sampled._trips.carried]) / 40 / hands
    assert results.mean() + 1 == pytest.approx(
        model.mean, abs=4 * results.std() / len(results) ** 0.5
    )
    short = trip(model, Terms(F(2 * hands), play=hands), 4)
    real = np.mean([goes_broke(spot, hands, 2 * hands, 4, rng) for _ in range(400)])
    assert short.margins.ruin < 0.005 and short.ruin == pytest.approx(real, abs=0.07)


def test_one_deal_of_ultimate_x_is_paid_only_on_the_multipliers_that_it_starts_with():
    game = library_game(ULTIMATE_X)
    bare, left = (Spot.of(game, 10, 3, {"multipliers": shown}) for shown in ((), (12, 1, 2)))
    # At ten coins a hand, the five-coin pays return a little under half of the bet.
    means = [trip(risk_model(spot), Terms(F(9), play=3), 1).mean for spot in (bare, left)]
    assert means == pytest.approx([3 * 0.48 - 3, 15 * 0.48 - 3], abs=0.12)


def test_the_big_wins_of_a_random_multiplier_are_counted_with_a_margin():
    spot = Spot.of(library_game(SUPER_TIMES_PAY))
    wins = big_wins(risk_model(spot), Terms(F(9), big_win=F(100)), 100)
    chance = sum(
        luck * line.probability
        for state, luck in spot.feature.lucks(spot).items()
        for line, pays in zip(analyze(spot).lines, spot.game.pays, strict=False)
        if spot._replace(state=state).multiplier * pays[4] >= 600
    )
    assert wins.value == pytest.approx(100 * chance, abs=1.5 * wins.margin) and wins.margin < 0.002


def test_a_bet_that_leaves_the_feature_off_is_worked_out_exactly():
    for game_id in (SUPER_TIMES_PAY, MULTI_STRIKE):
        result = trip(risk_model(Spot(library_game(game_id), 5)), Terms(F(9)), 9)
        assert (result.margins is None) == (game_id == SUPER_TIMES_PAY)


@pytest.mark.parametrize(
    "game_id", ["quick-quads-bonus-poker-8-5", "reversible-royal-bonus-poker-6-5"]
)
def test_a_multi_hand_deal_of_the_newer_lines_has_the_solved_mean_and_deviation(game_id):
    model = risk_model(Spot.of(library_game(game_id)))
    units, chances = model.deal_pays(3)
    mean = chances @ units / model.per_bet
    assert mean / 3 == pytest.approx(model.mean, abs=1e-6)
    variance = chances @ (units / model.per_bet - mean) ** 2 / 3
    assert variance**0.5 == pytest.approx(model.sd(3), rel=1e-3)
