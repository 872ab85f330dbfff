from dataclasses import replace

import pytest

from trainer.errors import InputError
from trainer.paytables.library import library, library_game
from trainer.paytables.names import combinations_named, games_named, search_games


@pytest.mark.parametrize(
    ("name", "game_id"),
    [
        ("Super Times Pay 9/5 Jacks", "super-times-pay-jacks-or-better-9-5"),
        ("STP NSUD", "super-times-pay-deuces-wild-nsud"),
        ("Hot Roll 9/6 jacks", "hot-roll-jacks-or-better-9-6"),
        ("DSTP 8/5 DDB", "double-super-times-pay-double-double-bonus-8-5"),
        ("STP 10/7 Double Bonus", "super-times-pay-double-bonus-10-7-5"),
        ("Double Super Times Pay 8/5 Bonus", "double-super-times-pay-bonus-poker-8-5"),
        ("UX Colorado", "ultimate-x-deuces-wild-25-16-13-4-3-2"),
    ],
)
def test_a_feature_combines_with_a_plain_game_by_name(name, game_id):
    (game,) = combinations_named(name, library())
    assert game.id == game_id
    assert game.id in [found.id for found in search_games(name, library())]


def test_a_feature_combines_with_the_players_own_table(jacks):
    own = replace(jacks, id="bar-top", name="Bar top", family="", nicknames=())
    (game,) = combinations_named("Hot Roll bar top", [*library(), own])
    assert (game.id, game.name, game.pays) == ("hot-roll-bar-top", "Hot Roll Bar top", jacks.pays)


def test_borrowed_multipliers_are_the_familys_and_say_so():
    (game,) = combinations_named("UX 9/6 jacks", library())
    seen = library_game("ultimate-x-jacks-or-better-8-6")
    assert (game.feature, "borrowed" in game.note, seen.note) == (seen.feature, True, "")


def test_a_family_whose_figures_are_unknown_is_refused_with_the_reason():
    with pytest.raises(InputError, match=r"known only for .*Jacks or Better"):
        combinations_named("Multi-Strike 10/7 Double Bonus", library())


@pytest.mark.parametrize(
    ("name", "game_id"),
    [
        ("NSUD/Not So Ugly Ducks", "deuces-wild-nsud"),
        ("9/6 JoB / Full Pay Jacks", "jacks-or-better-9-6"),
        ("Illinois aka Airport Deuces", "deuces-wild-illinois"),
        ("USA Poker 35", "all-american-35"),
        ("Royal Aces", "royal-aces-bonus-10-5"),
        ("Double Double Super Times Pay 9/6", "super-times-pay-double-double-bonus-9-6"),
    ],
)
def test_other_names_pick_their_game(name, game_id):
    assert [game.id for game in games_named(name, library())] == [game_id]


def test_names_of_two_different_games_pick_neither():
    assert games_named("NSUD/FPDW", library()) == []
