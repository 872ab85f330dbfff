"""The history for a command, which must not disturb a window that has it open."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from trainer.figures import counted
from trainer.rules.paytable import Paytable
from trainer.storage.history import recovery, schema
from trainer.storage.history.database import Database
from trainer.storage.history.faults import Fault, HistoryError
from trainer.storage.history.rows import stored_games
from trainer.storage.history.sqlite_file import FILE_NAME, copy_to, peek, stored_version
from trainer.storage.history.store import HistoryView
from trainer.storage.history.waiting import Waiting


def is_old(home: Path) -> bool:
    """Whether there is a sound history that has yet to be upgraded."""
    with suppress(HistoryError, OSError, sqlite3.Error):
        return stored_version(home / FILE_NAME) < schema.latest_version()
    return False


def played_tables(home: Path) -> list[Paytable]:
    """Every paytable in the history, even if it is old and cannot be upgraded just now."""
    with suppress(HistoryError, OSError, sqlite3.Error), closing(peek(home / FILE_NAME)) as db:
        return list(stored_games(db).values())
    return []


def open_history(home: Path) -> HistoryView:
    """For quick queries. An old file is upgraded first. Raises HistoryError if it is newer."""
    with closing(Database(home)) as database:
        database.upgrade()
    return HistoryView(home)


@contextmanager
def read_history(home: Path) -> Iterator[tuple[Database, str]]:
    """The database, and a warning if it lacks any hands. Raises HistoryError for a newer file.

    A damaged file is left where it is, and what can be read from it is given in its place.
    An old file that cannot be upgraded where it is, as in a read-only folder, is read from a copy.
    """
    with closing(Database(home)) as database:
        try:
            database.check()
        except HistoryError as error:
            is_damaged = error.fault is Fault.DAMAGED
            if not (is_damaged or is_old(home)):
                raise
        else:
            yield database, _missing(home)
            return
    with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch))) as copy:
        if is_damaged:
            count = recovery.recover(database.path, copy, stopped=lambda: False) or 0
            found = f"The history file is damaged: {counted(count, 'hand')} could be read."
            yield copy, f"{found} Open the window to recover it."
        else:
            with closing(peek(database.path)) as old:
                copy_to(old, copy.path)
            copy.upgrade()
            yield copy, _missing(home)


def _missing(home: Path) -> str:
    if recovery.unfinished(home):
        return "A damaged history is still being recovered, so hands may be missing."
    waiting = len(Waiting(home).hands)
    return (
        f"Not listed, as still waiting to be saved: {counted(waiting, 'hand')}." if waiting else ""
    )
