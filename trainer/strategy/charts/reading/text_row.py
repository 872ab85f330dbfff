"""A row of text, and the expressions in `layout.toml` that tell what it is."""

import re
from dataclasses import dataclass
from functools import cache

from trainer.strategy.charts.reading.vocabulary import data

#: A paragraph that wraps has rows at least this long.
WRAPPED = 72


@dataclass(slots=True)
class TextRow:
    number: int
    #: As it was written, and without its layout.
    text: str
    content: str
    #: Whether it is an item of a list or a row of a table.
    is_listed: bool = False
    is_commented: bool = False
    is_header: bool = False
    #: Where its content starts, and whether Markdown makes it a heading.
    indent: int = 0
    is_marked_heading: bool = False
    #: Whether figures came after it, as they do in a paytable.
    has_figures: bool = False
    has_footnote: bool = False
    #: A remark beside it, or its cell in a column of notes.
    remark: str = ""


@cache
def expression(table: str, name: str) -> re.Pattern[str]:
    """One of the regular expressions in `layout.toml`."""
    return re.compile(data("layout")[table][name], re.IGNORECASE)
