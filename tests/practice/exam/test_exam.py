import pickle
import random
from dataclasses import replace

import pytest

from tests.practice.exam.players import Overlooks, Taste, sit
from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.practice.exam.exam import Exam
from trainer.practice.exam.result import ExamResult, ExamState
from trainer.practice.leaks import Choice
from trainer.practice.statistics import READY_LOSS
from trainer.rules.cards import JACK
from trainer.rules.spot import Spot
from trainer.solver.game import analyze
from trainer.solver.hand import Solution
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.rules import Chart, ChartLine, Pattern, last_resort


def test_a_perfect_player_is_ready_and_has_no_habits(deuces):
    result = sit(Taste(deuces, {}), seed=1)
    assert result.is_ready(READY_LOSS)
    assert (result.low, result.leaks) == (0, ())
    assert result.high < 0.001


def test_a_taste_for_kickers_is_found_and_priced(jacks):
    player = Taste(jacks, {"low pair with a kicker": 0.16})
    result = sit(player, seed=2, hands=100)
    assert result.low <= player.loss() <= result.high
    assert result.loss == pytest.approx(player.loss(), rel=1 / 3)
    assert result.leaks[0].choice == Choice("low pair with a kicker", "low pair")
    assert not result.is_ready(READY_LOSS)


def test_following_your_chart_costs_something_and_is_no_habit(jacks, clock):
    spot = Spot(jacks, 5)
    chart = Chart(jacks.deck, JACK, (ChartLine(0, (Pattern(Form.KIND, 2),)), last_resort(0)))
    exam = Exam(spot, ExamState(5, 30), ChartSet((chart,), ()))
    while not exam.is_over:
        exam.answer(chart.hold(exam.question().deal))
    result = exam.result(clock.now())
    assert result.leaks == ()
    assert 0 < result.chart_loss <= result.loss


def test_a_paused_exam_goes_on_with_its_answers(jacks):
    spot, player, rng = Spot(jacks, 5), Overlooks(jacks, "4 to a flush", 1), random.Random(0)
    exam = Exam(spot, ExamState(3, 25))
    while exam.answered < 20:
        exam.answer(player.hold(exam.question().deal, rng))
    stranger = (7, (0, 1, 2, 3, 4), 0)
    sheet = exam.sheet._replace(answers=(*exam.sheet.answers, stranger))
    resumed = pickle.loads(pickle.dumps(Exam(spot, sheet)))
    assert resumed.sheet == exam.sheet
    assert resumed.question() == resumed.question() == exam.question()


def test_a_game_that_pays_nothing_has_no_exam(jacks):
    idle = replace(jacks, pays=tuple(tuple(0 * pay for pay in pays) for pays in jacks.pays))
    with pytest.raises(InputError, match="needs no exam"):
        Exam(Spot(idle, 5), ExamState(1))


@pytest.mark.parametrize(
    ("losses", "words"),
    [
        ((0.0024, 0.0014, 0.0044), "about 99.3% (99.1 to 99.4), where perfect is 99.54%."),
        ((0.0001, 0, 0.0004), "about 99.53% (99.50 to 99.54), where perfect is 99.54%."),
    ],
)
def test_no_figure_is_rounded_past_perfect_play(clock, losses, words):
    assert ExamResult(clock.now(), 150, 0.995439, *losses, ()).sentence.endswith(words)


def test_ordinary_strategy_in_a_feature_game_costs_what_the_solver_says(clock):
    spot = Spot.of(library_game("multi-strike-jacks-or-better-9-6"))
    exam, analysis = Exam(spot, ExamState(4)), analyze(spot)
    while not exam.is_over:
        exam.answer(Solution(exam.question().deal, spot.plain).best[0].mask)
    true_loss = float(analysis.optimal_return - analysis.ordinary_return)
    assert exam.result(clock.now()).loss == pytest.approx(true_loss, rel=1 / 3)
