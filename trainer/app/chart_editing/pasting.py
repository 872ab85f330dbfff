"""A chart that the player pastes or drops: its reading, its cost, and keeping it."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

from trainer.app.chart_sources import OWN_TITLE
from trainer.app.charts import keep_chart, price_charts
from trainer.rules.spot import Spot
from trainer.strategy.charts import reading
from trainer.strategy.charts.report import ChartReport

#: The text to read in a row's place, by the row's number and text. So an answer outlasts an edit
#: of another row, and never passes to a row that it was not given for.
Answers: TypeAlias = Mapping[tuple[int, str], str]


class PastedChart(NamedTuple):
    reading: reading.Reading
    #: None while a question is open.
    report: ChartReport | None


def text_of_file(path: Path) -> str:
    """Raises InputError or OSError if it cannot be a chart."""
    with path.open("rb") as file:
        return reading.chart_text(file.read(reading.MAX_BYTES + 1))


def read_pasted(text: str, spot: Spot, answers: Answers) -> PastedChart:
    found = reading.read_chart(text, spot)
    rows = ((row.number, row.text) for row in found.rows)
    if given := {row[0]: answers[row] for row in rows if row in answers}:
        found = reading.read_chart(text, spot, given)
    found = reading.checked(found, spot)
    return PastedChart(found, None if found.questions else price_charts(found.charts, spot))


def keep_pasted(report: ChartReport) -> None:
    keep_chart(report.charts, OWN_TITLE, report.spot)
