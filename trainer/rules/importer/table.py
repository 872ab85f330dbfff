"""A table part way through being read."""

from collections import Counter
from dataclasses import dataclass, field

from trainer.rules.importer.amounts import Amount
from trainer.rules.importer.entries import Entry
from trainer.rules.importer.reading import Row


@dataclass(slots=True)
class Layout:
    entries: list[Entry]
    #: The rows that name the columns.
    headings: list[Row] = field(default_factory=list)
    #: The rows of words above and below the table.
    above: list[Row] = field(default_factory=list)
    below: list[Row] = field(default_factory=list)
    #: The rows for hands that lose, with their numbers, which had better show no pay.
    losing: list[tuple[Row, list[Amount]]] = field(default_factory=list)

    @property
    def width(self) -> int:
        """How many numbers most lines have."""
        counts = Counter(len(entry.amounts) for entry in self.entries if entry.amounts)
        return counts.most_common(1)[0][0] if counts else 0


@dataclass(slots=True)
class Item:
    """A row: some pay lines, or only numbers, or other words and the numbers under them."""

    row: Row
    entries: list[Entry]
    numbers: list[Amount]
    is_bare: bool
