"""Double Super Times Pay, checked against sums over its rules that are written out here."""

from fractions import Fraction as F

import pytest

from tests.support import cards
from trainer import analyze, load_game, solve
from trainer.rules.spot import Spot

GAME = "double-super-times-pay-jacks-or-better-9-6"
WEIGHTS = {2: 19, 3: 32, 4: 16, 5: 23, 8: 6, 10: 4}
SPIN = {0: F(14, 15)} | {times: F(weight, 1500) for times, weight in WEIGHTS.items()}
MEAN_SPIN = F(401, 1500)


def test_a_hold_is_worth_the_multiplier_showing_and_the_mean_of_the_draws():
    hand = "Jh Qh Qs Kd Ah"
    plain = F(1661, 1081) * F(5, 7)
    assert solve(hand, GAME).best[0].ev == plain * (F(14, 15) + MEAN_SPIN)
    assert solve(hand, GAME, multipliers=3).best[0].ev == plain * (3 + MEAN_SPIN)


def test_a_royal_dealt_with_a_multiplier_showing_pays_twenty_times():
    assert solve("Th Jh Qh Kh Ah", GAME, multipliers=2).best[0].ev == F(20 * 4000, 7)
    spot = Spot(load_game(GAME), 7, (2, 10)).after_deal(cards("Ah Jh Qh Kh Th"))
    assert spot.feature.settle(spot, [0]) == (80_000, ())


def test_nothing_before_the_draw_depends_on_the_draws_multiplier():
    hidden, without = (Spot(load_game(GAME), 7, state) for state in ((3, 8), (3,)))
    feature = hidden.feature
    assert (hidden.title, hidden.multiplier) == (without.title, without.multiplier)
    assert feature.shown(hidden) == feature.shown(without)
    assert feature.display(hidden)._replace(draw_banner="") == feature.display(without)
    assert feature.settle(hidden, [len(hidden.game.lines) - 1]) == (5 * 11, ())


@pytest.mark.parametrize("hands", [1, 3])
def test_the_return_and_the_variance_are_those_of_its_rules(jacks, hands):
    def moment(power, royal):
        return sum(
            first * second * (20 if royal and dealt else dealt + drawn or 1) ** power
            for dealt, first in SPIN.items()
            for drawn, second in SPIN.items()
        )

    plain, royal, scale = analyze(jacks, multi=hands), F(1, 649_740), F(5, 7)
    squared = plain.variance + hands * plain.optimal_return**2
    paid = scale * (
        moment(1, False) * (plain.optimal_return - 800 * royal) + moment(1, True) * 800 * royal
    )
    of_royals = hands * 800**2 * royal
    squared = scale**2 * (moment(2, False) * (squared - of_royals) + moment(2, True) * of_royals)
    found = analyze(GAME, multi=hands)
    assert found.optimal_return == paid
    assert found.variance == pytest.approx(squared - hands * paid**2, rel=1e-12)
