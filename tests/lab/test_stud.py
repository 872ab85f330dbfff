from fractions import Fraction as F
from random import Random

import pytest

from trainer.errors import InputError
from trainer.lab.stud import Match, Stud, StudAction, StudCard, equilibria, game_value

BET, FOLD = StudAction


@pytest.mark.parametrize("ante", [F(1), F(5, 2)])
@pytest.mark.parametrize("bet", [F(0), F(40)])
@pytest.mark.parametrize("aces", [F(0), F(1, 13), F(1)])
def test_both_bet_and_the_game_is_fair_whatever_the_bet_and_share(ante, bet, aces):
    matrix = Stud(ante, bet, aces).matrix()
    assert matrix == [[0, ante], [-ante, 0]]
    assert equilibria(matrix) == [(BET, BET)]
    assert game_value(matrix) == 0


def test_the_table_of_deals_follows_the_rules():
    game, cards = Stud(F(2), F(5), F(1, 4)), (StudCard.ACE, StudCard.KING)
    assert game.deals()[cards] == F(3, 16)
    assert [game.payoff(cards, (a, b)) for a in StudAction for b in StudAction] == [7, 2, -2, 2]


def test_with_no_ante_every_choice_is_an_equilibrium():
    assert len(equilibria(Stud(ante=F(0)).matrix())) == 4


def test_a_matrix_with_no_pure_equilibrium_still_has_a_value():
    matrix = [[F(2), F(-1)], [F(-1), F(1)]]
    assert (equilibria(matrix), game_value(matrix)) == ([], F(1, 5))


def test_thousands_of_rounds_come_close_to_what_is_expected():
    match = Match(Stud(), Random(1))
    match.play(20_000, player_bets=0.5, computer_bets=1)
    assert match.rounds == 20_000
    assert match.expected[-1] == pytest.approx(-10_000, abs=300)
    assert 0 < abs(match.actual[-1] - match.expected[-1]) < 4 * 20_000**0.5


@pytest.mark.parametrize("bad", [{"ante": F(-1)}, {"bet": F(-1)}, {"aces": F(3, 2)}])
def test_impossible_rules_are_refused(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        Stud(**bad)
