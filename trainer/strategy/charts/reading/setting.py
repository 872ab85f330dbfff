"""What is needed, besides a row's own words, to tell what it means."""

from collections.abc import Iterable
from typing import NamedTuple

from trainer.rules.cards import (
    ACE,
    Rank,
)
from trainer.rules.paytable import Paytable
from trainer.strategy.charts.reading.grammar import Line
from trainer.strategy.charts.reading.phrase import Kicker, UnclearError, span


class Setting(NamedTuple):
    """The game, and how the chart as a whole uses the words that authors use differently."""

    game: Paytable
    #: The lowest high card.
    high: Rank | None
    #: Whether "four of a kind" is just the four cards, as it is in the trainer's own words.
    quads_are_four: bool = True
    has_type_four: bool = False
    has_double_inside: bool = False
    marks_gaps: bool = False

    def among(self, lines: Iterable[Line]) -> "Setting":
        """The setting for a chart of these lines."""
        phrases = [phrase for line in lines for phrase in line.phrases]
        kickers = (x.sizes == (4,) and x.kicker is not Kicker.UNSAID for x in phrases)
        return self._replace(
            quads_are_four=self.quads_are_four or any(kickers),
            has_type_four=any(phrase.types == 1 << 4 for phrase in phrases),
            has_double_inside=any(phrase.side == "double_inside" for phrase in phrases),
            marks_gaps=any(phrase.marks_gaps for phrase in phrases),
        )

    def high_ranks(self) -> int:
        if self.high is None:
            raise UnclearError(
                "No pair pays in this game, so which cards are high? Name the ranks."
            )
        return span(self.high, ACE)
