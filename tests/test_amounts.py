from fractions import Fraction as F

import pytest

from trainer.amounts import read_amount
from trainer.errors import InputError


@pytest.mark.parametrize(
    ("text", "value", "is_money"),
    [
        ("$1,234.50", "1234.5", True),
        ("1.234,50", "1234.5", False),
        ("1.234,50 €", "1234.5", True),
        ("1 200", "1200", False),
        ("1\u202f200,5", "1200.5", False),
        ("CHF 1'200.-", "1200", True),
        ("1,200", "1200", False),
        ("1.234.567", "1234567", False),
        ("25c", "0.25", True),
        ("25¢", "0.25", True),
        (" .25 ", "0.25", False),
        ("0,25", "0.25", False),
        ("0.250", "0.25", False),
        ("$2.5k", "2500", True),
        ("zł 40", "40", True),
        ("٨٠٠", "800", False),
        ("-3", "-3", False),
    ],
)
def test_an_amount_is_read_as_people_type_it(text, value, is_money):
    assert read_amount(text, symbol="zł") == (F(value), is_money)


@pytest.mark.parametrize("text", ["2.400", "$1.200"])
def test_a_point_that_could_mark_thousands_is_refused_with_both_readings(text):
    with pytest.raises(InputError, match=r"could be \d{4} or \d\.\d"):
        read_amount(text)


@pytest.mark.parametrize("text", ["", "nan", "12 34", "1,2,3", "1.2.3", "$", "5 coins", "9" * 99])
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match="amount"):
        read_amount(text)
