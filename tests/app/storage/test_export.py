import csv
import json
from dataclasses import replace

import pytest

from tests.storage.players import Player, save_all
from trainer.app.export import export_log, forum_text
from trainer.paytables.library import library_game
from trainer.practice.record import Stake
from trainer.progress import Cancelled
from trainer.rules.spot import Spot
from trainer.storage import export
from trainer.storage.history import log, sessions


def entries(history):
    return export.log_entries(history.database)


def exported_csv(history, tmp_path):
    export_log(history, export.EVERY_HAND, tmp_path / "log.csv")
    with (tmp_path / "log.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("words", ["=1+1", "+1", "-2+3", "@SUM(A1)", '=HYPERLINK("a","b")'])
def test_a_name_or_note_that_looks_like_a_formula_stays_text(history, tmp_path, jacks, words):
    history.save(record := Player(replace(jacks, name=words, id="")).play())
    sessions.describe_session(history, "first", words, f"\t{words}")
    log.set_note(history, record.uid, words)
    [row] = exported_csv(history, tmp_path)
    assert {row[name] for name in ("game", "game_name", "note", "session_name")} == {f"'{words}"}
    assert row["session_note"] == f"' {words}"
    assert next(entries(history))["note"] == words


def test_csv_keeps_commas_quotes_lines_and_accents_and_leaves_numbers_as_numbers(
    history, tmp_path, jacks
):
    record = Player(jacks).play("Jh Qh Qs Kd Ah", "")
    history.save(replace(record, payout_coins=0))
    log.set_note(history, record.uid, 'a, "b"\né♠')
    [row] = exported_csv(history, tmp_path)
    assert (row["note"], row["hand"], row["result"]) == ('a, "b"\né♠', "Jh Qh Qs Kd Ah", "-1.25")
    assert (tmp_path / "log.csv").read_bytes().startswith(b"\xef\xbb\xbfsession,time,game,hand,")


def test_csv_has_the_same_values_as_json_for_every_sort_of_hand(history, tmp_path, jacks):
    player = Player(jacks, hands=3)
    records = [*player.play_many(8), replace(player.play(), verdict=None)]
    player.stake = Stake.at(Spot.of(library_game("super-times-pay-jacks-or-better-9-6")))
    player.stake = replace(player.stake, state=(5,))
    save_all(history, [*records, player.play(slip_rate=1)])
    export_log(history, export.EVERY_HAND, tmp_path / "log.json")
    hands = json.loads((tmp_path / "log.json").read_bytes())
    assert (hands[-1]["multipliers"], hands[-1]["paid_multiplier"]) == ([5], 5)
    for row, hand in zip(exported_csv(history, tmp_path), hands, strict=True):
        del hand["exact_loss"]
        hand["upcoming"] = " | ".join(map(" ".join, hand["upcoming"]))
        for name in ("hand", "multipliers"):
            hand[name] = " ".join(map(str, hand[name]))
        assert row == {name: "" if value is None else str(value) for name, value in hand.items()}


def test_an_ungraded_hand_is_exported_with_no_best_hold(history, tmp_path, jacks):
    history.save(replace(Player(jacks).play(), verdict=None))
    export_log(history, export.EVERY_HAND, tmp_path / "log.json")
    [entry] = json.loads((tmp_path / "log.json").read_bytes())
    assert (entry["best"], entry["loss"], entry["counted"]) == (None, None, False)


def test_an_export_that_is_stopped_leaves_the_earlier_file_alone(
    history, tmp_path, jacks, monkeypatch
):
    def fail(_share_done):
        raise Cancelled

    monkeypatch.setattr(export, "report_progress", fail)
    save_all(history, Player(jacks).play_many(3))
    (folder := tmp_path / "out").mkdir()
    (folder / "log.csv").write_text("earlier")
    with pytest.raises(Cancelled):
        export_log(history, export.EVERY_HAND, folder / "log.csv")
    assert [file.read_text() for file in folder.iterdir()] == ["earlier"]


def test_a_hand_for_a_forum_has_the_game_both_holds_and_the_cost(jacks):
    lines = forum_text(Player(jacks).play("Jh Qh Qs Kd Ah", "Jh Qh Ah")).splitlines()
    assert lines[0] == "Jacks or Better 9/6, 5 coins, no wild cards"
    assert "full house 45, flush 30" in lines[1]
    assert lines[2:] == [
        "Dealt: Jh Qh Qs Kd Ah",
        "I held: Jh Qh Ah (3 to a royal), EV 1.3747",
        "Best: Qh Qs (Pair of queens), EV 1.5365",
        "Cost: 0.1619 bets (20¢)",
    ]
