"""What a player answered without help, by game: the evidence for the level and the course."""

import heapq
import json
import sqlite3
from collections.abc import Collection, Iterator
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from trainer.practice.level.answers import Answer
from trainer.practice.record import HandOrigin, HandRecord
from trainer.practice.tally import EXAM_ORIGINS
from trainer.rules.spot import Spot
from trainer.storage.filing import filing_id
from trainer.storage.history.database import Database
from trainer.storage.history.faults import DamageError
from trainer.storage.history.rows import (
    GARBLED,
    HANDS_WITH_STATES,
    from_us,
    select_records,
    stored_game,
)
from trainer.storage.history.store import HistoryView

UNAIDED = (HandOrigin.RANDOM, HandOrigin.SAMPLED, HandOrigin.DRILLED, HandOrigin.EXAMINED)
_ANSWERED = "game = ? AND kind = ? AND misclick = 0"
_LATEST = f"""
    SELECT time_us, id, game, coins, detail, deal, chosen, kind, topic, taken_ms, mistake
    FROM {HANDS_WITH_STATES} WHERE {_ANSWERED} AND substr(topic, 1, ?) = ?
    ORDER BY time_us DESC, id DESC
"""


class PlayedGame(NamedTuple):
    #: As the game opens, at the bet and pays of its latest answer.
    spot: Spot
    answers: int


def latest_answers(
    history: HistoryView | Database,
    game_id: str,
    origins: Collection[HandOrigin],
    limit: int,
    topic_prefix: str = "",
) -> list[Answer]:
    """Oldest first, at any bet, pays or meter. Mis-clicks are left out."""
    with history.reading() as db:
        keys = table_keys(db).get(game_id, [])
        return list(islice(_newest_first(db, keys, origins, topic_prefix), limit))[::-1]


def played_games(history: HistoryView | Database) -> list[PlayedGame]:
    """Each game with any answer, the most recently played first."""
    count, games = f"SELECT count(*) FROM hands WHERE {_ANSWERED}", []
    with history.reading() as db:
        for keys in table_keys(db).values():
            if last := next(_newest_first(db, keys, UNAIDED, ""), None):
                counts = (db.execute(count, (key, kind)) for key in keys for kind in UNAIDED)
                answers = sum(found.fetchone()[0] for found in counts)
                games.append((last.time, PlayedGame(last.spot.opening, answers)))
    return [game for _, game in sorted(games, key=itemgetter(0), reverse=True)]


def records_with_topic(
    history: HistoryView | Database, game_id: str, topic: str
) -> list[HandRecord]:
    """The hands of one exam, oldest first."""
    with history.reading() as db:
        keys = ", ".join(map(str, table_keys(db).get(game_id, [])))
        where = f"game IN ({keys}) AND kind IN (?, ?) AND topic = ? ORDER BY +time_us, id"
        return list(select_records(db, where, (*EXAM_ORIGINS, topic)))


def table_keys(db: sqlite3.Connection) -> dict[str, list[int]]:
    """For each game's `filing_id`, the keys of all the paytables that it was played with."""
    tables: dict[str, list[int]] = {}
    for key, game_id in db.execute("SELECT id, slug FROM games").fetchall():
        tables.setdefault(game_id or filing_id(stored_game(db, key)), []).append(key)
    return tables


def _newest_first(
    db: sqlite3.Connection, keys: list[int], origins: Collection[HandOrigin], topic_prefix: str
) -> Iterator[Answer]:
    """Each query walks one stretch of the index `hands_by_game`, and only as far as is needed."""
    queries = [
        db.execute(_LATEST, (key, origin, len(topic_prefix), topic_prefix))
        for key in keys
        for origin in origins
    ]
    spots: dict[tuple[Any, ...], Spot] = {}
    for row in heapq.merge(*queries, key=itemgetter(0, 1), reverse=True):
        time_us, _, key, coins, detail, deal, chosen, origin, topic, taken_ms, mistake = row
        try:
            place = key, coins, tuple(json.loads(detail)[0]) if detail else ()
            if place not in spots:
                spots[place] = Spot(stored_game(db, key), *place[1:])
            hand = from_us(time_us), spots[place], tuple(deal), chosen
        except GARBLED as error:
            raise DamageError("a hand is garbled") from error
        yield Answer(*hand, HandOrigin(origin), topic, taken_ms, bool(mistake))
