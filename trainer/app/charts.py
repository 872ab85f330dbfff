"""The Strategy page's work for the analysis process."""

from fractions import Fraction

from trainer.progress import report_progress
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import ChartPreset, report_of
from trainer.strategy.charts.report import ChartReport


def open_charts(
    spot: Spot, length: ChartPreset, starts: tuple[int, ...] | None, known: ChartSet | None = None
) -> ChartReport:
    return report_of(spot, length, starts, known, report_progress)


def cost_of(
    spot: Spot, length: ChartPreset, starts: tuple[int, ...] | None
) -> tuple[int, Fraction]:
    return open_charts(spot, length, starts).cost
