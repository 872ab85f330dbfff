"""The Strategy page's work for the analysis process."""

from fractions import Fraction
from typing import NamedTuple

from trainer.gui.analysis import report_progress
from trainer.rules.spot import Spot
from trainer.strategy.charts.misplays import Misplay, misplays
from trainer.strategy.charts.played import PlayedChart, play_chart
from trainer.strategy.charts.rules import Chart
from trainer.strategy.charts.shelf import SIMPLE, Length, chart_of


class Opened(NamedTuple):
    played: PlayedChart
    misplays: list[Misplay]


def open_chart(spot: Spot, length: Length | None, known: Chart | None) -> Opened:
    played = play_chart(known or chart_of(spot, length or SIMPLE, report_progress), spot)
    report_progress(1)
    return Opened(played, misplays(played))


def cost_of(spot: Spot, length: Length) -> tuple[int, Fraction]:
    """A chart's lines, and its loss."""
    played = play_chart(chart_of(spot, length, report_progress), spot)
    return len(played.lines), played.loss
