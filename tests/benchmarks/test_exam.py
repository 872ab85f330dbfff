"""How quickly the exam starts and deals."""

import random
import statistics
import subprocess
import sys
import time

import numpy as np
import pytest

from tests.practice.level.players import hold_for, spot_of
from tests.practice.level.populations import chart_follower
from trainer.app.exam import exam_alone
from trainer.practice.level.result import READY_LOSS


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


def test_from_an_answer_to_the_next_deal():
    """The player has many small habits, which is slowest."""
    spot, rng, times = spot_of("deuces-wild-nsud"), np.random.default_rng(0), []
    player = chart_follower(spot, random.Random(1))
    exam = exam_alone(spot, READY_LOSS, random.Random(0), 500)
    while question := exam.next():
        hold, start = hold_for(player, question, rng), time.thread_time()
        exam.answer(hold)
        times.append(1000 * (time.thread_time() - start))
    print(f"\nmedian {statistics.median(times):.2f} ms, most {max(times):.0f} ms")
    assert len(times) == 500
