import math
import statistics
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.storage.players import Player
from tests.support import reference
from trainer.paytables.file_format import from_toml
from trainer.paytables.library import library_game
from trainer.practice.record import HAND_COUNTS, HandOrigin, Stake
from trainer.practice.statistics import (
    cost_per_hour_micros,
    gamma_interval,
    in_whole_units,
    skill,
    split,
)
from trainer.practice.tally import Totals
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values, optimal_return

JACKS = library_game("jacks-or-better-9-6")
BEST = Fraction(next(game["return"] for game in reference("games") if game["id"] == JACKS.id))
BET = 1_250_000
DECIMAL = from_toml('name = "Odd"\njokers = 2\n[pays]\nflush = 7.3333\n"nines or better" = 0.95')
STAKES = st.builds(
    Stake,
    st.sampled_from([JACKS, library_game("deuces-wild-full-pay"), DECIMAL]),
    st.sampled_from([1, 5]),
    st.sampled_from([1, 25, 10_000]),
    st.sampled_from(HAND_COUNTS[:4]),
)


def totals_of_losses(losses, hands):
    micros = [round(loss * BET) for loss in losses]
    totals = Totals(
        graded=hands,
        graded_wager_micros=hands * BET,
        wager_squares=hands * BET**2,
        loss_micros=sum(micros),
        loss_squares=sum(loss * loss for loss in micros),
    )
    return [(totals, BEST)], max(micros, default=0)


@settings(max_examples=40)
@given(
    st.integers(),
    st.lists(st.tuples(STAKES, st.sampled_from(HandOrigin), st.booleans()), max_size=8),
)
def test_edge_luck_and_mistakes_add_up_to_the_coins_won_or_lost(seed, hands):
    player, games, won = Player(JACKS, seed), [], 0
    for player.stake, kind, misclick in hands:
        stake = player.stake
        record = replace(player.play(slip_rate=0.5, kind=kind), misclick=misclick)
        games.append((Totals.of(record), optimal_return(stake.spot)))
        if kind in (HandOrigin.RANDOM, HandOrigin.HINTED, HandOrigin.SHOWN):
            coins = record.payout_coins - stake.coins * stake.hands
            won += coins * stake.denomination_cents * 10_000
    parts = split(games)
    assert parts.edge + parts.deal_luck + parts.draw_luck - parts.mistakes == won
    assert parts.ungraded == 0


def test_each_part_of_the_split_is_what_it_is_called(jacks):
    record = replace(Player(jacks).play("Jh Qh Qs Kd Ah", "Jh Qh Ah"), payout_coins=Fraction(30))
    parts = split([(Totals.of(record), BEST)])
    best, played = Fraction(1661, 1081), Fraction(1486, 1081)
    assert (parts.edge, parts.deal_luck, parts.draw_luck, parts.mistakes) == pytest.approx(
        [float(BET * bets) for bets in (BEST - 1, best - BEST, 6 - played, best - played)], abs=1
    )


def test_a_mistake_that_coach_caught_costs_skill_but_not_money(jacks):
    record = Player(jacks).play("Jh Qh Qs Kd Ah", "Qh Qs")
    verdict = replace(record.verdict, chosen_ev=Fraction(1486, 1081))
    totals = Totals.of(replace(record, chosen=0b10011, verdict=verdict))
    assert totals.loss_micros == totals.saved_micros == round(BET * 175 / 1081)
    assert split([(totals, BEST)]).mistakes == 0


def test_a_hand_not_yet_graded_is_kept_apart_in_the_split(jacks):
    record = replace(Player(jacks).play(), verdict=None, payout_coins=Fraction(0))
    parts = split([(Totals.of(record), BEST)])
    assert (parts.ungraded, parts.result, parts.expected) == (-BET, -BET, 0)


@given(st.lists(st.integers(-(10**9), 10**9), max_size=5))
def test_parts_rounded_to_cents_still_add_up(parts):
    rounded = in_whole_units(parts, 10_000)
    assert sum(rounded) == round(Fraction(sum(parts), 10_000)) * 10_000
    for exact, shown in zip(parts, rounded, strict=True):
        assert shown % 10_000 == 0 and abs(shown - exact) < 10_000


@pytest.mark.parametrize("kind", [kind for kind in HandOrigin if kind is not HandOrigin.RANDOM])
def test_only_unaided_random_deals_have_a_return(jacks, kind):
    totals = Totals.of(Player(jacks).play(slip_rate=1, kind=kind))
    assert skill([(totals, BEST)], 0) is None
    assert cost_per_hour_micros(totals, 600) is None


def test_cost_an_hour_scales_with_the_pace_and_the_hands_played_at_once(jacks):
    player = Player(jacks, hands=10)
    records = [player.play("Jh Qh Qs Kd Ah", "Jh Qh Ah", taken_s=8), player.play(taken_s=4)]
    totals, per_deal = Totals.sum(map(Totals.of, records)), 10 * BET * 175 / 1081 / 2
    assert cost_per_hour_micros(totals) == pytest.approx(per_deal * 600)
    assert cost_per_hour_micros(totals, 1000) == pytest.approx(per_deal * 1000)
    assert totals.return_given_up == pytest.approx(175 / 1081 / 2)


def test_with_no_mistakes_the_interval_still_allows_for_some():
    level = skill(*totals_of_losses([], 500))
    # The rule of three: with none seen, up to -ln 0.05 mistakes (of 2 bets) are plausible.
    assert (level.least, level.most) == (0, pytest.approx(-math.log(0.05) * 2 / 500))
    assert level.own_return == BEST


@pytest.mark.parametrize("losses", [[], [0.001], [0.5], [790]])
def test_with_one_hand_the_interval_is_wide_and_holds_the_estimate(losses):
    level = skill(*totals_of_losses(losses, 1))
    low, high = level.own_interval
    assert low - 1e-9 <= float(level.own_return) <= high <= float(BEST)
    assert low == min(0, float(level.own_return))


@pytest.mark.parametrize("count", [10, 99, 150, 100_000])
def test_equal_losses_give_the_mid_p_interval_of_a_poisson_count(count):
    def mid_p(mean):
        chances = [
            math.exp(n * math.log(mean) - mean - math.lgamma(n + 1)) for n in range(count + 1)
        ]
        return sum(chances) - chances[-1] / 2

    least, most = gamma_interval(count, count, 1)
    assert (mid_p(least), mid_p(most)) == pytest.approx((0.975, 0.025), abs=2e-4)


@pytest.fixture(scope="module")
def holds():
    """For each class of deal, how often it comes, and what each hold loses, best first."""
    values = deal_values(Spot(JACKS, 5))
    ranked = values.table()
    ranked.sort(axis=1)
    losses = (ranked[:, -1:] - ranked[:, ::-1]) / values.unit
    return values.deals.weights / values.deals.total, losses


# A habit is the chance of falling into it, and its loss on every deal.
def slight(chance):
    return chance, lambda losses: losses[:, 1] * (losses[:, 1] < 0.05)


def blunder(chance):
    return chance, lambda losses: losses[:, 16]


@pytest.mark.parametrize(
    "habits",
    [[slight(0.9)], [blunder(0.002)], [blunder(0.008)], [slight(0.4), blunder(0.004)]],
    ids=["frequent slight", "very rare blunders", "rare blunders", "both"],
)
def test_after_500_hands_the_interval_holds_the_true_return_and_is_narrow(holds, habits):
    chances, losses = holds
    rng = np.random.default_rng(4)
    deals, luck = rng.choice(len(chances), (1000, 500), p=chances), rng.random((1000, 500))
    played, true_loss = np.zeros(deals.shape), 0
    for chance, loss_of in habits:
        played += loss_of(losses)[deals] * ((luck >= 0) & (luck < chance))
        luck -= chance
        true_loss += chance * chances @ loss_of(losses)
    levels = [skill(*totals_of_losses(run[run > 0].tolist(), 500)) for run in played]
    held = sum(low <= BEST - true_loss <= high for low, high in (s.own_interval for s in levels))
    width = statistics.median(level.most - level.least for level in levels)
    print(f"true loss {true_loss:.2%}, held {held / 10}%, median width {width:.2%}")
    assert 0.001 < true_loss < 0.01
    assert held >= 930
    assert width < 0.02
