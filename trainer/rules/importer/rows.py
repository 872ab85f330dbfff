"""Text of any kind as rows of cells: plain, CSV, Markdown or HTML."""

import csv
import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from html.parser import HTMLParser
from itertools import zip_longest

from trainer.errors import InputError
from trainer.rules.importer.reading import SourceRow
from trainer.rules.importer.wording import read_wording

MAX_ROWS = 1000
TOO_LONG = "There is far more here than one paytable. Copy out just the table."
#: Looking for pay lines is slow in text that is full of near misses, so there is a limit to it.
_MAX_CHARACTERS = 80_000
_MAX_CELL = 5000
_FEWEST_ACROSS = 5
_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–—―−", "-")
    | dict.fromkeys("‘’\u00b4\u02bc\u2032", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹†‡™®`\u200b\u200c\u200d\u200e\u200f\u2060\u00ad", "")
    | dict.fromkeys("│┃║¦", "|")
)
#: Rewrites that take out markup and ornament.
_CLEANING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\x1b\[[\d;]{0,20}m", ""),
        (r"\[([^][]{1,200})\]\([^()]{0,300}\)", r"\1"),
        (r"(?i)</?(b|i|p|br|em|strong|[ou]l|li) ?/?>", " "),
        (r"(?i)\[/?(table|t[rdh]|code|quote)\]|\[/[biu]\]|\[[biu]\](?=\w)", "\t"),
        (
            r"(?<=\w)\[\w\]|(?<=[a-z]) \[\d\](?=.*\d)|"
            r"\*+|\\(?=\W)|(?<!\w)_(?=\w)|(?<=[^\W_])_{1,2}(?!\w)|^__(?=\w)",
            "",
        ),
        (r"^\s*(?:[-+•·◦▪‣>]\s+|•|#+\s*(?!\d)|\d\d?[.)]\s+(?=\w.*[A-Za-z]))", ""),
        (r"(?<=\w)\.\.(?=[JQKA](?![a-z]))", "-"),
        (r"(?:[.·•] ?){2,}|[-_=~]{2,}>?|[\u2500-\u259f]+|[|\t]", "\t"),
        (r"[^\S\t]+", " "),
        (r"^'(?=[\d=+@-])(?!.*'$)", ""),
    )
]


def text_rows(text: str) -> list[SourceRow]:
    if re.search(r"<t[dh][\s>]", text, re.IGNORECASE):
        text = _HtmlText.of(text)
    lines = re.split("[\n\x0b\x0c\x85\u2028\u2029]", text)
    if sum(bool(line.strip(" \t,;")) for line in lines) > MAX_ROWS:
        raise InputError(TOO_LONG)
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0]):
        lines[0] = ""
    return grid_rows(_split(lines, declared[1] if declared else _delimiter(lines)))


def grid_rows(grid: Iterable[tuple[int, Sequence[str]]]) -> list[SourceRow]:
    """Numbered rows of cells, cleaned, and turned upright if the lines run across the top."""
    filled = [(number, cells) for number, cells in grid if any(map(str.strip, cells))]
    if sum(min(len(cell), _MAX_CELL) for _, cells in filled for cell in cells) > _MAX_CHARACTERS:
        raise InputError(TOO_LONG)
    cleaned = [(number, [cell and _clean(cell) for cell in cells]) for number, cells in filled]
    _lift_game_column(cleaned)
    for at, (_, cells) in enumerate(cleaned):
        below = [others for _, others in cleaned[at + 1 :]] if _lists_lines(cells) else []
        if below:
            # A remark under the table has too few cells to be one of its rows.
            table = [others for others in below if sum(map(bool, others)) > 2]
            rest = [row for row in cleaned[at + 1 :] if row[1] not in table]
            columns = enumerate(zip_longest(cells, *table, fillvalue=""), start=1)
            if table and all(len(others) >= _FEWEST_ACROSS for others in table):
                return _rows(cleaned[:at]) + _rows(columns, "Column") + _rows(rest)
    return _rows(cleaned)


def _lift_game_column(grid: list[tuple[int, list[str]]]) -> None:
    """Words that start row after row, as a database exports a game's name, become a title."""
    firsts = Counter(cells[0] for _, cells in grid if sum(map(bool, cells)) > 2)
    for title, count in firsts.items():
        if count == sum(firsts.values()) - (len(firsts) == 2) >= _FEWEST_ACROSS:
            if re.search("[A-Za-z]{2}", title):
                grid[:] = [(number, cells[cells[0] in firsts :]) for number, cells in grid]
                grid.insert(0, (grid[0][0], [title]))
            return


def _lists_lines(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells[:60] if cell]
    named = sum(bool(read_wording(cell)) for cell in filled if not cell.isdigit())
    return named >= _FEWEST_ACROSS and named > len(filled) * 0.6


def _rows(grid: Iterable[tuple[int, Sequence[str]]], noun: str = "Row") -> list[SourceRow]:
    rows = []
    for number, cells in grid:
        parts = [part.strip() for cell in cells for part in cell.split("\t")]
        text = "\t".join(part for part in parts if re.search(r"[\w?]", part))
        if text:
            rows.append(SourceRow(number, text, noun))
    return rows


def _clean(cell: str) -> str:
    if len(cell) > _MAX_CELL:
        return cell[:_MAX_CELL] + " and more"
    text = unicodedata.normalize("NFKC", html.unescape(cell).translate(_PUNCTUATION))
    for pattern, replacement in _CLEANING:
        text = pattern.sub(replacement, text)
    text = text.strip()
    if re.fullmatch(r"\d{1,3}( \d{3}){2,}", text):
        return text.replace(" ", ",")
    return text[1:-1] if re.fullmatch(r"'.*'", text) else text


def _delimiter(lines: Sequence[str]) -> str:
    """The mark that parts the cells; a comma between two digits is no evidence of one."""
    filled = [line for line in lines if line.strip()]
    enough = min(5, max(1, len(filled) * 0.5))
    for mark in "\t|;":
        if sum(mark in line.strip() for line in filled) >= enough:
            return mark
    commas = [len(re.findall(r"(?<!\d),|,(?!\d)", line)) for line in filled]
    return "," if sum(map(bool, commas)) >= enough or max(commas, default=0) > 6 else "\t"


def _split(lines: Sequence[str], delimiter: str) -> list[tuple[int, list[str]]]:
    grid, number = [], 0
    while number < len(lines):
        line, first = lines[number], number + 1
        number += 1
        if not line.strip(" \t,;"):
            continue
        # A quoted cell may run on to the next lines. A stray quote must not swallow the table.
        for extra in range(1, 4) if line.count('"') % 2 else ():
            longer = " ".join(lines[first - 1 : first + extra])
            if longer.count('"') % 2 == 0 and re.search(r'(^|[,;\t])"[^"]*$', line):
                line, number = longer, first + extra
                break
        is_plain = delimiter == "," and not re.search(r'"|(?<!\d),|,(?!\d)|,.*,', line)
        if is_plain and not re.search(r"[A-Za-z].*[-+,/]\d+,\d+$|^[45] \S+,\d+$", line):
            grid.append((first, [line]))
        elif (
            delimiter == "," and '"' not in line and re.search(r"\d,\d00, \d|\d, \d+,\d00\b", line)
        ):
            grid.append((first, line.split(", ")))  # The commas with no space group thousands.
        elif line.count('"') % 2 or len(line) > _MAX_CELL or '"' not in line:
            grid.append((first, line.split(delimiter)))
        else:
            reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
            grid.append((first, next(reader)))
    return grid


class _HtmlText(HTMLParser):
    """The headings and tables of a page, as tab-separated lines."""

    _KEPT = ("td", "th", "caption", "h1", "h2", "h3", "title")

    def __init__(self) -> None:
        super().__init__()
        self._parts: list[str] = []
        self._is_kept = False

    @classmethod
    def of(cls, page: str) -> str:
        parser = cls()
        try:
            parser.feed(page)
            parser.close()
        except (AssertionError, ValueError) as error:
            raise InputError("This web page cannot be read. Copy its table as text.") from error
        return "".join(parser._parts).strip()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("td", "th"):
            self._parts.append("\t")
        elif tag in ("tr", *self._KEPT):
            self._parts.append("\n")
        elif tag in ("br", "sup"):
            self._parts.append(" ")
        self._is_kept = tag in self._KEPT or (self._is_kept and tag not in ("script", "style"))

    def handle_endtag(self, tag: str) -> None:
        self._is_kept = self._is_kept and tag not in ("table", *self._KEPT)

    def handle_data(self, data: str) -> None:
        if self._is_kept:
            self._parts.append(re.sub(r"\s+", " ", data))
