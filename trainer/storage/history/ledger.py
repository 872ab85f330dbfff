"""Putting a hand in and taking it out, with every total kept in step. Call inside a transaction."""

import json
import sqlite3
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from trainer.practice.record import HandRecord
from trainer.practice.tally import Totals
from trainer.rules.cards import JOKER, Hand
from trainer.storage.history.faults import DamageError
from trainer.storage.history.rows import (
    GARBLED,
    RECORD_COLUMNS,
    game_row,
    select_with,
    to_detail,
    to_row,
    to_us,
)
from trainer.strategy.holds import name_hold

#: The columns that `hands` and `stretches` share, named as in `Totals`.
PLOTTED = ("loss_micros", "solved_wager_micros", "misplayed_micros", "result_micros")
#: Plots of many hands are drawn from sums over stretches of this many.
STRETCH = 64

_SEARCHED = ("mistake", "cards", "chosen_kind", "best_kind", "loss_bets", "cost_micros")
_WRITTEN = ("session", "game", *RECORD_COLUMNS, *_SEARCHED, *PLOTTED)
_PUT_HAND = f"""
    INSERT INTO hands ({", ".join(_WRITTEN)}) VALUES ({", ".join("?" * len(_WRITTEN))})
    ON CONFLICT (uid) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _WRITTEN)}
"""
_ADD_TO_STRETCH = f"""
    INSERT INTO stretches VALUES (?, ?, ?, ?, ?, ?, {", ".join("?" * len(PLOTTED))})
    ON CONFLICT (session, stretch, game, coins, hands) DO UPDATE SET
    {", ".join(f"{name} = {name} + excluded.{name}" for name in ("deals", *PLOTTED))}
"""
_JSON = json.JSONDecoder()
#: A stored total has at least this many of the fields of `Totals`.
_FIRST_FIELDS = 16
_PLACE = ("id", "session", "game")


class Mistake(IntEnum):
    """The `mistake` column."""

    NONE = 0
    #: In an unaided random deal, so it is in the session's EV loss.
    COUNTED = 1
    UNCOUNTED = 2


#: A hand is saved again moments later, and a 100-hand deal is slow to total.
totals_of = lru_cache(maxsize=8)(Totals.of)


def put(db: sqlite3.Connection, record: HandRecord) -> None:
    """Store a hand, or bring the one with its uid up to date. Its star and its note stay."""
    earlier = next(select_with(db, _PLACE, "uid = ?", (record.uid,)), None)
    if earlier:
        _count(db, *earlier, -1)
    game = game_row(record.stake.game)
    db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?)", game)
    session = _session(db, record)
    values = (session, game[0], *to_row(record), *_searched(record), *plotted(totals_of(record)))
    written = db.execute(_PUT_HAND, values)
    hand = earlier[1][0] if earlier else written.lastrowid
    assert hand is not None
    if detail := to_detail(record):
        db.execute("INSERT OR REPLACE INTO hand_states VALUES (?, ?)", (hand, detail))
    _count(db, record, (hand, session, game[0]), +1)


def remove(db: sqlite3.Connection, session: int, limit: int) -> int:
    """Take out up to `limit` of a session's hands, the latest first. Returns how many."""
    latest = "session = ? ORDER BY time_us DESC LIMIT ?"
    hands = list(select_with(db, _PLACE, latest, (session, limit)))
    for record, place in hands:
        _count(db, record, place, -1)
        db.execute("DELETE FROM hands WHERE id = ?", place[:1])
        db.execute("DELETE FROM hand_states WHERE hand = ?", place[:1])
    return len(hands)


def read_totals(text: str) -> Totals:
    """The `sums` column."""
    try:
        totals = Totals(*(sums := _JSON.raw_decode(text)[0]))
        if isinstance(sum(sums), int) and len(sums) >= _FIRST_FIELDS:
            return totals
    except GARBLED:
        pass
    raise DamageError("a total is garbled")


def card_bits(cards: Hand) -> int:
    """A set of cards as one number. The first joker stands for either."""
    return sum(1 << card for card in {min(card, JOKER) for card in cards})


def _session(db: sqlite3.Connection, record: HandRecord) -> int:
    time_us = to_us(record.time)
    found = db.execute("SELECT id, started_us FROM sessions WHERE uid = ?", (record.session,))
    session, started_us = found.fetchone() or (None, 0)
    if session is None:
        new = "INSERT INTO sessions (uid, started_us) VALUES (?, ?)"
        session = db.execute(new, (record.session, time_us)).lastrowid
    elif time_us < started_us:
        db.execute("UPDATE sessions SET started_us = ? WHERE id = ?", (time_us, session))
    assert isinstance(session, int)
    return session


def _searched(record: HandRecord) -> tuple[object, ...]:
    stake, verdict = record.stake, record.verdict
    if verdict is None or not verdict.is_mistake:
        return Mistake.NONE, 0, "", "", 0, 0
    return (
        Mistake.COUNTED if record.counts_in_skill else Mistake.UNCOUNTED,
        card_bits(record.deal),
        name_hold(record.deal, record.chosen, stake.game).kind.id,
        name_hold(record.deal, verdict.best, stake.game).kind.id,
        float(verdict.loss_bets),
        _fitted(stake.micros(verdict.loss_bets)),
    )


def plotted(totals: Totals) -> list[float]:
    return [_fitted(getattr(totals, name)) for name in PLOTTED]


def _fitted(micros: int) -> float:
    """SQLite's whole numbers have 64 bits. The exact amount of a larger win is in its payout."""
    return micros if micros.bit_length() < 64 else float(micros)


def _count(db: sqlite3.Connection, record: HandRecord, place: Sequence[int], sign: int) -> None:
    hand, session, game = place
    spot, totals = record.stake.spot, totals_of(record)
    key = (session, game, spot.coins, spot.feature.hands(spot) or 0)
    at_key = "session = ? AND game = ? AND coins = ? AND hands = ?"
    stored = db.execute(f"SELECT sums FROM totals WHERE {at_key}", key).fetchone()
    before = read_totals(stored[0]) if stored else Totals()
    after = before + totals if sign > 0 else before - totals
    if after.deals:
        sums = json.dumps(after, separators=(",", ":"))
        db.execute("INSERT OR REPLACE INTO totals VALUES (?, ?, ?, ?, ?)", (*key, sums))
    else:
        db.execute(f"DELETE FROM totals WHERE {at_key}", key)
    if not totals.wagered:
        return
    stretch = hand // STRETCH
    changes = (sign * value for value in (1, *plotted(totals)))
    db.execute(_ADD_TO_STRETCH, (session, stretch, *key[1:], *changes))
    if sign < 0:
        emptied = f"DELETE FROM stretches WHERE {at_key} AND stretch = ? AND deals = 0"
        db.execute(emptied, (*key, stretch))
