import io
import json
import subprocess
import sys

from trainer import load_game, solve


def test_a_script_that_plays_perfectly_through_pipes_is_ready():
    name = "double-joker-9-5-4"
    command = [sys.executable, "-m", "trainer", "exam", "-g", name, "--hands", "60", "--json"]
    with subprocess.Popen(
        [*command, "--seed", "5"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as exam:
        for _ in range(60):
            best = solve(exam.stdout.readline(), load_game(name)).best[0]
            print(*best.cards, file=exam.stdin, flush=True)
        result = json.load(exam.stdout)
    assert (result["ready"], result["leaks"], result["low"]) == (True, [], 0)
    assert result["loss"] <= result["high"]


def test_holding_nothing_fails(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n" * 12))
    status, output, _ = run("exam", "--hands", 12, "--seed", 1)
    assert status == 0
    assert "Not ready yet.\nThat is only a rough guess" in output
    assert "Discard everything, when" in output


def test_a_card_that_was_not_dealt_and_an_early_end_are_named(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n2c 2d 2h 2s 3c\n"))
    status, _, errors = run("exam", "--seed", 1)
    assert status == 2
    assert "Hand 2 of 150" in errors and "is not in the hand" in errors
    assert "the input ended" in run("exam")[2]
