from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.storage.players import Player
from tests.support import reference
from trainer.paytables.file_format import from_toml
from trainer.paytables.library import library_game
from trainer.practice.record import HAND_COUNTS, HandOrigin, Stake
from trainer.practice.statistics import (
    in_whole_units,
    split,
)
from trainer.practice.tally import Totals
from trainer.solver.game import optimal_return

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
    in_cents = parts.rounded(10_000)
    assert abs(in_cents.result - won) <= 5000 and abs(in_cents.mistakes - parts.mistakes) <= 5000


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
def test_only_unaided_random_deals_count_in_what_is_given_up(jacks, kind):
    totals = Totals.of(Player(jacks).play(slip_rate=1, kind=kind))
    assert (totals.return_given_up, totals.loss_micros) == (None, 0)


def test_the_share_given_up_and_the_pace_count_a_ten_hand_deal_once(jacks):
    player = Player(jacks, hands=10)
    records = [player.play("Jh Qh Qs Kd Ah", "Jh Qh Ah", taken_s=8), player.play(taken_s=4)]
    totals = Totals.sum(map(Totals.of, records))
    assert (totals.loss_micros, totals.pace_per_hour) == (round(10 * BET * 175 / 1081), 600)
    assert totals.return_given_up == pytest.approx(175 / 1081 / 2)
