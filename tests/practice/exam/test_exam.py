import pickle
import random

import pytest

from tests.practice.level.players import JACKS, Player, confuses, drops_a_card, sit, spot_of
from tests.support import with_pays
from trainer.app.exam import exam_alone
from trainer.errors import InputError
from trainer.practice.level.result import READY_LOSS, Readiness
from trainer.rules.spot import Spot


def test_a_perfect_player_passes_only_once_slips_would_have_shown():
    level = sit(Player(), JACKS)
    assert level.readiness is Readiness.READY
    # One slip in a hundred hands would have shown 98 times in 100.
    assert 0.99**level.answers < 0.02 and level.answers <= 500


@pytest.mark.parametrize("seed", range(3))
def test_dropping_a_card_in_one_hand_of_a_hundred_does_not_pass(seed):
    player = Player(lapses=((drops_a_card, 0.01),))
    assert player.loss(JACKS) == pytest.approx(0.006, rel=0.05)
    assert sit(player, JACKS, seed).readiness is not Readiness.READY


def test_a_costly_habit_is_named_and_ends_the_exam_early():
    player = Player(confuses("set size=2 height=high", "two-pair"))
    level = sit(player, JACKS)
    assert level.readiness is Readiness.NOT_READY and level.answers <= 100
    assert level.habits[0].text == "High pair, when two pair was better"
    assert level.estimate.low <= player.loss(JACKS) <= level.estimate.high


def test_a_question_stands_until_it_is_answered_and_the_exam_can_be_pickled():
    exam = exam_alone(JACKS, READY_LOSS, random.Random(1), 3)
    copy = pickle.loads(pickle.dumps(exam))
    for _ in range(3):
        assert exam.next() == exam.next() == copy.next()
        exam.answer(0)
        copy.answer(0)
    assert exam.next() is None


def test_a_feature_game_is_examined_in_its_states():
    spot = spot_of("multi-strike-jacks-or-better-9-6")
    exam, states = exam_alone(spot, READY_LOSS, random.Random(1), 30), set()
    while question := exam.next():
        states.add(spot.feature.stage(question.spot))
        exam.answer(0)
    assert len(states) >= 3


def test_a_game_with_no_wrong_hold_needs_no_exam(jacks):
    game = with_pays(jacks, {line.name: 0 for line in jacks.lines})
    with pytest.raises(InputError, match="needs no exam"):
        exam_alone(Spot(game, 5), READY_LOSS, random.Random(1))
