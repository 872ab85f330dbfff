"""What can go wrong with the history's file, in a player's words."""

import errno
import sqlite3
from enum import Enum, auto

from trainer.errors import InputError


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not notice."""


class Fault(Enum):
    BUSY = auto()
    FULL = auto()
    UNWRITABLE = auto()
    DAMAGED = auto()
    NEWER = auto()
    NOT_UPGRADED = auto()


_CAUSES = {
    Fault.BUSY: "the history is in use",
    Fault.FULL: "the disk is full",
    Fault.UNWRITABLE: "the data folder is read-only or out of reach",
    Fault.DAMAGED: "the history file is damaged",
    Fault.NEWER: "the history is from a newer vptrainer, so it is left untouched",
    Fault.NOT_UPGRADED: "the history could not be upgraded, so it is left as it was",
}


class HistoryError(InputError):
    """The history cannot be read or written just now."""

    def __init__(self, fault: Fault, cause: str = "") -> None:
        self.fault, self.cause = fault, cause or _CAUSES[fault]
        super().__init__(f"{self.cause[0].upper()}{self.cause[1:]}.")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.fault, self.cause)


def explained(error: sqlite3.Error | OSError | UnicodeDecodeError) -> HistoryError:
    if isinstance(error, OSError):
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        return HistoryError(Fault.FULL if is_full else Fault.UNWRITABLE)
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    # SQLite's own message can quote a garbled table name, and so fail to decode.
    is_garbled = isinstance(error, DamageError | UnicodeDecodeError) or str(error).startswith(
        ("Could not decode", "unsupported file format")
    )
    if is_garbled or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return HistoryError(Fault.DAMAGED)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_INTERRUPT):
        return HistoryError(Fault.BUSY)
    if code == sqlite3.SQLITE_FULL:
        return HistoryError(Fault.FULL)
    if code == sqlite3.SQLITE_IOERR:
        return HistoryError(Fault.FULL, "the disk is full or failing")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return HistoryError(Fault.UNWRITABLE)
    return HistoryError(Fault.UNWRITABLE, f"the history reported an error ({error})")
