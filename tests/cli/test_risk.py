import json

import pytest

from trainer.storage.history.database import Database


@pytest.fixture
def ask(run):
    def answer(arguments):
        status, output, errors = run("risk", *arguments.split(), "--json")
        assert (status, errors) == (0, "")
        return json.loads(output)

    return answer


@pytest.mark.parametrize("bankroll", ["160", "$200"])
def test_a_trip_gives_its_exact_risk_from_bets_or_money(ask, bankroll):
    answer = ask(f"--bankroll {bankroll} --hands 1,600")
    assert (round(answer["ruin"], 5), round(answer["sd"], 2)) == (0.08153, 4.42)
    assert not answer["simulated"]


def test_without_hands_play_never_ends(ask):
    answer = ask("--bankroll 1092 --cashback 1 --risk 1%")
    assert (round(answer["ruin"], 3), answer["unlimited"]["bankroll"]) == (0.5, 7256)


def test_a_losing_game_is_plainly_said_to_need_more_than_any_bankroll(run):
    output = run("risk", "--bankroll", "1000000")[1]
    assert "Risk of ruin: 100%" in output
    assert "No bankroll is enough" in output


def test_the_cost_of_an_hour_is_in_money(ask):
    cost = ask("--bankroll 100 --denomination 1 --pace 500")["cost_per_hour"]
    assert cost == {"perfect": pytest.approx(2500 * (1 - 0.995439), abs=0.01), "measured": None}


def test_a_multi_hand_trip_says_that_it_is_simulated_and_gives_the_margin(ask, run):
    arguments = "--bankroll 100 --hands 40 --play 10"
    answer = ask(arguments)
    assert (round(answer["sd"], 2), answer["simulated"]) == (6.10, True)
    assert 0 < answer["margin"] < 0.005
    output = run("risk", *arguments.split())[1]
    assert "Simulated, because of multi-hand play" in output
    assert "±" in output


def test_an_unreadable_history_is_left_alone_and_does_not_stop_the_answer(ask, home):
    home.mkdir()
    damaged = Database(home).path
    damaged.write_bytes(b"not a database" * 500)
    assert ask("--bankroll 10")["cost_per_hour"]["measured"] is None
    assert damaged.read_bytes() == b"not a database" * 500


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--bankroll 0", "bankroll"),
        ("--bankroll nan", "bankroll"),
        ("--bankroll 1e50", "bankroll"),
        ("--bankroll 9 --hands 1000000000", "500,000"),
        ("--bankroll 9 --hands 1.5", "whole number"),
        ("--bankroll 9 --cashback -1", "Cash back"),
        ("--bankroll 9 --play 0", "--play"),
        ("--bankroll 9 --pace 0", "pace"),
        ("--bankroll $9 --denomination 0", "denomination"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, cause):
    status, output, errors = run("risk", *arguments.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
