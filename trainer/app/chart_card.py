"""The player's chart in words, for the analysis process."""

from typing import TYPE_CHECKING, NamedTuple

from trainer.practice.questions import ShownLine
from trainer.progress import report_progress
from trainer.rules.spot import Spot

if TYPE_CHECKING:
    from trainer.strategy.charts.chart_set import ChartSet


class PocketCard(NamedTuple):
    charts: "ChartSet"
    #: For each of the charts.
    titles: list[str]
    lines: list[list[ShownLine]]


def card_for(spot: Spot) -> PocketCard:
    """The kept charts, or else the usual simple ones."""
    from trainer.storage.charts import charts_in_use
    from trainer.strategy.charts.bands import bands_of
    from trainer.strategy.charts.presets import SIMPLE, charts_of
    from trainer.strategy.charts.wording import line_text, section_title

    kept = charts_in_use(spot)
    charts = kept or charts_of(spot, SIMPLE, report_progress)
    name = "Your chart" if kept else f"The {SIMPLE.name} chart"
    bands = bands_of(spot, charts.starts)
    lines = [
        [
            ShownLine(number, section_title(line.wilds, chart.deck), line_text(line, chart))
            for number, line in enumerate(chart.lines, 1)
        ]
        for chart in charts.charts
    ]
    return PocketCard(charts, [f"{name}: {b.title}" if b.title else name for b in bands], lines)
