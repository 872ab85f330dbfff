import contextlib
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.errors import InputError
from trainer.lab.expression import evaluate
from trainer.lab.polynomial import UNKNOWN, Formula

VALUES = {"E": Fraction(1, 4), "F": Fraction(2, 5), "P": 100, "B": 150, "x": 7, "pot": 30}
seeded = settings(max_examples=300)


def value(text):
    return evaluate(text, VALUES, lambda name: Formula.of(VALUES[name])).number


def formula(text):
    return evaluate(text, ["x"], lambda name: UNKNOWN)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("E(1-F)(P+B)", "75/2"),
        ("30x", 210),
        ("43/47", "43/47"),
        ("25%", "1/4"),
        ("3^4", 81),
        ("3**4", 81),
        ("2x²", 98),
        ("-3^2", -9),
        ("2^3^2", 512),
        ("2^-2", "1/4"),
        ("2^3x", 56),
        ("8-3-2", 3),
        ("8/4/2", 1),
        ("1/3(1-F)", "1/5"),
        ("(1-F)2/3", "2/5"),
        ("50% pot", 15),
        ("−20 × 3 ÷ 4", -15),
        ("-$1,250.50", "-1250.5"),
        ("0.1+.2", "3/10"),
        ("FP", 40),
        ("2[P+B]", 500),
        ("1e-3", "1/1000"),
        ("2E-1", "-1/2"),
        ("2 - -3", 5),
    ],
)
def test_arithmetic_is_read_as_people_write_it(text, expected):
    assert value(text) == Fraction(expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Enter"),
        ("1 +", "missing after"),
        ("(1", "never closed"),
        ("1)", "never opened"),
        ("1 1/2", "sign is missing"),
        ("1.2.3", "sign is missing"),
        ("10%3", "sign is missing"),
        ("0,250", "comma"),
        ("1,5", "comma"),
        ("Pot", 'mean "pot"'),
        ("stack", "has no value"),
        ("1/(x-7)", "divides by zero"),
        ("0^-1", "divides by zero"),
        ("9^9^9", "exponent is too large"),
        ("1e999999999", "exponent is too large"),
        ("(9^99)^99", "too large"),
        ("(0.99^999)^999", "too many digits"),
        ("4^0.5", "whole number"),
        ("1+" * 300 + "1", "too long"),
        ("(" * 200 + "1" + ")" * 200, "nested"),
        ("1^" * 200 + "1", "nested"),
        ("__import__('os')", "no meaning"),
        ("pot.real", "no meaning"),
    ],
)
def test_bad_arithmetic_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        value(text)


@pytest.mark.parametrize(("text", "cause"), [("2^x", "exponent"), ("(1+x)^21", "limit of 20")])
def test_the_unknown_has_limits_of_its_own(text, cause):
    with pytest.raises(InputError, match=cause):
        formula(text)


@seeded
@given(st.text() | st.text("0123456789x()+-*/^%.,e ²⁻−", max_size=30))
def test_any_text_gives_a_value_or_a_message(text):
    try:
        result = formula(text)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert result.degree <= 20


def _joined(parts):
    def join(left, sign, right):
        (a, x), (b, y) = left, right
        if sign == "/" and not y:
            return left
        results = {"+": x + y, "-": x - y, "*": x * y, "": x * y, "/": x / (y or 1)}
        return f"({a}){sign}({b})", results[sign]

    powers = st.builds(lambda p, n: (f"({p[0]})^{n}", p[1] ** n), parts, st.integers(0, 2))
    return st.builds(join, parts, st.sampled_from(["+", "-", "*", "", "/"]), parts) | powers


LEAVES = st.one_of(
    st.just(("x", Fraction(7))),
    st.integers(-99, 99).map(lambda n: (str(n), Fraction(n))),
    st.integers(0, 99).map(lambda n: (f"{n}%", Fraction(n, 100))),
)


@seeded
@given(st.recursive(LEAVES, _joined, max_leaves=8))
def test_generated_expressions_agree_with_plain_fractions(case):
    text, expected = case
    with contextlib.suppress(InputError):  # The powers may pass the limit on the unknown.
        assert formula(text).at(Fraction(7)) == expected
    assert value(text) == expected
