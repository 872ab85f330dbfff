import random
from collections import Counter

import pytest

from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.practice.drills.chart import Course, LineMastery
from trainer.practice.drills.drill import Topic
from trainer.practice.schedule import RunResult
from trainer.rules.cards import JACK
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.rules import Chart, ChartLine, Pattern

SETS, FLUSH_DRAW, PAIR, UNREACHED, NOTHING = range(5)


@pytest.fixture(scope="module")
def played():
    game = library_game("jacks-or-better-9-6")
    lines = (
        (Pattern(Form.KIND, 4), Pattern(Form.KIND, 3)),
        (Pattern(Form.TO_FLUSH, 4),),
        (Pattern(Form.KIND, 2),),
        (Pattern(Form.KIND, 3),),
    )
    return play_chart(
        Chart(game.deck, JACK, tuple(ChartLine(0, line) for line in lines)), Spot(game, 5)
    )


def test_a_line_is_drilled_against_the_lines_that_it_competes_with(played):
    drill = Course(played, {}).drill(PAIR, 5, random.Random(1))
    matched = [[play.line for play in played.chart.matches(q.deal)] for q in drill.questions]
    assert Counter(lines[0] for lines in matched) == {PAIR: 3, FLUSH_DRAW: 1, SETS: 1}
    assert all(PAIR in lines for lines in matched if lines[0] != SETS)
    assert drill.title == "Learn a chart: line 3"


def test_a_line_is_shown_beating_the_one_below(played):
    drill = Course(played, {}).drill(FLUSH_DRAW, 5, random.Random(1))
    matched = [[play.line for play in played.chart.matches(q.deal)] for q in drill.questions]
    assert [FLUSH_DRAW, PAIR, NOTHING] in matched


def test_every_pattern_of_a_line_is_dealt_however_rare(played):
    drill = Course(played, {}).drill(SETS, 5, random.Random(1))
    plays = {played.chart.play(question.deal)[1:] for question in drill.questions}
    assert {(SETS, 0), (SETS, 1)} <= plays


def test_the_charts_answer_is_always_a_best_hold(played):
    drill = Course(played, {}).drill(SETS, 200, random.Random(1))
    assert len(drill.questions) == 200
    for question in drill.questions:
        solution = Solution(question.deal, Spot(played.spot.game, 5))
        assert solution[played.chart.hold(question.deal)].ev == solution.best[0].ev


def test_learning_goes_on_from_the_first_line_not_yet_passed(played, clock):
    keys = [line.key for line in played.lines]
    passed, failed = RunResult(clock.now(), 5, 0, 5), RunResult(clock.now(), 5, 1, 5)
    sittings = {
        keys[SETS]: [failed, passed],
        keys[FLUSH_DRAW]: [passed, failed],
        keys[PAIR]: [passed],
    }
    course = Course(played, sittings)
    assert course.progress == [
        LineMastery.LEARNED,
        LineMastery.LEARNING,
        LineMastery.LEARNED,
        LineMastery.UNUSED,
        LineMastery.NEW,
    ]
    drill = course.drill(course.progress.index(LineMastery.LEARNING), 20, random.Random(1))
    subjects = [Topic.read(question.topic).subject for question in drill.questions]
    assert subjects == [keys[FLUSH_DRAW]] * 10 + [keys[NOTHING]] * 10


def test_a_line_that_is_never_played_says_so(played):
    with pytest.raises(InputError, match="never the best play"):
        Course(played, {}).drill(UNREACHED, 5, random.Random(1))
