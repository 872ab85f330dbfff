"""Sessions: choosing them, listing them, naming them and deleting them."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import reduce
from operator import add
from typing import NamedTuple

from trainer.practice.tally import Totals
from trainer.progress import report_progress
from trainer.rules.spot import Spot
from trainer.storage.filing import game_name
from trainer.storage.history import ledger
from trainer.storage.history.rows import from_us, storable, stored_game, to_us
from trainer.storage.history.store import History, HistoryView

MAX_NAME_LENGTH, MAX_NOTE_LENGTH = 120, 2000
#: Hands deleted in one transaction. A save may have to wait for that many.
_DELETE_BATCH = 24


@dataclass(frozen=True, slots=True)
class Scope:
    """Which sessions to look at: one by its uid, those begun between two local dates, or all."""

    session: str | None = None
    first_day: date | None = None
    last_day: date | None = None

    def condition(self, column: str = "session") -> tuple[str, list[object]]:
        """SQL, with its parameters, that is true when `column` is the id of one of them."""
        tests: dict[str, object] = {}
        if self.session is not None:
            tests["uid = ?"] = self.session
        if self.first_day:
            tests["started_us >= ?"] = _midnight_us(self.first_day)
        if self.last_day:
            tests["started_us < ?"] = _midnight_us(self.last_day + timedelta(days=1))
        if not tests:
            return "true", []
        among = f"SELECT id FROM sessions WHERE {' AND '.join(tests)}"
        return f"{column} IN ({among})", list(tests.values())


ALL = Scope()


class Part(NamedTuple):
    """What one session played of one game at one bet."""

    key: int
    #: As the game opens.
    spot: Spot
    totals: Totals

    @property
    def place(self) -> tuple[int, int, int]:
        """Its game, coins and hands, as the tables `totals` and `stretches` have them."""
        return self.key, self.spot.coins, self.spot.feature.hands(self.spot) or 0


class StoredSession(NamedTuple):
    id: int
    uid: str
    started: datetime
    name: str
    note: str
    #: The most played first.
    parts: tuple[Part, ...]
    totals: Totals

    @property
    def game_names(self) -> list[str]:
        return list(dict.fromkeys(game_name(part.spot.game) for part in self.parts))


def read_sessions(db: sqlite3.Connection, scope: Scope = ALL) -> list[StoredSession]:
    """Oldest first."""
    spots: dict[tuple[int, int, int], Spot] = {}
    parts = defaultdict(list)
    within, parameters = scope.condition()
    for session, key, coins, hands, sums in db.execute(
        f"SELECT session, game, coins, hands, sums FROM totals WHERE {within}", parameters
    ).fetchall():
        if (key, coins, hands) not in spots:
            spots[key, coins, hands] = Spot.of(stored_game(db, key), coins, hands or None)
        parts[session].append(Part(key, spots[key, coins, hands], ledger.read_totals(sums)))
    sessions = []
    within, parameters = scope.condition("id")
    for number, uid, started_us, name, note in db.execute(
        f"SELECT id, uid, started_us, name, note FROM sessions WHERE {within}"
        " ORDER BY started_us, id",
        parameters,
    ).fetchall():
        if played := parts.get(number):
            played.sort(key=lambda part: -part.totals.deals)
            totals = reduce(add, (part.totals for part in played))
            sessions.append(
                StoredSession(number, uid, from_us(started_us), name, note, tuple(played), totals)
            )
    return sessions


def list_sessions(history: HistoryView, scope: Scope = ALL) -> list[StoredSession]:
    """Oldest first."""
    with history.reading() as db:
        return read_sessions(db, scope)


def describe_session(history: History, uid: str, name: str, note: str) -> None:
    name = " ".join(storable(name).split())[:MAX_NAME_LENGTH]
    with history.writing() as db:
        db.execute(
            "UPDATE sessions SET name = ?, note = ? WHERE uid = ?",
            (name, storable(note)[:MAX_NOTE_LENGTH], uid),
        )


def delete_session(history: History, uid: str) -> None:
    """Delete a few hands at a time, so that play goes on. If it is cut short, the rest remain."""
    history.save_waiting_now()
    deleted, deals = 0, sum(each.totals.deals for each in list_sessions(history, Scope(uid)))
    while True:
        with history.writing() as db:
            found = db.execute("SELECT id FROM sessions WHERE uid = ?", (uid,)).fetchone()
            if found is None:
                return
            removed = ledger.remove(db, found[0], _DELETE_BATCH)
            if removed < _DELETE_BATCH:
                db.execute("DELETE FROM sessions WHERE id = ?", found)
        deleted += removed
        report_progress(deleted / max(1, deals))


def _midnight_us(day: date) -> int:
    return to_us(datetime.combine(day, time()).astimezone())
