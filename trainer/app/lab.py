"""The Lab's work for the analysis process."""

from typing import NamedTuple

from trainer.lab.break_even import Answer, answer
from trainer.lab.outcomes import OutcomeTable


class Shown(NamedTuple):
    """An answer with its slow parts done, ready for the window's thread."""

    answer: Answer
    verdict: str
    curve: list[tuple[float, float]]

    @staticmethod
    def of(table: OutcomeTable) -> "Shown":
        result = answer(table)
        return Shown(result, result.verdict(), result.curve() if table.unknown else [])
