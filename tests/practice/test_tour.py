import random
from functools import cache

import pytest

from trainer.paytables.library import library_game
from trainer.practice.tour import Tour
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot


@cache
def tour_of(name):
    spot = Spot.of(library_game(name))
    return Tour(Machine(spot.game, coins=spot.coins), "$", random.Random(1)).puzzles()


def right_replies(puzzles):
    return " ".join(o.reply for puzzle in puzzles for o in puzzle.options if o.is_right)


def test_the_figures_are_the_published_ones_of_nine_six_and_eight_five():
    replies = right_replies(tour_of("jacks-or-better-9-6"))
    assert "the 9/6 glass pays back 99.54% of what you bet, and the 8/5 one 97.30%" in replies
    assert "$16.84 an hour" in replies  # 2.2455% of 600 bets of $1.25.
    assert "At 5 coins, Royal Flush pays 800 for each coin" in replies


@pytest.mark.parametrize(
    "name",
    ["deuces-wild-nsud", "multi-strike-jacks-or-better-9-6", "quick-quads-jacks-or-better-9-6"],
)
def test_every_stop_can_be_passed(name):
    puzzles = tour_of(name)
    assert {puzzle.stop for puzzle in puzzles} == {0, 1, 2, 3}
    assert all(p.deal or any(option.is_right for option in p.options) for p in puzzles[1:])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("deuces-wild-nsud", "This game has deuces wild. A wild card stands for"),
        ("multi-strike-jacks-or-better-9-6", "Multi-Strike: You pay for every level"),
        ("multi-strike-jacks-or-better-9-6", "Leave Multi-Strike aside for now. The right play"),
    ],
)
def test_what_is_special_about_a_game_is_explained(name, words):
    assert any(words in puzzle.prompt for puzzle in tour_of(name))


@pytest.mark.parametrize(
    ("name", "title", "meaning"),
    [
        ("jacks-or-better-9-6", "Full House", "Three cards of one rank, and two of another."),
        ("jacks-or-better-9-6", "Jacks or Better", "one rank, from J to A. Lower pairs pay"),
        ("deuces-wild-nsud", "Five of a Kind", "with a wild card"),
        ("double-double-bonus-9-6", "Four Aces with 2-4", "The fifth card is 2-4."),
    ],
)
def test_the_tour_opens_by_defining_every_hand_that_pays(name, title, meaning):
    hands, game = tour_of(name)[0].winning_hands, library_game(name)
    assert [hand.title for hand in hands] == [line.title for line in game.lines]
    assert [game.outcome(hand.example, 5) for hand in hands] == list(range(len(hands)))
    assert meaning in next(hand.meaning for hand in hands if hand.title == title)
