"""A file, a web page or the trainer's JSON as plain rows of text."""

import json
import re
from html.parser import HTMLParser
from typing import Any

from trainer.errors import InputError
from trainer.strategy.charts.rules import MAX_LINES
from trainer.text import decoded

#: The longest that the trainer itself writes, four charts of 150 lines as HTML, is under half this.
MAX_BYTES = 1_000_000
TOO_LONG = f"That is too long to be a chart. A chart has at most {MAX_LINES} lines."
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\0", b"MM\0*", b"%PDF")
_HTML = re.compile(
    r"<(?:!doctype html|html|body|table|[ou]l|li|tr|div|p|h[1-6])\b[^<>]*>", re.IGNORECASE
)
_BLOCKS = {
    "p",
    "div",
    "li",
    "tr",
    "br",
    "dt",
    "pre",
    "caption",
    "table",
    *(f"h{n}" for n in "123456"),
}
_UNSHOWN = ("title", "script", "style", "nav")
_MAX_TAGS = 50_000
#: No line is nearly this long, and no paragraph of instructions.
_MAX_ROW = 2000


def chart_text(data: bytes) -> str:
    """A file's text. Raises InputError for one that cannot be a chart."""
    if data.startswith(_PICTURES):
        raise InputError("A picture or a PDF cannot be read. Copy its text, or type the lines.")
    if len(data) > MAX_BYTES:
        raise InputError(TOO_LONG)
    text = decoded(data)
    if text is None:
        raise InputError("That is not a text file. Copy the chart's text, or type the lines.")
    return text


def plain_rows(text: str) -> list[str]:
    """In plain text, row numbers are those of an editor, since empty rows are kept."""
    if len(text) > MAX_BYTES:
        raise InputError(TOO_LONG)
    text = text.lstrip("\ufeff")
    if re.match(r'\s*\{\s*"', text):
        rows = _json_rows(text)
    else:
        rows = _html_rows(text) if _HTML.search(text) else re.split(r"\r\n|[\r\n\u2028]", text)
    for number, row in enumerate(rows, start=1):
        if len(row.rstrip()) > _MAX_ROW:
            raise InputError(f"Row {number} is too long for a chart. Give one hold to a row.")
    return rows


def _json_rows(text: str) -> list[str]:
    try:
        data = json.loads(text)
        rows = []
        if "charts" in data:
            for chart in data["charts"]:
                rows += [f"{chart['title']}", *_line_rows(chart["lines"])]
        else:
            rows += _line_rows(data["lines"])
        return rows + [f"{term}: {meaning}" for term, meaning in data.get("glossary", {}).items()]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError("That JSON is not a chart as the trainer writes one.") from error


def _line_rows(lines: Any) -> list[str]:
    rows, section = [], ""
    for number, line in enumerate(lines, start=1):
        if line.get("section", "") != section:
            section = line["section"]
            rows.append(f"{section}")
        rows.append(f"{number}. {line['text']}")
    return rows


class _PageText(HTMLParser):
    """A web page's text, with a row for each block and a tab after each cell."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        #: The element whose text is being left out, and how many of that name are open.
        self._hidden, self._depth = "", 0
        self._in_cell = self._in_pre = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._depth:
            self._depth += tag == self._hidden
        elif tag in _UNSHOWN or (tag == "span" and ("class", "hand") in attrs):
            self._hidden, self._depth = tag, 1
            self.parts.append("\n")  # The trainer's example of a hand ends each phrase.
        elif tag in ("td", "th"):
            self.parts.append("\t" if self._in_cell else "")
            self._in_cell = True
        elif tag == "sup":
            self.parts.append(" [^")
        else:
            self._in_pre |= tag == "pre"
            self._end_block(tag, "\n- " if tag == "li" else "\n")

    def handle_endtag(self, tag: str) -> None:
        if self._depth:
            self._depth -= tag == self._hidden
        elif tag == "sup":
            self.parts.append("]")
        elif tag == "b" and self.parts and re.fullmatch(r"\w+[.*]", self.parts[-1]):
            self.parts.append(" ")  # It was a line's number.
        elif tag != "dt":
            self._in_pre &= tag != "pre"
            self._end_block(tag, "\n")

    def _end_block(self, tag: str, mark: str) -> None:
        self._in_cell &= tag not in ("tr", "table")
        if tag in _BLOCKS:
            self.parts.append(" " if self._in_cell else mark)

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.parts.append(data if self._in_pre else re.sub(r"\s+", " ", data))


def _html_rows(text: str) -> list[str]:
    if text.count("<") > _MAX_TAGS:
        raise InputError(TOO_LONG)
    page = _PageText()
    page.feed(text)
    page.close()
    # A list's bullet belongs with the paragraph that its item begins with.
    rows = re.sub(r"\n- \s*", "\n- ", "".join(page.parts)).split("\n")
    return [row.strip(" ") for row in rows if row.strip(" -\t")]
