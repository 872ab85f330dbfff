"""The history's file: one connection that writes, and a snapshot for each reader.

The file is in write-ahead mode, so a reader never holds up a write. A commit waits for the disk, so
it survives a power cut.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from trainer.storage.damage import BACKUPS
from trainer.storage.history import schema
from trainer.storage.history.faults import Fault, HistoryError, explained
from trainer.storage.history.sqlite_file import (
    FILE_NAME,
    PATIENT_WAIT_S,
    beside,
    check_pages,
    check_tables,
    connect,
    copy_to,
    empty_history,
    forbids_writing,
    has_logged_pages,
    stored_version,
    unused_name,
)

#: The longest that the window's thread waits to write, before it leaves a hand for later.
BRIEF_WAIT_S = 0.02
_CLOSING_WAIT_S = 0.5


class Database:
    """Opens itself whenever it is needed. Every failure is raised as a HistoryError."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME
        #: Grows with every change.
        self.revision = 0
        #: Set by whichever thread meets damage, and cleared when the file is replaced.
        self.is_damaged = False
        self._writer: sqlite3.Connection | None = None
        self._write_lock = threading.RLock()
        #: Held while waiting to write, so that a long job cannot take every turn.
        self._next_in_line = threading.Lock()
        self._readers: set[sqlite3.Connection] = set()
        self._readers_changed = threading.Condition()
        self._is_withdrawn = self._is_closed = False
        self._refusal: HistoryError | None = None

    @contextmanager
    def writing(self, wait_s: float = PATIENT_WAIT_S) -> Iterator[sqlite3.Connection]:
        """One transaction. Keep it short: saves wait behind it."""
        self._take_turn(wait_s)
        try:
            with self._explaining():
                db = self._open()
                changes = db.total_changes
                db.execute("BEGIN IMMEDIATE")
                with db:
                    yield db
                self.revision += db.total_changes != changes
        except HistoryError as error:
            # A connection that was opened read-only stays so, even once the folder is writable.
            if error.fault is Fault.UNWRITABLE:
                self._close_writer()
                self.is_damaged |= forbids_writing(self.path)
            raise
        finally:
            self._write_lock.release()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One snapshot. With no file, or none that this version may use, it is an empty history."""
        with self._explaining():
            with self._readers_changed:
                db = self._open_reader()
                self._readers.add(db)
            try:
                yield db
            finally:
                with self._readers_changed:
                    self._readers.remove(db)
                    db.close()
                    self._readers_changed.notify_all()

    @contextmanager
    def withdrawn(self) -> Iterator[None]:
        """Let go of the file, so that it can be moved or replaced. Readers are cut short."""
        with self._write_lock:
            try:
                with self._readers_changed:
                    self._is_withdrawn = True
                    self.interrupt_readers()
                    if not self._readers_changed.wait_for(
                        lambda: not self._readers, PATIENT_WAIT_S
                    ):
                        raise HistoryError(Fault.BUSY)
                self._close_writer()
                with self._explaining():
                    yield
                self.is_damaged, self._refusal = False, None
                self.revision += 1
            finally:
                self._is_withdrawn = False

    def upgrade(self) -> None:
        """Bring an old file up to date. Until then it reads as an empty history."""
        with self._explaining():
            if self.path.exists() and stored_version(self.path) < schema.latest_version():
                with self.writing():
                    pass

    def check(self) -> None:
        """Raise whatever keeps the file from being read, after upgrading it if it is old."""
        self.upgrade()
        with self.reading() as db:
            check_tables(db)
            check_pages(db)

    def copy_to(self, path: Path) -> bool:
        """Copy one snapshot to `path`. False if the file is damaged, or of another version."""
        try:
            with self._explaining():
                if self.is_damaged or stored_version(self.path) < schema.latest_version():
                    return False
            with self.reading() as db:
                copy_to(db, path)
        except HistoryError as error:
            if error.fault in (Fault.DAMAGED, Fault.NEWER):
                return False
            raise
        return True

    def checkpoint(self) -> None:
        """Move recent commits from the log to the file, and wait for the disk.

        Only the connection that writes does this. Before 3.51.3, SQLite can lose a commit that one
        connection makes while another checkpoints: https://sqlite.org/wal.html#walresetbug
        """
        with self._write_lock, self._explaining():
            if self._writer:
                self._writer.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def interrupt_readers(self) -> None:
        with self._readers_changed:
            for reader in self._readers:
                reader.interrupt()

    def close(self) -> None:
        with self._readers_changed:
            self._is_closed = True
            self.interrupt_readers()
            self._readers_changed.wait_for(lambda: not self._readers, _CLOSING_WAIT_S)
        with self._write_lock:
            self._close_writer()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            failure = explained(error)
            self.is_damaged |= failure.fault is Fault.DAMAGED
            raise failure from error

    def _take_turn(self, wait_s: float) -> None:
        if not self._next_in_line.acquire(timeout=wait_s):
            raise HistoryError(Fault.BUSY)
        try:
            if not self._write_lock.acquire(timeout=wait_s):
                raise HistoryError(Fault.BUSY)
        finally:
            self._next_in_line.release()

    def _close_writer(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    def _open(self) -> sqlite3.Connection:
        if self._is_closed:
            raise HistoryError(Fault.BUSY, "the history is closed")
        if self.is_damaged:
            raise HistoryError(Fault.DAMAGED)
        if self._refusal:
            raise HistoryError(self._refusal.fault, self._refusal.cause)
        if self._writer and not self.path.exists():
            # Commits to a deleted file would seem to succeed. It can still be read, though.
            rescued = self.path.with_suffix(".rescued")
            copy_to(self._writer, rescued)
            self._close_writer()
            for suffix in ("-wal", "-shm"):
                beside(self.path, suffix).unlink(missing_ok=True)
            rescued.replace(self.path)
        if self._writer is None:
            self._writer = self._open_writer()
        return self._writer

    def _open_writer(self) -> sqlite3.Connection:
        if not self.path.exists():
            if has_logged_pages(self.path):
                # A log without its file is damage like any other, and may hold hands.
                self.path.touch()
            else:
                with closing(empty_history()) as model:
                    model.execute("VACUUM")
                    copy_to(model, self.path)
        version = stored_version(self.path)
        db = connect(self.path, "mode=rw", BRIEF_WAIT_S)
        try:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA fullfsync = ON")  # macOS needs it; elsewhere it does nothing.
            # A deleted hand leaves nothing behind for a recovery to find.
            db.execute("PRAGMA secure_delete = ON")
            if version < schema.latest_version():
                self._upgrade(db, version)
            check_tables(db)
            # Checkpoints are slow, so they are left to `checkpoint` where possible.
            db.execute("PRAGMA wal_autocheckpoint = 20000")
            db.execute("PRAGMA journal_size_limit = 8000000")
        except BaseException:
            db.close()
            raise
        return db

    def _upgrade(self, db: sqlite3.Connection, version: int) -> None:
        folder = self.path.parent / BACKUPS
        copy_to(db, unused_name(folder, f"history-version-{version}", ".sqlite3"))
        try:
            schema.migrate(db)
        except Exception as error:
            if isinstance(error, sqlite3.Error) and explained(error).fault is Fault.DAMAGED:
                raise
            # Trying again on every save would fill the disk with backups.
            cause = f"{HistoryError(Fault.NOT_UPGRADED).cause} ({error})"
            self._refusal = HistoryError(Fault.NOT_UPGRADED, cause)
            raise self._refusal from error

    def _open_reader(self) -> sqlite3.Connection:
        if self._is_closed:
            raise HistoryError(Fault.BUSY, "the history is closed")
        if self._is_withdrawn or self.is_damaged or not self.path.exists():
            return empty_history()
        if self._writer is None:
            try:
                if stored_version(self.path) < schema.latest_version():
                    return empty_history()
            except HistoryError:
                return empty_history()
        with suppress(sqlite3.OperationalError):
            return self._snapshot("mode=rw")
        # Without its companion files, SQLite reads only a file that it is told will not change.
        return self._snapshot("mode=ro" if has_logged_pages(self.path) else "immutable=1")

    def _snapshot(self, access: str) -> sqlite3.Connection:
        db = connect(self.path, access)
        try:
            db.create_function("folded", 1, str.casefold, deterministic=True)
            db.execute("BEGIN")
            db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        except BaseException:
            db.close()
            raise
        return db
