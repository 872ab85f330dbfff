"""The tables, and the numbered steps that bring a file of any earlier version up to date.

A released step is never edited, and shares no SQL with other code. To change the schema, append
a step to `MIGRATIONS` and store a file of the new version in `tests/data/history/`.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial

from trainer.storage.history.version_3 import upgrade_to_3

_VERSION_1 = (
    "CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # A game's id is a digest of its text, so it can be matched again if this table is lost.
    "CREATE TABLE games (id INTEGER PRIMARY KEY, slug TEXT NOT NULL, paytable TEXT NOT NULL)",
    """CREATE TABLE sessions (
        id INTEGER PRIMARY KEY,
        uid TEXT NOT NULL UNIQUE,
        started_us INTEGER NOT NULL,
        name TEXT NOT NULL DEFAULT '',
        note TEXT NOT NULL DEFAULT ''
    )""",
    """CREATE TABLE hands (
        id INTEGER PRIMARY KEY,
        session INTEGER NOT NULL,
        game INTEGER NOT NULL,
        uid TEXT NOT NULL UNIQUE,
        time_us INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        denomination_cents INTEGER NOT NULL,
        mode TEXT NOT NULL,
        kind TEXT NOT NULL,
        deal BLOB NOT NULL,
        upcoming BLOB NOT NULL,
        chosen INTEGER NOT NULL,
        played INTEGER NOT NULL,
        payout_coins TEXT NOT NULL,
        taken_ms INTEGER NOT NULL,
        playing_ms INTEGER NOT NULL,
        misclick INTEGER NOT NULL,
        topic TEXT NOT NULL,
        best INTEGER,
        best_ev TEXT,
        chosen_ev TEXT,
        played_ev TEXT,
        chart INTEGER,
        chart_ev TEXT,
        starred INTEGER NOT NULL DEFAULT 0,
        note TEXT NOT NULL DEFAULT '',
        -- The rest is derived from the columns above, for sorting, filtering and plotting.
        mistake INTEGER NOT NULL,
        cards INTEGER NOT NULL,
        chosen_kind TEXT NOT NULL,
        best_kind TEXT NOT NULL,
        loss_bets REAL NOT NULL,
        cost_micros INTEGER NOT NULL,
        loss_micros INTEGER NOT NULL,
        solved_wager_micros INTEGER NOT NULL,
        misplayed_micros INTEGER NOT NULL,
        result_micros INTEGER NOT NULL
    )""",
    "CREATE INDEX hands_by_time ON hands (time_us)",
    "CREATE INDEX hands_by_session ON hands (session, time_us)",
    "CREATE INDEX hands_ungraded ON hands (time_us) WHERE best IS NULL",
    "CREATE INDEX hands_starred ON hands (time_us) WHERE starred",
    # It holds all that the mistake log sorts and filters by, so a search never reads the hands.
    """CREATE INDEX hands_mistaken ON hands (
        mistake, game, coins, time_us, session, loss_bets, cost_micros, taken_ms, starred, cards,
        chosen_kind, best_kind, note
    ) WHERE mistake > 0""",
    # `sums` is a JSON list of the fields of `Totals`, which can pass 64 bits.
    """CREATE TABLE totals (
        session INTEGER NOT NULL,
        game INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        sums TEXT NOT NULL,
        PRIMARY KEY (session, game, coins)
    ) WITHOUT ROWID""",
    # The plotted columns of `hands`, summed over the wagered deals in each run of ids.
    """CREATE TABLE stretches (
        session INTEGER NOT NULL,
        stretch INTEGER NOT NULL,
        game INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        deals INTEGER NOT NULL,
        loss_micros INTEGER NOT NULL,
        solved_wager_micros INTEGER NOT NULL,
        misplayed_micros INTEGER NOT NULL,
        result_micros INTEGER NOT NULL,
        PRIMARY KEY (session, stretch, game, coins)
    ) WITHOUT ROWID""",
    # Each game's exact return under perfect play, once it has been worked out.
    """CREATE TABLE returns (
        game INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        exact TEXT NOT NULL,
        PRIMARY KEY (game, coins)
    ) WITHOUT ROWID""",
    # Leaks: `time` is in milliseconds since 1970, and `tag` tells apart hands of the same one.
    """CREATE TABLE leak_games (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, coins INTEGER NOT NULL,
        game_id TEXT NOT NULL, paytable TEXT NOT NULL, hands INTEGER NOT NULL
    )""",
    """CREATE TABLE leak_totals (
        game INTEGER, chosen TEXT, best TEXT, misses INTEGER NOT NULL, chances INTEGER NOT NULL,
        PRIMARY KEY (game, best, chosen)
    ) WITHOUT ROWID""",
    """CREATE TABLE leak_hands (
        game INTEGER, time INTEGER, tag INTEGER,
        deal INTEGER NOT NULL, best INTEGER NOT NULL, mistake INTEGER, drilled INTEGER NOT NULL,
        PRIMARY KEY (game, time, tag)
    ) WITHOUT ROWID""",
    """CREATE TABLE leak_misses (
        game INTEGER, time INTEGER, tag INTEGER, chosen TEXT, best TEXT, topic TEXT NOT NULL,
        PRIMARY KEY (game, best, chosen, time, tag)
    ) WITHOUT ROWID""",
    """CREATE TABLE drill_answers (
        game INTEGER, time INTEGER, tag INTEGER, topic TEXT,
        missed INTEGER NOT NULL, taken_ms INTEGER NOT NULL,
        PRIMARY KEY (game, topic, time, tag)
    ) WITHOUT ROWID""",
)


_VERSION_2 = (
    # For a hand of a game with a feature: its state and what the verdict says of it, as JSON.
    "CREATE TABLE hand_states (hand INTEGER PRIMARY KEY, detail TEXT NOT NULL)",
    # A return can now depend on the number of hands. Where it does not, `hands` is 0.
    *(f"ALTER TABLE {name} RENAME TO old_{name}" for name in ("totals", "stretches")),
    """CREATE TABLE totals (
        session INTEGER NOT NULL,
        game INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        hands INTEGER NOT NULL,
        sums TEXT NOT NULL,
        PRIMARY KEY (session, game, coins, hands)
    ) WITHOUT ROWID""",
    """CREATE TABLE stretches (
        session INTEGER NOT NULL,
        stretch INTEGER NOT NULL,
        game INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        hands INTEGER NOT NULL,
        deals INTEGER NOT NULL,
        loss_micros INTEGER NOT NULL,
        solved_wager_micros INTEGER NOT NULL,
        misplayed_micros INTEGER NOT NULL,
        result_micros INTEGER NOT NULL,
        PRIMARY KEY (session, stretch, game, coins, hands)
    ) WITHOUT ROWID""",
    "INSERT INTO totals SELECT session, game, coins, 0, sums FROM old_totals",
    """INSERT INTO stretches SELECT session, stretch, game, coins, 0, deals, loss_micros,
        solved_wager_micros, misplayed_micros, result_micros FROM old_stretches""",
    # Returns are kept in the cache folder.
    *(f"DROP TABLE {name}" for name in ("old_totals", "old_stretches", "returns")),
)


def _run(statements: tuple[str, ...], db: sqlite3.Connection) -> None:
    for statement in statements:
        db.execute(statement)


#: Step `n` turns version `n` into version `n + 1`. A step must not commit.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [
    partial(_run, _VERSION_1),
    partial(_run, _VERSION_2),
    upgrade_to_3,
]


def latest_version() -> int:
    return len(MIGRATIONS)


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Run every step that is due, in one transaction: all of them take effect, or none."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        for done in range(version_of(db), latest_version()):
            MIGRATIONS[done](db)
            db.execute(f"PRAGMA user_version = {done + 1}")


def row_shapes(table: str) -> list[list[tuple[str, str, int]]]:
    """In each version, a table's columns: name, type, and whether it may be NULL."""
    columns, shapes = 'SELECT name, type, NOT "notnull" FROM pragma_table_info(?)', []
    with closing(sqlite3.connect(":memory:")) as db:
        for step in MIGRATIONS:
            step(db)
            shapes.append(db.execute(columns, (table,)).fetchall())
    return shapes


def outline(db: sqlite3.Connection) -> dict[str, list[tuple[str, str]]]:
    """Each table's columns, as names and types."""
    tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {
        table: db.execute("SELECT name, type FROM pragma_table_info(?)", (table,)).fetchall()
        for (table,) in tables
    }
