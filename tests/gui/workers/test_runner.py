import gc
import multiprocessing
import os
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path

import pytest

from trainer.errors import InputError
from trainer.gui.workers.analysis import AnalysisEnded
from trainer.gui.workers.runner import Lane, Task
from trainer.progress import report_progress
from trainer.rules.notation import parse_hand

ENDLESS_JOB = """
import time
from functools import partial
from trainer.gui.workers.analysis import AnalysisProcess

analysis = AnalysisProcess()
analysis.run(partial(print, "working", flush=True), lambda share: True)
analysis.run(partial(time.sleep, 600), lambda share: True)
"""


class Table:
    pass


def until_stopped():
    while True:
        report_progress(0.5)
        time.sleep(0.01)


def test_asking_again_drops_the_earlier_answer(context, player):
    gate, answers, task = threading.Event(), [], Task(context.runner, context.prefs, Lane.THREAD)
    task.ask(lambda: gate.wait() and "old", tuple, answers.append)
    task.ask(lambda: "new", tuple, answers.append)
    gate.set()
    player.settle()
    assert answers == ["new"]


def test_an_answer_is_only_ever_shown_beside_its_own_question(context, player):
    page, answers, task = {"pay": 9}, [], Task(context.runner, context.prefs)
    task.ask(str, lambda: (page["pay"],), answers.append)
    page["pay"] = 8
    player.settle()
    assert (answers, task.answer, task.is_running) == ([], None, False)
    task.ask(str, lambda: (page["pay"],), answers.append)
    player.settle()
    assert (answers, task.answer) == (["8"], "8")
    page["pay"] = 7
    assert task.answer is None


def test_cancelled_work_stops_at_its_next_report(context, player, qtbot):
    shares, task = [], Task(context.runner, context.prefs)
    task.ask(until_stopped, tuple, print, progress=shares.append)
    qtbot.waitUntil(lambda: bool(shares))
    task.cancel()
    player.settle()
    assert set(shares) == {0.5}


def test_a_job_that_fails_frees_its_tables_without_a_collection(context, player):
    tables, errors = [], []

    def work():
        table = Table()
        tables.append(weakref.ref(table))
        raise LookupError

    gc.disable()
    try:
        Task(context.runner, context.prefs, Lane.THREAD).ask(work, tuple, print, errors.append)
        player.settle()
        assert (type(errors[0]), tables[0]()) == (LookupError, None)
    finally:
        gc.enable()


def test_a_slow_write_does_not_hold_up_a_verdict_and_closing_waits_for_it(window, player, qtbot):
    gate, written = threading.Event(), []
    window.context.runner.write(gate.wait, print)
    window.context.runner.write(lambda: written.append("note"), print)
    player.tap(" ")
    qtbot.waitUntil(lambda: bool(window.play.machine.table.round.solution), timeout=60_000)
    assert written == []
    gate.set()
    window.close()
    assert written == ["note"]


@pytest.mark.real_process
def test_a_killed_job_says_so_and_can_be_run_again_while_play_goes_on(window, player, qtbot, jacks):
    told, task = [], Task(window.context.runner, window)
    task.ask(until_stopped, tuple, print, told.append, lambda _share: told.append("working"))
    qtbot.waitUntil(lambda: bool(told), timeout=60_000)
    player.tap(" ")
    qtbot.waitUntil(lambda: window.context.best.value is not None, timeout=120_000)
    (child,) = multiprocessing.active_children()
    child.kill()
    player.press(" ")
    assert isinstance(told[-1], AnalysisEnded) and "Try again" in str(told[-1])
    assert window.play.machine.table.round.verdict
    window.banner.again.click()
    qtbot.waitUntil(lambda: told[-1] == "working", timeout=60_000)
    assert not window.banner.isVisible()
    task.ask(os.getpid, tuple, told.append)
    player.settle()
    assert told[-1] not in (child.pid, os.getpid()) and isinstance(told[-1], int)
    task.ask(parse_hand, lambda: ("Ah", jacks.deck), print, told.append)
    player.settle()
    assert type(told[-1]) is InputError


def test_no_child_outlives_a_window_that_is_killed():
    window = subprocess.Popen(
        [sys.executable, "-c", ENDLESS_JOB], stdout=subprocess.PIPE, cwd=Path(__file__).parents[3]
    )
    assert window.stdout.readline().strip() == b"working"
    window.kill()
    # The output ends only once every process that shares it has gone.
    assert window.communicate(timeout=30)[0] == b""
