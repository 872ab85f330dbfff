"""The player's chart in words, for the analysis process."""

from typing import TYPE_CHECKING, NamedTuple

from trainer.practice.questions import ShownLine
from trainer.rules.spot import Spot

if TYPE_CHECKING:
    from trainer.strategy.charts.chart_set import ChartSet


class PocketCard(NamedTuple):
    charts: "ChartSet"
    #: For each of the charts.
    titles: list[str]
    lines: list[list[ShownLine]]


def card_for(spot: Spot) -> PocketCard:
    """`spot` is a machine's glass: a chart belongs to the game, whatever its meters."""
    from trainer.app.charts import player_chart
    from trainer.strategy.charts.bands import bands_of
    from trainer.strategy.charts.wording import line_text, section_title

    chart = player_chart(spot)
    charts, name = chart.charts, "Your chart" if chart.is_saved else f"The {chart.title} chart"
    bands = bands_of(spot, charts.starts)
    lines = [
        [
            ShownLine(number, section_title(line.wilds, each.deck), line_text(line, each))
            for number, line in enumerate(each.lines, 1)
        ]
        for each in charts.charts
    ]
    return PocketCard(charts, [f"{name}: {b.title}" if b.title else name for b in bands], lines)
