"""The way in: a file, bytes or text to a `Preview` that asks, or straight to a `Reading`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from trainer.errors import InputError, quoted
from trainer.paytables.importer.captions import game_name, is_game_title, is_heading
from trainer.paytables.importer.columns import Columns
from trainer.paytables.importer.entries import FEWEST_LINES, PayEntry, entries_in, width_of
from trainer.paytables.importer.game import game_of, jackpot_warnings
from trainer.paytables.importer.lists import read_list
from trainer.paytables.importer.margins import account_for, why_unread
from trainer.paytables.importer.names import names_in
from trainer.paytables.importer.own_file import read_own_file
from trainer.paytables.importer.reading import Answers, Reading, Remarks, Role, SourceRow
from trainer.paytables.importer.rows import text_rows
from trainer.paytables.importer.source import MAX_BYTES, TOO_LARGE, decode, read_limited
from trainer.paytables.importer.table import entries_of, lines_of, tables_in
from trainer.paytables.importer.workbook import WorkbookSheet, is_workbook, sheets_of
from trainer.paytables.library import library
from trainer.paytables.names import games_named
from trainer.rules.paytable import per_coin

_MOST_QUOTED = 3
_ADVICE = 'Give a row for each line, such as "Full House 9" or "Four Aces 80".'


@dataclass(frozen=True, slots=True)
class Preview:
    #: What the rows that are understood make, if they make a game.
    reading: Reading | None
    #: What must be settled before it can be saved.
    questions: tuple[str, ...] = ()
    entries: tuple[PayEntry, ...] = ()
    #: The bet of each column of numbers, or `IGNORED`, or None if the player must say.
    bets: tuple[int | None, ...] = ()
    #: Where each table is, if there are several.
    tables: tuple[str, ...] = ()
    #: A workbook's sheet as text, which the player can edit.
    text: str = ""


def read_file(path: Path) -> Reading:
    return read(read_limited(path), path.stem)


def read(source: str | bytes, name: str = "") -> Reading:
    """The reading of a source that leaves nothing to ask. `name` is for a table with no title."""
    found = preview(source, name, Answers(has_royal_bonus=False))
    if found.questions or not found.reading:
        raise InputError(found.questions[0])
    return found.reading


def preview(source: str | bytes, name: str, answers: Answers) -> Preview:
    """All that can be made of text or a file's bytes. The content decides the kind of file."""
    try:
        if len(source) > MAX_BYTES:
            raise InputError(TOO_LARGE)
        if isinstance(source, bytes) and is_workbook(source):
            return _read_sheets(sheets_of(source), name, answers)
        text = decode(source) if isinstance(source, bytes) else source
        text = re.sub(r"\r\n?", "\n", text).replace("\0", " ").removeprefix("\ufeff")
        if game := read_own_file(text, game_name(name)):
            is_even = all(pays == per_coin(pays[0]) for pays in game.pays)
            return Preview(Reading(game, tuple(jackpot_warnings(game)) if is_even else ()))
        return _read_rows(text_rows(text), name, answers, Remarks())
    except InputError as error:
        return Preview(None, (str(error),))


def _read_sheets(sheets: Sequence[WorkbookSheet], name: str, answers: Answers) -> Preview:
    """The sheets with a table's worth of lines and numbers, or else the one most like that."""

    def likeness(sheet: WorkbookSheet) -> tuple[bool, int]:
        lines = {found.line for row in sheet.rows[:200] for found in names_in(row.text)}
        numbers = sum(len(re.findall(r"\d+", row.text)) for row in sheet.rows)
        return numbers >= FEWEST_LINES or bool(sheet.fault), min(len(lines), FEWEST_LINES)

    full = [sheet for sheet in sheets if likeness(sheet) == (True, FEWEST_LINES)]
    likeliest = max(sheets, key=likeness, default=WorkbookSheet([]))
    sheet = full[answers.table % len(full)] if full else likeliest
    place = f"Sheet {quoted(sheet.title)}: " if sheets[1:] else ""
    remarks = Remarks([sheet.warning] if sheet.warning else [])
    if others := ", ".join(quoted(other.title) for other in full[:6] if other is not sheet):
        remarks.warnings.append(f"Only {quoted(sheet.title)} was read. There are pays on {others}.")
    try:
        own = replace(answers, table=0) if others else answers
        found = _read_rows(sheet.rows, name, own, remarks)
    except InputError as error:
        found = Preview(None, (str(error),))
    tables = tuple(f"Sheet {other.title}" for other in full) if others else found.tables
    questions = tuple(place + text for text in (sheet.fault, *found.questions) if text)
    text = "\n".join(row.text for row in sheet.rows if not row.role)
    return replace(found, questions=questions, tables=tables, text=text)


def _read_rows(rows: Sequence[SourceRow], name: str, answers: Answers, remarks: Remarks) -> Preview:
    if not rows:
        raise InputError(f"There is nothing here. {_ADVICE}")
    entries, deck = entries_of(rows), None
    paid = [entry for entry in entries if entry.is_paid and not entry.is_bare]
    if len(paid) < FEWEST_LINES and sum(bool(entry.name) for entry in paid) < 3:
        listed, deck = read_list(rows, remarks)
        if not listed and not rows[1:] and (reading := _library_game(rows[0])):
            return Preview(reading)
        entries = listed or entries
    tables = tables_in(entries, answers)
    entries = _entries_near(entries, tables, answers.table % len(tables), remarks)
    table = lines_of(tables[answers.table % len(tables)])
    # With no name that is known, the table is the rows that have as many numbers as most.
    alike = [e for e in entries if e.is_paid and len(e.amounts) == width_of(table or entries)]
    alike = [entry for entry in alike if not (entry.role or is_heading(entry.row.text))]
    if not table[1:] and len(alike) + len(table) < FEWEST_LINES and not answers.lines:
        raise InputError(f"{_why_no_table(rows, entries)} {_ADVICE}")
    for entry in () if table else alike:
        entry.ask(why_unread(entry))
    title, columns = account_for(entries, table or alike or entries), Columns(remarks)
    try:
        columns.read(table, entries, answers)
        game = game_of(entries, title, columns, name, replace(answers, deck=answers.deck or deck))
        fault = [] if game else [f"No row is a pay line. {_ADVICE}"]
    except InputError as error:
        game, fault = None, [str(error)]
    asked = list(dict.fromkeys(entry.question for entry in entries if entry.question))
    warnings = dict.fromkeys([*_warnings_by_cause(entries), *remarks.warnings])
    passed = [e.row for e in entries if e.role in (Role.REMARK, Role.LABEL) and not e.warning]
    notes = (*(f"{row} is not a pay line." for row in passed), *remarks.notes)
    places = tuple(f"From row {table[0].row.number}" for table in tables if tables[1:])
    reading = Reading(game, tuple(warnings), notes) if game else None
    return Preview(reading, tuple(asked or fault), tuple(entries), tuple(columns.found), places)


def _warnings_by_cause(entries: Sequence[PayEntry]) -> Iterator[str]:
    """One warning for each cause, with the rows that it applies to."""
    for problem in dict.fromkeys(caution for entry in entries for caution in entry.cautions):
        first, *others = (entry.row for entry in entries if problem in entry.cautions)
        shown = " ".join(map(str, others[:_MOST_QUOTED]))
        more = f" and {len(others) - _MOST_QUOTED} more" if others[_MOST_QUOTED:] else ""
        yield f"{first} {problem}" + (f" So too: {(shown + more).rstrip(',')}." if others else "")


def _entries_near(
    entries: list[PayEntry], tables: list[list[PayEntry]], at: int, remarks: Remarks
) -> list[PayEntry]:
    """The entries of one table and of the text round it. Warns of the other tables."""
    start = entries.index(tables[at - 1][-1]) + 1 if at else 0
    end = entries.index(tables[at + 1][0]) if tables[at + 1 :] else len(entries)
    # The next table's title and headings go with it.
    while tables[at + 1 :] and (
        is_heading(last := entries[end - 1].row.text) or is_game_title(last)
    ):
        end -= 1
    if others := [str(table[0].row) for table in tables if table is not tables[at]]:
        count, starts = "two" if len(tables) == 2 else len(tables), " ".join(others[:_MOST_QUOTED])
        remarks.warnings.append(f"There are {count} tables here. Left out: {starts} and on.")
    return entries[start:end] + [entry for entry in entries[end:] if entry.role is Role.HIDDEN]


def _library_game(row: SourceRow) -> Reading | None:
    """The last resort: one row that names a library game."""
    if len(re.findall(r"\d+", row.text)) > FEWEST_LINES + 1:
        raise InputError(f"{row} has a pay that is negative, missing or among words. {_ADVICE}")
    if len(named := games_named(row.text, library())) != 1:
        return None
    note = f"This is the name of the library's {named[0].name}, so its pays were used."
    return Reading(replace(named[0], id="", nicknames=()), notes=(note,))


def _why_no_table(rows: Sequence[SourceRow], entries: Sequence[PayEntry]) -> str:
    """Blame a line with no pay, or else pays with no line, or else the row where the text ends."""
    unpaid = (entry for entry in entries if entry.name and not entry.role)
    bare = (entry for row in rows for entry in entries_in(row) if entry.is_bare)
    if blamed := next(unpaid, None) or next(bare, None):
        return f"{blamed.row} {why_unread(blamed)}"
    return f"{rows[-1]} has no pay lines under it."
