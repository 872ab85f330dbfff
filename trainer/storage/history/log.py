"""The log of hands and mistakes: searching it, starring it and annotating it."""

import json
import sqlite3
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import chain
from operator import attrgetter, itemgetter
from typing import overload

from trainer.errors import InputError
from trainer.practice.grading import Severity, Thresholds
from trainer.practice.record import HandOrigin, HandRecord
from trainer.practice.tally import EXAM_ORIGINS
from trainer.rules.cards import JOKER, Hand
from trainer.storage.filing import filing_id, game_name
from trainer.storage.history.answers import table_keys
from trainer.storage.history.ledger import Mistake, card_bits
from trainer.storage.history.rows import select_records, select_with, storable, stored_games
from trainer.storage.history.sessions import ALL, MAX_NOTE_LENGTH, Scope
from trainer.storage.history.store import History, HistoryView
from trainer.strategy.hold_kind import HoldKind, kind_with_id


def _among(*origins: HandOrigin) -> str:
    listed = ", ".join(f"'{origin}'" for origin in origins)
    return f"kind IN ({listed}) AND NOT misclick"


class LogSource(Enum):
    """Where the hands were played. Each value is its condition in SQL."""

    ANYWHERE = "true"
    PLAY_AND_EXAMS = _among(HandOrigin.RANDOM, *EXAM_ORIGINS)
    PLAY = _among(HandOrigin.RANDOM)
    EXAMS = _among(*EXAM_ORIGINS)
    DRILLS = _among(HandOrigin.DRILLED, HandOrigin.RETRIED)
    WITH_HELP = _among(HandOrigin.HINTED, HandOrigin.SHOWN, HandOrigin.ENTERED)
    MISCLICKS = "misclick"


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
    """As it stands, it finds the mistakes made in Play and in exams, newest first."""

    scope: Scope = ALL
    mistakes_only: bool = True
    source: LogSource = LogSource.PLAY_AND_EXAMS
    #: Cards that were all in the deal, and words that are all in the note. "As" can be either, so
    #: where both are given, either will do.
    cards: Hand = ()
    words: str = ""
    #: The ids of kinds of hold. Only mistakes have them.
    chosen: str = ""
    best: str = ""
    #: A game's `filing_id`.
    game: str = ""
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
    chosen: list[HoldKind]
    best: list[HoldKind]
    #: The name of each game, by its `filing_id`.
    games: dict[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Found(Sequence[HandRecord]):
    """The hands that a search found, fixed at that moment. Each is read when it is asked for."""

    _history: HistoryView
    _ids: Sequence[int]
    #: What their mistakes cost, and how much of that was in Play with no help.
    cost_micros: int
    in_play_micros: int
    #: The mistake that cost the most, if there is any.
    costliest: HandRecord | None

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


def find(history: HistoryView, search: LogFilter) -> Found:
    with history.reading() as db:
        hands, parameters = _matching(db, search)
        direction = "DESC" if search.descending else "ASC"
        order = f"{_sort_key(db, search.order)} {direction}"
        if search.order is not LogOrder.TIME:
            order += ", time_us DESC"
        # One text is many times quicker to fetch than a row for each id. Beside `max`, SQLite
        # takes `id` from the row that has the largest.
        listed, cost, in_play, largest, hand = db.execute(
            "SELECT group_concat(id), total(cost_micros),"
            f" total(cost_micros * (mistake = {Mistake.COUNTED})), max(cost_micros), id FROM"
            f" (SELECT id, cost_micros, mistake FROM {hands} ORDER BY {order})",
            parameters,
        ).fetchone()
        costliest = next(select_records(db, "id = ?", (hand,))) if largest else None
    return Found(history, _numbers(listed or ""), round(cost), round(in_play), costliest)


def choices(history: HistoryView, search: LogFilter) -> Choices:
    """What there is to filter by in the search's sessions."""
    with history.reading() as db:
        mistakes, parameters = _matching(db, LogFilter(search.scope, source=search.source))
        pairs = db.execute(f"SELECT DISTINCT chosen_kind, best_kind FROM {mistakes}", parameters)
        chosen, best = zip(("", ""), *pairs.fetchall(), strict=True)
        within, parameters = search.scope.condition()
        keys = db.execute(f"SELECT game FROM totals WHERE {within} ORDER BY session", parameters)
        tables = stored_games(db)
        games = {filing_id(tables[key]): game_name(tables[key]) for (key,) in keys.fetchall()}
    return Choices(_kinds(chosen), _kinds(best), dict(sorted(games.items(), key=itemgetter(1))))


def _kinds(ids: Sequence[str]) -> list[HoldKind]:
    return sorted(map(kind_with_id, set(ids) - {""}), key=attrgetter("text"))


def set_star(history: History, uid: str, starred: bool) -> None:
    with history.writing() as db:
        db.execute("UPDATE hands SET starred = ? WHERE uid = ?", (starred, uid))


def set_note(history: History, uid: str, note: str) -> None:
    with history.writing() as db:
        kept = storable(note).strip()[:MAX_NOTE_LENGTH]
        db.execute("UPDATE hands SET note = ? WHERE uid = ?", (kept, uid))


def starred(history: HistoryView) -> list[HandRecord]:
    """Newest first."""
    with history.reading() as db:
        return list(select_records(db, "starred ORDER BY time_us DESC"))


def _matching(db: sqlite3.Connection, search: LogFilter) -> tuple[str, list[object]]:
    """What follows FROM in a query for the search's hands, with its parameters."""
    within, parameters = search.scope.condition()
    tests = [within, search.source.value]
    if search.game:
        tests.append(f"game IN ({', '.join(map(str, table_keys(db).get(search.game, ())))})")
    for test, *values in _tests(search):
        tests.append(str(test))
        parameters += values
    if not (search.mistakes_only or search.severity):
        return f"hands WHERE {' AND '.join(tests)}", parameters
    # SQLite uses a partial index only when the query repeats its condition.
    return (
        f"hands INDEXED BY hands_mistaken WHERE mistake > 0 AND {' AND '.join(tests)}",
        parameters,
    )


def _tests(search: LogFilter) -> Iterator[tuple[object, ...]]:
    texts: dict[str, Sequence[object]] = {}
    if search.cards and search.mistakes_only:
        texts["cards & ? = ?"] = [card_bits(search.cards)] * 2
    elif search.cards:  # Only mistakes have that column. Either joker will do for a joker.
        pairs = ((JOKER, JOKER + 1) if card >= JOKER else (card, card) for card in search.cards)
        is_dealt = " AND ".join(["instr(deal, ?) + instr(deal, ?)"] * len(search.cards))
        texts[is_dealt] = [bytes([card]) for card in chain(*pairs)]
    if words := storable(search.words).casefold().split()[:20]:
        texts["note != ''" + " AND instr(folded(note), ?)" * len(words)] = words
    if texts:
        yield f"({' OR '.join(texts)})", *chain(*texts.values())
    if search.chosen:
        yield "chosen_kind = ?", search.chosen
    if search.best:
        yield "best_kind = ?", search.best
    small, big = float(search.thresholds.error_bets), float(search.thresholds.blunder_bets)
    if search.severity is Severity.BLUNDER:
        yield "loss_bets >= ?", big
    elif search.severity is Severity.ERROR:
        yield "loss_bets >= ? AND loss_bets < ?", small, big
    elif search.severity is Severity.SLIGHT:
        yield "loss_bets < ?", min(small, big)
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
    games = stored_games(db)
    keys = sorted(games, key=lambda key: games[key].name.casefold())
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


def read_test(history: HistoryView, first_uid: str) -> list[HandRecord]:
    """The hands of the latest test, given its first. Release 1.0.0 stored no topic."""
    with history.reading() as db:
        since = "id >= (SELECT id FROM hands WHERE uid = ?) AND mode = 'test' AND topic IN (?, '')"
        return list(select_records(db, f"{since} ORDER BY id", (first_uid, first_uid)))
