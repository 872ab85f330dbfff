"""What releases 1.0.0 (commit 0bc00fd) and 1.1.0 (commit 6cc4d37) stored still opens, whole.

Each wrote all of its folder in `tests/data`: a data folder, a backup of it, and in `expected.json`
what it read back from them. None of it is ever edited or written again.
"""

import errno
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import datetime

import pytest

from tests.storage.players import assert_totals_match_hands, settle
from tests.support import DATA, cards
from trainer.app import backup
from trainer.app.data import open_data
from trainer.app.games import find_game
from trainer.files import resource_dir
from trainer.lab.outcome_file import load_table
from trainer.practice.carrying import Carrying, machine_key
from trainer.practice.drills.topic import Topic
from trainer.practice.exam.result import exam_topic
from trainer.practice.level.choice import Choice
from trainer.practice.record import HandOrigin, Stake
from trainer.rules.cards import hand_text
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return
from trainer.storage import damage, export, progress
from trainer.storage.charts import saved_chart
from trainer.storage.history import History, log
from trainer.storage.history.answers import UNAIDED, latest_answers, played_games
from trainer.storage.history.database import Database
from trainer.storage.history.sessions import read_sessions
from trainer.storage.machines import saved_machines
from trainer.storage.release_1 import lost_pays
from trainer.storage.release_1.tables import hashed, rules_text
from trainer.storage.release_1.words import kind_id
from trainer.storage.settings import settings_file
from trainer.strategy.holds import name_hold

FIRST, SECOND = DATA / "release-1.0.0", DATA / "release-1.1.0"
THEN = {path: json.loads((path / "expected.json").read_bytes()) for path in (FIRST, SECOND)}
WAYS = ["folder", "backup", "damaged folder"]
BONUS = "bonus-poker-8-5"


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    """Looking through the whole library for the exam that has no game takes a few seconds."""
    games = [find_game(name) for name in ("jacks-or-better-7-5", "double-double-bonus-9-6")]
    monkeypatch.setattr(lost_pays, "library", lambda: games)
    monkeypatch.setattr(lost_pays, "_CENTS_EACH_WAY", 11_000)


def install(release, way, home):
    if way == "backup":
        with closing(History(home)) as present:
            backup.prepare_restore(present, release / "backup.zip")
        backup.finish(home)
        return
    shutil.copytree(release / "home", home)
    if way == "damaged folder":
        with (home / "history.sqlite3").open("r+b") as file:
            file.write(bytes(4096))
    open_data(home)


def choices(pairs):
    return {Choice.with_ids(*map(kind_id, pair)) for pair in pairs}


def assert_hands_are_as_they_were(history, then):
    entries = [e for e in export.log_entries(history.database) if e["kind"] != "examined"]
    for entry, was in zip(entries, then["hands"], strict=True):
        # A recovery numbers the sessions afresh, and a metered hand now has its game's id.
        game = {"Bonus": BONUS, "Ultim": "ultimate-x-jacks-or-better-8-6"}.get(was["game"][:5])
        now = {"session": entry["session"], "game": game or was["game"]}
        assert {field: entry[field] for field in was} == was | now
    assert history.credits_micros == then["credits_micros"]
    with history.reading() as db:
        totals = [session.totals for session in read_sessions(db)]
    for name in ("graded", "mistakes", "loss_micros", "wager_micros", "payout_micros"):
        assert sum(getattr(each, name) for each in totals) == then["totals"][name]
    assert not (history.home / "waiting.jsonl").exists()
    assert_totals_match_hands(history)


def assert_chart_is_as_it_was(game_id, then):
    kept = saved_chart(Spot.of(find_game(game_id)))
    chart = kept.charts.charts[0]
    assert (kept.title, [line.key for line in chart.lines]) == (then["title"], then["keys"])
    assert {hand: chart.hold(cards(hand)) for hand in then["holds"]} == then["holds"]


def chart_runs(history, game_id):
    """The key of each line drilled, with its hands and misses, for each run."""
    answers = latest_answers(history, game_id, UNAIDED, 1000, "chart|")
    misses = Counter(Topic.read(answer.topic) for answer in answers if answer.is_mistake)
    hands = Counter(Topic.read(answer.topic) for answer in answers)
    return sorted([topic.subject, hands[topic], misses[topic]] for topic in hands)


def assert_settings_are_as_they_were(release, home, **changed):
    stored = json.loads((release / "home/settings.json").read_bytes()) | changed
    settings = settings_file(home).read()
    assert {name: getattr(settings, name, 1) for name in stored} == stored


@pytest.mark.parametrize("way", WAYS)
def test_all_that_the_first_release_stored_opens(way, home, reopen):
    install(FIRST, way, home)
    settle(history := reopen())
    then = THEN[FIRST]
    assert ("recovered" in history.notice) if "damaged" in way else not history.notice
    assert_hands_are_as_they_were(history, then)
    for game_id in {leaks["game"] for leaks in then["leaks"]}:
        by_bet = [leaks for leaks in then["leaks"] if leaks["game"] == game_id]
        answers = latest_answers(history, game_id, UNAIDED, 1000)
        assert [hand_text(answer.deal).split() for answer in answers] == [
            hand["hand"]
            for hand in then["hands"]
            if hand["game"] == game_id and hand["kind"] in UNAIDED and not hand["misclick"]
        ]
        assert progress.muted_choices(game_id) == choices(p for b in by_bet for p in b["muted"])
    for chart in then["charts"]:
        assert_chart_is_as_it_was(chart["game"], chart)
        runs = sorted([chart["keys"][line], *counts] for line, *counts in chart["sittings"])
        assert chart_runs(history, chart["game"]) == runs
    assert_settings_are_as_they_were(FIRST, home)
    assert find_game(settings_file(home).read().game).name == "Café ♠ 9/5½"
    example = load_table(resource_dir() / "lab/semi-bluff.toml")
    for name in ("lab-draft.toml", "lab/semi-bluff.toml"):
        assert load_table(home / name).outcomes == example.outcomes
    assert damage.notices(home) == []


@pytest.mark.parametrize("way", WAYS)
def test_all_that_the_second_release_stored_opens_and_belongs_to_its_game(way, home, reopen):
    install(SECOND, way, home)
    settle(history := reopen())
    then = THEN[SECOND]
    assert_hands_are_as_they_were(history, then)
    assert_settings_are_as_they_were(SECOND, home, grade_by_chart=True)
    assert find_game("1-jacks").name == "€1 Jacks"
    # Three hands came after the meter moved, five were drilled, and two were waiting.
    assert len(latest_answers(history, BONUS, UNAIDED, 1000)) == 16 + 3 + 5 + 2
    assert len(latest_answers(history, "name:From a file", UNAIDED, 1000)) == 3
    assert [game.spot.game.id for game in played_games(history)].count(BONUS) == 1
    for game_id, chart in then["charts"].items():
        assert_chart_is_as_it_was(game_id, chart)
    assert chart_runs(history, BONUS) == [[key, *run] for key, [run] in then["chart_runs"].items()]
    [topic] = {a.topic for a in latest_answers(history, "jacks-or-better-9-6", UNAIDED, 9, "leak|")}
    assert [Topic.read(topic).subject] == [c.subject for c in choices([then["drilled_leak"]])]
    assert log.find(history, log.LogFilter(best="set size=2 height=low"))
    assert progress.tour_stops() == then["tour_stops"]
    for game_id, pairs in then["muted"].items():
        assert progress.muted_choices(game_id) == choices(pairs)
    for game_id, paused in then["paused"].items():
        assert progress.paused_exam(game_id).seed == paused["seed"]
        topic = exam_topic(paused["seed"])
        answers = latest_answers(history, game_id, [HandOrigin.EXAMINED], 500, topic)
        assert [[hand_text(a.deal), a.chosen] for a in answers] == paused["answers"]
    assert all(notice.startswith("Your exam of") for notice in damage.notices(home))
    if way != "damaged folder":
        [notice] = damage.notices(home)
        assert f"returned {then['exams']['lost'][0]['optimal_return']:.2%}" in notice
        assert_exams_are_as_they_were(then["exams"])
        assert_machines_are_as_they_were(history, then)


def assert_exams_are_as_they_were(exams):
    """Of three, only the hash was left: under a moved meter, a removed machine, an edited game."""
    stored = progress.learning_file(progress.home_dir()).read().exams
    [lost] = {exam.game for exam in stored} - exams.keys()
    for game_id, [was] in exams.items():
        [exam] = progress.past_exams(lost if game_id == "lost" else game_id)
        assert exam.time == datetime.fromisoformat(was["time"])
        for name in ("hands", "optimal_return", "loss", "low", "high", "chart_loss"):
            assert getattr(exam, name) == was[name]
        assert [
            [*h.choice.ids, h.loss, h.misses, hand_text(h.deal), h.chosen, h.best]
            for h in exam.leaks
        ] == [[*map(kind_id, leak[:2]), *leak[2:]] for leak in was["leaks"]]


def assert_machines_are_as_they_were(history, then):
    machines = saved_machines()
    for machine, was in zip(machines, then["machines"], strict=True):
        assert (machine.name, machine.game.id) == (was["name"], was["game"])
        assert [str(meter.amount) for meter in machine.meters] == was["meters"]
    assert (
        float(optimal_return(machines[0].spot) + machines[0].cashback)
        == (then["machines"][0]["return"])
    )
    for machine in (machines[-1], Machine(machines[-1].game, 5, 10, 5)):
        waiting = Carrying(history.carried).waiting(machine_key(machine), Stake.at(machine.spot, 5))
        assert list(waiting.state) == then["carried"][machine.name or machine.game.id]


def test_restoring_a_backup_of_the_first_release_leaves_the_machines_and_says_so(home):
    install(SECOND, "folder", home)
    before = saved_machines(), progress.tour_stops(), progress.past_exams(BONUS)
    question = backup.restore_question(FIRST / "backup.zip")
    assert "It has no machines or exams, so yours stay as they are." in question
    install(FIRST, "backup", home)
    assert (saved_machines(), progress.tour_stops(), progress.past_exams(BONUS)) == before
    assert "machines, exams and settings will be" in backup.restore_question(SECOND / "backup.zip")


def test_each_of_the_released_words_gives_the_kind_of_the_hold_that_it_named():
    for words, (game_id, deal, hold) in THEN[SECOND]["kinds"].items():
        assert kind_id(words) == name_hold(cards(deal), hold, find_game(game_id)).kind.id
    assert kind_id("3 to a royal using a wild six and two jokers in hearts") == (
        "royal-draw size=3 wilds=4,13,13 royal=hearts"
    )


def test_the_hashes_that_the_releases_filed_things_under_never_change(home):
    shutil.copytree(FIRST / "home", home)
    for game_id, _, *hashes in THEN[FIRST]["digests"]:
        spots = (Spot(find_game(game_id), coins) for coins in (1, 5))
        assert [hashed(rules_text(spot)) for spot in spots] == hashes


def test_a_folder_that_cannot_be_upgraded_still_gives_its_credits_and_log(home, monkeypatch, run):
    def read_only(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    def upgrade_only_copies(database, db, version):
        return read_only() if database.path.parent == home else upgrade(database, db, version)

    shutil.copytree(SECOND / "home", home, ignore=shutil.ignore_patterns("waiting.jsonl"))
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        [(hands,)] = db.execute("SELECT count(*) FROM hands")
        [(credits_micros,)] = db.execute("SELECT value FROM state WHERE name LIKE 'credits%'")
    upgrade = Database._upgrade
    monkeypatch.setattr(Database, "_upgrade", upgrade_only_copies)
    status, output, errors = run("log", "--json")
    assert (status, len(json.loads(output))) == (0, hands) and "read-only" in errors
    with closing(History(home)) as history:
        assert history.credits_micros == int(credits_micros)
