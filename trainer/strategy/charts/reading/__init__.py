"""Reading a chart as people write it.

Start at `whole_chart`, which takes these steps:

1. `formats`, `layout` and `columns` turn a text into bare rows.
2. `vocabulary` and `grammar` read a row as phrases, by the data in `resources/charts`.
3. `sorting` and `headings` tell the lines from headings and prose.
4. `order` settles what only a line's place among the others can show.
5. `meaning` makes a game's patterns of the phrases, with `made_hands`, `groups` and `draws`.

`findings` then plays the chart, and `typed_line` reads one line by steps 2 and 5.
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
