"""A file, a web page or the trainer's JSON as plain rows of text."""

import json
import re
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
_BLOCKS = (
    "p",
    "div",
    "li",
    "tr",
    "br",
    "dt",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "caption",
    "table",
)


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
        return _json_rows(text)
    return _html_rows(text) if _HTML.search(text) else re.split(r"\r\n|[\r\n\u2028]", text)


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


def _html_rows(text: str) -> list[str]:
    from bs4 import BeautifulSoup  # It takes as long to load as a chart does to read.

    page = BeautifulSoup(text, "html.parser")
    for tag in page.find_all(("head", "title", "script", "style", "nav")):
        tag.extract()
    for string in page.find_all(string=re.compile(r"\s")):
        if type(string).__name__ == "NavigableString" and not string.find_parent("pre"):
            string.replace_with(re.sub(r"\s+", " ", str(string)))
    for tag in page.find_all(True):
        if "hand" in tag.get_attribute_list("class") and tag.name == "span":
            tag.string = "\n"  # The trainer's example, which ends each phrase.
        elif tag.name == "sup":
            tag.string = f" [^{tag.get_text().strip('[] ')}]"
        elif tag.name == "b" and re.fullmatch(r"\w+[.*]", tag.get_text()):
            tag.append(" ")  # A line's number.
        elif tag.name in ("td", "th"):
            tag.append("\t")
        elif tag.name == "dt":
            tag.insert(0, "\n")
        elif tag.name in _BLOCKS and not tag.find_parent(("td", "th")):
            tag.insert(0, "\n- " if tag.name == "li" else "\n")
            tag.append("\n")
    return [row.strip(" ") for row in page.get_text().split("\n") if row.strip(" -\t")]
