"""The exam on 120 scripted players whose true loss is known, and how fast it starts and deals.

`pytest -s tests/benchmarks/test_exam.py` prints the table in docs/exam.md. The model's constants
were chosen on the population of seed 1, so any other seed is a fair test.
"""

import pickle
import random
import statistics
import subprocess
import sys
import time
from itertools import count

import pytest

from tests.practice.exam.players import SORTS, GarbledChart, population, sit
from trainer.practice.exam.exam import Exam
from trainer.practice.exam.result import Sheet
from trainer.practice.statistics import READY_LOSS
from trainer.rules.library import library_game
from trainer.rules.spot import Spot

SEED = 2


@pytest.fixture(scope="module")
def players():
    return list(population(SEED, each=5))


def share(flags):
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / max(1, len(flags)):.0%})"


@pytest.mark.parametrize("hands", [150, 100])
def test_scripted_players(players, hands):
    seeds = count(1000 * SEED)
    taken = [(player, loss, sit(player, next(seeds), hands)) for player, loss in players]
    print(f"\n{hands} hands: close | covered | median width | good pass | bad fail")
    for sort in (*SORTS, object):
        rows = [(loss, result) for player, loss, result in taken if isinstance(player, sort)]
        print(
            "All" if sort is object else sort.__name__,
            share([abs(r.loss - loss) <= max(loss / 3, 0.001) for loss, r in rows]),
            share([r.low <= loss <= r.high for loss, r in rows]),
            f"{100 * statistics.median(r.high - r.low for _, r in rows):.2f} points",
            share([r.is_ready(READY_LOSS) for loss, r in rows if loss <= 0.001]),
            share([not r.is_ready(READY_LOSS) for loss, r in rows if loss >= 0.004]),
            sep=" | ",
        )
    assert len(taken) >= 100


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
    exam = pickle.loads(pickle.dumps(Exam(Spot(game, 5), Sheet(SEED))))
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
