"""Text of any kind as rows of cells: plain, CSV, Markdown or HTML."""

import csv
import html
import re
import unicodedata
from collections.abc import Container, Iterable, Sequence

from trainer.errors import InputError
from trainer.paytables.export import FEATURE_LABEL
from trainer.paytables.importer.aliases import pattern, rewritten
from trainer.paytables.importer.reading import Role, SourceRow

MAX_ROWS = 1000
TOO_LONG = "There is far more here than one paytable. Copy out just the table."
#: Looking for pay lines is slow in text that is full of near misses, so there is a limit to it.
_MAX_CHARACTERS, _LONGEST_ROW = 80_000, 6000
#: A web page's merged cell is marked with this character, and the number of rows that it covers.
_MERGED = re.compile("\ue000([0-9]?)")


def text_rows(text: str) -> list[SourceRow]:
    if re.search(r"<(t[dh]|div|dd)[\s>]", text, re.IGNORECASE):
        text = _page_text(text)
    # Rows that are dropped or joined leave blank ones, so that later rows keep their numbers.
    text = pattern("<skipped_rows>").sub(lambda rows: "\n" * rows[0].count("\n"), text)
    text = pattern("<long_cell>").sub(
        lambda row: row[0].replace("\n", " ") + "\n" * row[0].count("\n"), text
    )
    text = re.sub(r"\}, ?\{", "},\n{", text)  # JSON may have all its records on one row.
    lines = re.split("[\n\x0b\x0c\x85\u2028\u2029]", text)
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0]):
        lines[0] = ""
    mark = declared[1] if declared else _delimiter(lines)
    numbered = list(enumerate(lines, start=1))
    spans = ((at, int(height or 1)) for at, line in numbered for height in _MERGED.findall(line))
    merged = {at + below for at, height in spans for below in range(height)}
    return grid_rows(((at, _cells(line, mark)) for at, line in numbered), merged)


def grid_rows(
    grid: Iterable[tuple[int, Sequence[str]]], merged: Container[int], hidden: Container[int] = ()
) -> list[SourceRow]:
    """Numbered rows of cells, cleaned, less those with nothing in them."""
    rows, size = list[SourceRow](), 0
    for number, cells in grid:
        size += (length := sum(map(len, cells)))
        if size > _MAX_CHARACTERS or length > _LONGEST_ROW or len(rows) > MAX_ROWS:
            raise InputError(TOO_LONG)
        parts = [part.strip() for cell in cells if cell for part in _clean(cell).split("\t")]
        if text := "\t".join(part for part in parts if re.search(r"[\w?]", part)):
            role = Role.HIDDEN if number in hidden else None
            rows.append(SourceRow(number, text, role=role, has_merged_cells=number in merged))
    return rows


def _clean(cell: str) -> str:
    if cell.startswith(FEATURE_LABEL):
        return cell
    text = unicodedata.normalize("NFKC", rewritten("marks", html.unescape(cell)))
    text = rewritten("cell", text).strip()
    if re.fullmatch(r"\d{1,3}( \d{3}){2,}", text):
        return text.replace(" ", ",")
    return text[1:-1] if re.fullmatch(r"'.*'", text) else text


def _delimiter(lines: Sequence[str]) -> str:
    """The mark that parts the cells; a comma between two digits is no evidence of one."""
    filled = [line for line in lines if line.strip() and not line.startswith(FEATURE_LABEL)]
    enough = min(5, max(1, len(filled) * 0.5))
    if filled and filled[0].lstrip().startswith(("{", "[{", "[[")):  # JSON has no cells.
        return "\t"
    for mark in "\t|;":
        if sum(mark in line.strip() for line in filled) >= enough:
            return mark
    commas = [len(re.findall(r"(?<!\d),|,(?!\d)", line)) for line in filled]
    return "," if sum(map(bool, commas)) >= enough or max(commas, default=0) > 6 else "\t"


def _cells(line: str, mark: str) -> list[str]:
    if len(line) > _LONGEST_ROW * 2 or not line.strip(" \t,;"):
        return [line.strip(" \t,;")]
    if mark == "," and pattern("<one_cell>").match(line):
        return [line]
    if mark == "," and pattern("<spaced_cells>").match(line):
        return line.split(", ")
    if line.count('"') % 2:  # A stray quote swallows no cells.
        return line.split(mark)
    return next(csv.reader([line], delimiter=mark, skipinitialspace=True))


def _page_text(page: str) -> str:
    """A row for each block or table row, and a tab between cells."""
    page = rewritten("tags", page)
    page = pattern("<table_cell>").sub(
        lambda cell: "\t" + pattern("<block_tag>").sub(" ", cell[0]), page
    )
    return rewritten("page", page).strip("\n")
