"""The charts' promised lines, losses and times. The whole library takes a few minutes.

Every timing starts with no answer in the disk cache, unless its test says otherwise.
"""

import json
import subprocess
import sys
import tempfile
import timeit
from fractions import Fraction
from functools import partial

import pytest

from tests.strategy.charts.reading.support import CASES, cases, spot_of
from tests.strategy.charts.support import check_reading, points
from tests.support import reference, with_pays
from trainer.app.chart_meter import meter_card
from trainer.app.charts import player_chart
from trainer.paytables.file_format import to_toml
from trainer.paytables.library import library_game, library_ids
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.pricing import report_on
from trainer.strategy.charts.rules import ChartLevel
from trainer.strategy.charts.search import make_chart

JACKS, DEUCES = "jacks-or-better-9-6", "deuces-wild-full-pay"
#: Level, game, the limit asked for, and the most lines and loss allowed.
TARGETS = [
    ("simple", JACKS, None, 16, "0.06"),
    ("simple", JACKS, 20, 20, "0.02"),
    ("simple", DEUCES, None, 26, "0.05"),
    ("expert", JACKS, None, 32, "0.00002"),
    ("expert", "double-bonus-10-7-5", None, 45, "0.0007"),
    ("expert", DEUCES, None, 50, "0.0004"),
]
PUBLISHED = {
    game["id"]: game["published"]["basic_chart_percent"]
    for game in reference("games")
    if "basic_chart_percent" in game["published"]
}
ULTIMATE_X = "ultimate-x-double-double-bonus-9-6"
#: Runs the command, and prints its peak memory in KB on standard error. Its first argument is the
#: folder for cached answers; compiled code stays where it is.
MEASURED = """
import pathlib, re, sys
from trainer import cache
from trainer.cli import main
cache.cache_dir = lambda: pathlib.Path(sys.argv[1])
try:
    main(sys.argv[2:])
finally:
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr)
"""


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    report_on(ChartSet((make_chart(Spot.of(library_game(JACKS))).chart,)), spot_of(ULTIMATE_X))


@pytest.fixture(autouse=True)
def _no_cached_answers(tmp_path, monkeypatch):
    monkeypatch.setattr("trainer.cache.cache_dir", lambda: tmp_path)


@pytest.fixture
def command(tmp_path):
    """Run `vptrainer` in a new process, and give its JSON and its peak memory in MB."""

    def run(*arguments, cached=False):
        answers = tmp_path if cached else tempfile.mkdtemp(dir=tmp_path)
        line = [sys.executable, "-c", MEASURED, answers, *arguments, "--json"]
        done = subprocess.run(line, capture_output=True, check=True)
        return json.loads(done.stdout), int(done.stderr.split()[-1]) / 1000

    return run


@pytest.fixture
def chart(benchmark):
    def search(game, level, lines=None):
        arguments = (Spot.of(library_game(game)), ChartLevel(level), lines)
        played = benchmark.pedantic(make_chart, arguments, rounds=1)
        benchmark.extra_info.update(lines=len(played.lines), loss=float(points(played.loss)))
        check_reading(played, per_line=12)
        assert not any(line.rule.competing for line in played.lines)
        return played

    return search


@pytest.mark.parametrize(("level", "game", "asked", "lines", "loss"), TARGETS)
def test_named_charts_meet_their_figures(chart, level, game, asked, lines, loss):
    played = chart(game, level, asked)
    assert len(played.lines) <= lines
    assert points(played.loss) <= Fraction(loss)


@pytest.mark.parametrize("game", PUBLISHED)
def test_basic_charts_return_what_the_published_ones_do(chart, game):
    played = chart(game, "basic")
    assert len(played.lines) <= 60
    assert points(played.chart_return) >= Fraction(PUBLISHED[game]) - Fraction("0.0002")


@pytest.mark.parametrize("game", library_ids())
def test_every_library_game_has_an_expert_chart_that_is_nearly_perfect(chart, game):
    played = chart(game, "expert")
    assert len(played.lines) <= 90
    assert points(played.loss) <= Fraction("0.003")


def test_expert_charts_for_ten_hand_ultimate_x_lose_little_in_all(benchmark, command):
    arguments = ("chart", "-g", ULTIMATE_X, "--level", "expert")
    charts, _ = benchmark.pedantic(command, arguments, rounds=1)
    lines = max(len(each["lines"]) for each in charts["charts"])
    print(f"\n{lines} lines lose {100 * charts['loss']:.4f} points")
    assert charts["loss"] <= 0.0002
    assert benchmark.stats["min"] < 8


@pytest.mark.parametrize("level", ["simple", "basic", "expert"])
@pytest.mark.parametrize(
    "game", [JACKS, DEUCES, "joker-poker-two-pair-20-10-6", "deuces-and-joker-wild-12-9-6"]
)
def test_the_command_from_start_to_finish(benchmark, command, game, level):
    chart, megabytes = benchmark.pedantic(
        command, ("chart", "-g", game, "--level", level), rounds=2
    )
    print(f"\n{game}, {level}: {megabytes:.0f} MB")
    assert chart["lines"]


def test_a_chart_made_before_takes_little_longer_than_solving_a_hand(benchmark, command):
    expert = partial(command, "chart", "--level", "expert", cached=True)
    solve = partial(command, "solve", "Jh Qh Qs Kd Ah", cached=True)
    solving = min(timeit.repeat(solve, number=1, repeat=5))
    benchmark.pedantic(expert, warmup_rounds=1, rounds=5)
    print(f"\n{benchmark.stats['min'] / solving:.2f} times `solve`")
    assert benchmark.stats["min"] < 1.5 * solving


@pytest.mark.parametrize(
    "case", [case for case in cases() if "after_changes" in case], ids=lambda case: case["game"]
)
def test_five_changes_take_three_seconds_from_start_to_finish(benchmark, command, case):
    arguments = ("chart", "--from", CASES / case["file"], "-g", case["game"], "--changes", "5")
    chart, _ = benchmark.pedantic(command, arguments, rounds=2)
    assert len(chart["changes"]) == 5
    assert benchmark.stats["min"] < 3


def test_the_changes_for_a_meter_in_ultimate_x_take_three_seconds(benchmark):
    game = library_game(ULTIMATE_X)
    meter = Meter(game.lines[0], Fraction(1500))
    machine = Machine(game, coins=10, hands=10, meters=(meter,))
    chart = player_chart(machine.glass)
    card = benchmark.pedantic(meter_card, (machine, meter), {"chart": chart}, rounds=1)
    assert len(card.changes) == 5
    assert benchmark.stats["min"] < 3


@pytest.mark.parametrize("level", ["simple", "basic", "expert"])
def test_a_chart_for_four_suited_royals_stays_within_550_megabytes(command, tmp_path, level):
    suits = {"spades": 2000, "hearts": 1200, "diamonds": 1000, "clubs": 900}
    game = with_pays(library_game(JACKS), {f"royal flush in {s}": pay for s, pay in suits.items()})
    (path := tmp_path / "suits.toml").write_text(to_toml(game))
    _, megabytes = command("chart", "-g", path, "--level", level)
    print(f"\n{megabytes:.0f} MB")
    assert megabytes < 550
