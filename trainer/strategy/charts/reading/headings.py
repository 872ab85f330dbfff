"""Titles and headings that could be taken for lines, and the rows that a heading rules out."""

import re
from itertools import pairwise

from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.reading.entry import (
    GLOSSARY,
    HEADING,
    NOTE,
    Entry,
    mentions_holds,
)
from trainer.strategy.charts.reading.grammar import Line
from trainer.strategy.charts.reading.setting import Setting
from trainer.strategy.charts.reading.text_row import expression

_CHANGES, _NEVER_PLAYED = "A list of changes", "A list of holds that are never played"
#: How a row begins in a glossary, and in the trainer's own list of changes.
_ITEMS = {GLOSSARY: r".{1,40}?(?:[:=–—]| - )", _CHANGES: r"[A-Z]\."}


def pass_titles(entries: list[Entry], setting: Setting) -> None:
    """A game's name may read as a hold, as "Jacks or Better" does."""
    for place, entry in enumerate(entries):
        if entry.is_answered or entry.heading or (entry.row.is_listed and entry.line):
            break
        heads_sheet = not place and [each.passed_over for each in entries[1:2]] == [NOTE]
        is_name = entry.text.lower() == setting.game.name.lower()
        is_title = expression("rows", "title").fullmatch(entry.text[:200])
        if entry.line and is_title:
            is_title = re.fullmatch(r"(?i)[\d/ ]*\w+ or better[\d/ ]*", entry.text)
        if heads_sheet or is_name or (is_title and not entry.passed_over and entry.is_short):
            entry.pass_over("A title")
        elif entry.line:
            break


def tell_headings_from_lines(entries: list[Entry]) -> None:
    """ "2 deuces" is a line in the section for two deuces, and in a chart that has no sections."""
    first = next((entry for entry in entries if entry.line or entry.heading), None)
    has_sections = bool(first and first.heading) or any(
        entry.heading and not entry.heading.may_be_line for entry in entries
    )
    section = 0
    for entry in entries:
        if entry.band is not None:
            section = 0
        elif entry.heading and entry.heading.may_be_line and entry.line:
            wilds = entry.heading.wilds
            is_here = section & wilds == section and (section or not has_sections)
            if is_here:
                entry.heading = None
            else:
                entry.line = None
        section = entry.heading.wilds if entry.heading else section


def pass_group_headings(entries: list[Entry]) -> None:
    """ "Pairs" is no line where it heads the lines for pairs.

    Any other hold that heads a list is asked about, since the list may narrow it.
    """
    for entry, following in pairwise(entries):
        if entry.is_answered or entry.heading or entry.passed_over:
            continue
        row, below = entry.row, following.row
        heads_list = below.is_listed and (not row.is_listed or below.indent > row.indent + 1)
        is_group = expression("rows", "group").fullmatch(entry.text)
        repeats_it = entry.line and following.line and _is_within(following.line, entry.line)
        if is_group and (heads_list or repeats_it or row.is_marked_heading or ":" in entry.text):
            entry.pass_over(HEADING)
        elif entry.line and heads_list and entry.text.endswith(":"):
            entry.line = None


def _is_within(line: Line, earlier: Line) -> bool:
    """Whether it names a made hand just after "made hands", or a pair just after "pairs"."""
    phrase, group = line.phrases[0], earlier.phrases[0]
    if group.paying:
        return phrase.form in (Form.ROYAL, Form.WILD_ROYAL, Form.STRAIGHT_FLUSH)
    return group.sizes == phrase.sizes == (2,) and not group.height and phrase.form is Form.KIND


def pass_endings(entries: list[Entry]) -> None:
    """Pass over what a heading after the lines announces: a glossary, say."""
    reason, has_lines = "", False
    for entry in entries:
        has_lines |= bool(entry.line)
        if entry.is_answered or entry.passed_over:
            continue
        if entry.heading or entry.band is not None:
            reason = ""
        elif entry.is_unknown and (announced := _announced(entry, has_lines)):
            reason = announced
            entry.pass_over(reason, warn=reason == _NEVER_PLAYED)
        elif reason == _NEVER_PLAYED or (
            reason
            and not (entry.line and entry.row.is_listed)
            and re.match(_ITEMS[reason], entry.text)
        ):
            entry.pass_over(reason)


def _announced(entry: Entry, has_lines: bool) -> str:
    """Why the rows under this one are passed over, if it is such a heading."""
    if expression("rows", "glossary").fullmatch(entry.text):
        return GLOSSARY
    if has_lines and expression("rows", "changes").fullmatch(entry.text):
        return _CHANGES
    is_never = has_lines and expression("rows", "never_played").fullmatch(entry.text[:200])
    return _NEVER_PLAYED if is_never and entry.is_short and not mentions_holds(entry.text) else ""
