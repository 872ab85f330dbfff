"""What release 1.0.0 (commit 0bc00fd) stored still opens, whole.

That commit wrote all of `tests/data/release-1.0.0`: a data folder, a backup of it, and in
`expected.json` what it read back from them. None of it is ever edited or written again.
"""

import json
import shutil
from contextlib import closing

import pytest

from tests.storage.players import assert_totals_match_hands, settle
from tests.support import DATA, cards
from trainer.files import resource_dir
from trainer.lab.outcome_file import load_table
from trainer.practice.drills.chart import is_learned
from trainer.rules.spot import Spot
from trainer.storage import backup, drills, export
from trainer.storage.charts import saved_chart
from trainer.storage.history import History, leak_totals, rows
from trainer.storage.history.overview import overview
from trainer.storage.paytables import find_game
from trainer.storage.settings import SettingsFile

RELEASE = DATA / "release-1.0.0"
THEN = json.loads((RELEASE / "expected.json").read_bytes())


def spot(game_id, coins=5):
    return Spot(find_game(game_id), coins)


def leak_report(history, game_id, coins, clock):
    return drills.leak_report(history, spot(game_id, coins), clock)


def chart_and_sittings(history, game_id):
    return saved_chart(Spot(find_game(game_id), 5)), drills.chart_sittings(history, spot(game_id))


def digests(game_id):
    leaks = [leak_totals.game_key(spot(game_id, coins)) for coins in (1, 5)]
    return [rows.game_row(find_game(game_id))[0], *leaks]


@pytest.fixture(params=["folder", "backup", "damaged folder"])
def history(request, reopen, home):
    if request.param == "backup":
        with closing(History(home)) as empty:
            backup.prepare_restore(empty, RELEASE / "backup.zip")
        backup.commit_restore(home)
    else:
        shutil.copytree(RELEASE / "home", home)
    if request.param == "damaged folder":
        with (home / "history.sqlite3").open("r+b") as file:
            file.write(bytes(4096))
    history = reopen()
    settle(history)
    assert ("recovered" in history.notice) if "damaged" in request.param else not history.notice
    return history


def test_every_hand_is_there_with_those_that_were_waiting(history, home):
    entries = list(export.log_entries(history.database))
    for entry, then in zip(entries, THEN["hands"], strict=True):
        # A recovery numbers the sessions afresh.
        assert {field: entry[field] for field in then} == then | {"session": entry["session"]}
    assert history.credits_micros == THEN["credits_micros"]
    assert overview(history).totals._asdict().items() >= THEN["totals"].items()
    assert not (home / "waiting.jsonl").exists()
    assert_totals_match_hands(history)


def test_leaks_keep_their_evidence_their_schedule_and_their_muting(history, clock):
    clock.advance(THEN["elapsed_s"])
    for then in THEN["leaks"]:
        report = leak_report(history, then["game"], then["coins"], clock)
        assert report.played.hands == then["hands"]
        assert sorted([*leak.choice, *leak.evidence] for leak in report.leaks) == then["evidence"]
        assert sorted(map(list, report.muted)) == then["muted"]
        assert sorted([*leak, days] for leak, days in report.due_days.items()) == then["due_days"]


@pytest.mark.parametrize("then", THEN["charts"], ids=lambda then: then["game"])
def test_a_kept_chart_plays_as_it_did_and_keeps_its_progress(history, then):
    kept, sittings = chart_and_sittings(history, then["game"])
    assert (kept.title, [line.key for line in kept.charts.charts[0].lines]) == (
        then["title"],
        then["keys"],
    )
    assert {hand: kept.charts.charts[0].hold(cards(hand)) for hand in then["holds"]} == then[
        "holds"
    ]
    by_line = list(enumerate(sittings.get(line.key, ()) for line in kept.charts.charts[0].lines))
    assert [[n, one.hands, one.misses] for n, own in by_line for one in own] == then["sittings"]
    assert [n for n, own in by_line if is_learned(own)] == then["learned"]


def test_the_settings_the_own_game_and_the_outcome_files_open(history, home):
    stored, file = json.loads((RELEASE / "home/settings.json").read_bytes()), SettingsFile(home)
    settings = file.load()
    assert {name: getattr(settings, name, 1) for name in stored} == stored and not file.notice
    assert find_game(settings.game).name == "Café ♠ 9/5½"
    example = load_table(resource_dir() / "lab/semi-bluff.toml")
    for name in ("lab-draft.toml", "lab/semi-bluff.toml"):
        assert load_table(home / name).outcomes == example.outcomes


def test_the_digests_that_name_stored_games_and_leaks_never_change():
    assert [[game_id, *digests(game_id)] for game_id, *_ in THEN["digests"]] == THEN["digests"]
