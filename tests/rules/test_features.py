import random
import re
import tomllib
from collections import Counter

import pytest

from trainer import load_game, solve
from trainer.errors import InputError
from trainer.paytables.file_format import from_toml, to_toml
from trainer.paytables.library import library, library_game
from trainer.rules.spot import Spot

X, STRIKE = "ultimate-x-double-double-bonus-9-6", "multi-strike-jacks-or-better-9-6"
TIMES = "super-times-pay-jacks-or-better-9-6"
HEAD, PAYS = 'format = 2\nname = "Mine"\n', '[pays]\nflush = 6\n"two pair" = 2\n'


def outcomes(game, *names):
    return [game.outcome_names.index(name) for name in names]


def test_every_library_game_is_written_as_it_is_read_and_plain_ones_in_format_1():
    for game in library():
        again = from_toml(to_toml(game))
        assert (again, again.note) == (game, game.note)
    assert Counter(tomllib.loads(to_toml(game))["format"] for game in library()) == {1: 120, 2: 56}


def test_any_rising_bets_have_a_column_each():
    game = from_toml(f"{HEAD}bets = [3, 10, 25]\n[pays]\nflush = 6\nstraight = [10, 40, 125]\n")
    assert [game.pay(0, 25), game.pay(1, 3), Spot.of(game).coins] == [150, 10, 25]
    assert from_toml(to_toml(game)) == game
    with pytest.raises(InputError, match="A bet is 3, 10 or 25 coins, not 5"):
        solve("Jh Qh Qs Kd Ah", game, 5)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (PAYS + "[ultimate_x]", "ultimate_x"),
        (PAYS + "[ultimate_x.3]", "ultimate_x.3"),
        (PAYS + "[ultimate_x.11]\nflush = 2", '"11"'),
        (PAYS + "[ultimate_x.3]\nflush = 21", '"flush" is a whole number from 1 to 20'),
        (PAYS + "[ultimate_x.3]\nflush = 2.5", '"flush"'),
        (PAYS + "[ultimate_x.3]\nflush = true", '"flush"'),
        (PAYS + "[ultimate_x.3]\nflusch = 2", '"flusch"'),
        (PAYS + "[ultimate_x.3]\nstraight = 2", '"straight" is not a line of this'),
        (PAYS + "[ultimate_x]\nflush = 2", '"flush"'),
        ("bets = [1, 2]\n" + PAYS + "[ultimate_x.3]\nflush = 2", "five-coin column"),
        (PAYS + "[multi_strike]\nlevels = [1, 2]", "free_rides is missing"),
        (PAYS + "[multi_strike]\nlevels = [1, 2]\nfree_rides = []", "free_rides"),
        (PAYS + "[multi_strike]\nlevels = [1, 0]\nfree_rides = [0.1]", "levels"),
        (PAYS + "[multi_strike]\nlevels = [1, 2]\nfree_rides = [7.7]", "free_rides"),
        (PAYS + "[multi_strike]\nlevels = [1, 2]\nfree_rides = [nan]", "free_rides"),
        (PAYS + "[multi_strike]\nlevel = [1]\nfree_rides = []", '"level"'),
        (PAYS + '[random_multiplier]\ncoins = 6\nchance = "1/0"\nweights = {2 = 1}', "chance"),
        (PAYS + "[random_multiplier]\ncoins = 6\nchance = 0.1\nweights = {2 = -1}", "weights.2"),
        (PAYS + "[random_multiplier]\ncoins = 6\nchance = 0.1\nweights = {2 = 0}", "weights"),
        (PAYS + "[random_multiplier]\ncoins = 101\nchance = 0.1\nweights = {2 = 1}", "coins"),
        (PAYS + "[random_multiplier]\n[multi_strike]", "at most one feature"),
        ("bets = [5, 1]\n" + PAYS, "bets rise"),
        ("bets = [1, 101]\n" + PAYS, "bets"),
        ("bets = [1, 2]\n" + PAYS + "straight = [4, 8, 12]", "one for each of the 2 bets"),
        ("jokers = 1\n" + PAYS + '"quick quads" = 25', "wild cards"),
        (PAYS + '"quick quads 5-K" = 25', "2s to 10s"),
    ],
)
def test_a_bad_entry_is_named(text, named):
    with pytest.raises(InputError, match=re.escape(named)):
        from_toml(HEAD + text)


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        ("9/6 JoB", {"multipliers": 3}, "has no multipliers"),
        (X, {"strike": 1}, "has no strike levels"),
        (X, {"multi": 7}, "3, 5 or 10 hands"),
        (X, {"multipliers": 9}, "add up to 10 to 120"),
        (X, {"multi": 3, "multipliers": "12,1,3,2"}, "one multiplier for each hand"),
        (X, {"multipliers": [13, 1, 1]}, "from 1 to 12"),
        (X, {"multipliers": "12,x"}, "whole numbers"),
        (X, {"coins": 6}, "1, 2, 3, 4, 5 or 10 coins"),
        (STRIKE, {"multi": 3}, "1 hand"),
        (STRIKE, {"strike": 0}, "from 1 to 4"),
        (STRIKE, {"strike": 4, "free_ride": True}, "no free ride"),
        (TIMES, {"multipliers": 7}, "2, 3, 4, 5, 8, 10"),
        (TIMES, {"coins": 5, "multipliers": 2}, "6 coins"),
    ],
)
def test_a_state_that_the_machine_cannot_show_is_refused(game, options, named):
    with pytest.raises(ValueError, match=named):
        solve("Jh Qh Qs Kd Ah", game, **options)


def test_each_hand_uses_up_its_multiplier_and_earns_the_next():
    game = load_game(X)
    ends = outcomes(game, "two pair", "full house", "nothing")
    assert game.feature.settle(Spot(game, 10, (12, 1, 3)), ends) == (12 * 5 + 45, (3, 12, 1))
    assert game.feature.settle(Spot(game, 2, (12, 1, 3)), ends) == (12 * 2 + 18, (1, 1, 1))


def test_a_win_or_a_free_ride_climbs_and_only_the_first_level_costs():
    game = load_game(STRIKE)
    feature, (pair, nothing) = game.feature, outcomes(game, "jacks or better", "nothing")
    first, third, top = (feature.stages(Spot.of(game))[level] for level in (1, 3, 4))
    assert [feature.cost(first), feature.cost(third)] == [20, 0]
    assert feature.settle(third, [pair]) == (20, top.state)
    assert feature.settle(third, [nothing]) == (0, first.state)
    assert feature.settle(top, [pair]) == (40, first.state)
    rng = random.Random(1)
    dealt = [third._replace(state=feature.luck(third, rng)) for _ in range(2000)]
    assert sum(bool(feature.settle(spot, [nothing])[1]) for spot in dealt) == pytest.approx(
        128, 0.25
    )


def test_hands_left_out_of_a_list_of_multipliers_have_none():
    spot = Spot.of(library_game(X), hands=10, shown={"multipliers": "12,3,2"})
    assert spot.state == (12, 3, 2, 1, 1, 1, 1, 1, 1, 1)
