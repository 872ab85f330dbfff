"""The Strategy page's work for the analysis process."""

from fractions import Fraction

from trainer.gui.analysis import report_progress
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.report import ChartReport
from trainer.strategy.charts.shelf import Length, report_of


def open_charts(
    spot: Spot, length: Length, starts: tuple[int, ...] | None, known: ChartSet | None = None
) -> ChartReport:
    return report_of(spot, length, starts, known, report_progress)


def cost_of(spot: Spot, length: Length, starts: tuple[int, ...] | None) -> tuple[int, Fraction]:
    return open_charts(spot, length, starts).cost
