"""The history's tables for leaks and drills. All are derived from the hands.

Every function works inside the caller's transaction. None needs numpy or the solver.
"""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from trainer.paytables.file_format import to_toml
from trainer.practice.drills.drill import LATE
from trainer.practice.leaks import count_evidence, sight_record
from trainer.practice.record import HandOrigin, HandRecord
from trainer.rules.features.base import PLAIN
from trainer.rules.spot import Spot

_BATCH = 20_000
#: For each table with a row to a hand: its number of columns, and the leading ones that name a row.
_HAND_TABLES = {
    "leak_hands": (7, ("game", "time", "tag")),
    "leak_misses": (6, ("game", "time", "tag", "chosen", "best")),
    "drill_answers": (6, ("game", "time", "tag", "topic")),
}


def add(db: sqlite3.Connection, records: Iterable[HandRecord]) -> None:
    _apply(db, records, 1)


def remove(db: sqlite3.Connection, records: Iterable[HandRecord]) -> None:
    """Take out hands exactly as they were added."""
    _apply(db, records, -1)


@lru_cache(maxsize=256)
def game_key(spot: Spot) -> str:
    """The same for any two games that play and pay alike at this bet, whatever their names.

    It is stored with leaks, muted leaks and drills, so it must never change.
    """
    lines = [(line.kind.value, line.ranks, line.kickers) for line in spot.game.lines]
    pays = sorted(zip(lines, spot.game.parts[spot.game.column(spot.coins)], strict=True))
    rules = repr((spot.deck.wild, spot.deck.jokers, spot.coins, pays))
    if (feature := spot.feature) != PLAIN:  # Each number of hands is a game, but no state is.
        rules += json.dumps(
            [feature.key, feature.written(spot.game), feature.hands(spot)],
            sort_keys=True,
            default=str,
        )
    return hashlib.sha256(rules.encode()).hexdigest()[:16]


def _apply(db: sqlite3.Connection, records: Iterable[HandRecord], sign: int) -> None:
    counted = (record for record in records if record.counts_in_leaks)
    while batch := list(islice(counted, _BATCH)):
        by_game: dict[str, list[HandRecord]] = {}
        for record in batch:
            by_game.setdefault(game_key(record.stake.spot), []).append(record)
        for key, hands in by_game.items():
            _apply_to_game(db, key, hands, sign)


def _apply_to_game(db: sqlite3.Connection, key: str, records: list[HandRecord], sign: int) -> None:
    game = _count_hands(db, key, records, sign)
    sightings = []
    rows: dict[str, list[tuple[object, ...]]] = {table: [] for table in _HAND_TABLES}
    for record in records:
        assert record.verdict is not None
        sighting = best, _, missed = sight_record(record)
        time = int(record.time.replace(microsecond=0).timestamp()) * 1000
        hand = (game, time + record.time.microsecond // 1000, zlib.crc32(record.uid.encode()))
        deal, drilled = int.from_bytes(record.deal, "little"), record.kind is HandOrigin.DRILLED
        topic = record.topic.removesuffix(LATE)
        if drilled and topic:
            rows["drill_answers"].append((*hand, topic, missed is not None, record.taken_ms))
        if missed is not None and topic != record.topic:
            continue  # A half-made hold fails the drill's hand, but confuses nothing with anything.
        sightings.append(sighting)
        mistake = None if missed is None else record.chosen
        rows["leak_hands"].append((*hand, deal, record.verdict.best, mistake, drilled))
        if missed is not None:
            rows["leak_misses"].append((*hand, missed.id, best.id, topic))
    db.executemany(
        "INSERT INTO leak_totals VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, best, chosen) DO UPDATE"
        " SET misses = misses + excluded.misses, chances = chances + excluded.chances",
        [
            (game, *choice.ids, sign * misses, sign * chances)
            for choice, (misses, chances) in count_evidence(sightings).items()
        ],
    )
    for table, (width, keys) in _HAND_TABLES.items():
        if sign > 0:
            marks = ", ".join("?" * width)
            db.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({marks})", rows[table])
        else:
            named = " AND ".join(f"{column} = ?" for column in keys)
            names = [row[: len(keys)] for row in rows[table]]
            db.executemany(f"DELETE FROM {table} WHERE {named}", names)


def _count_hands(db: sqlite3.Connection, key: str, records: list[HandRecord], sign: int) -> int:
    """Add to a game's count of hands, and return the game's number."""
    row = db.execute("SELECT id FROM leak_games WHERE key = ?", (key,)).fetchone()
    if row is None:
        stake = records[-1].stake
        row = (key, stake.coins, stake.game.id, to_toml(stake.game))
        row = (db.execute("INSERT INTO leak_games VALUES (NULL, ?, ?, ?, ?, 0)", row).lastrowid,)
    db.execute(
        "UPDATE leak_games SET hands = hands + ? WHERE id = ?", (sign * len(records), row[0])
    )
    return int(row[0])
