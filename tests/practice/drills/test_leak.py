import random
from collections import Counter

import pytest

from tests.practice.habits import HABITS, KICKER, PAIR_OVER_FLUSH
from trainer.errors import InputError
from trainer.paytables.file_format import from_toml
from trainer.paytables.library import library_game
from trainer.practice.drills.drill import Topic, identity
from trainer.practice.drills.leak import leak_drill
from trainer.practice.leaks import Choice
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.holds import name_hold

BROKEN_ROYAL = Choice("4 to a royal", "royal flush")
CUSTOM = """
format = 1
name = "Sevens and Jokers"
wild = "7"
jokers = 2
[pays]
"royal flush" = 300
"five of a kind" = 9
"straight flush" = 5.5
"four of a kind" = 2
"flush" = 2
"straight" = 1
"""


def right_kinds(question):
    best = Solution(question.deal, question.spot).best
    return {name_hold(question.deal, hold.mask, question.spot.game).kind for hold in best}


@pytest.mark.parametrize(("habit", "game_id", "choice"), HABITS)
@pytest.mark.parametrize("length", [5, 7, 20, 100])
def test_a_drill_poses_the_choice_among_look_alikes(habit, game_id, choice, length):
    game = library_game(game_id)
    questions = leak_drill(Spot(game, 5), [choice], length, random.Random(length)).questions
    posed = alike = 0
    for question in questions:
        solution = Solution(question.deal, Spot(game, 5))
        best = solution.best[0]
        habitual = habit(question.deal, best.mask)
        kinds = {name_hold(question.deal, hold, game).kind for hold in range(32)}
        if choice.best in right_kinds(question):
            posed += habitual is not None and solution[habitual].ev < best.ev
        else:
            alike += choice.chosen in kinds
    assert len({frozenset(question.deal) for question in questions}) == length
    assert posed >= 0.4 * length
    assert alike >= 0.25 * length


def test_look_alikes_are_deals_where_the_favoured_hold_is_right_if_there_are_any(jacks):
    questions = leak_drill(Spot(jacks, 5), [PAIR_OVER_FLUSH], 50, random.Random(1)).questions
    answers = Counter(kind for question in questions for kind in right_kinds(question))
    assert answers == {"4 to a flush": 30, "low pair": 20}


def test_the_title_is_the_same_whichever_hold_is_right(jacks):
    pair_right = Choice("4 to an outside straight", "low pair")
    drills = [
        leak_drill(Spot(jacks, 5), [choice], 5, random.Random(1))
        for choice in (pair_right, Choice(*reversed(pair_right)))
    ]
    assert {drill.title for drill in drills} == {"4 to an outside straight or low pair?"}


def test_suits_and_order_are_shuffled(jacks):
    questions = leak_drill(Spot(jacks, 5), [PAIR_OVER_FLUSH], 200, random.Random(1)).questions
    places = set()
    for question in questions:
        suits = [card & 3 for card in question.deal]
        (suit, count), *others = Counter(suits).most_common()
        if count == 4:
            places.add((suit, suits.index(others[0][0])))
    assert len(places) >= 19


def test_cards_already_seen_are_never_dealt_and_the_drill_says_when_none_are_left(jacks):
    royals = [bytes(range(32 + suit, 52, 4)) for suit in range(4)]
    drill = leak_drill(Spot(jacks, 5), [BROKEN_ROYAL], 20, random.Random(1), royals[:3])
    assert {identity(question.deal) for question in drill.questions} & set(royals) == {royals[3]}
    assert drill.note == "Only 2 fresh hands could be found for this drill."
    with pytest.raises(InputError, match="already been dealt every hand"):
        leak_drill(Spot(jacks, 5), [BROKEN_ROYAL], 20, random.Random(1), royals)


def test_a_mixed_drill_shares_its_hands_among_the_first_leaks_that_can_be_dealt(jacks):
    choices = [Choice("flush", "low pair"), KICKER, PAIR_OVER_FLUSH, BROKEN_ROYAL]
    questions = leak_drill(Spot(jacks, 5), choices, 11, random.Random(1)).questions
    assert Counter(Topic.read(question.topic).subject for question in questions) == {
        "low pair with a kicker for low pair": 6,
        "low pair for 4 to a flush": 5,
    }


def test_any_mistake_in_a_custom_wild_game_can_be_drilled():
    game, rng = from_toml(CUSTOM), random.Random(3)
    for _ in range(15):
        hand = tuple(rng.sample(range(54), 5))
        holds = Solution(hand, Spot(game, 5)).holds
        wrong = next(hold for hold in holds if hold.ev < holds[0].ev)
        choice = Choice(*(name_hold(hand, hold.mask, game).kind for hold in (wrong, holds[0])))
        questions = leak_drill(Spot(game, 5), [choice], 10, rng, [identity(hand)]).questions
        assert all(len(set(question.deal)) == 5 for question in questions)
        assert sum(choice.best in right_kinds(question) for question in questions) == 6
