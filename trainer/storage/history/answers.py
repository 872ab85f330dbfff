"""What a player answered without help, by game: the evidence for the level and the course."""

import heapq
import json
import sqlite3
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from trainer.practice.record import HandOrigin
from trainer.rules.cards import Hand, Hold
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.filing import filing_id
from trainer.storage.history.faults import DamageError
from trainer.storage.history.rows import GARBLED, HANDS_WITH_STATES, fraction, from_us, stored_game
from trainer.storage.history.store import HistoryView

UNAIDED = (HandOrigin.RANDOM, HandOrigin.DRILLED, HandOrigin.EXAMINED)
#: SQLite uses the partial index `hands_answered` only for a query that repeats its condition.
_ANSWERED = "game = ? AND kind = ? AND best NOT NULL AND NOT misclick"
_LATEST = f"""
    SELECT time_us, id, game, kind, coins, detail, deal, chosen, best, best_ev, chosen_ev, mistake,
        chart, topic, taken_ms, uid
    FROM {HANDS_WITH_STATES} WHERE {_ANSWERED} AND substr(topic, 1, ?) = ?
    ORDER BY time_us DESC, id DESC
"""


class Answer(NamedTuple):
    time: datetime
    #: As it was played: with that day's pays and meters, and the hand's state.
    spot: Spot
    deal: Hand
    chosen: Hold
    best: Hold
    #: What the best hold is worth over the chosen one, as a share of the bet.
    loss: float
    #: False for a hold that was as good as the chart's, if the hand was judged by a chart.
    is_mistake: bool
    #: That chart's hold.
    chart: Hold | None
    origin: HandOrigin
    topic: str
    taken_ms: int
    uid: str


class AnsweredGame(NamedTuple):
    #: As the game opens, at the bet and pays of its latest answer.
    spot: Spot
    answers: int
    latest: datetime


def latest_answers(
    history: HistoryView,
    game: Paytable,
    limit: int,
    origins: Collection[HandOrigin] = UNAIDED,
    topic_prefix: str = "",
) -> list[Answer]:
    """Oldest first, at any bet, pays or meter. Mis-clicks are left out."""
    with history.reading() as db:
        keys = stored_tables(db).get(filing_id(game), [])
        return list(islice(_newest_first(db, keys, origins, topic_prefix), limit))[::-1]


def answered_games(history: HistoryView) -> list[AnsweredGame]:
    """Each game with any answer, the most played first."""
    count, games = f"SELECT count(*) FROM hands WHERE {_ANSWERED}", []
    with history.reading() as db:
        for keys in stored_tables(db).values():
            if last := next(_newest_first(db, keys, UNAIDED, ""), None):
                counts = (db.execute(count, (key, kind)) for key in keys for kind in UNAIDED)
                answers = sum(found.fetchone()[0] for found in counts)
                games.append(AnsweredGame(last.spot.opening, answers, last.time))
    return sorted(games, key=lambda game: -game.answers)


def stored_tables(db: sqlite3.Connection) -> dict[str, list[int]]:
    """For each game's filing id, the keys of all the paytables that it was played with."""
    tables: dict[str, list[int]] = {}
    for key, game_id in db.execute("SELECT id, slug FROM games").fetchall():
        tables.setdefault(game_id or filing_id(stored_game(db, key)), []).append(key)
    return tables


def _newest_first(
    db: sqlite3.Connection, keys: list[int], origins: Collection[HandOrigin], topic_prefix: str
) -> Iterator[Answer]:
    """Each query walks one stretch of the index, so only the rows that are wanted are read."""
    queries = [
        db.execute(_LATEST, (key, origin, len(topic_prefix), topic_prefix))
        for key in keys
        for origin in origins
    ]
    spots: dict[tuple[Any, ...], Spot] = {}
    for row in heapq.merge(*queries, key=itemgetter(0, 1), reverse=True):
        time_us, _, key, origin, coins, detail, deal, chosen, best, best_ev, chosen_ev = row[:11]
        mistake, chart, topic, taken_ms, uid = row[11:]
        try:
            place = key, coins, tuple(json.loads(detail)[0]) if detail else ()
            if place not in spots:
                spots[place] = Spot(stored_game(db, key), *place[1:])
            loss = 0.0 if best_ev == chosen_ev else float(fraction(best_ev) - fraction(chosen_ev))
            hand = from_us(time_us), spots[place], tuple(deal), chosen, best, loss, bool(mistake)
            yield Answer(*hand, chart, HandOrigin(origin), topic, taken_ms, uid)
        except GARBLED as error:
            raise DamageError("a hand is garbled") from error
