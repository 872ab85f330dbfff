from fractions import Fraction as F

import pytest

from trainer.errors import InputError
from trainer.lab import odds
from trainer.lab.notation import percent_text


@pytest.mark.parametrize(
    "text",
    ["1/4", "25%", ".25", "3 to 1", "3:1", "6-to-2", "3 To 1 against", "1 in 4", "2 out of 8"],
)
def test_every_form_of_a_chance_converts_to_the_others(text):
    forms = odds.ChanceForms.of(odds.read_chance(text))
    assert forms == odds.ChanceForms("1/4", "25%", "3 to 1", "1 in 4")


def test_odds_on_favour_the_event():
    assert odds.read_chance("3 to 1 on") == F(3, 4)


def test_nine_outs_of_47_are_4_22_to_1():
    forms = odds.ChanceForms.of(odds.chance_of_outs(F(9), F(47)))
    assert (forms.percentage, forms.odds_against) == ("19.15%", "4.22 to 1")


def test_two_cards_to_come_miss_only_if_both_do():
    assert odds.chance_of_outs(F(9), F(47), F(2)) == 1 - F(38, 47) * F(37, 46)


def test_50_to_call_into_150_is_3_to_1_and_needs_a_quarter():
    forms = odds.ChanceForms.of(odds.equity_needed(F(50), F(150)))
    assert (forms.odds_against, forms.percentage) == ("3 to 1", "25%")


def test_a_run_of_five_at_84_93_percent_is_44_19_percent():
    assert percent_text(odds.chance_of_run(odds.read_chance("84.93%"), F(5))) == "44.19%"


def test_a_long_run_is_still_accurate():
    assert float(odds.chance_of_run(F("0.9999"), F(50_000))) == pytest.approx(0.9999**50_000)


def test_50000_points_at_0_27_take_185186_hands():
    assert odds.hands_to_target(F(50_000), F("0.27")) == 185_186
    assert odds.hands_to_target(F(27), F("0.27")) == 100


def test_a_chance_short_of_certain_is_never_shown_as_certain():
    assert percent_text(F("0.999999")) == "99.9999%"
    assert percent_text(F(1, 649_740)) == "0.000154%"
    assert odds.ChanceForms.of(F(0)).one_in == "never"


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: odds.read_chance("19"),
        lambda: odds.read_chance("0 to 0"),
        lambda: odds.read_chance("1 in 0"),
        lambda: odds.read_chance("2-1"),
        lambda: odds.chance_of_outs(F(48), F(47)),
        lambda: odds.equity_needed(F(0), F(5)),
        lambda: odds.chance_of_run(F(1, 2), F(5, 2)),
        lambda: odds.chance_of_run(F(1, 3), F(100_000)),
        lambda: odds.hands_to_target(F(5), F(0)),
    ],
)
def test_impossible_questions_are_refused(attempt):
    with pytest.raises(InputError):
        attempt()
