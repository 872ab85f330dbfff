import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.storage.players import Player, assert_totals_match_hands, save_all, settle, stored
from tests.support import DATA
from trainer.rules.spot import Spot
from trainer.storage import export
from trainer.storage.history import schema, sqlite_file
from trainer.storage.history.sessions import list_sessions


def add_a_table(db):
    db.execute("CREATE TABLE tips (micros INTEGER)")


def fill_it(db):
    db.execute("INSERT INTO tips SELECT count(*) FROM hands")


def inspect(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


@pytest.fixture
def records(reopen, jacks):
    with closing(reopen()) as history:
        return save_all(history, Player(jacks).play_many(5))


def test_migrations_run_in_order_once_after_a_backup(reopen, home, records, monkeypatch):
    before = schema.latest_version()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, add_a_table, fill_it])
    reopen()
    history = reopen()
    assert (stored(history), history.notice) == (records, "")
    assert inspect(history.database.path, "SELECT * FROM tips") == [(5,)]
    assert inspect(history.database.path, "PRAGMA user_version") == [(before + 2,)]
    [backup] = (home / "backups").iterdir()
    assert inspect(backup, "PRAGMA user_version") == [(before,)]
    assert inspect(backup, "SELECT uid FROM hands ORDER BY id") == [(r.uid,) for r in records]


def test_a_migration_that_fails_changes_nothing(reopen, home, records, jacks, monkeypatch):
    def fail(db):
        if db.execute("DELETE FROM hands").rowcount:
            raise KeyError("a bug that only real data meets")

    late = Player(jacks, seed=9).play(taken_s=999)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, add_a_table, fail])
        history = reopen()
        history.save(late)
        settle(history)
        assert "could not be upgraded" in history.notice
        assert len(list((home / "backups").iterdir())) == 1
        history.close()
    assert inspect(history.database.path, "SELECT * FROM sqlite_master WHERE name = 'tips'") == []
    assert stored(reopen()) == [*records, late]


def test_no_migration_runs_without_its_backup(reopen, home, records, monkeypatch):
    before = schema.latest_version()
    (home / "backups").write_text("a file is in the way")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, add_a_table])
    assert "not being saved" in reopen().notice
    assert inspect(home / "history.sqlite3", "PRAGMA user_version") == [(before,)]


def test_a_file_from_a_newer_version_is_left_untouched(reopen, home, records, jacks):
    file = home / "history.sqlite3"
    inspect(file, "PRAGMA user_version = 99")
    before = file.read_bytes(), file.stat().st_mtime_ns
    history = reopen()
    history.save(Player(jacks, session="now").play(), 5)
    settle(history)
    assert "newer vptrainer" in history.notice
    assert history.session_totals("now")[Spot(jacks, 5)].deals == 1
    assert list_sessions(history) == []
    history.close()
    assert (file.read_bytes(), file.stat().st_mtime_ns) == before
    assert sorted(path.name for path in home.iterdir()) == ["history.sqlite3", "waiting.jsonl"]


@pytest.mark.parametrize("version", range(1, schema.latest_version() + 1))
def test_a_stored_file_of_each_version_opens_whole(reopen, home, version):
    home.mkdir()
    shutil.copy(DATA / "history" / f"version-{version}.sqlite3", home / "history.sqlite3")
    expected = json.loads((DATA / "history" / f"version-{version}.json").read_bytes())
    history = reopen()
    settle(history)
    assert (history.notice, history.credits_micros) == ("", expected["credits_micros"])
    entries = list(export.log_entries(history.database))
    for entry, then in zip(entries, expected["hands"], strict=True):
        assert {field: entry[field] for field in then} == then
    assert sum(session.totals.deals for session in list_sessions(history)) == len(entries)
    assert {name: list(state) for name, state in history.carried.items()} == expected.get(
        "carried", {}
    )
    assert_totals_match_hands(history)
    # An upgraded file and a new one have the same tables, so no released step has been edited.
    with history.reading() as db, closing(sqlite_file.empty_history()) as new:
        assert schema.outline(db) == schema.outline(new)
