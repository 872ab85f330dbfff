"""The exam on scripted players whose true loss is known, and how fast it starts and deals.

`pytest -s tests/benchmarks/test_exam.py` prints the tables in docs/learning.md. The model's
constants were chosen on the population of seed 1, so any other seed is a fair test.
"""

import copy
import pickle
import random
import statistics
import subprocess
import sys
import time

import numpy as np
import pytest

from tests.benchmarks.strangers import sit_by_pipes, strangers
from tests.practice.exam.players import GarbledChart, population
from tests.support import FakeClock
from trainer.paytables.library import library_game
from trainer.practice.exam.exam import Exam
from trainer.practice.exam.result import ExamState
from trainer.practice.statistics import READY_LOSS
from trainer.rules.spot import Spot

SEED = 3


def share(flags):
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / max(1, len(flags)):.0%})"


def print_table(title, rows):
    """A row is a sort of player, the true loss, the estimate and the ends of its range."""
    print(f"\n{title}: close | covered | median width | good pass | bad fail")
    for name in (*dict.fromkeys(sort for sort, *_ in rows), "All"):
        true, loss, low, high = np.array([rest for sort, *rest in rows if name in (sort, "All")]).T
        print(
            name,
            share(abs(loss - true) <= np.maximum(true / 3, 0.001)),
            share((low <= true) & (true <= high)),
            f"{100 * np.median(high - low):.2f} points",
            share(loss[true <= 0.001] <= READY_LOSS),
            share(loss[true >= 0.004] > READY_LOSS),
            sep=" | ",
        )


def test_scripted_players():
    """The first 100 hands of an exam are those of a shorter one, so one sitting gives both."""
    tables = {100: [], 150: []}
    for seed, (player, loss) in enumerate(population(SEED, each=5), 1000 * SEED):
        exam, rng = Exam(Spot(player.game, 5), ExamState(seed)), random.Random(seed)
        for hands, rows in tables.items():
            while exam.answered < hands:
                exam.answer(player.hold(exam.question().deal, rng))
            result = copy.deepcopy(exam).result(FakeClock().now())
            rows.append((type(player).__name__, loss, result.loss, result.low, result.high))
    for hands, rows in tables.items():
        print_table(f"{hands} hands", rows)
    assert len(rows) >= 100


def test_strangers():
    rows = [
        (player.func.__name__, loss, *sit_by_pipes(game, player, seed))
        for seed, (game, player, loss) in enumerate(strangers(SEED, each=2))
    ]
    print_table("Strangers", rows)
    assert len(rows) >= 50


@pytest.mark.parametrize("game", ["jacks-or-better-9-6", "deuces-wild-nsud"])
def test_from_the_command_to_the_first_hand(benchmark, game):
    def first_hand():
        command = [sys.executable, "-m", "trainer", "exam", "-g", game]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(command, text=True, **pipes) as exam:
            hand = exam.stdout.readline()
            exam.kill()
        return hand

    assert len(benchmark.pedantic(first_hand, rounds=5, warmup_rounds=1).split()) == 5


def test_an_answer_and_a_deal():
    """In the window these are two key presses. The player has many habits, which is slowest."""
    game = library_game("double-double-bonus-9-6")
    player = GarbledChart.pick(game, random.Random(SEED))
    exam = pickle.loads(pickle.dumps(Exam(Spot(game, 5), ExamState(SEED))))
    deals, answers = [], []
    while not exam.is_over:
        start = time.perf_counter()
        hand = exam.question().deal
        deals.append(time.perf_counter() - start)
        hold, start = player.hold(hand, None), time.perf_counter()
        exam.answer(hold)
        answers.append(time.perf_counter() - start)
    for name, times in (("deal", deals), ("answer", answers)):
        median, most = 1000 * statistics.median(times), 1000 * max(times)
        print(f"\n{name}: median {median:.1f} ms, most {most:.1f} ms")
    assert len(deals) == 150
