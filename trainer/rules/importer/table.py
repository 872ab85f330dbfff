"""A table part way through being read."""

from collections import Counter
from dataclasses import dataclass, field

from trainer.rules.importer.amounts import Amount
from trainer.rules.importer.entries import PayEntry
from trainer.rules.importer.reading import SourceRow


@dataclass(slots=True)
class Layout:
    entries: list[PayEntry]
    #: The rows that name the columns.
    headings: list[SourceRow] = field(default_factory=list)
    #: The rows of words above and below the table.
    above: list[SourceRow] = field(default_factory=list)
    below: list[SourceRow] = field(default_factory=list)
    #: The rows for hands that lose, with their numbers, which had better show no pay.
    losing: list[tuple[SourceRow, list[Amount]]] = field(default_factory=list)

    @property
    def width(self) -> int:
        """How many numbers most lines have."""
        counts = Counter(len(entry.amounts) for entry in self.entries if entry.amounts)
        return counts.most_common(1)[0][0] if counts else 0


@dataclass(slots=True)
class Item:
    """A row: some pay lines, or only numbers, or other words and the numbers under them."""

    row: SourceRow
    entries: list[PayEntry]
    numbers: list[Amount]
    is_bare: bool
