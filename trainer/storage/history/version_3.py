"""The step from version 2 to 3: hands are filed by their game's id, and kinds of hold by theirs."""

import hashlib
import json
import sqlite3
from contextlib import suppress
from pathlib import Path

from trainer.errors import InputError
from trainer.paytables.file_format import from_toml, to_toml
from trainer.storage.release_1.tables import KnownTables
from trainer.storage.release_1.words import kind_id, upgraded_topic


def upgrade_to_3(db: sqlite3.Connection) -> None:
    db.execute("CREATE INDEX hands_by_game ON hands (game, kind, misclick, time_us)")
    db.execute("DROP INDEX hands_mistaken")
    _store_kinds_by_id(db)
    _give_metered_hands_to_games(db)
    # It holds all that the mistake log sorts and filters by, so a search never reads the hands.
    db.execute(
        """CREATE INDEX hands_mistaken ON hands (
            mistake, kind, misclick, game, time_us, session, loss_bets, cost_micros, taken_ms,
            starred, cards, chosen_kind, best_kind, note
        ) WHERE mistake > 0"""
    )
    db.create_function("used_sums", 1, _used_sums)
    db.execute("UPDATE totals SET sums = used_sums(sums)")
    # The level and habits are now worked out from the hands themselves.
    for name in ("leak_games", "leak_totals", "leak_hands", "leak_misses", "drill_answers"):
        db.execute(f"DROP TABLE {name}")


def _used_sums(text: str) -> str:
    """Without the loss in bets, the two sums of squares, and the perfect player's result."""
    with suppress(ValueError, TypeError):  # A garbled total is reported when it is read.
        used = [n for place, n in enumerate(json.loads(text)) if place not in (7, 10, 11, 19)]
        return json.dumps(used, separators=(",", ":"))
    return text


def _store_kinds_by_id(db: sqlite3.Connection) -> None:
    db.create_function("kind_id", 1, _kind_id, deterministic=True)
    db.create_function("upgraded_topic", 1, upgraded_topic, deterministic=True)
    db.execute(
        "UPDATE hands SET chosen_kind = kind_id(chosen_kind), best_kind = kind_id(best_kind)"
        " WHERE mistake > 0"
    )
    db.execute("UPDATE hands SET topic = upgraded_topic(topic) WHERE topic GLOB 'leak|*'")


def _kind_id(words: str) -> str:
    """The columns serve only to sort and filter, so a garbled one must not stop the upgrade."""
    with suppress(KeyError):
        return kind_id(words)
    return ""


def _give_metered_hands_to_games(db: sqlite3.Connection) -> None:
    """A stored paytable keeps its name and pays. Its key is a digest that includes the id."""
    tables = {}
    for key, game_id, text in db.execute("SELECT id, slug, paytable FROM games").fetchall():
        with suppress(InputError):
            tables[key] = from_toml(text, game_id)
    _, _, file = db.execute("PRAGMA database_list").fetchone()
    known = KnownTables(Path(file).parent, tables.values())
    for old_key, table in tables.items():
        game = known.with_id(table)
        if game is not table:
            text = to_toml(game)
            key = int.from_bytes(hashlib.sha256(f"{game.id}\n{text}".encode()).digest()[:6])
            db.execute("DELETE FROM games WHERE id = ?", (old_key,))
            db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?)", (key, game.id, text))
            for name in ("hands", "totals", "stretches"):
                db.execute(f"UPDATE {name} SET game = ? WHERE game = ?", (key, old_key))
