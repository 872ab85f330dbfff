"""The history as a file on the disk: opening it, copying it and checking it."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from trainer.files import replacing
from trainer.storage.history import schema
from trainer.storage.history.faults import DamageError, Fault, HistoryError

FILE_NAME = "history.sqlite3"
PATIENT_WAIT_S = 5.0
_HIGHEST_VERSION = 10_000


def beside(path: Path, suffix: str) -> Path:
    """One of SQLite's companion files, such as `-wal`."""
    return path.with_name(path.name + suffix)


def has_logged_pages(path: Path) -> bool:
    with suppress(OSError):
        return beside(path, "-wal").stat().st_size > 0
    return False


def forbids_writing(path: Path) -> bool:
    """Whether the header's write version is garbled, which SQLite reports as a read-only file."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(19)[18:] > b"\2"
    return False


def unused_name(folder: Path, stem: str, suffix: str = "") -> Path:
    """A path in `folder` that carries the time and replaces nothing."""
    stamp = f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}"
    path, count = folder / f"{stamp}{suffix}", 1
    while path.exists():
        count += 1
        path = folder / f"{stamp}-{count}{suffix}"
    return path


def file_uri(path: PurePath) -> str:
    """SQLite refuses a server's name as the authority, so a network share goes in the path."""
    name = os.fsencode(path.as_posix())
    return f"file://{'' if name.startswith(b'/') else '/'}{quote(name, safe='/:')}"


def connect(path: Path, access: str, wait_s: float = PATIENT_WAIT_S) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{file_uri(path.absolute())}?{access}",
        timeout=wait_s,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )


def empty_history() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    db.create_function("folded", 1, str.casefold, deterministic=True)
    schema.migrate(db)
    return db


def copy_to(db: sqlite3.Connection, path: Path) -> None:
    """Write all that a connection sees as one file, which appears whole or not at all."""
    with replacing(path) as scratch, closing(connect(scratch, "mode=rwc")) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        db.backup(copy)


def peek(path: Path) -> sqlite3.Connection:
    """A connection that changes no file, and so works in a read-only folder."""
    has_log = has_logged_pages(path) or beside(path, "-journal").exists()
    return connect(path, "mode=ro" if has_log else "immutable=1")


def stored_version(path: Path) -> int:
    """A file's version, found without changing it. Raises if it is newer, or is no history."""
    # SQLite takes an empty file for a new one, and would delete its log.
    if not path.stat().st_size:
        raise DamageError("the file is empty")
    with closing(peek(path)) as db:
        version = schema.version_of(db)
    if not 1 <= version <= _HIGHEST_VERSION:
        raise DamageError("the file has no likely version")
    if version > schema.latest_version():
        raise HistoryError(Fault.NEWER)
    return version


def check_tables(db: sqlite3.Connection) -> None:
    with closing(empty_history()) as model:
        if not schema.outline(model).items() <= schema.outline(db).items():
            raise DamageError("a table is missing")


def check_pages(db: sqlite3.Connection) -> None:
    """Read the whole file, to find damage that no query has met yet."""
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DamageError("the file failed its check")
