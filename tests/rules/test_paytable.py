from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import with_pays
from trainer.errors import InputError
from trainer.paytables.file_format import from_toml, to_toml
from trainer.paytables.library import library, library_game
from trainer.rules.classify import ALL_RANKS
from trainer.rules.examples import example_hands
from trainer.rules.lines import Group, group_line, parse_line
from trainer.rules.notation import parse_hand


def table(pays, head=""):
    return from_toml(f'format = 1\nname = "Test"\n{head}\n[pays]\n{pays}')


def paid_on(game, hand, coins=5):
    return game.outcome_names[game.outcome(parse_hand(hand, game.deck), coins)]


@pytest.mark.parametrize(
    ("game", "hand", "line"),
    [
        ("jacks-or-better-9-6", "Ac 2d 3h 4s 5c", "straight"),
        ("jacks-or-better-9-6", "Kc Ad 2h 3s 4c", "nothing"),
        ("jacks-or-better-9-6", "Tc Td 2h 3s 4c", "nothing"),
        ("double-double-bonus-9-6", "3c 3d 3h 3s Ac", "four 2-4 with A-4"),
        ("double-double-bonus-9-6", "Ac Ad Ah As 5c", "four aces"),
        ("deuces-wild-full-pay", "2c Th Jh Qh Kh", "wild royal flush"),
        ("deuces-wild-full-pay", "2c 7c 7d 7h 7s", "five of a kind"),
        ("deuces-and-joker-wild-12-9-6", "2c 2d 2h Jk 5s", "five of a kind"),
        ("deuces-and-joker-wild-12-9-6", "2c 2d 2h 2s Jk", "five wilds"),
    ],
)
def test_a_hand_is_paid_on_its_best_line(game, hand, line):
    assert paid_on(library_game(game), hand) == line


def test_the_best_line_can_differ_with_the_bet_and_ties_go_to_the_first_listed():
    game = table('"straight" = [4, 8, 12, 16, 30]\n"flush" = 5\n"jacks or better" = 5')
    assert [paid_on(game, "5h 6h 7h 8h 9h", coins) for coins in (1, 5)] == ["flush", "straight"]


def test_decimal_pays_are_exact():
    assert table('"flush" = 0.1').pay(0, 3) == Fraction(3, 10)


@pytest.mark.parametrize(
    ("pays", "head", "cause"),
    [
        ('"flush" = -1', "", "negative"),
        ('"flush" = 1000000.5', "", "1,000,000"),
        ('"flush" = 1.00001', "", "four decimals"),
        ('"flush" = nan', "", "flush"),
        ('"flush" = 1e999999999', "", "flush"),
        ('"flush" = true', "", "flush"),
        ('"flush" = [1, 2]', "", "one pay or five"),
        ('"blaze" = 1', "", "blaze"),
        ('"four K-5" = 1', "", "K-5"),
        ('"four aces" = 1\n"Four A" = 2', "", "twice"),
        ("", "", "1 to 32 lines"),
        ('"flush" = 1', "jokers = 3", "jokers"),
        ('"flush" = 1', 'wild = "2-4"', "one rank"),
        ('"flush" = 1', 'wilds = "2"', "wilds"),
        ('"flush" = six', "", "line 5"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(pays, head, cause):
    with pytest.raises(InputError, match=cause):
        table(pays, head)


def test_a_file_from_a_newer_version_says_so():
    with pytest.raises(InputError, match="newer"):
        from_toml('format = 3\nname = "x"\nmultipliers = true')


def test_every_library_game_is_written_and_read_back():
    assert [from_toml(to_toml(game)) for game in library()] == list(library())


@given(st.text(min_size=1, max_size=100).filter(str.strip))
def test_any_name_survives_the_file(name):
    game = replace(library_game("jacks-or-better-9-6"), name=name)
    assert from_toml(to_toml(game)).name == name


@given(st.integers(1, ALL_RANKS), st.integers(1, ALL_RANKS))
def test_a_line_made_from_any_ranks_is_read_back_from_its_name(ranks, kickers):
    line = group_line(Group.FOUR, ranks, kickers)
    assert parse_line(line.name) == line


@given(st.text() | st.text("AK2510-, ").map("four {}".format))
def test_any_text_is_a_line_or_a_clear_error(text):
    try:
        line = parse_line(text)
    except InputError as error:
        assert "not a pay line" in str(error)
    else:
        assert parse_line(line.name) == line and line.title


def test_each_line_of_each_game_has_an_example_that_is_paid_on_it():
    for game in library():
        bet = game.bets[-1]
        paid = [game.outcome(hand, bet) for hand in example_hands(game, bet) if len(set(hand)) == 5]
        assert paid == list(range(len(game.lines)))


def test_a_line_that_never_pays_has_no_example(jacks):
    assert example_hands(with_pays(jacks, {"five of a kind": 99}), 5)[-1] is None
