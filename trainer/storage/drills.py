"""What the history says about leaks and drills, and the leaks that the player has muted.

Call these on a worker. Only `leak_report` and `seen_hands` load the solver.
"""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from trainer.errors import InputError
from trainer.paytables.file_format import from_toml
from trainer.practice.clock import Clock
from trainer.practice.drills.drill import Source, Topic, leak_subject
from trainer.practice.leaks import HABIT_MISSES, Choice, Evidence, Leak, find_leaks, sight
from trainer.practice.schedule import SLIP_LASTS, RunResult, days_until, next_due
from trainer.rules.cards import HAND_SIZE, Hand, Hold
from trainer.rules.spot import Spot
from trainer.storage.history import History
from trainer.storage.history.leak_totals import game_key
from trainer.storage.json_file import DamagedFileError, JsonFile

FORMAT = 1
FILE_NAME = "drills.json"
#: A change of habit is looked for among this many of a game's latest hands.
RECENT_HANDS = 5000
#: A hand that took longer was an interruption, and counts as this long.
_LONGEST_MS = 30_000
_EPOCH, _MS = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)
_GAME = "(SELECT id FROM leak_games WHERE key = ?)"


@dataclass(frozen=True, slots=True)
class PlayedGame:
    spot: Spot
    #: The hands that count in leaks.
    hands: int


class PlayerStatus(NamedTuple):
    #: Whether any random deal has been graded, in any game. Drilled hands do not count.
    has_played: bool
    has_leaks: bool


class Miss(NamedTuple):
    deal: Hand
    chosen: Hold
    best: Hold


@dataclass(frozen=True, slots=True)
class LeakReport:
    played: PlayedGame
    leaks: list[Leak]
    muted: frozenset[Choice]
    #: In how many days each leak is due, 0 for today. Muted leaks and old slips are not here.
    due_days: dict[Choice, int]
    last_misses: dict[Choice, Miss]

    @property
    def active(self) -> list[Leak]:
        return [leak for leak in self.leaks if leak.choice not in self.muted]

    @property
    def due(self) -> list[Choice]:
        return [leak.choice for leak in self.leaks if self.due_days.get(leak.choice) == 0]


def played_games(history: History) -> list[PlayedGame]:
    """Each game and bet with hands that count in leaks, the most played first."""
    with history.reading() as db:
        rows = db.execute(
            "SELECT hands, key, paytable, game_id, coins FROM leak_games WHERE hands > 0"
            " ORDER BY hands DESC, id"
        ).fetchall()
    return [PlayedGame(_spot_with_key(*row), hands) for hands, *row in rows]


def _spot_with_key(key: str, paytable: str, game_id: str, coins: int) -> Spot:
    """Where the number of hands makes another game, only the key tells it."""
    game = from_toml(paytable, game_id)
    spots = (Spot.of(game, coins, hands) for hands in game.feature.hand_counts)
    return next((spot for spot in spots if game_key(spot) == key), Spot.of(game, coins))


def standing(history: History, spot: Spot) -> PlayerStatus:
    with history.reading() as db:
        played = db.execute("SELECT 1 FROM leak_hands WHERE NOT drilled LIMIT 1").fetchone()
        return PlayerStatus(played is not None, bool(_totals(db, game_key(spot))))


def leak_report(history: History, spot: Spot, clock: Clock) -> LeakReport:
    key = game_key(spot)
    muted = _muted(_muted_by_game(history.home), key)
    with history.reading() as db:
        (hands,) = db.execute(
            "SELECT total(hands) FROM leak_games WHERE key = ?", (key,)
        ).fetchone()
        totals = _totals(db, key)
        due_days = _due_days(db, key, muted, clock.now())
        last_misses = {choice: miss for choice in totals if (miss := _last_miss(db, key, choice))}
        latest = db.execute(
            f"SELECT deal, best, mistake FROM leak_hands WHERE game = {_GAME}"
            " ORDER BY time DESC, tag DESC LIMIT ?",
            (key, RECENT_HANDS),
        ).fetchall()
    leaks = []
    if totals:
        from trainer.practice.drills.survey import prices

        recent = [
            sight(spot.game, tuple(_cards(deal)), *holds) for deal, *holds in reversed(latest)
        ]
        leaks = find_leaks(totals, recent, prices(spot, totals))
    return LeakReport(PlayedGame(spot, int(hands)), leaks, muted, due_days, last_misses)


def due_by_game(history: History, clock: Clock) -> dict[str, int]:
    """How many leaks are due today, by `game_key`, for the games that have any."""
    stored, now = _muted_by_game(history.home), clock.now()
    with history.reading() as db:
        keys = [key for (key,) in db.execute("SELECT key FROM leak_games WHERE hands > 0")]
        days = {key: list(_due_days(db, key, _muted(stored, key), now).values()) for key in keys}
    return {key: waits.count(0) for key, waits in days.items() if 0 in waits}


def due_count(history: History, clock: Clock) -> int:
    return sum(due_by_game(history, clock).values())


def seen_hands(history: History, spot: Spot) -> list[bytes]:
    """The `identity` of every hand of a game that the player has missed or been drilled on."""
    with history.reading() as db:
        deals = db.execute(
            f"SELECT deal FROM leak_hands WHERE game = {_GAME} AND (drilled OR mistake NOT NULL)",
            (game_key(spot),),
        )
        packed = [deal for (deal,) in deals]
    from trainer.practice.drills.dealer import identities

    return identities(packed)


def chart_sittings(history: History, spot: Spot) -> dict[str, list[RunResult]]:
    """The sittings on each line of a chart, oldest first."""
    with history.reading() as db:
        return _sittings(db, game_key(spot), Source.CHART)


def hands_since(history: History, spot: Spot, time: datetime) -> int:
    """How many random deals of a game have been played unaided since then."""
    with history.reading() as db:
        (hands,) = db.execute(
            f"SELECT count(*) FROM leak_hands WHERE game = {_GAME} AND time >= ? AND NOT drilled",
            (game_key(spot), (time - _EPOCH) // _MS),
        ).fetchone()
    return int(hands)


def last_leak_drill(history: History, spot: Spot) -> datetime | None:
    with history.reading() as db:
        sittings = _sittings(db, game_key(spot), Source.LEAK)
    return max((each[-1].time for each in sittings.values()), default=None)


def set_muted(home: Path, spot: Spot, choice: Choice, muted: bool) -> None:
    """Raises InputError if the change cannot be kept."""
    games, key = _muted_by_game(home), game_key(spot)
    choices = _muted(games, key) | {choice} if muted else _muted(games, key) - {choice}
    try:
        JsonFile(home / FILE_NAME, FORMAT).update(
            {"muted": games | {key: sorted(choice.ids for choice in choices)}}
        )
    except OSError as error:
        raise InputError(f"The change could not be saved: {error.strerror}.") from None


def _cards(deal: int) -> bytes:
    return deal.to_bytes(HAND_SIZE, "little")


def _totals(db: sqlite3.Connection, key: str) -> dict[Choice, Evidence]:
    rows = db.execute(
        f"SELECT chosen, best, misses, chances FROM leak_totals WHERE game = {_GAME} AND misses",
        (key,),
    )
    return {Choice.with_ids(chosen, best): Evidence(*counts) for chosen, best, *counts in rows}


def _sittings(db: sqlite3.Connection, key: str, source: Source) -> dict[str, list[RunResult]]:
    rows = db.execute(
        "SELECT topic, max(time), count(*), sum(missed), avg(min(taken_ms, ?)) FROM drill_answers"
        f" WHERE game = {_GAME} AND topic GLOB ? GROUP BY topic ORDER BY 2",
        (_LONGEST_MS, key, f"{source}|*"),
    )
    sittings = defaultdict(list)
    for topic, time, hands, misses, taken_ms in rows:
        sitting = RunResult(_EPOCH + time * _MS, hands, misses, taken_ms / 1000)
        sittings[Topic.read(topic).subject].append(sitting)
    return dict(sittings)


def _due_days(
    db: sqlite3.Connection, key: str, muted: frozenset[Choice], now: datetime
) -> dict[Choice, int]:
    sittings, days = _sittings(db, key, Source.LEAK), {}
    for choice, evidence in _totals(db, key).items():
        if choice in muted:
            continue
        miss_after = partial(_miss_after, db, key, choice)
        if due := next_due(sittings.get(leak_subject(choice), []), miss_after):
            days[choice] = days_until(due, now)
        elif evidence.misses >= HABIT_MISSES or miss_after(now - SLIP_LASTS):
            days[choice] = 0
    return days


def _miss_after(
    db: sqlite3.Connection, key: str, choice: Choice, time: datetime
) -> datetime | None:
    own_drills = Topic(Source.LEAK, leak_subject(choice), "").text
    row = db.execute(
        f"SELECT time FROM leak_misses WHERE game = {_GAME} AND chosen = ? AND best = ?"
        " AND time > ? AND instr(topic, ?) != 1 ORDER BY time LIMIT 1",
        (key, *choice.ids, (time - _EPOCH) // _MS, own_drills),
    ).fetchone()
    return None if row is None else _EPOCH + int(row[0]) * _MS


def _last_miss(db: sqlite3.Connection, key: str, choice: Choice) -> Miss | None:
    row = db.execute(
        "SELECT deal, mistake, h.best FROM leak_misses AS m"
        " CROSS JOIN leak_hands AS h USING (game, time, tag)"
        f" WHERE game = {_GAME} AND chosen = ? AND m.best = ? ORDER BY m.time DESC LIMIT 1",
        (key, *choice.ids),
    ).fetchone()
    return None if row is None else Miss(tuple(_cards(row[0])), *row[1:])


def _muted_by_game(home: Path) -> dict[str, object]:
    with suppress(DamagedFileError):
        if isinstance(games := JsonFile(home / FILE_NAME, FORMAT).read().get("muted"), dict):
            return games
    return {}


def _muted(games: dict[str, object], key: str) -> frozenset[Choice]:
    pairs = games.get(key)
    return frozenset(
        Choice.with_ids(*map(str, pair))
        for pair in (pairs if isinstance(pairs, list) else ())
        if isinstance(pair, list) and len(pair) == 2
    )
