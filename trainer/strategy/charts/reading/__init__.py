"""Reading a chart as people write it.

`formats` and `layout` turn a text into bare rows, and `sorting` tells the lines among them from
headings and prose. `vocabulary` and `grammar` read a line as phrases, `meaning` makes patterns of
those for one game, and `whole_chart` puts them in sections. `findings` then plays the chart.
"""

from trainer.strategy.charts.reading.checks import checked, read_strictly
from trainer.strategy.charts.reading.formats import MAX_BYTES, chart_text
from trainer.strategy.charts.reading.result import LEAVE_OUT, Reading, Row
from trainer.strategy.charts.reading.typed_line import completions, read_line
from trainer.strategy.charts.reading.whole_chart import read_chart

__all__ = [
    "LEAVE_OUT",
    "MAX_BYTES",
    "Reading",
    "Row",
    "chart_text",
    "checked",
    "completions",
    "read_chart",
    "read_line",
    "read_strictly",
]
