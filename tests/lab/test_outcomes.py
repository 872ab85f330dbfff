import math
from dataclasses import replace
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.errors import InputError
from trainer.lab.break_even import answer
from trainer.lab.outcome_file import load_example
from trainer.lab.outcomes import Outcome, OutcomeTable, table_of_draws, work_out


def table(*rows, unknown=None, **values):
    return OutcomeTable(tuple(Outcome("", *row) for row in rows), values, unknown)


def break_evens(subject):
    return [root.value for root in answer(subject).break_even]


def test_a_coin_that_wins_3_or_loses_1_is_worth_1():
    worked = work_out(load_example("coin"))
    assert [row.ev.number for row in worked.rows] == [F(3, 2), F(-1, 2)]
    assert worked.ev.number == 1


def test_the_semi_bluff_follows_its_formula():
    pot, bet, equity, fold = 80, 200, F(1, 5), F(3, 10)
    values = {"P": "80", "B": "200", "E": "20%", "F": "0.3"}
    result = answer(replace(load_example("semi-bluff"), values=values))
    called = equity * (pot + bet) - (1 - equity) * bet
    assert result.shown.ev.number == fold * pot + (1 - fold) * called
    assert [root.value for root in result.break_even] == [called / (called - pot)]


@pytest.mark.parametrize(("river", "expected"), [("150", F(413, 1259)), ("120", F(208, 631))])
def test_the_continuation_bet_breaks_even_at_the_exact_fraction(river, expected):
    example = load_example("continuation-bet")
    assert break_evens(replace(example, values=example.values | {"river": river})) == [expected]


def test_the_verdict_gives_the_fraction_and_the_percentage():
    verdict = answer(load_example("continuation-bet")).verdict()
    assert verdict == "Break-even at x = 413/1259 (32.8%)."


@pytest.mark.parametrize(
    ("subject", "cause"),
    [
        (table(("0.5", "1"), ("0.4", "1")), "0.9, which is 0.1 less than 1"),
        (table(("2/3", "1"), ("2/3", "1")), r"1/3 \(0.3333\) more than 1"),
        (table(("0.3333333", "1"), ("0.6666666", "1")), "0.0000001 less"),
        (table(("1.2", "1"), ("-0.2", "1")), "outcome 1 is 1.2, which is 0.2 above 1"),
        (table(("-5%", "1"), ("105%", "1")), "0.05 below 0"),
        (table(("x", "1"), ("0.9-x", "1"), unknown="x"), "0.1 less than 1"),
        (table(("x", "1"), ("0.5", "1"), unknown="x"), "off by x − 0.5"),
        (table(("2+x^2", "1"), ("-1-x^2", "1"), unknown="x"), "No value of x"),
        (table(("x", "1"), ("1-x", "1"), unknown="x", x="2"), "1 above 1"),
        (table(("1", "a"), a="b", b="a"), "itself"),
        (table(("1", "stack"), pot="1"), 'profit of outcome 1: "stack" has no value'),
        (table(("1", "1"), unknown="2x"), "cannot be a name"),
        (table(), "no outcomes"),
    ],
)
def test_a_bad_table_is_refused_saying_by_how_much(subject, cause):
    with pytest.raises(InputError, match=cause):
        answer(subject)


def test_values_may_use_one_another_in_any_order_and_at_any_depth():
    chain = {f"v{i}": "(" * 30 + f"v{i + 1}+1" + ")" * 30 for i in range(99)} | {"v99": "0"}
    assert work_out(table(("1", "v0"), **chain)).ev.number == 99


@pytest.mark.parametrize(
    ("profit", "expected"),
    [
        ("(3x-1)^2", [F(1, 3)]),
        ("(x+500)(x-2)", [-500, 2]),
        ("100/x - 4", [25]),
        ("1/(x-1)", []),
        ("(x-1)^2/(x-1)", []),
        ("x^2+1", []),
    ],
)
def test_break_even_is_found_for_curves_but_never_at_a_division_by_zero(profit, expected):
    assert break_evens(table(("1", profit), unknown="x")) == expected


def test_only_values_that_keep_the_chances_possible_count():
    twice = table(("x^2", "1"), ("2x(1-x)", "-1"), ("(1-x)^2", "-1"), unknown="x")
    assert break_evens(twice) == [pytest.approx(math.sqrt(0.5), abs=1e-15)]
    assert break_evens(table(("x", "0"), ("1-x", "-1"), unknown="x")) == [1]


def test_it_says_when_there_is_no_break_even_or_nothing_else():
    winning = answer(table(("x", "5"), ("1-x", "1"), unknown="x"))
    assert "no break-even: the EV is above 0" in winning.verdict()
    assert "every value" in answer(table(("1/2", "x"), ("1/2", "-x"), unknown="x")).verdict()


def test_the_curve_covers_the_possible_values():
    curve = answer(table(("x", "30"), ("1-x", "-20"), unknown="x")).curve()
    assert (curve[0], curve[-1]) == ((0, -20), (1, 30))


@settings(max_examples=40)
@given(st.lists(st.fractions(-50, 50, max_denominator=30), min_size=1, max_size=6))
def test_every_root_of_a_product_is_found_exactly(roots):
    profit = "".join(f"(x-({root}))" for root in roots)
    assert break_evens(table(("1", profit), unknown="x")) == sorted(set(roots))


@pytest.mark.parametrize(
    ("included", "ev", "words"),
    [(True, F(54, 47), "and include"), (False, F(7, 47), "not include")],
)
def test_a_hold_becomes_a_table_that_says_whether_the_stake_is_in(included, ev, words):
    draws = [("Royal", 0, F(800)), ("Flush", 9, F(6)), ("Nothing", 38, F(0))]
    subject = table_of_draws("Four to a flush", draws, stake_included=included)
    assert work_out(subject).ev.number == ev
    assert len(subject.outcomes) == 2
    assert words in subject.note
