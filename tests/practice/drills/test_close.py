import random
from fractions import Fraction

import pytest

from tests.practice.drills.student import questions_of
from trainer.errors import InputError
from trainer.paytables.file_format import from_toml
from trainer.practice.drills.close import close_calls
from trainer.practice.drills.dealer import Dealer
from trainer.rules.spot import Spot
from trainer.solver.deals import deals_of
from trainer.solver.hand import Solution


def in_cents(share):
    return f"{float(share) * 125:.4f}¢"


def gap(deal, game):
    values = sorted({hold.ev for hold in Solution(deal, Spot(game, 5)).holds})
    return values[-1] - values[-2]


@pytest.mark.parametrize("name", ["jacks", "deuces"])
def test_every_close_call_has_two_different_plays_within_the_margin(request, name):
    game, margin = request.getfixturevalue(name), Fraction(1, 200)
    questions = questions_of(close_calls(Spot(game, 5), margin, 60, random.Random(1), in_cents))
    assert len(questions) == 60
    assert all(gap(question.deal, game) <= margin for question in questions)


def test_deals_come_as_often_as_they_do_in_play(deuces):
    every = deals_of(deuces.deck).weights.nonzero()[0]
    hands = [hand for _, hand in Dealer(deuces, random.Random(1)).fresh(every, 4000)]
    # C(48, 5) of C(52, 5) deals have no deuce; of the classes of deal, far more have none.
    assert sum(min(hand) >= 4 for hand in hands) / 4000 == pytest.approx(0.6588, abs=0.025)


def test_a_margin_that_nothing_meets_says_how_close_the_closest_is(jacks):
    with pytest.raises(InputError, match=r"The closest are 0\.\d+¢ apart"):
        close_calls(Spot(jacks, 5), Fraction(1, 10**9), 5, random.Random(1), in_cents)


def test_a_game_that_pays_nothing_has_no_close_calls():
    game = from_toml('format = 1\nname = "Nothing"\n[pays]\nflush = 0')
    with pytest.raises(InputError, match="worth the same"):
        close_calls(Spot(game, 5), Fraction(1), 5, random.Random(1), in_cents)
