"""Setting a damaged history aside, and copying what can be read from it into a new one.

The folder that the file moves to carries a marker until the copy is complete, so a recovery that
is cut short goes on at the next launch. Play goes on meanwhile.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from trainer.paytables.library import library
from trainer.practice.record import HandRecord
from trainer.rules.paytable import Paytable
from trainer.storage.damage import DAMAGED
from trainer.storage.history import ledger, rows, salvage, schema
from trainer.storage.history.database import Database
from trainer.storage.history.sqlite_file import FILE_NAME, beside, unused_name
from trainer.storage.release_1.tables import KnownTables

_MARKER = "not-yet-recovered"
#: An amount of money that is too large for an integer is stored as a real.
_TYPES: dict[str, Any] = {"INTEGER": int | float, "TEXT": str, "BLOB": bytes, "REAL": int | float}
#: The credits are in the first table, which never grows out of its first page.
_FIRST_PAGES = 4
#: Hands in one transaction. A save may have to wait for that many.
_BATCH = 24


@dataclass(frozen=True, slots=True)
class _Found:
    record: HandRecord
    starred: int
    note: str
    session_name: str
    session_note: str


def set_aside(database: Database) -> Path:
    """Move the file, with its log, to a folder of its own."""
    with database.withdrawn():
        home = database.path.parent
        # A move that was cut short has left the log in its folder already.
        begun = (folder for folder in unfinished(home) if not (folder / FILE_NAME).exists())
        folder = next(begun, unused_name(home / DAMAGED, "history"))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _MARKER).touch()
        for suffix in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                beside(database.path, suffix).rename(folder / f"{FILE_NAME}{suffix}")
    return folder


def unfinished(home: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(marker.parent for marker in (home / DAMAGED).glob(f"*/{_MARKER}"))
    return []


def finish(folder: Path) -> None:
    (folder / _MARKER).unlink(missing_ok=True)


def state_in(path: Path) -> dict[str, str]:
    """What can be read of the `state` table."""
    with suppress(OSError, ValueError):
        found = (values for _, values in salvage.scan(path, beside(path, "-wal"), _FIRST_PAGES))
        return dict(values for values in found if list(map(type, values)) == [str, str])
    return {}


def recover(path: Path, database: Database, stopped: Callable[[], bool]) -> int | None:
    """Copy what `database` lacks. Returns how many hands could be read, or None if stopped."""
    count = 0
    hands = _hands(path, database.path.parent, stopped)
    while batch := list(islice(hands, _BATCH)):
        with database.writing() as db:
            for found in batch:
                _put(db, found)
        count += len(batch)
    return None if stopped() else count


def _put(db: sqlite3.Connection, found: _Found) -> None:
    record = found.record
    if db.execute("SELECT 1 FROM hands WHERE uid = ?", (record.uid,)).fetchone() is None:
        ledger.put(db, record)
    if found.starred or found.note:
        mark = "UPDATE hands SET starred = ?, note = ? WHERE uid = ? AND NOT starred AND note = ''"
        db.execute(mark, (found.starred, found.note, record.uid))
    if found.session_name or found.session_note:
        name = "UPDATE sessions SET name = ?, note = ? WHERE uid = ? AND name || note = ''"
        db.execute(name, (found.session_name, found.session_note, record.session))


def _hands(path: Path, home: Path, stopped: Callable[[], bool]) -> Iterator[_Found]:
    games = {rows.game_row(game)[0]: game for game in library()}
    sessions: dict[int, dict[str, Any]] = {}
    details: dict[int, str] = {}
    for table, row in _rows(path, ("games", "sessions", "hand_states"), stopped):
        if table == "hand_states":
            details[row["id"]] = row["detail"]
        elif table == "sessions":
            sessions[row["id"]] = row
        elif rows.digest(row["slug"], row["paytable"]) == row["id"]:
            games[row["id"]] = rows.read_game(row["slug"], row["paytable"])
    known = KnownTables(home, games.values())  # The file may be of an earlier version.
    for _, row in _rows(path, ("hands",), stopped):
        unnamed = {"uid": f"{path.parent.name}-{row['session']}", "name": "", "note": ""}
        session = sessions.get(row["session"], unnamed)
        record = _sound_record(row | {"detail": details.get(row["id"])}, session["uid"], games)
        if record:
            marks = row["starred"], row["note"], session["name"], session["note"]
            yield _Found(known.upgraded(record), *marks)


def _sound_record(
    row: dict[str, Any], session: str, games: dict[int, Paytable]
) -> HandRecord | None:
    """The hand, unless damage has left it at odds with itself."""
    with suppress(*rows.GARBLED):
        values = [row[name] for name in rows.RECORD_COLUMNS]
        record = rows.from_row(values, row["detail"], session, games[row["game"]])
        totals = ledger.totals_of(record)
        paid, _ = record.stake.settle(record.deal, record.played, record.upcoming)
        sums_agree = ledger.plotted(totals) == [row[name] for name in ledger.PLOTTED]
        if sums_agree and paid == record.payout_coins:
            return record
    return None


def _rows(
    path: Path, tables: tuple[str, ...], stopped: Callable[[], bool]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """A page does not say which table it is from, so rows are known by their columns' types.

    `ADD COLUMN` leaves old rows short, so a row has only the columns of the version that wrote it.
    """
    shapes = {table: schema.row_shapes(table) for table in tables}
    for rowid, values in salvage.scan(path, beside(path, "-wal")):
        if stopped():
            return
        for table, versions in shapes.items():
            if names := next(filter(None, (_names(values, shape) for shape in versions)), None):
                yield table, dict(zip(names, values, strict=True)) | {"id": rowid}


def _names(values: list[Any], columns: list[tuple[str, str, int]]) -> list[str]:
    fits = len(values) == len(columns) and all(
        optional if value is None else isinstance(value, _TYPES[kind])
        for (_, kind, optional), value in zip(columns, values, strict=True)
    )
    return [name for name, *_ in columns] if fits else []
