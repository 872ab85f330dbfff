"""Making a lesson or a drill, with nothing cached, as when the game has just been chosen."""

import inspect
import random
from fractions import Fraction

from tests.practice.drills.charts import SHORT_CHART
from tests.support import FakeClock
from trainer.paytables.library import library_game
from trainer.practice.drills.chart import _played
from trainer.practice.drills.close import close_calls
from trainer.practice.drills.deal_losses import deal_losses
from trainer.practice.lessons.syllabus import Syllabus
from trainer.practice.level.answers import Answer
from trainer.rules.spot import Spot
from trainer.solver.deals import _deals
from trainer.strategy import kind_names
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.kinds import _hold_kinds

JACKS = Spot.of(library_game("jacks-or-better-9-6"))


def forget():
    for cached in (deal_losses, _played, _hold_kinds, _deals, kind_names.kind_namer):
        inspect.unwrap(cached, stop=lambda inner: hasattr(inner, "cache_clear")).cache_clear()


def from_cold(benchmark, work):
    return benchmark.pedantic(work, setup=forget, rounds=5, warmup_rounds=1)


def test_making_a_lesson_for_a_player_with_2000_answers(benchmark):
    rng, now = random.Random(1), FakeClock().now()
    deals = [tuple(rng.sample(range(52), 5)) for _ in range(2000)]
    answers = [Answer(now, JACKS, deal, SHORT_CHART.hold(deal)) for deal in deals]
    plan = from_cold(
        benchmark, lambda: Syllabus(ChartSet((SHORT_CHART,)), JACKS, answers).lesson(rng)
    )
    assert plan.length == 12


def test_starting_close_calls(benchmark):
    margin, rng = Fraction(1, 100), random.Random(1)
    assert from_cold(benchmark, lambda: close_calls(JACKS, margin, 100, rng, str)).length == 100
