"""Which rows of a text are a chart's lines, which are headings, and which can be passed over."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import NamedTuple

from trainer.errors import InputError
from trainer.strategy.charts.forms import DRAWS, Form
from trainer.strategy.charts.reading.entry import (
    EXCEPTION,
    GLOSSARY,
    HEADING,
    NOTE,
    Entry,
    mentions_holds,
)
from trainer.strategy.charts.reading.grammar import parsed
from trainer.strategy.charts.reading.headings import (
    pass_endings,
    pass_group_headings,
    pass_titles,
    tell_headings_from_lines,
)
from trainer.strategy.charts.reading.phrase import UnclearError
from trainer.strategy.charts.reading.sections import heading_in, mentions_wilds
from trainer.strategy.charts.reading.setting import Setting
from trainer.strategy.charts.reading.text_row import TextRow, expression
from trainer.strategy.charts.reading.typed_line import NOT_KNOWN, is_misspelled_hold
from trainer.strategy.charts.reading.vocabulary import data, known_words, words_of

PAYTABLE = "A paytable"


class _Place(NamedTuple):
    """Where a row stands."""

    before_lines: bool
    after_lines: bool
    #: Whether a line could stand there, and whether the chart's lines have list marks.
    among_lines: bool
    in_list: bool


def sorted_out(rows: list[TextRow], answers: Mapping[int, str], setting: Setting) -> list[Entry]:
    """Raises InputError if the text is a paytable, or is for other wild cards."""
    entries = [_entry(row, answers, setting) for row in rows]
    _pass_paytables(entries)
    pass_titles(entries, setting)
    tell_headings_from_lines(entries)
    pass_group_headings(entries)
    pass_endings(entries)
    lines = [place for place, entry in enumerate(entries) if entry.line]
    listed = sum(entries[place].row.is_listed for place in lines) > len(lines) / 2
    first = next((place for place, entry in enumerate(entries) if entry.line or entry.heading), 0)
    is_over = False
    for place, entry in enumerate(entries):
        if not (entry.is_unknown and lines):
            continue
        if place and _goes_on(entries[place - 1], entry):
            reason = entries[place - 1].passed_over
            is_explained = reason in (GLOSSARY, NOTE) or entries[place - 1].needs_warning
            entry.pass_over(reason, warn=not is_explained and mentions_holds(entry.text))
        else:
            among_lines = (entry.row.is_listed and not is_over) if listed else first < place
            _settle(entry, _Place(place < first, place > lines[-1], among_lines, listed), setting)
            is_over |= place > lines[-1] and entry.passed_over == HEADING
    _ask_about_comments([entries[place] for place in lines])
    if not lines:
        if any(entry.passed_over == PAYTABLE for entry in entries):
            raise InputError("That is a paytable, not a chart. A chart lists holds, best first.")
        for entry in filter(lambda entry: entry.is_unknown, entries):
            entry.question = NOT_KNOWN
    return entries


@cache
def _passed_over() -> list[tuple[str, re.Pattern[str]]]:
    reasons = data("layout")["passed_over"]
    return [(why, re.compile(each, re.IGNORECASE)) for why in reasons for each in reasons[why]]


def _entry(row: TextRow, answers: Mapping[int, str], setting: Setting) -> Entry:
    """What the row is by itself."""
    deck = setting.game.deck
    entry = Entry(row, answers.get(row.number, row.content).strip(), row.number in answers)
    if not entry.text:
        entry.passed_over = "Left out" if entry.is_answered else "An example"
    elif row.is_header and not entry.is_answered:
        entry.passed_over = "The names of the columns"
    elif band := expression("rows", "band").fullmatch(entry.text):
        entry.band = int(band[2])
    else:
        entry.heading = heading_in(entry.text, deck)
        if not entry.heading or entry.heading.rest or entry.heading.may_be_line:
            try:
                entry.line = parsed((entry.heading and entry.heading.rest) or entry.text, deck)
            except UnclearError:
                entry.heading = None if entry.heading and entry.heading.rest else entry.heading
    if entry.is_unknown and not entry.is_answered:
        reasons = (why for why, known in _passed_over() if known.fullmatch(entry.text[:2000]))
        entry.passed_over = next(reasons, "")
    return entry


def _pass_paytables(entries: list[Entry]) -> None:
    """A run of rows that each give figures, and name the made hands but no draw, is a paytable."""
    for has_figures, group in groupby(entries, lambda entry: entry.row.has_figures):
        run = [entry for entry in group if not entry.is_answered] if has_figures else []
        words = [f" {words_of(entry.text[:200])}" for entry in run]
        named = (
            any(f" {hand} " in each for each in words)
            for hand in ("flush", "straight", "full_house")
        )
        # "Straight 4" is also a draw, so only the long way to write one counts.
        draws = (
            phrase.form in DRAWS
            and not (phrase.is_short and phrase.form in (Form.TO_FLUSH, Form.TO_STRAIGHT))
            for entry in run
            if entry.line
            for phrase in entry.line.phrases
        )
        if len(run) > 4 and all(named) and not any(draws):
            for entry in run:
                entry.pass_over(PAYTABLE)


def _goes_on(earlier: Entry, entry: Entry) -> bool:
    """Whether a row that cannot be read is the rest of a sentence that was passed over."""
    is_cut = earlier.passed_over and len(earlier.text) > 50 and earlier.text[-1] not in ".!?:)"
    is_next = entry.row.number == earlier.row.number + 1
    return bool(is_cut) and is_next and not (entry.row.is_listed or entry.is_answered)


def _settle(entry: Entry, place: _Place, setting: Setting) -> None:
    """An unread row is passed over only if its words and its place show that it is no line."""
    text = entry.text[:2000]
    speaks_of_holds = mentions_holds(text) or is_misspelled_hold(text, setting)
    speaks_of_holds |= not place.before_lines and mentions_wilds(text)
    is_exception = speaks_of_holds and expression("rows", "exception").fullmatch(text)
    is_sentence = text.endswith(".") or not (entry.is_short or place.among_lines)
    is_sentence &= _has_everyday_words(text)
    is_sentence &= not (entry.row.is_listed and place.among_lines)
    if entry.is_answered:
        entry.question = NOT_KNOWN
    elif not speaks_of_holds:
        if expression("rows", "instructions").fullmatch(text):
            entry.pass_over("Instructions")
        elif place.among_lines and not (place.after_lines and is_sentence):
            entry.question = NOT_KNOWN
        elif place.before_lines:
            entry.pass_over("Instructions" if is_sentence else "A title")
        else:
            is_between = not (is_sentence or place.after_lines)
            entry.pass_over("A note" if is_sentence else HEADING, warn=is_between)
    elif is_sentence and not entry.is_short and (place.before_lines or _adds_no_rule(text, place)):
        entry.pass_over("Prose", warn=True)
    else:
        entry.question = EXCEPTION if is_exception else NOT_KNOWN


def _has_everyday_words(text: str) -> bool:
    """Whether it has a word that no line would have. A long row without one is not prose."""
    return not known_words().issuperset(re.findall(r"\b[a-z]{2,}\b", words_of(text[:500])))


def _adds_no_rule(text: str, place: _Place) -> bool:
    """Whether it is prose after the chart, with no exception or condition in it."""
    rules = (expression("rows", kind).fullmatch(text) for kind in ("exception", "condition"))
    return place.after_lines and not any(rules)


def _ask_about_comments(lines: list[Entry]) -> None:
    """A whole chart may stand in a comment. A few lines in comments may have been switched off."""
    commented = [entry for entry in lines if entry.row.is_commented and not entry.is_answered]
    if sum(entry.row.is_commented for entry in lines) < len(lines) / 2:
        for entry in commented:
            entry.line, entry.question = None, "This row is in a comment. Is it part of the chart?"
