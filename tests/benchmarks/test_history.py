"""With 1,000,000 hands stored: launch, saves, Review, and the memory that an export takes."""

import gc
import itertools
import os
import statistics
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtCore import QEventLoop, Qt, QTimer

from tests.benchmarks.big_history import HANDS, fill
from tests.storage.players import Player, settle
from tests.support import FakeClock
from trainer.app.launch import Request
from trainer.gui.application import start
from trainer.rules.spot import Spot
from trainer.storage.history import History, sessions
from trainer.storage.history.answers import UNAIDED, latest_answers

#: Opens the real window, visits each of Review's views, exports, and prints its peak memory in KB.
EXPORT = """
import re, sys, time
from pathlib import Path
from PySide6.QtWidgets import QApplication
from trainer.gui.application import start
from trainer.gui.shell.responsiveness import keep_responsive
from trainer.app.launch import Request
from trainer.practice.clock import Clock

def settle():
    application.processEvents()
    while not window.context.runner.is_idle:
        time.sleep(0.01)
        application.processEvents()

application = QApplication()
window = start(Request(), Clock())
keep_responsive(window)
page = window.open_page("review")
for view in page.views:
    page.show_view(view)
    settle()
page.transfer.export(Path(sys.argv[1]), page.picker.scope)
settle()
window.close()
print(re.search("VmHWM:[^0-9]*([0-9]+)", Path("/proc/self/status").read_text())[1])
"""


@pytest.fixture(scope="module")
def big_home(tmp_path_factory):
    return fill(tmp_path_factory.mktemp("big"))


@pytest.fixture
def history(big_home):
    with closing(History(big_home)) as opened:
        yield opened


@pytest.fixture
def as_in_the_window():
    """The window collects garbage in small steps of its own."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("size", ["empty", "million"])
def test_the_historys_share_of_a_launch(benchmark, big_home, home, size):
    def open_history():
        with closing(History(big_home if size == "million" else home)) as history:
            return history.ungraded(), history.session_totals("new")

    assert benchmark.pedantic(open_history, rounds=20, warmup_rounds=1) == ([], {})


def time_saves(benchmark, history, player):
    records = iter(player.play_many(300, slip_rate=0.5))
    # The pause lets any other thread get back to its work, as it would between hands.
    benchmark.pedantic(
        lambda: history.save(next(records), 0), setup=lambda: time.sleep(0.003), rounds=300
    )
    settle(history)
    assert history.session_totals(player.session)[Spot(player.stake.game, 5)].deals > 0
    sessions.delete_session(history, player.session)


@pytest.mark.parametrize("hands", [1, 100])
def test_saving_a_hand(benchmark, history, jacks, hands):
    time_saves(benchmark, history, Player(jacks, hands, session="timed", hands=hands))


def test_a_games_latest_answers(benchmark, history, jacks):
    answers = benchmark(latest_answers, history, jacks.id, UNAIDED, 5000)
    assert len(answers) == 5000


@pytest.fixture
def window(qtbot, big_home, monkeypatch, as_in_the_window):
    from trainer.gui.pages.review import page  # noqa: F401  (the window loads it ahead)

    monkeypatch.setenv("VPTRAINER_HOME", str(big_home))
    opened = start(Request(seed=1), FakeClock())
    longest_stall(opened, lambda: None)
    yield opened
    opened.close()


def longest_stall(window, action):
    """Act, run the window until all is shown, and return its longest pause in seconds."""
    loop, timer, ticks, idle = QEventLoop(), QTimer(interval=1), [time.perf_counter()], []

    def tick():
        ticks.append(time.perf_counter())
        idle.append(window.context.runner.is_idle)
        if idle[-5:] == [True] * 5:
            loop.quit()

    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    action()
    timer.start()
    loop.exec()
    timer.stop()
    return max(later - earlier for earlier, later in itertools.pairwise(ticks))


def time_in_window(benchmark, window, action, rounds=7):
    stalls = []
    benchmark.pedantic(lambda: stalls.append(longest_stall(window, action)), rounds=rounds)
    print(f"\n{benchmark.name}: the longest stall is {1000 * statistics.median(stalls):.0f} ms")


def test_opening_review(benchmark, window):
    time_in_window(benchmark, window, lambda: window.open_page("review"), rounds=1)
    assert "an hour" in window.pages["review"].headline.sentence.text()


@pytest.mark.parametrize("shown", ["mistakes", "every hand", "sessions"])
@pytest.mark.parametrize("first_day", [None, date(2021, 1, 1)], ids=["all", "five years"])
def test_showing_the_history(benchmark, window, shown, first_day):
    page = window.open_page("review")
    page.hands.show_all(mistakes_only=shown == "mistakes")
    page.picker.pick(replace(sessions.ALL, first_day=first_day), "x")
    longest_stall(window, lambda: page.show_view("Sessions" if shown == "sessions" else "Hands"))
    time_in_window(benchmark, window, page.view.refresh)
    assert not page.view.message.isVisible()


def test_sorting_and_filtering_the_log(benchmark, window):
    page = window.open_page("review")
    longest_stall(window, page.show_mistakes)
    tab, columns = page.hands, itertools.count(2)

    def sort_and_filter():
        column = next(columns)
        tab.filters.cost.select(10_000 * (column % 2))
        tab.table.horizontalHeader().setSortIndicator(column, Qt.SortOrder.AscendingOrder)

    time_in_window(benchmark, window, sort_and_filter, rounds=9)
    assert tab.model.rowCount() > 90_000


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory as Linux reports it")
def test_exporting_everything_from_the_window(benchmark, big_home, tmp_path):
    command = [sys.executable, "-c", EXPORT, tmp_path / "log.csv"]
    environment = os.environ | {"VPTRAINER_HOME": str(big_home)}
    peak = benchmark.pedantic(lambda: subprocess.check_output(command, env=environment))
    print(f"\nThe window's peak while exporting: {int(peak) / 1024:.0f} MB")
    with (tmp_path / "log.csv").open("rb") as file:
        assert sum(1 for _ in file) == 1 + HANDS


@pytest.mark.parametrize(("name", "other_lines"), [("log.csv", 1), ("log.json", 2)])
def test_exporting_everything_from_the_command_line(
    benchmark, big_home, tmp_path, name, other_lines
):
    command = [sys.executable, "-m", "trainer", "log", "-o", tmp_path / name]
    environment = os.environ | {"VPTRAINER_HOME": str(big_home)}
    benchmark.pedantic(lambda: subprocess.check_call(command, env=environment))
    with (tmp_path / name).open("rb") as file:
        assert sum(1 for _ in file) == other_lines + HANDS
