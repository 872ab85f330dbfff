"""A row of a text, and what it has been found to be."""

import re
from dataclasses import dataclass

from trainer.strategy.charts.reading.grammar import Line
from trainer.strategy.charts.reading.sections import Heading
from trainer.strategy.charts.reading.text_row import TextRow
from trainer.strategy.charts.reading.vocabulary import words_of

NOTE, HEADING, GLOSSARY = "A note on the chart", "A heading", "A glossary"
EXCEPTION = (
    "An exception between two holds fits no ranked list as it stands. Give the hold to rank "
    "here, with any condition on its discards, or leave the row out."
)
#: The words, of the grammar's, that only a hold or talk of one would have.
_HOLD_WORD = re.compile(
    r"(?:^| )(?:(?:\w+_)?royal|(?:straight_)?flush|straight|full_house|of_kind|pair|high card"
    r"|kicker|(?:un)?suited|redraw|[2-9TJQKA]s|[JQK]|[hl]p|2p"
    r"|(?!AT )[2-9]*[TJQKA][2-9TJQKA]+[su]?|[2-9TJQKA]\*\d) "
)
#: A row of this many words is prose, and of fewer may be a line.
_SENTENCE = 9


@dataclass(slots=True)
class Entry:
    """A row, and what it has been found to be. At most one of the last five is set."""

    row: TextRow
    #: The row's content, or the player's answer in its place.
    text: str
    is_answered: bool = False
    #: Whether the player should be told that it was passed over, since it speaks of holds.
    needs_warning: bool = False
    heading: Heading | None = None
    #: The stage at which the chart that it heads begins.
    band: int | None = None
    line: Line | None = None
    passed_over: str = ""
    question: str = ""

    @property
    def is_unknown(self) -> bool:
        return not (self.heading or self.line or self.passed_over or self.band is not None)

    @property
    def is_short(self) -> bool:
        return len(self.text.split()) < _SENTENCE

    def pass_over(self, reason: str, *, warn: bool = False) -> None:
        self.line = self.heading = None
        self.passed_over, self.needs_warning = reason, warn


def mentions_holds(text: str) -> bool:
    return bool(_HOLD_WORD.search(words_of(text[:500])))
