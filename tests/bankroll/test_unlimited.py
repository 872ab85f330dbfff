"""Play that never ends, against roots that are found here in other ways."""

import math
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

from tests.support import with_pays
from trainer import load_game
from trainer.bankroll.model import risk_model
from trainer.bankroll.ruin import trip
from trainer.bankroll.trip import Jackpot, Terms
from trainer.bankroll.unlimited import unlimited
from trainer.paytables.feature_editing import with_entry
from trainer.rules.spot import Spot
from trainer.solver.game import analyze

STP, DSTP = "super-times-pay-jacks-or-better-9-6", "double-super-times-pay-jacks-or-better-9-6"
ULTIMATE_X, MULTI_STRIKE = "ultimate-x-jacks-or-better-8-6", "multi-strike-jacks-or-better-9-6"
FIVE_PERCENT = F(1, 20)


def with_royal(name, pay, hands=None):
    return Spot.of(with_pays(load_game(name), {"royal flush": pay}), hands=hands)


def root(growth):
    """The positive decay at which `growth` is 1, by bisection."""
    low, high = 1e-7, 0.1
    for _ in range(45):
        middle = math.sqrt(low * high)
        low, high = (low, middle) if growth(middle) > 1 else (middle, high)
    return low


def test_super_times_pay_has_the_figures_of_its_root():
    small = unlimited(risk_model(with_royal(STP, 1600)), Terms(F(9)))
    assert small.bankroll_for(FIVE_PERCENT) == 5037
    assert round(unlimited(risk_model(with_royal(STP, 20_000)), Terms(F(5000))).ruin, 3) == 0.208


def test_one_bet_is_no_safer_for_ever_than_on_a_trip():
    spot = Spot.of(with_entry(load_game(STP), "chance", "1/2"))
    assert unlimited(risk_model(spot), Terms(F(1))).ruin >= 0.798


def test_double_super_times_pay_counts_its_dealt_royals():
    spot, royal = with_royal(DSTP, 1600), 1 / 649_740
    lines = [(float(x.probability), float(x.pay)) for x in analyze(spot).lines]
    lines[0] = lines[0][0] - royal, lines[0][1]

    def growth(decay):
        total = 0
        for state, chance in spot.feature.lucks(spot).items():
            times = sum(state) or 1
            on_royal = 20 if state and state[0] else times
            wins = [(p, pay * times) for p, pay in lines] + [(royal, lines[0][1] * on_royal)]
            total += chance * sum(p * math.exp(decay * (1 - win)) for p, win in wins)
        return total

    assert unlimited(risk_model(spot), Terms(F(9))).decay == pytest.approx(root(growth), rel=1e-6)


def test_multi_strike_balances_over_whole_games():
    model = risk_model(with_royal(MULTI_STRIKE, 1600))
    draws, feature = model.staged_draws(1), model.spot.feature
    chances, wins = draws.weights @ draws.chances, model.pays > 0

    def growth(decay):
        above = chances[3] @ np.exp(-decay * 8 * model.pays)
        for level in (2, 1, 0):
            paid, ride = np.exp(-decay * 2**level * model.pays), float(feature.free_rides[level])
            climbs = chances[level] @ (paid * np.where(wins, above, 1))
            above = ride * (chances[3] @ paid) * above + (1 - ride) * climbs
        return above * math.exp(decay)

    assert unlimited(model, Terms(F(9))).decay == pytest.approx(root(growth), rel=1e-6)


def test_ultimate_x_agrees_with_following_each_hands_own_multiplier():
    spot = with_royal(ULTIMATE_X, 1600, hands=3)
    model, awards = risk_model(spot), np.array(spot.feature.awards(spot))
    draws, values = model.staged_draws(3), np.unique(awards)
    earns, ordered = awards[:, None] == values, list(product(values, repeat=3))
    states = sorted({tuple(sorted(each)) for each in ordered})
    to_state = np.eye(len(states))[[states.index(tuple(sorted(each))) for each in ordered]]

    def growth(decay):
        hand = {m: draws.chances * np.exp(-decay * m * model.pays) @ earns for m in values}
        rows = [
            (draws.weights[a + b + c - 3, :, None] * hand[a]).T
            @ (hand[b][:, :, None] * hand[c][:, None]).reshape(len(hand[b]), -1)
            for a, b, c in states
        ]
        matrix = np.reshape(rows, (len(states), -1)) @ to_state
        return np.linalg.eigvals(matrix).real.max() * math.exp(3 * decay)

    found = unlimited(model, Terms(F(9), play=3))
    assert growth(found.decay * 0.999) < 1 < growth(found.decay * 1.001)
    assert found.reserve > 0


@pytest.mark.parametrize(
    ("name", "hands"),
    [("9/6 JoB", 1), ("9/6 JoB", 10), (STP, 1), (DSTP, 3), (MULTI_STRIKE, 1), (ULTIMATE_X, 3)],
)
def test_endless_play_is_never_safer_than_a_trip_and_more_money_is_never_riskier(name, hands):
    game = with_pays(load_game(name), {"two pair": 4})
    spot = Spot.of(game, hands=hands)
    jackpots = (Jackpot(0, game.pay(0, spot.coins), F(2000)),) if name == STP else ()
    model = risk_model(spot, jackpots)
    terms = [Terms(F(bets * hands, 2), play=hands) for bets in (1, 2, 3, 10, 40)]
    trips = [trip(model, each, 60) for each in terms]
    forever = [unlimited(model, each).ruin for each in terms]
    for short, endless in zip(trips, forever, strict=True):
        assert endless >= short.ruin - (short.margins.ruin if short.margins else 1e-10)
    for risks in (forever, [each.ruin for each in trips]):
        assert risks == sorted(risks, reverse=True) and risks[-1] < 1
