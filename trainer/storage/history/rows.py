"""Hands and games as rows, and back again."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from functools import lru_cache
from typing import Any

from trainer.paytables.file_format import from_toml, to_toml
from trainer.practice.grading import Carried, Verdict
from trainer.practice.record import HandOrigin, HandRecord, Mode, Stake
from trainer.rules.cards import HAND_SIZE, HOLDS
from trainer.rules.features.base import PLAIN, State
from trainer.rules.paytable import Paytable
from trainer.storage.history.faults import DamageError

#: The columns of `hands` that hold a record, apart from its session and its game.
RECORD_COLUMNS = (
    "uid", "time_us", "coins", "denomination_cents", "mode", "kind", "deal", "upcoming",
    "chosen", "played", "payout_coins", "taken_ms", "playing_ms", "misclick", "topic",
    "best", "best_ev", "chosen_ev", "played_ev", "chart", "chart_ev",
)  # fmt: skip

#: What reading a garbled row can raise.
GARBLED = (ValueError, TypeError, AttributeError, ArithmeticError, LookupError)

HANDS_WITH_STATES = "hands LEFT JOIN hand_states ON hand = id"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def to_us(time: datetime) -> int:
    return (time - _EPOCH) // _MICROSECOND


def from_us(time_us: int) -> datetime:
    return _EPOCH + time_us * _MICROSECOND


def game_row(game: Paytable) -> tuple[int, str, str]:
    """Its id, slug and text. The id depends on the names as well as the pays."""
    # Paytables are equal whatever they are called, so the names are part of the cache's key.
    return _game_row(game, game.id, game.name, game.family, game.nicknames, game.outcome_names)


@lru_cache(maxsize=256)
def _game_row(game: Paytable, *_names: object) -> tuple[int, str, str]:
    slug, text = storable(game.id), to_toml(game)
    return digest(slug, text), slug, text


def digest(slug: str, paytable: str) -> int:
    return int.from_bytes(hashlib.sha256(f"{slug}\n{paytable}".encode()).digest()[:6])


@lru_cache(maxsize=1024)
def read_game(slug: str, paytable: str) -> Paytable:
    return from_toml(paytable, slug)


def stored_game(db: sqlite3.Connection, key: int) -> Paytable:
    """A paytable as it was when it was played."""
    row = db.execute("SELECT slug, paytable FROM games WHERE id = ?", (key,)).fetchone()
    if row is None or digest(*row) != key:
        raise DamageError("a paytable is missing or garbled")
    return read_game(*row)


def stored_games(db: sqlite3.Connection) -> dict[int, Paytable]:
    return {key: stored_game(db, key) for (key,) in db.execute("SELECT id FROM games").fetchall()}


def read_carried(stored: Any) -> dict[str, State]:
    """From JSON's values. Raises one of `GARBLED` if they are not states."""
    return {name: tuple(map(int, state)) for name, state in stored.items()}


def storable(text: str) -> str:
    """Text without the lone surrogates and the NULs that SQLite cannot keep."""
    return text.encode(errors="replace").decode().replace("\0", "")


def to_row(record: HandRecord) -> tuple[Any, ...]:
    """The values of `RECORD_COLUMNS`."""
    verdict = record.verdict
    graded: tuple[Any, ...] = (None,) * 6
    if verdict:
        values = map(str, (verdict.best_ev, verdict.chosen_ev, verdict.played_ev))
        chart_ev = None if verdict.chart_ev is None else str(verdict.chart_ev)
        graded = (verdict.best, *values, verdict.chart, chart_ev)
    return (
        record.uid,
        to_us(record.time),
        record.stake.coins,
        record.stake.denomination_cents,
        record.mode.value,
        record.kind.value,
        bytes(record.deal),
        b"".join(map(bytes, record.upcoming)),
        record.chosen,
        record.played,
        str(record.payout_coins),
        record.taken_ms,
        record.playing_ms,
        int(record.misclick),
        storable(record.topic),
        *graded,
    )


def to_detail(record: HandRecord) -> str | None:
    """What `hand_states` keeps of a hand, if its game has a feature."""
    if record.stake.game.feature == PLAIN:
        return None
    verdict = record.verdict
    graded = (verdict.is_ordinary, *map(str, verdict.carried)) if verdict else ()
    return json.dumps([record.stake.state, *graded], separators=(",", ":"))


def from_row(row: Sequence[Any], detail: str | None, session: str, game: Paytable) -> HandRecord:
    """The record that gave this row and detail. Raises one of `GARBLED` if none did."""
    uid, time_us, coins, cents, mode, kind, deal, upcoming, chosen, played, payout = row[:11]
    taken_ms, playing_ms, misclick, topic, best, best_ev, chosen_ev, played_ev = row[11:19]
    chart, chart_ev = row[19:]
    draws = tuple(zip(*[iter(upcoming)] * HAND_SIZE, strict=True))
    has_cards = draws and len(set(deal)) == HAND_SIZE and max(deal + upcoming) < game.deck.size
    has_holds = all(hold in HOLDS for hold in (chosen, played, best or 0, chart or 0))
    if not (has_cards and has_holds and coins in game.bets and cents > 0):
        raise ValueError("not a hand")
    # Release 1.1.0 stored one more fact, which is no longer used.
    state, *facts = [()] if game.feature == PLAIN else json.loads(detail or "")
    verdict = None
    if best is not None:
        verdict = Verdict(
            best,
            fraction(best_ev),
            fraction(chosen_ev),
            fraction(played_ev),
            chart,
            None if chart_ev is None else fraction(chart_ev),
            *((facts[0], Carried(*map(fraction, facts[1:3]))) if facts else ()),
        )
    return HandRecord(
        uid=uid,
        session=session,
        time=from_us(time_us),
        stake=Stake(game, coins, cents, len(draws), tuple(state)),
        mode=Mode(mode),
        kind=HandOrigin(kind),
        deal=tuple(deal),
        upcoming=draws,
        chosen=chosen,
        played=played,
        payout_coins=fraction(payout),
        taken_ms=taken_ms,
        playing_ms=playing_ms,
        verdict=verdict,
        misclick=bool(misclick),
        topic=topic,
    )


@lru_cache(maxsize=4096)
def fraction(text: str) -> Fraction:
    return Fraction(*map(int, text.split("/")))


def select_with(
    db: sqlite3.Connection, columns: Sequence[str], where: str, parameters: Sequence[object] = ()
) -> Iterator[tuple[HandRecord, Sequence[Any]]]:
    """Each hand that meets `where`, which may end in ORDER BY, with more of its columns."""
    size = len(RECORD_COLUMNS)
    games: dict[int, Paytable] = {}
    sessions: dict[int, str] = {}
    selected = ", ".join((*RECORD_COLUMNS, "session", "game", "detail", *columns))
    for row in db.execute(f"SELECT {selected} FROM {HANDS_WITH_STATES} WHERE {where}", parameters):
        session, game, detail = row[size : size + 3]
        try:
            if game not in games:
                games[game] = stored_game(db, game)
            if session not in sessions:
                found = db.execute("SELECT uid FROM sessions WHERE id = ?", (session,))
                sessions[session] = found.fetchone()[0]
            record = from_row(row[:size], detail, sessions[session], games[game])
        except GARBLED as error:
            raise DamageError("a hand is garbled") from error
        yield record, row[size + 3 :]


def select_records(
    db: sqlite3.Connection, where: str, parameters: Sequence[object] = ()
) -> Iterator[HandRecord]:
    return (record for record, _ in select_with(db, (), where, parameters))
