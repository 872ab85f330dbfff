"""What reading a chart gives: each row with its reading, and the chart that they make."""

from dataclasses import dataclass

from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.rules import Example

#: The answer that leaves a row out.
LEAVE_OUT = ""


@dataclass(frozen=True, slots=True)
class Row:
    """One row of the text. Exactly one of `reading`, `passed_over` and `question` is filled in."""

    #: Where it is in the text, counting from 1. Answers are filed under this number.
    number: int
    text: str
    #: What it means in the trainer's words: a line of the chart, or a heading such as "One deuce".
    reading: str = ""
    #: Why it is no part of the chart, such as "A title".
    passed_over: str = ""
    #: What cannot be told, and the nearest phrases, the likeliest first. Each is a valid answer.
    question: str = ""
    suggestions: tuple[str, ...] = ()
    #: Which chart of the set it is in, and the lines that it became there. A heading has none.
    #: A row that stands under no heading for wild cards has a line in each section.
    chart: int = 0
    lines: tuple[int, ...] = ()
    #: A deal that it plays. `checked` fills it in.
    example: Example | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    rows: tuple[Row, ...]
    #: Made of the rows that were read. It is the player's whole chart once no question is left.
    charts: ChartSet
    #: What the player should know, a sentence each.
    warnings: tuple[str, ...]

    @property
    def questions(self) -> list[Row]:
        return [row for row in self.rows if row.question]
