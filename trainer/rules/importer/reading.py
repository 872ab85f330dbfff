"""What the importer made of its input, and the rows that its messages point to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from trainer.errors import InputError, quoted
from trainer.rules.paytable import Paytable


@dataclass(frozen=True, slots=True)
class Reading:
    game: Paytable
    #: What may not be as the player meant, and should be checked against the machine.
    warnings: tuple[str, ...] = ()
    #: How the input was understood, and what in it was passed over.
    notes: tuple[str, ...] = ()


@dataclass(slots=True)
class Remarks:
    """The warnings and notes of a reading that is under way."""

    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def about(self, game: Paytable) -> Reading:
        return Reading(game, tuple(dict.fromkeys(self.warnings)), tuple(dict.fromkeys(self.notes)))


class SourceRow(NamedTuple):
    """One row of the input that is not blank. As text, it is how a message names it."""

    number: int
    #: Its cells, with a tab between each two.
    text: str
    #: What the player would call it: a table on its side has its lines in columns.
    noun: str = "Row"

    def __str__(self) -> str:
        return f"{self.noun} {self.number}, {quoted(self.text, 70)},"


class NoPaytableError(InputError):
    """The input has nothing like a paytable in it, as opposed to one with a fault."""
