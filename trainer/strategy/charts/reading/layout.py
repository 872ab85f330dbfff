"""Rows of text without their layout: list marks, columns, examples, values and wrapping."""

import csv
import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from trainer.strategy.charts.reading.vocabulary import data

#: Marks of no width, and a terminal's color codes.
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff\u00ad]")
_COMMENT_MARK = re.compile(
    r"^\s*(?://+|/\*+|;+|%+|>+(?=\s)|#+(?!\d)|={2,})|(?:(?<!\*)\*+/|(?<!=)={2,}|(?<!#)#+)$"
)
_EMPHASIS = re.compile(
    r"(\*{1,3}|_{1,3}|`)(?=\S)(.{1,300}?)(?<=\S)\1|</?(?:b|i|u|em|strong|code|span)\b[^<>]*>"
)
#: A forum's tags. [b] is a footnote's mark unless it is closed.
_FORUM_TAG = re.compile(
    r"(?i)\[/?(?:list|code|quote|color|size|font)(?:=[^][]*)?\]|\[/[biu]\]|\[([biu])\](?=.*\[/\1\])"
)
_LINK = re.compile(r"\[([^][]*)\]\((?:https?:|#|/)[^()]*\)")
_LIST_MARK = re.compile(
    r"""\s*(?:
        (?:--|[-*+·–—])\s+ | [•◦▪‣●○■►▶➤→✓✔①-⑳]\s*  # a bullet
      | \#\d{1,3}[.):]?\s+ | \(\d{1,3}\)\s*          # #1 or (1)
      | \d{1,3}(?:\.(?!\d)|\.(?=\d[\sA-Z])|[)*]|:\s)\*?\s*  # 1. or 1), or the trainer's marked 1*
      | (?i:\d{1,2}(?:st|nd|rd|th)[.):]|(?:step|rule)\ \d{1,3}[.):])\s+  # 1st: or Rule 1:
      | (?:[a-z]|[IVX]+)[.)]\s+
    )+""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"\s*(\d{1,3})\s+(?:[-–—]\s+)?(?=\S)")
_RANK = "(?:10|[2-9TJQKA])"
_CARD = rf"(?:{_RANK}(?:[cdhs](?![a-z])|[♣♦♥♠♧♢♡♤])|[♣♦♥♠]{_RANK}|(?:Jk|Joker|WW?)\b)"
_EXAMPLE = re.compile(
    r"(?i:\((?:e\.?g|ex|example|for example|such as|like)\b[^()]*\))"
    r"|(?i:[,:]?\s?(?:e\.g\.|example:|as in)\s*)?"
    rf"(?<!\w)\(?(?:\[\] )?\[?(?:{_CARD}[\]\[ ,-]*){{5}}\)?"
    rf"|(?i:[ ,:(–—-]*\b(?:e\.g\.?|such as|for example|example:|ex:),? )(?:{_CARD}|{_RANK}|[ ,-])+$"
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
_LAST_VALUE = re.compile(r"\s\d+(?:\.\d+)?(?: (?:to|-|–) \d+(?:\.\d+)?)?$")
_LAST_DECIMAL = re.compile(r"[^\s|] (?:\d+\.\d+(?: to \d+)?)$")
_FIGURES = re.compile(r"(?:[\d.,%$/:x~≈\s]|to|in|for|-(?!\d\b))*")
_FOOTNOTE = re.compile(
    r"(?:\s?(?:(?:(?<=[)\]])|(?<=[)\]] ))A|(?<=[)\]\s])[B-H]|\[\^\[?\w+\]?\]|\[[b-h]\]"
    r"|<sup>\w+</sup>|[*†‡§¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᴬᴮᴰᴱ])){1,4}\s*$"
)
_REMARK = re.compile(r"\s(?:#|//)\s(.*)")
_RULE = re.compile(r"[\W_]*|```\w*")
#: A paragraph that wraps has rows at least this long.
_WRAPPED = 72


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


def text_rows(rows: Sequence[str]) -> list[TextRow]:
    """Empty rows and rules are left out, and a row that wraps is joined up."""
    rows = _tabbed([_UNSEEN.sub("", row).replace("\u00a0", " ").rstrip() for row in rows])
    counted = _counted_rows(rows)
    has_values = _has_column_of_values(rows)
    found: list[TextRow] = []
    columns: list[str] = []
    start, before = 0, ""
    for place, row in enumerate(rows):
        bare = _without_markup(row)
        if _RULE.fullmatch(bare):
            before = ""
            continue
        mark = _BARE_NUMBER.match(bare) if place in counted else _LIST_MARK.match(bare)
        indent = len(bare) - len(bare.lstrip())
        if mark and before and indent > start and _only_wraps(found[-1], mark[0].strip()):
            mark = None
        content = bare[mark.end() if mark else indent :]
        new = TextRow(place + 1, " ".join(row.split()), content, bool(mark))
        if has_values and not expression("rows", "band").fullmatch(content):
            new.content, values = _LAST_VALUE.subn("", content)
            new.has_figures = bool(values)
        new.is_commented = bool(re.match(r"\s*(?://|#(?![\d#]))", row))
        new.indent, new.is_marked_heading = indent, row.startswith("##")
        columns = _take_columns(new, columns)
        if before and not mark and (joint := _joint(found[-1], new, before, indent - start)):
            found[-1].text += f" {new.text}"
            found[-1].content += joint + new.content
        else:
            found.append(new)
            start = mark.end() if mark else indent
        before = row
    return found


def _has_column_of_values(rows: Sequence[str]) -> bool:
    """Whether a table was copied with one space before each value, as in "Straight 4"."""
    decimals = sum(bool(_LAST_DECIMAL.search(row)) for row in rows)
    others = sum(bool(row) and not _LAST_VALUE.search(row) and len(row) < _WRAPPED for row in rows)
    return decimals > max(others, 4)


def _only_wraps(last: TextRow, mark: str) -> bool:
    """Whether what looks like a list mark, as in "4) with a kicker", goes on from the last row."""
    if mark == "·":
        return " = " in last.content
    return last.is_listed and mark.endswith(")") and len(last.content) > _WRAPPED / 2


def _without_markup(row: str) -> str:
    row = _LINK.sub(r"\1", _COMMENT_MARK.sub("", html.unescape(row) if ";" in row else row))
    return _EMPHASIS.sub(r"\2", _FORUM_TAG.sub("", row).replace("[*]", "•"))


def _tabbed(rows: list[str]) -> list[str]:
    """A spreadsheet's rows, with tabs between their cells. Other text stays as it is."""
    filled = [row for row in rows if row.strip(",; ")]
    for separator in ",;":
        cells = rf'"?\d+"?{separator}(?!\s|\d\b)|.*{separator}(?:{separator}|$)|"[^"]*"{separator}'
        is_table = sum(bool(re.match(cells, row)) for row in filled) > len(filled) / 2
        if is_table or any(_column_names(row.split(separator)) for row in filled[:5]):
            return ["\t".join(next(csv.reader([row], delimiter=separator), [])) for row in rows]
    return rows


def _counted_rows(rows: Sequence[str]) -> set[int]:
    """The rows that start with a list number that has no period, unlike "4 to a flush"."""
    starts = ((place, _BARE_NUMBER.match(_without_markup(row))) for place, row in enumerate(rows))
    numbers = [
        (place, int(match[1]))
        for place, match in starts
        if match
        and not re.match(r"(?i)to\b|(?:deuce|joker|wild)s?\W*$", match.string[match.end() :])
    ]
    steps = [later - earlier == 1 or later == 1 for (_, earlier), (_, later) in pairwise(numbers)]
    is_list = len(steps) > 1 and sum(steps) >= 0.8 * len(steps)
    has_periods = sum(bool(_LIST_MARK.match(row)) for row in rows) > len(numbers)
    is_long = len(numbers) > 4 or len(numbers) == sum(map(bool, rows))
    return {place for place, _ in numbers} if is_list and is_long and not has_periods else set()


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


def _take_columns(row: TextRow, columns: list[str]) -> list[str]:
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
    row.content = " ".join(text.split()).rstrip(" ,")


def _joint(last: TextRow, row: TextRow, before: str, deeper: int) -> str:
    """What joins a row to the one before it. Empty if it is a row of its own."""
    is_long = len(before) >= _WRAPPED and not last.is_listed
    is_like_heading = re.search(r"(?i)(?::|deuces?|jokers?|wilds?)$", last.content)
    heads_list = is_like_heading and len(last.content) < _WRAPPED / 2
    if deeper > 0 and (last.is_listed or is_long) and not (row.is_listed or heads_list):
        return " "
    if re.match("or |› ", row.content):
        return " " if row.content[0] == "›" else "; "
    is_cut = is_long and not before.endswith(".")
    return " " if is_cut and re.match(r"Pays at|.* charts?, ", last.content) else ""
