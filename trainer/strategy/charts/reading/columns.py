"""What stands beside a hold on its row: other columns, examples, values and footnote marks."""

import csv
import re
from collections.abc import Sequence

from trainer.strategy.charts.reading.text_row import WRAPPED, TextRow, expression
from trainer.strategy.charts.reading.vocabulary import data

_RANK = "(?:10|[2-9TJQKA])"
_CARD = rf"(?:{_RANK}(?:[cdhs](?![a-z])|[♣♦♥♠♧♢♡♤])|[♣♦♥♠]{_RANK}|(?:Jk|Joker|WW?)\b)"
_EXAMPLE = re.compile(
    r"(?i:\((?:e\.?g|ex|example|for example|such as|like)\b[^()]*\))"
    r"|(?i:[,:]?\s?(?:e\.g\.|example:|as in)\s*)?"
    rf"(?<!\w)\(?(?:\[\] )?\[?(?:{_CARD}[\]\[ ,-]*){{5}}\)?"
    r"|(?i:[ ,:–—-]*\b(?:e\.g\.?|such as|for example|example:|ex:),? )[\dTJQKAcdhs♣♦♥♠ ,-]+$"
    rf"|(?<=\S) +\((?:{_RANK}[♣♦♥♠][ ,-]*){{2,4}}\)|(?<=\S) +(?:{_RANK}[♣♦♥♠] ?){{2,4}}$"
)
#: Five low spades look like the ranks in "pair of 2s, 3s, 4s, 5s, 6s".
_PLURALS = re.compile(r"(?:\w+s, )+\w+s\W*")
_DECIMAL = r"[$~≈]?\d*[.,]\d{2,}%?|\d+\.\d%?|\d+%"
_VALUE = re.compile(
    rf"[(\[]\s*(?:(?i:ev|er|return)\W*)?(?:{_DECIMAL})(?:\s*(?:to|-|–)\s*(?:{_DECIMAL}))?\s*[)\]]"
    rf"|(?:\s[-–—=:]+|:)?\s(?:(?i:ev|er)\W*)?(?:(?:\d+\.\d+%?|\d+%)\s*)+$|\s->[\d\s]*$"
)
#: A value or a range of values that ends a row, and the same with a decimal point in it.
LAST_VALUE = re.compile(r"\s\d+(?:\.\d+)?(?: (?:to|-|–) \d+(?:\.\d+)?)?$")
_LAST_DECIMAL = re.compile(r"[^\s|] (?:\d+\.\d+(?: to \d+)?)$")
_FIGURES = re.compile(r"(?:[\d.,%$/:x~≈\s]|to|in|for|-(?!\d\b))*")
_FOOTNOTE = re.compile(
    r"(?:\s?(?:(?:(?<=[)\]])|(?<=[)\]] ))A|(?<=[)\]\s])[B-H]|\[\^\[?\w+\]?\]|\[[b-h]\]"
    r"|<sup>\w+</sup>|[*†‡§¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᴬᴮᴰᴱ])){1,4}\s*$"
)
_REMARK = re.compile(r"\s(?:#|//)\s(.*)")


def has_column_of_values(rows: Sequence[str]) -> bool:
    """Whether a table was copied with one space before each value, as in "Straight 4"."""
    decimals = sum(bool(_LAST_DECIMAL.search(row)) for row in rows)
    others = sum(bool(row) and not LAST_VALUE.search(row) and len(row) < WRAPPED for row in rows)
    return decimals > max(others, 4)


def with_tabs(rows: list[str]) -> list[str]:
    """A spreadsheet's rows, with tabs between their cells. Other text stays as it is."""
    filled = [row for row in rows if row.strip(",; ")]
    for separator in ",;":
        cells = rf'"?\d+"?{separator}(?!\s|\d\b)|.*{separator}(?:{separator}|$)|"[^"]*"{separator}'
        is_table = sum(bool(re.match(cells, row)) for row in filled) > len(filled) / 2
        if is_table or any(_column_names(row.split(separator)) for row in filled[:5]):
            return ["\t".join(next(csv.reader([row], delimiter=separator), [])) for row in rows]
    return rows


def _column_names(cells: Sequence[str]) -> list[str]:
    """What each column holds, if these cells are a table's header."""
    kinds = data("layout")["columns"]
    names = [
        next(
            (kind for kind in kinds if expression("columns", kind).fullmatch(cell.strip(' "'))), ""
        )
        for cell in cells
    ]
    known = sum(map(bool, names))
    return names if "holds" in names and known > 1 and known >= len(names) / 2 else []


def take_columns(row: TextRow, columns: list[str]) -> list[str]:
    """Leave the row only what may be a hold. Returns the columns of the table that it is in."""
    is_table = "|" in row.content or "\t" in row.content
    cells = re.split(r"\s*\|\s*|\t" if is_table else r"\s{2,}", row.content.strip().strip("|"))
    cells = [cell.strip() for cell in cells]
    if names := _column_names(cells):
        row.is_header = True
        return names
    heading = ""
    if (
        (is_table or len(cells) + row.is_listed == len(columns))
        and columns
        and sum(map(bool, cells)) > 1
    ):
        # A list number in the first column has been taken off already.
        kinds = columns[1:] if row.is_listed and columns[0] == "others" else columns
        named = list(zip([*kinds, *[""] * len(cells)], cells, strict=False))
        row.remark = " ".join(cell for kind, cell in named if kind == "notes")
        row.has_figures = any(kind == "others" and cell[:1].isdigit() for kind, cell in named[1:])
        heading = next((cell for kind, cell in named if kind == "wilds"), "")
        cells = [cell for kind, cell in named if kind in ("holds", "")]
    if is_table and cells[1:] and re.fullmatch(r"#?\d+(?:[.)*]|\.0)?", cells[0]):
        del cells[0]
    first, *others = [cell for cell in cells if cell] or [""]
    others = [cell for cell in others if _without_examples(cell).strip()]
    words = [cell for cell in others if not _FIGURES.fullmatch(cell) or not (is_table or cell[1:])]
    row.has_figures |= len(words) < len(others)
    row.is_listed |= is_table and bool(others or columns)
    # A later cell can say more about the hold, but cannot name another.
    row.content = " ".join((first, *(f"({cell})" if is_table else cell for cell in words)))
    _take_extras(row)
    if heading:
        row.content = f"{heading}{' wild cards' if heading.isdigit() else ''}: {row.content}"
    return columns


def _without_examples(text: str) -> str:
    return _EXAMPLE.sub(lambda found: found[0] if _PLURALS.fullmatch(found[0]) else " ", text)


def _take_extras(row: TextRow) -> None:
    """Take off a remark, an example, a value and a footnote's mark."""
    text = row.content
    if remark := _REMARK.search(text):
        text, row.remark = text[: remark.start()], remark[1]
    text, marks = re.subn(r"\*+(?=\))", "", _without_examples(text))
    row.has_footnote = bool(marks)
    if footnote := _FOOTNOTE.search(text):
        text, row.has_footnote = text[: footnote.start()], True
    row.has_figures |= bool(
        re.search(r"[\s=:,\[][$]?\d[\d,.\s%x\]]*$", text) or _VALUE.search(text)
    )
    text = _VALUE.sub(" ", text)
    if footnote := _FOOTNOTE.search(text):
        text, row.has_footnote = text[: footnote.start()], True
    row.content = " ".join(text.split())
