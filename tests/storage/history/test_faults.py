import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from tests.storage.players import Player, assert_totals_match_hands, save_all, settle, stored
from tests.support import with_pays
from trainer.practice.tally import Totals
from trainer.rules.spot import Spot
from trainer.storage import damage, export
from trainer.storage.history import HistoryError, log

NOBODY = 65534


def limit_pages(history, pages):
    """SQLite then fails just as it does on a full disk."""
    with history.writing() as db:
        db.execute(f"PRAGMA max_page_count = {pages}")


@pytest.fixture
def open_folder():
    """A data folder that an ordinary user can reach."""
    folder = Path(tempfile.mkdtemp())
    yield folder
    shutil.rmtree(folder)


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root plays as nobody meanwhile."""
    is_root = os.geteuid() == 0
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555 if path.is_dir() else 0o444)
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)
        for path in (folder, *folder.iterdir()):
            path.chmod(0o755 if path.is_dir() else 0o644)


def test_on_a_full_disk_play_goes_on_and_the_hands_are_saved_later(history, jacks):
    limit_pages(history, 1)
    records = save_all(history, Player(jacks).play_many(90))
    history.save(None, 7)
    assert history.waiting > 40
    assert "disk is full" in history.notice
    assert f"{history.waiting} hands" in history.notice
    expected = Totals.sum(map(Totals.of, records))
    assert history.session_totals("first") == {Spot(jacks, 5): expected}
    limit_pages(history, 10**6)
    settle(history)
    assert (history.waiting, history.notice) == (0, "")
    assert stored(history) == records
    assert history.session_totals("first") == {Spot(jacks, 5): expected}
    assert_totals_match_hands(history)


def test_a_stored_hand_that_changes_while_saves_are_failing_counts_once(history, home, jacks):
    record = Player(jacks).play("Jh Qh Qs Kd Ah", "Ah")
    history.save(replace(record, verdict=None))
    with closing(sqlite3.connect(home / "history.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        history.save(record)
        totals = history.session_totals("first")[Spot(jacks, 5)]
        assert (history.waiting, totals.deals, totals.mistakes) == (1, 1, 1)
        assert history.ungraded() == []


def test_waiting_hands_and_credits_outlast_the_process(reopen, home, jacks):
    history, records = reopen(), Player(jacks).play_many(3)
    with closing(sqlite3.connect(home / "history.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        for credits, record in enumerate(records):
            history.save(record, credits)
        assert "in use" in history.notice
        history.close()
    with (home / "waiting.jsonl").open("a") as spare:
        spare.write('\n{"format": 1, "number": 9, "cut sho')
    history = reopen()
    assert (stored(history), history.credits_micros, history.notice) == (records, 2, "")
    assert not (home / "waiting.jsonl").exists()
    assert damage.notices(home)[0].startswith("waiting.jsonl is damaged")


def test_a_save_waits_for_the_disk(history):
    with history.writing() as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_win_past_64_bits_is_saved_exactly_and_can_be_recovered(reopen, home, jacks):
    rich = with_pays(jacks, {"royal flush": 1_000_000})
    player = Player(rich, denomination_cents=1_000_000_000, hands=3)
    records = [player.play("Th Jh Qh Kh Ah", held) for held in ("Th Jh Qh Kh Ah", "")]
    history = reopen()
    save_all(history, records)
    assert (stored(history), history.waiting, damage.notices(home)) == (records, 0, [])
    assert next(export.log_entries(history.database))["result"] == 15 * 999_999 * 10**7
    history.close()
    with history.database.path.open("r+b") as file:
        file.write(bytes(200))
    settle(history := reopen())
    assert stored(history) == records


@pytest.mark.parametrize("has_to_wait", [False, True])
def test_a_hand_that_can_never_be_saved_holds_up_no_other(reopen, home, jacks, has_to_wait):
    history, (first, bad, last) = reopen(), Player(jacks).play_many(3)
    with closing(sqlite3.connect(home / "history.sqlite3")) as other_program:
        if has_to_wait:
            other_program.execute("BEGIN IMMEDIATE")
        for credits, record in enumerate((first, replace(bad, taken_ms=2**70), last)):
            history.save(record, credits)
        history.close()
    history = reopen()
    assert (stored(history), history.credits_micros, history.waiting) == ([first, last], 2, 0)
    assert damage.notices(home)[0].startswith("One hand could not be saved")
    assert bad.uid in next((home / "damaged").iterdir()).read_text()
    assert_totals_match_hands(history)


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX permissions")
def test_a_read_only_folder_can_be_read_and_takes_the_hands_once_writable(
    reopen, open_folder, jacks
):
    records = Player(jacks).play_many(6)
    history = reopen(open_folder)
    save_all(history, records[:3])
    history.save(None, 42)
    history.close()
    with read_only(open_folder):
        history = reopen(open_folder)
        assert "read-only" in history.notice
        assert (stored(history), history.credits_micros) == (records[:3], 42)
        save_all(history, records[3:])
        settle(history)
        assert "3 hands" in history.notice
        assert history.session_totals("first")[Spot(jacks, 5)].deals == 6
        with pytest.raises(HistoryError, match="read-only"):
            log.set_star(history, records[0].uid, True)
    history.flush()
    assert (stored(history), history.notice) == (records, "")


def test_with_no_data_folder_at_all_hands_wait_in_the_cache_folder(reopen, home, jacks):
    home.write_text("a file is in the way")
    history = reopen()
    records = save_all(history, Player(jacks).play_many(40))
    assert "40 hands" in history.notice
    assert stored(history) == []
    history.close()
    home.unlink()
    history = reopen()
    settle(history)
    assert (stored(history), history.notice) == (records, "")


@pytest.mark.skipif(os.name != "posix", reason="an open file cannot be deleted elsewhere")
def test_a_history_deleted_while_open_is_written_again_whole(reopen, home, jacks):
    history, records = reopen(), Player(jacks).play_many(4)
    save_all(history, records[:3])
    shutil.rmtree(home)
    history.save(records[3])
    assert stored(reopen()) == records
