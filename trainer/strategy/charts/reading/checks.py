"""A reading that has been checked by playing it, for the window and for the command."""

from trainer.errors import InputError, quoted
from trainer.rules.spot import Spot
from trainer.strategy.charts.reading.result import Reading
from trainer.strategy.charts.reading.typed_line import refusal
from trainer.strategy.charts.reading.whole_chart import read_chart


def read_strictly(text: str, spot: Spot) -> Reading:
    """A checked reading with no questions. Raises InputError for the first, naming its row."""
    reading = read_chart(text, spot)
    if reading.questions:
        row, *others = reading.questions
        message = refusal(f"Row {row.number}, {quoted(row.text)}", row.question, row.suggestions)
        more = ", ".join(str(other.number) for other in others[:12])
        raise InputError(f"{message} Rows that are also unclear: {more}." if more else message)
    return checked(reading, spot)


def checked(reading: Reading, spot: Spot) -> Reading:
    """With an example of each row, and warnings of rows that never apply or leave a choice."""
    # The solver is slow to load, and reading alone has no need of it.
    from trainer.strategy.charts.reading.findings import with_findings

    return with_findings(reading, spot)
