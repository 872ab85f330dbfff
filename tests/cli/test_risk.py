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


def test_a_trip_gives_its_bankroll_its_rare_lines_and_its_big_wins(ask):
    answer = ask("--hours 2 --pace 800 --big-win 1,000 --level 1.2")
    assert (answer["hands"], answer["trip_bankroll"]) == (1600, 176)
    assert answer["ruin"] <= 0.05 < ask("--hands 1600 --bankroll 175")["ruin"]
    assert round(answer["at_least_one"]["royal flush"], 4) == 0.0388
    assert answer["big_wins"]["expected"] == pytest.approx(1600 / 40390.55)
    assert answer["at_level"]["trip_bankroll"] > 176 and answer["at_level"]["loss"] == 0.012


def test_a_bankroll_for_triple_play_is_told_in_deals(run):
    output = run("risk", "--bankroll", "$20,000", "--multi", 3, "--denomination", 1)[1]
    assert "A deal costs $15.00, so $20,000.00 covers 1,333 deals." in output


def test_a_bet_is_all_that_one_hand_of_a_feature_game_costs(ask):
    answer = ask("-g multi-strike-jacks-or-better-9-6 --bankroll $50 --hands 20")
    assert (answer["bet"], answer["simulated"]) == (5, True)
    assert answer["percentiles"]["5"] == pytest.approx(-9.5, abs=0.5) and answer["margin"] > 0


def test_multi_strike_is_told_in_whole_games(run):
    output = run("risk", "-g", "multi-strike-jacks-or-better-9-6", "--hands", 20, "--strike", 1)[1]
    assert "lasting 20 games" in output and "A game costs $5.00" in output
    assert "± $0.00" not in output


def test_any_of_a_tables_own_bets_can_be_sized(ask, tmp_path):
    path = tmp_path / "bar.toml"
    path.write_text(
        'format = 2\nname = "Bar"\nbets = [5, 10, 25]\n[pays]\n"two pair" = [5, 10, 50]'
    )
    assert ask(f"-g {path} --bankroll 9")["bet"] == 6.25
    small, large = (ask(f"-g {path} --hands 9 --coins {n}")["return"] for n in (10, 25))
    assert large == pytest.approx(2 * small)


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
        ("--cashback 1", "--hands"),
        ("--hands 9 --hours 1", "not both"),
        ("--hours 0", "hours"),
        ("--hands 9 --level poor", "--level"),
        ("--hands 9 --big-win 0", "big win"),
        ("--hands 9 --multipliers 3", "no multipliers"),
        ("--hands 9 -g super-times-pay-bonus-poker-8-5 --multipliers 3", "carries none"),
        ("--hands 9 -g multi-strike-bonus-poker-8-5 --strike 2", "starts with a new game"),
        ("--hands 9 -g multi-strike-bonus-poker-8-5 --free-ride", "starts with a new game"),
        ("--hands 9 --strike 1", "no strike levels"),
        ("--hands 9 -g multi-strike-jacks-or-better-9-6 --play 3", "1 hand"),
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
