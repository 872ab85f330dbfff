import random
from fractions import Fraction

import numpy as np
import pytest

from tests.solver import obvious_features as obvious
from tests.support import cards, mask, reference
from trainer import analyze, load_game, optimal_return, solve
from trainer.paytables.file_format import from_mapping
from trainer.rules.spot import Spot
from trainer.solver import game as whole_game
from trainer.solver import methods, returns
from trainer.solver.hand import Solution
from trainer.solver.sweep import Sweep

GAMES = reference("feature_games")
DDB, STRIKE = "ultimate-x-double-double-bonus-9-6", "multi-strike-jacks-or-better-9-6"
LINES = [
    "royal flush", "four deuces", "five of a kind", "four of a kind", "flush", "full house",
    "straight", "two pair", "kings or better",
]  # fmt: skip


def random_pays(rng):
    """Pays fall down the list, so that every table has the same lines for the same hands."""
    pays = sorted(rng.choice([rng.randint(2, 12), rng.randint(2, 900)]) for _ in LINES[2:])
    pays = [*reversed(pays), 1, rng.choice([0, 1])]
    return dict(zip(LINES, pays, strict=True)), np.array([*pays, 0], float)


def wild_game(pays, **feature):
    return from_mapping({"name": "Random", "wild": "2", "jokers": 1, "pays": pays, **feature})


@pytest.fixture(scope="module")
def every():
    return obvious.EveryHold(wild_game(random_pays(random.Random(0))[0]))


def random_ultimate_x(hands, top):
    rng = random.Random(f"{hands} {top}")
    named, pays = random_pays(rng)
    awards = [top, *(rng.randint(1, top) for _ in LINES[1:]), 1]
    table = dict(zip(LINES, awards, strict=False))
    return wild_game(named, ultimate_x={str(hands): table}), pays, awards


def test_every_reference_return_agrees():
    for expected in GAMES:
        given = expected["return"]
        for hands, value in given.items() if isinstance(given, dict) else [(1, given)]:
            found = optimal_return(expected["id"], multi=int(hands))
            assert found == pytest.approx(value, abs=1e-11), (expected["id"], hands)
        if "variance" in expected:
            assert analyze(expected["id"]).variance == pytest.approx(
                expected["variance"], abs=0.005
            )
        assert load_game(expected["id"]).note == expected.get("note", "")


def test_every_reference_hand_agrees_in_all_32_values():
    for expected in reference("feature_hands"):
        state = {k: expected[k] for k in ("multi", "multipliers", "strike") if k in expected}
        solution = solve(expected["hand"], expected["game"], **state)
        assert [solution[hold].ev for hold in range(32)] == pytest.approx(expected["ev"], abs=1e-11)
        assert sorted(hold.mask for hold in solution.best) == sorted(expected["best"])


def test_ultimate_x_is_what_playing_deal_after_deal_comes_to(every):
    game, pays, awards = random_ultimate_x(hands=2, top=4)
    worths = np.zeros(7)
    for _ in range(14):
        gain, worths = obvious.ultimate_x_step(every, pays, awards, 2, worths)
    analysis = analyze(game)
    assert analysis.optimal_return == pytest.approx(gain, abs=1e-10)
    assert analysis.variance == pytest.approx(
        obvious.two_hand_variance(every, pays, awards, worths)
    )
    assert sum(line.share_of_return for line in analysis.lines) == pytest.approx(gain)
    chances = [line.probability for line in analysis.lines]
    assert analysis.mean_multiplier == pytest.approx(np.dot(chances, awards))


@pytest.mark.parametrize(("hands", "top"), [(1, 20), (4, 9), (10, 4), (3, 1)])
def test_no_hold_in_any_state_of_a_random_ultimate_x_can_be_bettered(every, hands, top):
    game, pays, awards = random_ultimate_x(hands, top)
    stages = game.feature.stages(Spot.of(game))
    worths = np.array([whole_game.worth(spot) for spot in stages.values()], float)
    gain, again = obvious.ultimate_x_step(every, pays, awards, hands, worths)
    assert [optimal_return(game), *worths] == pytest.approx([gain, *again], abs=1e-10)

    solution = solve("Jk 9h Th Kh Ks", game, multipliers=max(stages))
    chances = np.array([[n / h.draws for n in h.outcomes.values()] for h in solution.holds])
    expected = obvious.ultimate_x_values(chances, pays, awards, hands, again)[-1]
    assert [hold.ev for hold in solution.holds] == pytest.approx(list(expected), abs=1e-9)


@pytest.mark.parametrize("count", [1, 3, 5])
def test_a_random_multi_strike_agrees_with_every_way_a_game_can_go(every, count):
    rng = random.Random(count)
    named, pays = random_pays(rng)
    levels, rides = rng.sample(range(1, 17), count), rng.sample([0, 0.05, 0.2, 0.5, 1], count - 1)
    analysis = analyze(wild_game(named, multi_strike={"levels": levels, "free_rides": rides}))
    chances, totals = obvious.multi_strike_games(every, pays, levels, rides)
    assert analysis.optimal_return == pytest.approx(chances @ totals, abs=1e-10)
    assert analysis.variance == pytest.approx(chances @ totals**2 - (chances @ totals) ** 2)


def test_a_random_multiplier_scales_the_plain_game_exactly(jacks):
    game, plain = load_game("super-times-pay-jacks-or-better-9-6"), optimal_return(jacks)
    assert optimal_return(game) == plain * Fraction(5, 6) * (14 + Fraction(405, 100)) / 15
    assert optimal_return(game, 5) == plain
    assert solve("Jh Qh Qs Kd Ah", game, multipliers=3).best[0].ev == Fraction(1661 * 15, 1081 * 6)


def test_the_sum_of_the_multipliers_decides_between_a_flush_draw_and_the_queens():
    hand = "2c 9c Qc Qd Kc"
    assert solve(hand, DDB, multipliers=10).best[0].mask == mask(hand, "2c 9c Qc Kc")
    queens = solve(hand, DDB, multipliers=40).best[0]
    assert queens.mask == mask(hand, "Qc Qd")
    assert queens.win_now == 2 * solve(hand, "9/6 DDB")[queens.mask].ev
    assert queens.win_now + queens.carried == pytest.approx(queens.ev, abs=1e-11)


def test_at_five_coins_multipliers_pay_and_none_is_earned():
    hand, spot = "2c 9c Qc Qd Kc", Spot(load_game(DDB), 5, (12, 1, 2))
    assert Solution(cards(hand), spot).best[0].ev == 5 * solve(hand, "9/6 DDB").best[0].ev
    assert optimal_return(DDB, 5) == optimal_return("9/6 DDB")
    assert whole_game.worth(spot) == 4 * optimal_return("9/6 DDB")


def test_a_free_ride_is_played_as_the_plain_game_with_the_levels_above_for_certain(jacks):
    hand = "Kc Qd 5h 5s 9c"
    riding = solve(hand, STRIKE, strike=3, free_ride=True).best[0]
    assert riding.ev == pytest.approx(solve(hand, jacks).best[0].ev + 2 * optimal_return(jacks))


@pytest.mark.parametrize("name", ["ultimate-x-jacks-or-better-8-6", STRIKE])
def test_following_the_usual_shortcut_or_perfect_play_returns_what_it_should(name):
    spot = Spot.of(load_game(name), hands=None if name == STRIKE else 3)
    by_stage = whole_game.followed_return(spot, whole_game.best_holds)
    assert by_stage == pytest.approx(whole_game.optimal_return(spot), abs=1e-6)
    if name != STRIKE:
        awards = enumerate(spot.feature.awards(spot))
        shortcut = tuple(2 * spot.game.pay(n, 5) / 5 + award - 1 for n, award in awards)
        holds = whole_game.best_holds(spot, shortcut)
        expected = next(game for game in GAMES if game["id"] == name)["one_strategy_return"]["3"]
        assert whole_game.followed_return(spot, lambda _: holds) == pytest.approx(
            expected, abs=1e-9
        )


def test_the_levels_come_up_as_often_as_the_return_needs():
    spot = Spot.of(load_game(STRIKE))
    met = whole_game.occurrences(spot)
    assert met[spot] == pytest.approx(1 - 0.077)
    wins = {
        each: np.dot(
            Sweep(each).chances(whole_game.best_holds(each)),
            [800, 50, 25, 9, 6, 4, 3, 2, 1, 0],
        )
        for each in met
    }
    paid = sum(share * wins[each] * each.multiplier / 4 for each, share in met.items())
    assert paid == pytest.approx(0.997917967767)


def test_hands_that_share_a_hold_add_to_the_variance(jacks):
    variance, covariance = 19.51468, 1.966389  # As published, for one hand and for two.
    assert analyze(jacks, multi=10).variance == pytest.approx(variance + 9 * covariance, abs=1e-4)


def test_a_kept_game_is_graded_without_being_solved_again(tmp_path, monkeypatch):
    monkeypatch.setattr("trainer.cache.cache_dir", lambda: tmp_path)
    spot = Spot.of(load_game(DDB), hands=5)
    assert returns.known_return(spot) is None
    value, best = returns.cached_return(spot), Solution(cards("2c 9c Qc Qd Kc"), spot).best
    methods._method.cache_clear()
    monkeypatch.delattr(methods.UltimateXMethod, "_perfect")
    assert returns.known_return(spot) == value
    assert Solution(cards("2c 9c Qc Qd Kc"), spot).best == best
    assert returns.known_return(Spot.of(spot.game, hands=3)) is None


def test_multipliers_left_for_five_coins_are_priced_without_solving_again(tmp_path, monkeypatch):
    monkeypatch.setattr("trainer.cache.cache_dir", lambda: tmp_path)
    spot = Spot.of(load_game(DDB), coins=5, hands=3)._replace(state=(4, 1, 1))
    returns.cached_return(spot)
    methods._method.cache_clear()
    monkeypatch.delattr(methods.Method, "solve")
    assert whole_game.worth(spot) == pytest.approx(0.989808, abs=1e-6)  # One more 9/6 deal.
