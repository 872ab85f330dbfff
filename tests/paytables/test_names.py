import pytest

from trainer.paytables.library import library
from trainer.paytables.names import games_named, search_games


def ids(games):
    return [game.id for game in games]


@pytest.mark.parametrize(
    ("name", "game_id"),
    [
        ("9/6 JoB", "jacks-or-better-9-6"),
        ("9-6 jacks", "jacks-or-better-9-6"),
        ("full pay JOB", "jacks-or-better-9-6"),
        ("10's or better", "tens-or-better-6-5"),
        ("8/5 bonus", "bonus-poker-8-5"),
        ("10/7 DB", "double-bonus-10-7-5"),
        ("DDB 9/6", "double-double-bonus-9-6"),
        ("DDB 10/6", "double-double-bonus-10-6"),
        ("Aces & Eights", "aces-and-eights-8-5"),
        ("FPDW", "deuces-wild-full-pay"),
        ("NSUD", "deuces-wild-nsud"),
        ("not-so-ugly ducks", "deuces-wild-nsud"),
        ("16/10 deuces", "deuces-wild-nsud"),
        ("airport deuces", "deuces-wild-illinois"),
        ("joker 2 pair 20/10/6", "joker-poker-two-pair-20-10-6"),
        ("pNSU deuces", "deuces-wild-illinois"),
        ("NSUD deuces wild", "deuces-wild-nsud"),
        ("9/6/90 JoB", "jacks-or-better-9-6-90"),
        ("SDDB 8/5", "super-double-double-bonus-8-5"),
        ("UX DDB 9/6", "ultimate-x-double-double-bonus-9-6"),
        ("Hot Roll double double", "hot-roll-double-double-bonus-9-6"),
        ("MultiStrike FPDW", "multi-strike-deuces-wild-25-15-9-5-3-2"),
        ("STP 9/6 jacks", "super-times-pay-jacks-or-better-9-6"),
        ("9/6 Sequential Royal", "sequential-royal-jacks-or-better-9-6"),
        ("FPDW (full pay deuces)", "deuces-wild-full-pay"),
        ("10/15 loose deuces", "loose-deuces-15-10"),
    ],
)
def test_a_game_is_found_by_what_players_call_it(name, game_id):
    assert ids(games_named(name, library())) == [game_id]
    assert search_games(name, library())[0].id == game_id


def test_every_name_and_nickname_stands_for_its_own_game_alone():
    for game in library():
        for name in (game.name, *game.nicknames):
            assert ids(games_named(name, library())) == [game.id], name


def test_a_name_that_fits_several_tables_gives_them_all_and_no_other_family():
    found = games_named("Double Bonus 9/6", library())
    assert ids(found) == ["double-bonus-9-6-5", "double-bonus-9-6-4"]


@pytest.mark.parametrize(
    "name", ["9/7 Jacks", "Triple Bonus 9/5", "Bonus 9/6", "TDB 7/4", "9/6", ""]
)
def test_a_name_is_never_stretched_to_a_game_that_is_only_like_it(name):
    assert games_named(name, library()) == []


@pytest.mark.parametrize(
    ("name", "game_id"),
    [("jacks or better 9/6", "jacks-or-better-9-6"), ("airport deuces", "deuces-wild-illinois")],
)
def test_a_game_stays_in_the_list_at_every_keystroke(name, game_id):
    for length in range(len(name) + 1):
        assert game_id in ids(search_games(name[:length], library())), name[:length]
