import random
from collections import Counter

import pytest

from tests.practice.drills.student import questions_of
from tests.support import cards
from trainer.errors import InputError
from trainer.practice.drills.mine import pasted_drill, read_hands, retry_drill, starred_drill
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution

LIST = "# from the forum\n1. Jh Qh Qs Kd Ah\n\n- 5♥ 5♣ 9♥ J♥ 2♥  # flush draw\r\n"


def test_a_list_may_have_numbers_comments_and_blank_lines(jacks):
    assert read_hands(LIST, jacks) == [cards("Jh Qh Qs Kd Ah"), cards("5h 5c 9h Jh 2h")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n# nothing", "Paste some hands"),
        ("Jh Qh Qs Kd Ah\nJh Jh Qs Kd Ah", "Line 2: Jh is in the hand twice"),
        ("Jk Qh Qs Kd Ah", "Line 1: This game has no joker"),
    ],
)
def test_a_bad_list_is_refused_with_its_line(jacks, text, message):
    with pytest.raises(InputError, match=message):
        read_hands(text, jacks)


def test_own_hands_come_in_turn_in_disguise_with_the_same_values(jacks):
    questions = questions_of(pasted_drill(LIST, Spot(jacks, 5), 10, random.Random(1)))
    values = Counter(Solution(question.deal, Spot(jacks, 5)).best[0].ev for question in questions)
    assert values == {
        Solution(hand, Spot(jacks, 5)).best[0].ev: 5 for hand in read_hands(LIST, jacks)
    }
    assert len({question.deal for question in questions}) == 10


def test_with_no_hands_the_drill_says_why():
    with pytest.raises(InputError, match="no starred hands"):
        starred_drill([], 5, random.Random(1))
    with pytest.raises(InputError, match="no mistakes"):
        retry_drill([])
