"""What the importer made of its input, and the player's answers to what it asks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from trainer.errors import quoted
from trainer.rules.cards import Deck
from trainer.rules.lines import Line
from trainer.rules.paytable import Paytable

#: A piece of the source by its text, and how many like it come before. It outlasts edits elsewhere.
EntryKey: TypeAlias = tuple[str, int]
#: What a column of numbers may be, other than the pays for a bet.
IGNORED, MULTIPLIERS = 0, -1


@dataclass(frozen=True, slots=True)
class Reading:
    game: Paytable
    #: What may not be as the player meant, and should be checked against the machine.
    warnings: tuple[str, ...] = ()
    #: How the input was understood, and what in it was passed over.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Answers:
    #: The line of a row, or None to ignore it.
    lines: Mapping[EntryKey, Line | None] = field(default_factory=dict)
    #: The bet of a column of numbers, counted from 0, or `IGNORED`.
    bets: Mapping[int, int] = field(default_factory=dict)
    deck: Deck | None = None
    #: Which of several tables to read.
    table: int = 0
    #: Whether a royal given only as 250 per coin pays 4,000 for five coins. None is a question.
    has_royal_bonus: bool | None = None


@dataclass(slots=True)
class Remarks:
    """The warnings and notes of a reading that is under way."""

    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Role(StrEnum):
    """What a row, or a part of one, was taken for."""

    LINE = "Pay line"
    TITLE = "Title"
    HEADING = "Heading"
    LOSING = "Losing hands"
    LABEL = "About the machine"
    REMARK = "Remark"
    HIDDEN = "Hidden"
    IGNORED = "Ignored"


class SourceRow(NamedTuple):
    """One row of the input that is not blank. As text, it is how a message names it."""

    number: int
    #: Its cells, with a tab between each two.
    text: str
    #: What the player would call it: a table on its side has its lines in columns.
    noun: str = "Row"
    #: What it is, if that is known before its pays are looked for.
    role: Role | None = None
    has_merged_cells: bool = False

    def __str__(self) -> str:
        return f"{self.noun} {self.number}, {quoted(self.text, 200)},"
