"""The mistake log: searching it, starring it and annotating it. For worker threads."""

import json
import sqlite3
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import chain
from typing import overload

from trainer.errors import InputError
from trainer.practice.grading import Severity, Thresholds
from trainer.practice.record import HandRecord
from trainer.rules.cards import Hand
from trainer.storage.history.ledger import Mistake, card_bits
from trainer.storage.history.rows import select_records, select_with, storable, stored_game
from trainer.storage.history.sessions import ALL, MAX_NOTE_LENGTH, Scope
from trainer.storage.history.store import History

_MISTAKES = "hands INDEXED BY hands_mistaken"


class LogOrder(Enum):
    """What the log can be sorted by. Severity follows the loss in bets."""

    TIME = "time_us"
    STAR = "starred"
    CARDS = "cards"
    CHOSEN = "chosen_kind"
    BEST = "best_kind"
    COST = "cost_micros"
    SEVERITY = "loss_bets"
    GAME = "game"
    TAKEN = "taken_ms"
    NOTE = "note"


@dataclass(frozen=True, slots=True)
class LogFilter:
    """As it stands, it finds exactly the mistakes that the totals count, newest first."""

    scope: Scope = ALL
    #: False for the mistakes in drills, retries, and entered, hinted or mis-clicked hands.
    counted: bool = True
    #: Cards that were all in the deal, and words that are all in the note. "As" can be either, so
    #: where both are given, either will do.
    cards: Hand = ()
    words: str = ""
    #: Kinds of hold, such as "low pair".
    chosen: str = ""
    best: str = ""
    #: Keys of games.
    games: tuple[int, ...] = ()
    severity: Severity | None = None
    thresholds: Thresholds = field(default_factory=Thresholds)
    min_cost_micros: int = 0
    min_taken_ms: int = 0
    max_taken_ms: int | None = None
    starred_only: bool = False
    order: LogOrder = LogOrder.TIME
    descending: bool = True


@dataclass(frozen=True, slots=True)
class Entry:
    record: HandRecord
    starred: bool
    note: str


@dataclass(frozen=True, slots=True)
class Choices:
    #: Kinds of hold.
    chosen: list[str]
    best: list[str]
    #: For each name, the keys of the games that have it.
    games: dict[str, tuple[int, ...]]


class Found(Sequence[HandRecord]):
    """The hands that a search found, fixed at that moment. Each is read when it is asked for."""

    def __init__(self, history: History, ids: Sequence[int], cost_micros: int) -> None:
        self._history, self._ids, self.cost_micros = history, ids, cost_micros

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, place: int) -> HandRecord: ...
    @overload
    def __getitem__(self, place: slice) -> list[HandRecord]: ...
    def __getitem__(self, place: int | slice) -> HandRecord | list[HandRecord]:
        if isinstance(place, slice):
            return [entry.record for entry in self._read(self._ids[place])]
        return self._read([self._ids[place]])[0].record

    def entries(self, start: int, stop: int) -> list[Entry]:
        return self._read(self._ids[start:stop])

    def _read(self, ids: Sequence[int]) -> list[Entry]:
        listed = "id IN (SELECT value FROM json_each(?))"
        with self._history.reading() as db:
            found = select_with(db, ("id", "starred", "note"), listed, (json.dumps(list(ids)),))
            entries = {
                hand: Entry(record, bool(star), note) for record, (hand, star, note) in found
            }
        if len(entries) < len(ids):
            raise InputError("That hand is no longer in the history.")
        return [entries[hand] for hand in ids]


def find(history: History, search: LogFilter) -> Found:
    condition, parameters = _condition(search)
    with history.reading() as db:
        direction = "DESC" if search.descending else "ASC"
        order = f"{_sort_key(db, search.order)} {direction}"
        if search.order is not LogOrder.TIME:
            order += ", time_us DESC"
        # One text is many times quicker to fetch than a row for each id.
        listed, cost = db.execute(
            "SELECT group_concat(id), total(cost_micros) FROM"
            f" (SELECT id, cost_micros FROM {_MISTAKES} WHERE {condition} ORDER BY {order})",
            parameters,
        ).fetchone()
    return Found(history, _numbers(listed or ""), round(cost))


def choices(history: History, search: LogFilter) -> Choices:
    """What there is to filter by in the search's sessions."""
    condition, parameters = _condition(LogFilter(search.scope, search.counted))
    games: dict[str, tuple[int, ...]] = {}
    with history.reading() as db:
        found = db.execute(
            f"SELECT DISTINCT game, chosen_kind, best_kind FROM {_MISTAKES} WHERE {condition}",
            parameters,
        ).fetchall()
        keys, chosen, best = (sorted({row[place] for row in found}) for place in range(3))
        for key in keys:
            name = stored_game(db, key).name
            games[name] = (*games.get(name, ()), key)
    return Choices(chosen, best, dict(sorted(games.items())))


def set_star(history: History, uid: str, starred: bool) -> None:
    with history.writing() as db:
        db.execute("UPDATE hands SET starred = ? WHERE uid = ?", (starred, uid))


def set_note(history: History, uid: str, note: str) -> None:
    with history.writing() as db:
        kept = storable(note).strip()[:MAX_NOTE_LENGTH]
        db.execute("UPDATE hands SET note = ? WHERE uid = ?", (kept, uid))


def starred(history: History) -> list[HandRecord]:
    """Newest first."""
    with history.reading() as db:
        return list(select_records(db, "starred ORDER BY time_us DESC"))


def _condition(search: LogFilter) -> tuple[str, list[object]]:
    within, parameters = search.scope.condition()
    mistake = Mistake.COUNTED if search.counted else Mistake.UNCOUNTED
    # SQLite uses a partial index only when the query repeats its condition.
    tests = ["mistake > 0", f"mistake = {mistake}", within]
    for test, *values in _tests(search):
        tests.append(str(test))
        parameters += values
    return " AND ".join(tests), parameters


def _tests(search: LogFilter) -> Iterator[tuple[object, ...]]:
    texts: dict[str, Sequence[object]] = {}
    if search.cards:
        texts["cards & ? = ?"] = [card_bits(search.cards)] * 2
    if words := storable(search.words).casefold().split()[:20]:
        texts["note != ''" + " AND instr(folded(note), ?)" * len(words)] = words
    if texts:
        yield f"({' OR '.join(texts)})", *chain(*texts.values())
    if search.chosen:
        yield "chosen_kind = ?", search.chosen
    if search.best:
        yield "best_kind = ?", search.best
    if search.games:
        yield f"game IN ({', '.join('?' * len(search.games))})", *search.games
    error, blunder = float(search.thresholds.error_bets), float(search.thresholds.blunder_bets)
    if search.severity is Severity.BLUNDER:
        yield "loss_bets >= ?", blunder
    elif search.severity is Severity.ERROR:
        yield "loss_bets >= ? AND loss_bets < ?", error, blunder
    elif search.severity is Severity.SLIGHT:
        yield "loss_bets < ?", min(error, blunder)
    if search.min_cost_micros:
        yield "cost_micros >= ?", search.min_cost_micros
    if search.min_taken_ms:
        yield "taken_ms >= ?", search.min_taken_ms
    if search.max_taken_ms is not None:
        yield "taken_ms < ?", search.max_taken_ms
    if search.starred_only:
        yield ("starred",)


def _sort_key(db: sqlite3.Connection, order: LogOrder) -> str:
    if order is not LogOrder.GAME:
        return str(order.value)
    keys = [key for (key,) in db.execute("SELECT id FROM games")]
    keys.sort(key=lambda key: stored_game(db, key).name.casefold())
    places = " ".join(f"WHEN {key} THEN {place}" for place, key in enumerate(keys))
    return f"CASE game {places} END" if keys else "game"


def _numbers(listed: str) -> Sequence[int]:
    """Read in pieces, as one long call would keep the window's thread from running."""
    numbers, start = array("q"), 0
    while start < len(listed):
        stop = listed.find(",", start + 50_000)
        stop = len(listed) if stop < 0 else stop
        numbers.extend(json.loads(f"[{listed[start:stop]}]"))
        start = stop + 1
    return numbers


def read_test(history: History, first_uid: str) -> list[HandRecord]:
    """The hands of the latest test, given its first. Release 1.0.0 stored no topic."""
    with history.reading() as db:
        since = "id >= (SELECT id FROM hands WHERE uid = ?) AND mode = 'test' AND topic IN (?, '')"
        return list(select_records(db, f"{since} ORDER BY id", (first_uid, first_uid)))
