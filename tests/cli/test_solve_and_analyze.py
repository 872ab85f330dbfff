import json

import pytest


def test_solve_lists_all_32_holds_best_first(run):
    status, output, _ = run("solve", "Jh Qh Qs Kd Ah", "--json")
    answer = json.loads(output)
    best = answer["holds"][0]
    assert (status, answer["hand"], answer["dealt"]) == (
        0,
        ["Jh", "Qh", "Qs", "Kd", "Ah"],
        "jacks or better",
    )
    assert (best["mask"], best["cards"], best["exact"]) == (6, ["Qh", "Qs"], "1661/1081")
    assert (best["draws"], best["outcomes"]["full house"], best["outcomes"]["nothing"]) == (
        16215,
        165,
        0,
    )
    assert [hold["best"] for hold in answer["holds"]] == [True] + [False] * 31
    values = [hold["ev"] for hold in answer["holds"]]
    assert values == sorted(values, reverse=True)


def test_solve_takes_a_hand_without_quotes_and_prints_a_table(run):
    _, output, _ = run("solve", "2", "8h", "8d", "8s", "Jc", "-g", "FPDW", "--coins", 1)
    assert "2c 8h 8d 8s --" in output and "Four 8s, using a deuce" in output


def test_analyze_gives_the_exact_return_and_every_line(run):
    answer = json.loads(run("analyze", "--json")[1])
    assert (answer["exact"], answer["warnings"]) == ("1653526326983/1661102543100", [])
    assert answer["variance"] == pytest.approx(19.51468, abs=1e-5)
    assert sum(line["pay"] * line["probability"] for line in answer["lines"]) == pytest.approx(
        answer["return"]
    )
    assert "1 in 40,391" in run("analyze")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "Kd 9s"], "has 2"),
        (["solve"], "HAND"),
        (["analyze", "-g", "no such game"], "no such game"),
        (["analyze", "--coins", "6"], "--coins"),
        (["-g", "NSUD", "analyze"], "after the command"),
        (["--deal", "Kd Kd 9s 4c 2h"], "Kd"),
        (["--mode", "cheat"], "cheat"),
        (["shuffle"], "shuffle"),
    ],
)
def test_bad_input_is_status_2_with_the_cause(run, arguments, cause):
    status, output, errors = run(*arguments)
    assert (status, output) == (2, "")
    assert cause in errors and len(errors.splitlines()) <= 2


def test_the_version_is_printed(run):
    assert run("--version")[1].startswith("vptrainer, version ")
