from fractions import Fraction

import pytest

from trainer import figures
from trainer.practice.conclusions import NextStep, on_play
from trainer.practice.statistics import skill
from trainer.practice.tally import Totals

BET = 1_250_000


def totals_of(hands, mistakes, each_bets, chart_share=0):
    each = round(each_bets * BET)
    return Totals(
        graded=hands,
        mistakes=mistakes,
        graded_wager_micros=hands * BET,
        wager_squares=hands * BET**2,
        loss_micros=mistakes * each,
        loss_squares=mistakes * each**2,
        chart_loss_micros=round(chart_share * mistakes * each),
    )


@pytest.mark.parametrize(
    ("totals", "words", "step"),
    [
        (Totals(deals=4), "Nothing to judge yet", NextStep.PLAY),
        (totals_of(1, 0, 0), "No mistakes in 1 graded hand,", NextStep.PLAY),
        (
            totals_of(1, 1, 1.8),
            "1 mistake in 1 graded hand would cost you $2.25",
            NextStep.MISTAKES,
        ),
        (totals_of(200, 20, 0.1), "gave up 1.00% of what you bet;", NextStep.LEAKS),
        (totals_of(200, 20, 0.1, 0.9), "mostly by what your chart", NextStep.CHART),
        (totals_of(500, 0, 0), "gave up nothing: good, but", NextStep.EXAM),
        (totals_of(20_000, 100, 0.05), "you are ready", NextStep.BANKROLL),
    ],
)
def test_play_comes_to_one_conclusion_and_one_next_step(totals, words, step):
    sentence, found = on_play(totals, skill([(totals, Fraction(9954, 10_000))], 0), figures.cost)
    assert (words in sentence, found) == (True, step)


def test_a_player_who_has_passed_the_exam_is_not_sent_back_to_it():
    totals = totals_of(500, 0, 0)
    level = skill([(totals, Fraction(9954, 10_000))], 0)
    assert on_play(totals, level, figures.cost, has_passed=True)[1] is NextStep.BANKROLL


def test_accuracy_is_rounded_one_way_and_is_100_only_when_perfect():
    shares = (Fraction(2, 38), Fraction(9999, 10_000), 1, None)
    assert list(map(figures.accuracy, shares)) == ["5.3%", "99.9%", "100%", "–"]
