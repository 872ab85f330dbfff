import pytest

from tests.support import with_pays
from trainer.app.games import find_game
from trainer.app.paytable_name import copy_name


@pytest.mark.parametrize(
    ("game", "pays", "name"),
    [
        ("9/6 jacks", {"full house": 7}, "Jacks or Better 7/6"),
        ("STP 9/6 jacks", {"flush": 4}, "Super Times Pay Jacks or Better 9/4"),
        ("9/6 jacks", {"straight": 3}, "Jacks or Better 9/6, straight 3"),
        ("9/6 jacks", {"full house": 8, "flush": 5}, "Jacks or Better 8/5"),
    ],
)
def test_a_copy_is_named_for_what_it_is(game, pays, name):
    original = find_game(game)
    assert copy_name(original, with_pays(original, pays)) == name
