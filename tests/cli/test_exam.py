import io
import json
import subprocess
import sys

from trainer import load_game, solve


def test_a_script_that_plays_perfectly_through_pipes_is_ready():
    name = "double-joker-9-5-4"
    command = [sys.executable, "-m", "trainer", "exam", "-g", name, "--seed", "5", "--json"]
    game, hands = load_game(name), 0
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as exam:
        while not (line := exam.stdout.readline()).startswith("{"):
            print(*solve(line, game).best[0].cards, file=exam.stdin, flush=True)
            hands += 1
        result = json.loads(line + exam.stdout.read())
    assert (result["ready"], result["leaks"], result["low"]) == (True, [], 0)
    assert result["loss"] <= result["high"] <= 0.002
    assert result["hands"] == hands <= 500


def test_it_deals_just_the_hands_asked_for(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n" * 120))
    status, output, _ = run("exam", "--hands", 120, "--seed", 1, "--json")
    result = json.loads(output[output.index("{") :])
    assert (status, result["hands"], result["ready"]) == (0, 120, False)
    assert set(result["leaks"][0]) >= {"text", "loss", "misses", "hand", "chosen", "best"}


def test_holding_nothing_fails(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n" * 12))
    status, output, _ = run("exam", "--hands", 12, "--seed", 1)
    assert status == 0
    assert "Not ready yet.\nThat is only a rough guess" in output


def test_a_card_that_was_not_dealt_and_an_early_end_are_named(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n2c 2d 2h 2s 3c\n"))
    status, _, errors = run("exam", "--seed", 1)
    assert status == 2
    assert "Hand 2 of at most 500" in errors and "is not in the hand" in errors
    assert "the input ended" in run("exam")[2]
