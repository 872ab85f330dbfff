import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.storage.players import Player, save_all
from tests.support import DATA
from trainer.practice.record import HandOrigin
from trainer.storage.history import History

QUEENS = "Jh Qh Qs Kd Ah"


@pytest.fixture
def history(home, jacks):
    """Left open, as the window would have it: a right hand, a mistake, and a retry missed."""
    player = Player(jacks)
    with closing(History(home)) as opened:
        records = [player.play(QUEENS, "Qh Qs"), player.play(QUEENS, "Jh Qh Ah")]
        records.append(player.play(QUEENS, "", kind=HandOrigin.RETRIED))
        save_all(opened, records[::-1])
        yield opened


def test_the_log_of_a_new_player_is_empty_and_writes_nothing(run, home):
    assert run("log") == (0, "No hands yet.\n", "")
    assert json.loads(run("log", "--json")[1]) == []
    assert run("log", "--csv")[1].startswith("session,time,game,hand,chosen,played,best,loss,")
    assert not home.exists()


def test_the_log_lists_every_hand_oldest_first_while_the_window_is_open(run, history):
    hands = json.loads(run("log", "--json")[1])
    assert [hand["chosen"] for hand in hands] == [6, 19, 0]
    assert list(hands[1].items())[:8] == [
        ("session", 1),
        ("time", "2026-03-01T20:00:10.000Z"),
        ("game", "jacks-or-better-9-6"),
        ("hand", QUEENS.split()),
        ("chosen", 19),
        ("played", 19),
        ("best", 6),
        ("loss", 175 / 1081),
    ]


def test_mistakes_are_those_that_review_counts_unless_the_others_are_asked_for(run, history):
    def chosen(*options):
        return [row["chosen"] for row in csv.DictReader(io.StringIO(run("log", *options)[1]))]

    assert chosen("--mistakes", "--csv") == ["19"]
    assert chosen("--mistakes", "--uncounted", "--csv") == ["19", "0"]


def test_the_table_for_people_shows_cards_and_not_masks(run, history):
    heading, line, count = run("log", "--mistakes")[1].splitlines()
    assert line[heading.index("Chosen") :].split()[:6] == ["Jh", "Qh", "Ah", "Qh", "Qs", "0.1619"]
    assert count == "1 mistake."


def test_the_log_can_be_written_to_a_file(run, history, tmp_path):
    assert "3 hands" in run("log", "-o", tmp_path / "a.json")[1]
    assert len(json.loads((tmp_path / "a.json").read_bytes())) == 3


def test_the_log_is_never_written_over_the_history(run, history):
    assert run("log", "-o", history.database.path)[0] == 2
    assert len(json.loads(run("log", "--json")[1])) == 3


def test_two_formats_at_once_are_refused(run):
    assert run("log", "--csv", "--json") == (2, "", "vptrainer: Choose one of --csv and --json.\n")


def test_a_newer_history_is_refused_and_left_alone(run, history):
    history.close()
    with closing(sqlite3.connect(history.database.path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = history.database.path.read_bytes()
    status, output, errors = run("log", "--json")
    assert (status, output, history.database.path.read_bytes()) == (2, "", before)
    assert "newer vptrainer" in errors


def test_a_damaged_history_is_read_as_far_as_it_can_be_and_left_alone(run, history):
    history.close()
    damaged = b"?" * 200 + history.database.path.read_bytes()[200:]
    history.database.path.write_bytes(damaged)
    status, output, errors = run("log", "--json")
    assert (status, len(json.loads(output)), history.database.path.read_bytes()) == (0, 3, damaged)
    assert "damaged: 3 hands" in errors


def test_a_command_says_which_file_is_damaged_and_keeps_it(run, home):
    home.mkdir()
    (home / "machines.json").write_text('{"format": 2, "machines": [')
    status, output, errors = run("machines", "--json")
    assert (status, json.loads(output)) == (0, [])
    assert errors.startswith("vptrainer: machines.json is damaged")
    assert len(list((home / "damaged").iterdir())) == 1


def test_the_first_command_upgrades_an_old_folder(run, home):
    shutil.copytree(DATA / "release-1.0.0/home", home)
    then = json.loads((DATA / "release-1.0.0/expected.json").read_bytes())
    status, output, errors = run("log", "--json")
    assert (status, len(json.loads(output)), errors) == (0, len(then["hands"]), "")
