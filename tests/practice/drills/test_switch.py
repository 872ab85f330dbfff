import random
from collections import Counter
from dataclasses import replace

import pytest

from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.practice.drills.switch import switch_drill
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution


@pytest.mark.parametrize(
    "ids",
    [
        ("jacks-or-better-9-6", "double-bonus-10-7-5"),
        ("deuces-wild-full-pay", "deuces-wild-nsud"),
        ("jacks-or-better-9-6", "deuces-wild-full-pay"),
        ("joker-poker-kings-or-better-20-7-5", "jacks-or-better-9-6"),
    ],
)
def test_only_deals_that_are_played_differently_are_dealt(ids):
    games = [library_game(game_id) for game_id in ids]
    questions = switch_drill(
        *(Spot(game, 5) for game in games), 40, random.Random(1), both=True
    ).questions
    assert Counter(question.spot.game for question in questions) == dict.fromkeys(games, 20)
    for question in questions:
        first, second = (
            {h.mask for h in Solution(question.deal, Spot(game, 5)).best} for game in games
        )
        assert not first & second


def test_the_hands_can_all_be_played_in_the_second_game(jacks, deuces):
    questions = switch_drill(
        Spot(jacks, 5), Spot(deuces, 5), 10, random.Random(1), both=False
    ).questions
    assert {question.spot.game for question in questions} == {deuces}
    assert all(question.lesson.startswith("In Jacks or Better 9/6: ") for question in questions)


def test_two_games_that_play_alike_have_nothing_to_drill(jacks):
    doubled = replace(jacks, pays=tuple(tuple(2 * pay for pay in line) for line in jacks.pays))
    with pytest.raises(InputError, match="played alike"):
        switch_drill(Spot(jacks, 5), Spot(doubled, 5), 10, random.Random(1), both=True)
