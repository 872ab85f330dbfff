"""The history as the window uses it: a save is quick, and never raises."""

import json
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Mapping
from contextlib import AbstractContextManager, closing, suppress
from itertools import islice
from pathlib import Path

from trainer.figures import counted
from trainer.practice.record import HandRecord
from trainer.practice.tally import Totals
from trainer.rules.features.base import State
from trainer.rules.spot import Spot
from trainer.storage.history import ledger, recovery
from trainer.storage.history.database import BRIEF_WAIT_S, Database
from trainer.storage.history.faults import DamageError, Fault, HistoryError
from trainer.storage.history.rows import GARBLED, read_carried, select_records, stored_game
from trainer.storage.history.sqlite_file import check_pages, peek
from trainer.storage.history.waiting import Waiting, set_aside

#: How many waiting hands go in one transaction.
_BATCH = 16
#: How many changes may gather in the log before they are moved to the file.
_CHECKPOINT_AFTER = 50
#: What is raised for a fault in one hand, as opposed to one in the file or the disk.
_UNSAVABLE = (*GARBLED, sqlite3.IntegrityError, sqlite3.DataError, sqlite3.ProgrammingError)
#: The rows of the `state` table.
_CREDITS, _CARRIED = "credits_micros", "carried"


class HistoryView:
    """What another process gets of a history: enough to read it."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.database = Database(home)

    def __reduce__(self) -> tuple[object, ...]:
        return HistoryView, (self.home,)

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """One snapshot, which never holds up a save. Raises HistoryError if it meets damage."""
        return self.database.reading()


class History(HistoryView):
    """Saves come from one thread; any thread may use `reading` and `writing`.

    Slow work (checking the file, recovering a damaged one, saving a long backlog) runs on a thread
    of its own, which `flush` starts.
    """

    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.credits_micros: int | None = None
        #: What each machine carries to its next deal. It is written whenever the credits are.
        self.carried: Mapping[str, State] = {}
        self._waiting = Waiting(home)
        self._waiting_lock = threading.RLock()
        self._failure: HistoryError | None = None
        self._news = ""
        self._upkeep: threading.Thread | None = None
        self._closing = threading.Event()
        self._is_checked = False
        self._checkpointed = 0
        self._to_recover: list[Path] = []
        self._load()

    def _load(self) -> None:
        self._save_waiting()
        with suppress(HistoryError), self.reading() as db:
            self._take_state(dict(db.execute("SELECT name, value FROM state")))
        if self.database.is_damaged:
            with suppress(DamageError):
                self._take_state(recovery.state_in(self.database.path))
        elif self._failure and self.credits_micros is None:
            # An old file that cannot be upgraded reads as empty. Only SQLite may open a file that
            # is in use: closing it in any other way would drop this process's locks on it.
            with suppress(sqlite3.Error), closing(peek(self.database.path)) as db:
                self._take_state(dict(db.execute("SELECT name, value FROM state")))
        if self._waiting.credits_micros is not None:
            self.credits_micros, self.carried = self._waiting.credits_micros, self._waiting.carried
        if self.database.is_damaged:
            self._set_aside()
        self._to_recover = recovery.unfinished(self.home)
        if self.credits_micros is None and self._to_recover:
            with suppress(DamageError):
                self._take_state(recovery.state_in(self._to_recover[-1] / self.database.path.name))
        if self._to_recover or self._waiting:
            self._start_upkeep()

    def _take_state(self, stored: Mapping[str, str]) -> None:
        try:
            self.credits_micros = int(stored[_CREDITS]) if _CREDITS in stored else None
            self.carried = read_carried(json.loads(stored.get(_CARRIED, "{}")))
        except GARBLED as error:
            raise DamageError("the credits are garbled") from error

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """One short transaction. Raises HistoryError if nothing can be written now."""
        return self.database.writing()

    @property
    def revision(self) -> int:
        """Grows with every change."""
        return self.database.revision

    @property
    def waiting(self) -> int:
        """How many hands are not in the file yet."""
        return len(self._waiting.hands)

    @property
    def notice(self) -> str:
        """What the player should be told now, if anything."""
        failure = self._failure
        if failure is None or (failure.fault is Fault.BUSY and self.waiting < 2):
            if self._to_recover:
                return "The history file was damaged and is set aside. Recovering your hands…"
            return self._news
        text = f"Hands are not being saved: {failure.cause}."
        if failure.fault is Fault.NEWER:
            text += " Update vptrainer to use it."
        if self.waiting:
            text += f" {counted(self.waiting, 'hand')} will be saved when that is possible"
            text += "." if self._waiting.is_on_disk else ", if this window stays open."
        return text

    def dismiss_notice(self) -> None:
        """Drop a notice that is only news. One about a fault stays while the fault does."""
        self._news = ""

    def save(
        self,
        record: HandRecord | None,
        credits_micros: int | None = None,
        carried: Mapping[str, State] | None = None,
    ) -> None:
        """Store a hand, or update the one with its uid, with the credits and what is carried."""
        with self._waiting_lock:
            if credits_micros is not None:
                self.credits_micros = credits_micros
            if carried is not None:
                self.carried = carried
            is_behind = bool(self._waiting)
            if is_behind or not self._write(
                [record] if record else [], credits_micros, self.carried
            ):
                self._waiting.add(record, credits_micros, self.carried)
        if is_behind and self.waiting <= _BATCH:
            self._save_waiting()

    def hand(self, uid: str) -> HandRecord | None:
        """The hand with this uid, if there is one and it can be read."""
        found = [record for record, _ in self._waiting_hands() if record.uid == uid]
        with suppress(HistoryError), self.reading() as db:
            found += select_records(db, "uid = ?", (uid,))
        return next(iter(found), None)

    def ungraded(self) -> list[HandRecord]:
        """The hands that were saved before the solver answered, oldest first."""
        waiting = self._waiting_hands()
        records = {}
        with suppress(HistoryError), self.reading() as db:
            records = {r.uid: r for r in select_records(db, "best IS NULL ORDER BY time_us")}
        records |= {record.uid: record for record, _ in waiting}
        return [record for record in records.values() if record.verdict is None]

    def session_totals(self, session: str) -> dict[Spot, Totals]:
        """By each game's opening spot, waiting hands included."""
        waiting = [pair for pair in self._waiting_hands() if pair[0].session == session]
        parts = defaultdict(list)
        with suppress(HistoryError), self.reading() as db:
            for game, coins, hands, sums in db.execute(
                "SELECT game, coins, hands, sums FROM totals"
                " WHERE session = (SELECT id FROM sessions WHERE uid = ?)",
                (session,),
            ):
                spot = Spot.of(stored_game(db, game), coins, hands or None)
                parts[spot].append(ledger.read_totals(sums))
            if waiting:
                uids = json.dumps([record.uid for record, _ in waiting])
                for old in select_records(db, "uid IN (SELECT value FROM json_each(?))", (uids,)):
                    parts[old.stake.spot.opening].append(Totals() - ledger.totals_of(old))
        for record, totals in waiting:
            parts[record.stake.spot.opening].append(totals)
        return {key: Totals.sum(totals) for key, totals in parts.items()}

    def flush(self) -> None:
        """Try again to save what is waiting, and start any upkeep that is due. Call on a timer."""
        if self._waiting or self._failure:
            self._save_waiting()
        is_due = self.revision - self._checkpointed >= _CHECKPOINT_AFTER or not self._is_checked
        if is_due or self._waiting or self._to_recover or self.database.is_damaged:
            self._start_upkeep()

    def save_waiting_now(self) -> None:
        """Save all that is waiting, however long it takes; failing that, to the spare file."""
        while self._waiting and self._save_waiting():
            pass
        with self._waiting_lock:
            self._waiting.write_out()

    def waiting_text(self) -> str:
        """What a spare file of all that is waiting would hold."""
        with self._waiting_lock:
            return self._waiting.text() if self._waiting else ""

    def close(self) -> None:
        self._closing.set()
        while self._upkeep and self._upkeep.is_alive():
            self.database.interrupt_readers()
            self._upkeep.join(BRIEF_WAIT_S)
        self.save_waiting_now()
        self.database.close()

    def _write(
        self, records: list[HandRecord], credits_micros: int | None, carried: Mapping[str, State]
    ) -> bool:
        try:
            with self.database.writing(BRIEF_WAIT_S) as db:
                for record in records:
                    self._put(db, record)
                if credits_micros is not None:
                    state = {_CREDITS: str(credits_micros), _CARRIED: json.dumps(carried)}
                    db.executemany("INSERT OR REPLACE INTO state VALUES (?, ?)", state.items())
        except HistoryError as error:
            self._failure = error
            return False
        self._failure = None
        return True

    def _put(self, db: sqlite3.Connection, record: HandRecord) -> None:
        db.execute("SAVEPOINT hand")
        try:
            ledger.put(db, record)
        except _UNSAVABLE as error:
            db.execute("ROLLBACK TO hand")
            set_aside(self.home, record, error)
        db.execute("RELEASE hand")

    def _waiting_hands(self) -> list[tuple[HandRecord, Totals]]:
        with self._waiting_lock:
            return list(self._waiting.hands.values())

    def _save_waiting(self) -> bool:
        """Save one batch. The lock is held throughout, so an old copy never overwrites a new."""
        with self._waiting_lock:
            records = [record for record, _ in islice(self._waiting.hands.values(), _BATCH)]
            is_saved = self._write(records, self._waiting.credits_micros, self._waiting.carried)
            if is_saved:
                self._waiting.saved(records)
            return is_saved

    def _start_upkeep(self) -> None:
        if not (self._closing.is_set() or (self._upkeep and self._upkeep.is_alive())):
            upkeep = threading.Thread(target=self._keep_up, name="history", daemon=True)
            upkeep.start()
            self._upkeep = upkeep

    def _keep_up(self) -> None:
        if not self._is_checked:
            self._is_checked = True
            with suppress(HistoryError), self.reading() as db:
                check_pages(db)
        if self.database.is_damaged:
            self._set_aside()
        self.save_waiting_now()
        if self._failure is None:
            with suppress(HistoryError, OSError):
                self._recover()
        with suppress(HistoryError):
            self._checkpointed = self.revision
            self.database.checkpoint()
        if self._failure and self._failure.fault is Fault.BUSY:  # A save met the checkpoint.
            self.save_waiting_now()

    def _set_aside(self) -> None:
        try:
            recovery.set_aside(self.database)
        except HistoryError as error:
            self._failure = HistoryError(error.fault, f"the history is damaged, and {error.cause}")
            return
        self._to_recover = recovery.unfinished(self.home)
        with self._waiting_lock:
            if self._waiting.credits_micros is None:
                self._waiting.add(None, self.credits_micros, self.carried)
            self._save_waiting()

    def _recover(self) -> None:
        while self._to_recover:
            folder = self._to_recover[0]
            damaged = folder / self.database.path.name
            if damaged.exists():
                count = recovery.recover(damaged, self.database, self._closing.is_set)
                if count is None:
                    return
                self._news = (
                    f"The history file was damaged: {counted(count, 'hand')} could be recovered."
                    f" The damaged file is kept in {folder}."
                )
            recovery.finish(folder)
            self._to_recover = self._to_recover[1:]
