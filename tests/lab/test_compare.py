from dataclasses import replace
from fractions import Fraction

import pytest

from trainer import load_game, solve
from trainer.errors import InputError
from trainer.lab.break_even import answer
from trainer.lab.odds import chance_at_least_once
from trainer.lab.outcome_file import load_example


def test_the_example_of_two_holds_agrees_with_the_solver():
    solution = solve("Jh Qh Qs Kd Ah", load_game("jacks-or-better-9-6"))
    result = answer(load_example("two-holds"))
    evs = [ev.number for ev in result.shown.choices.values()]
    assert evs == [solution[0b00110].ev, solution[0b10011].ev]
    assert result.verdict() == "Q-Q is better by 0.1619. Break-even at royal = 975."


def test_a_higher_royal_favors_the_other_hold():
    table = replace(load_example("two-holds"), values={"royal": "2056"})
    assert answer(table).verdict().startswith("J-Q-A is better by 1.")


def test_each_choice_must_be_named_and_whole():
    with pytest.raises(InputError, match="start each outcome"):
        answer(replace(load_example("coin"), compare=True))
    table = load_example("two-holds")
    with pytest.raises(InputError, match=r"chances of .J-Q-A. add up"):
        answer(replace(table, outcomes=table.outcomes[:-1]))


def test_at_least_once():
    assert chance_at_least_once(Fraction(1, 6), Fraction(4)) == Fraction(671, 1296)
    royal = chance_at_least_once(Fraction(1, 40391), Fraction(1600))
    assert float(royal) == pytest.approx(1 - (1 - 1 / 40391) ** 1600)
    assert float(chance_at_least_once(Fraction(1, 10**90), Fraction(1000)) * 10**87) == 1
    with pytest.raises(InputError, match="as good as certain"):
        chance_at_least_once(Fraction(1, 2), Fraction(10**6))
