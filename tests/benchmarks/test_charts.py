"""The charts' promised lines, losses and times. The whole library takes half an hour."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest

from tests.strategy.charts.support import check_reading, points
from tests.support import reference, with_pays
from trainer.paytables.file_format import to_toml
from trainer.paytables.library import library_game, library_ids
from trainer.rules.spot import Spot
from trainer.strategy.charts.presets import EXPERT, report_of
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
#: Runs the command, and prints its peak memory in KB on standard error.
MEASURED = """
import re, sys
from trainer.cli import main
try:
    main(sys.argv[1:])
finally:
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr)
"""


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    make_chart(Spot.of(library_game(JACKS)))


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


def test_expert_charts_for_ten_hand_ultimate_x_lose_little_in_all(benchmark):
    spot = Spot.of(library_game("ultimate-x-double-double-bonus-9-6"))
    report = benchmark.pedantic(report_of, (spot, EXPERT), rounds=1)
    print(f"\n{report.cost[0]} lines lose {float(points(report.loss)):.4f} points")
    assert points(report.loss) <= Fraction("0.02")


@pytest.mark.parametrize("level", ["simple", "basic", "expert"])
@pytest.mark.parametrize(
    "game", [JACKS, DEUCES, "joker-poker-two-pair-20-10-6", "deuces-and-joker-wild-12-9-6"]
)
def test_the_command_from_start_to_finish(benchmark, game, level):
    command = [sys.executable, "-c", MEASURED, "chart", "-g", game, "--level", level, "--json"]
    options = {"capture_output": True, "check": True}
    done = benchmark.pedantic(subprocess.run, (command,), options, rounds=2)
    print(f"\n{game}, {level}: {int(done.stderr) / 1000:.0f} MB")
    assert json.loads(done.stdout)["lines"]


def test_an_expert_chart_for_four_suited_royals_stays_under_a_gigabyte(tmp_path):
    suits = {"spades": 2000, "hearts": 1200, "diamonds": 1000, "clubs": 900}
    game = with_pays(library_game(JACKS), {f"royal flush in {s}": pay for s, pay in suits.items()})
    (path := tmp_path / "suits.toml").write_text(to_toml(game))
    command = [sys.executable, "-c", MEASURED, "chart", "-g", path, "--level", "expert", "--json"]
    peak_kb = int(subprocess.run(command, capture_output=True, check=True).stderr)
    print(f"\n{peak_kb / 1000:.0f} MB")
    assert peak_kb < 1 << 20
