"""The player's chart, and the disk cache that spares a second search."""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

from tests.strategy.charts.support import PAIR, TO_FLUSH, chart_of
from tests.support import with_pays
from trainer.app.charts import (
    forget_chart,
    keep_chart,
    open_charts,
    player_chart,
    price_charts,
)
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import SIMPLE, known_report

PAIRS = ChartSet((chart_of(PAIR),))
LAUNCH = """
import sys
from trainer.cli import main
try:
    main(["chart", "--json"])
finally:
    print("numpy" in sys.modules, file=sys.stderr)
"""


def test_the_players_chart_is_the_easy_one_until_they_keep_their_own(jacks):
    spot = Spot.of(jacks)
    easy = player_chart(spot)
    assert (easy.title, easy.is_saved, len(easy.charts.charts[0].lines)) == ("Easy", False, 16)
    keep_chart(PAIRS, "Pairs", spot)
    assert player_chart(spot) == (PAIRS, "Pairs", True, "")
    forget_chart(spot)
    assert player_chart(spot) == easy


def test_a_kept_chart_outlives_a_change_of_pays_and_says_so(jacks):
    keep_chart(PAIRS, "Pairs", Spot.of(jacks))
    chart = player_chart(Spot.of(replace(with_pays(jacks, {"flush": 5}), id=jacks.id)))
    assert chart.charts == PAIRS
    assert "pays have changed" in chart.notice


def test_a_meter_makes_the_same_chart_give_up_more(jacks):
    machine = Machine(jacks, meters=(Meter(jacks.lines[0], Fraction(3000)),))
    charts = player_chart(machine.glass).charts
    usual, metered = (price_charts(charts, spot) for spot in (machine.glass, machine.spot))
    assert metered.loss > 10 * usual.loss


def test_a_later_launch_prints_a_chart_without_loading_the_solver(jacks):
    report = open_charts(Spot.of(jacks), SIMPLE)
    assert known_report(Spot.of(jacks), SIMPLE).chart_return == report.chart_return
    done = subprocess.run(
        [sys.executable, "-c", LAUNCH], capture_output=True, text=True, check=True
    )
    assert str(report.chart_return) in done.stdout
    assert done.stderr.strip() == "False"


def test_a_cached_report_has_the_name_of_the_game_that_was_asked_for(jacks):
    price_charts(PAIRS, Spot.of(jacks))
    report = price_charts(PAIRS, Spot.of(replace(jacks, name="By the door", id="door")))
    assert (report.spot.game.id, report.current.band.spot.game.name) == ("door", "By the door")


def test_charts_that_differ_only_in_the_order_of_a_lines_phrases_are_priced_apart(jacks):
    one, other = (ChartSet((chart_of(line),)) for line in ((PAIR, TO_FLUSH), (TO_FLUSH, PAIR)))
    spot = Spot.of(jacks)
    assert price_charts(one, spot).chart_return != price_charts(other, spot).chart_return
