"""Rows of text without their layout: list marks, columns, examples, values and wrapping."""

import html
import re
from collections.abc import Sequence
from itertools import pairwise

from trainer.strategy.charts.reading.columns import (
    LAST_VALUE,
    has_column_of_values,
    take_columns,
    with_tabs,
)
from trainer.strategy.charts.reading.text_row import WRAPPED, TextRow, expression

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
_RULE = re.compile(r"[\W_]*|```\w*")


def text_rows(rows: Sequence[str]) -> list[TextRow]:
    """Empty rows and rules are left out, and a row that wraps is joined up."""
    rows = with_tabs([_UNSEEN.sub("", row).replace("\u00a0", " ").rstrip() for row in rows])
    counted = _counted_rows(rows)
    has_values = has_column_of_values(rows)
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
            new.content, values = LAST_VALUE.subn("", content)
            new.has_figures = bool(values)
        new.is_commented = bool(re.match(r"\s*(?://|#(?![\d#]))", row))
        new.indent, new.is_marked_heading = indent, row.startswith("##")
        columns = take_columns(new, columns)
        if before and not mark and (joint := _joint(found[-1], new, before, indent - start)):
            found[-1].text += f" {new.text}"
            found[-1].content += joint + new.content
        else:
            found.append(new)
            start = mark.end() if mark else indent
        before = row
    for each in found:
        each.content = each.content.rstrip(" ,")  # Only now, since a row may wrap at a comma.
    return found


def _only_wraps(last: TextRow, mark: str) -> bool:
    """Whether what looks like a list mark, as in "4) with a kicker", goes on from the last row."""
    if mark == "·":
        return " = " in last.content
    return last.is_listed and mark.endswith(")") and len(last.content) > WRAPPED / 2


def _without_markup(row: str) -> str:
    row = _LINK.sub(r"\1", _COMMENT_MARK.sub("", html.unescape(row) if ";" in row else row))
    return _EMPHASIS.sub(r"\2", _FORUM_TAG.sub("", row).replace("[*]", "•"))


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


def _joint(last: TextRow, row: TextRow, before: str, deeper: int) -> str:
    """What joins a row to the one before it. Empty if it is a row of its own."""
    is_long = len(before) >= WRAPPED and not last.is_listed
    is_like_heading = re.search(r"(?i)(?::|deuces?|jokers?|wilds?)$", last.content)
    heads_list = is_like_heading and len(last.content) < WRAPPED / 2
    if deeper > 0 and (last.is_listed or is_long) and not (row.is_listed or heads_list):
        return " "
    if re.match("or |› ", row.content):
        return " " if row.content[0] == "›" else "; "
    is_cut = is_long and not before.endswith(".")
    return " " if is_cut and re.match(r"Pays at|.* charts?, ", last.content) else ""
