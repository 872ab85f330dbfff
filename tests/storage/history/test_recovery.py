import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests.storage.players import Player, assert_totals_match_hands, save_all, settle, stored
from trainer.paytables.library import library_game
from trainer.storage.history import History, HistoryError, log, recovery, schema, sessions

PAGE = 4096
LONG_NOTE = "é♠ " * 600 + "end"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A closed history of 150 hands, with a name, a star and a note that overflows its page."""
    folder = tmp_path_factory.mktemp("played")
    records = Player(library_game("jacks-or-better-9-6")).play_many(149)
    records.append(Player(records[0].stake.game, hands=100).play("Jh Qh Qs Kd Ah", "Ah"))
    records[-1] = replace(records[-1], time=records[-2].time)
    with closing(History(folder)) as history:
        save_all(history, records)
        history.save(None, 123)
        sessions.describe_session(history, "first", "Reno", "a note")
        log.set_star(history, records[-1].uid, True)
        log.set_note(history, records[-1].uid, LONG_NOTE)
    return folder / "history.sqlite3", records


@pytest.fixture
def file(played, home):
    home.mkdir()
    return shutil.copy(played[0], home) and home / "history.sqlite3"


@pytest.fixture
def records(played):
    return played[1]


def overwrite(file, start, content):
    with file.open("r+b") as damaged:
        damaged.seek(start)
        damaged.write(content)


def page_of(file, record):
    """Where the page with this hand starts. Only the table, not an index, has its mode."""
    data, start = file.read_bytes(), -1
    while record.mode.encode() not in data[start : start + 70]:
        start = data.index(record.uid.encode(), start + 1)
    return start // PAGE * PAGE


def recovered(reopen):
    history = reopen()
    settle(history)
    return history


def by_uid(records):
    return {record.uid: record for record in records}


def test_a_file_whose_first_page_is_gone_is_kept_and_all_of_it_recovered(
    reopen, home, file, records
):
    overwrite(file, 0, b"\xff" * PAGE)
    damaged = file.read_bytes()
    history = recovered(reopen)
    [kept] = home.glob("damaged/*/history.sqlite3")
    assert kept.read_bytes() == damaged
    assert "150 hands could be recovered" in history.notice
    assert str(kept.parent) in history.notice
    assert (by_uid(stored(history)), history.credits_micros) == (by_uid(records), 123)
    assert log.find(history, log.LogFilter(starred_only=True)).entries(0, 9)[0].note == LONG_NOTE
    with history.reading() as db:
        assert [(s.name, s.note) for s in sessions.read_sessions(db)] == [("Reno", "a note")]
    assert_totals_match_hands(history)
    history = recovered(reopen)
    assert (history.notice, history.credits_micros) == ("", 123)


@pytest.mark.parametrize("is_upgraded", [True, False])
def test_rows_from_before_and_after_a_migration_are_all_recovered(
    reopen, file, records, jacks, monkeypatch, is_upgraded
):
    def add_columns(db):
        db.execute("ALTER TABLE hands ADD COLUMN tip INTEGER NOT NULL DEFAULT 0")
        db.execute("ALTER TABLE sessions ADD COLUMN place TEXT")

    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, add_columns])
    if is_upgraded:
        with closing(reopen()) as history:
            records = records + save_all(history, Player(jacks, session="later").play_many(5))
    overwrite(file, 0, b"\xff" * PAGE)
    history = recovered(reopen)
    assert (by_uid(stored(history)), history.credits_micros) == (by_uid(records), 123)
    assert log.find(history, log.LogFilter(starred_only=True)).entries(0, 9)[0].note == LONG_NOTE


def test_a_bad_page_is_found_without_being_asked_for_and_costs_only_its_own_hands(
    reopen, file, records
):
    start = page_of(file, records[70])
    lost = file.read_bytes()[start : start + PAGE]
    overwrite(file, start, random.Random(1).randbytes(PAGE))
    history = recovered(reopen)
    assert "damaged" in history.notice
    assert by_uid(stored(history)) == by_uid(r for r in records if r.uid.encode() not in lost)


def test_a_file_cut_short_gives_up_the_hands_before_the_cut(reopen, file, records):
    file.write_bytes(file.read_bytes()[: page_of(file, records[100]) + 100])
    found = by_uid(stored(recovered(reopen)))
    assert by_uid(records[:60]).items() <= found.items() < by_uid(records).items()


@pytest.mark.parametrize("content", [b"", b"not a database", b"\0" * 9000])
def test_a_file_with_nothing_to_recover_is_still_kept_and_play_goes_on(
    reopen, home, file, records, content
):
    file.write_bytes(content)
    history = recovered(reopen)
    history.save(records[0])
    assert "0 hands could be recovered" in history.notice
    assert [kept.read_bytes() for kept in home.glob("damaged/*/history.sqlite3")] == [content]
    assert stored(history) == records[:1]


@pytest.mark.parametrize(("start", "content"), [(18, b"\7"), (47, b"\x63"), (60, b"\x55\x55")])
def test_a_garbled_header_is_not_taken_for_a_read_only_or_a_newer_file(
    reopen, file, records, start, content
):
    overwrite(file, start, content)
    history = reopen()
    history.save(None, 5)
    settle(history)
    assert "150 hands could be recovered" in history.notice


def test_hands_survive_the_loss_of_their_session_and_library_paytable(reopen, file, records):
    with closing(sqlite3.connect(file)) as db:
        roots = "SELECT rootpage FROM sqlite_master WHERE name IN ('games', 'sessions')"
        pages = db.execute(roots).fetchall()
    for (page,) in pages:
        overwrite(file, (page - 1) * PAGE, bytes(PAGE))
    found = stored(recovered(reopen))
    assert by_uid(replace(record, session="first") for record in found) == by_uid(records)


def test_hands_that_were_only_in_the_log_at_a_crash_are_recovered(reopen, home, tmp_path, jacks):
    crashed, records = tmp_path / "crashed", Player(jacks).play_many(30)
    save_all(reopen(), records)
    shutil.copytree(home, crashed)
    (crashed / "history.sqlite3").unlink()
    history = reopen(crashed)
    settle(history)
    assert by_uid(stored(history)) == by_uid(records)


def test_a_garbled_hand_met_by_a_query_is_dropped_and_the_rest_kept(reopen, file, records):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE hands SET best_ev = '1/0' WHERE uid = ?", (records[3].uid,))
    history = reopen()
    with pytest.raises(HistoryError, match="damaged"):
        stored(history)
    settle(history)
    assert by_uid(stored(history)) == by_uid(records[:3] + records[4:])


def test_a_recovery_cut_short_goes_on_at_the_next_launch(reopen, file, records, monkeypatch):
    def stop_early(path, database, _stopped, recover=recovery.recover):
        return recover(path, database, lambda: database.revision > 6)

    overwrite(file, 0, b"\xff" * 100)
    with monkeypatch.context() as patch:
        patch.setattr(recovery, "recover", stop_early)
        history = recovered(reopen)
        assert 0 < len(stored(history)) < 150
        assert "Recovering" in history.notice
    history = recovered(reopen)
    assert by_uid(stored(history)) == by_uid(records)
    assert_totals_match_hands(history)


def test_a_deleted_session_does_not_come_back_in_a_recovery(reopen, file, jacks):
    history = reopen()
    kept = save_all(history, Player(jacks, session="second").play_many(5))
    sessions.delete_session(history, "first")
    history.close()
    overwrite(file, 0, b"\xff" * 100)
    assert by_uid(stored(recovered(reopen))) == by_uid(kept)


@pytest.mark.parametrize("seed", range(12))
def test_play_goes_on_after_damage_anywhere(reopen, file, records, jacks, seed):
    rng = random.Random(seed)
    for _ in range(3):
        overwrite(file, rng.randrange(file.stat().st_size), rng.randbytes(rng.choice([40, 900])))
    history = recovered(reopen)
    history.save(new := Player(jacks, seed).play())
    settle(history)
    try:
        stored(history)
    except HistoryError:
        settle(history)
    found = by_uid(stored(history))
    assert new.uid in found
    assert len(found.keys() & by_uid(records).keys()) > 80
