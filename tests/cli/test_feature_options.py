import json

import pytest


def test_solve_takes_the_multipliers_and_gives_no_false_fraction(run):
    game = ("-g", "ultimate-x-deuces-wild-25-15-9-4-4-3", "--json")
    _, by_sum, _ = run("solve", "2d 6c 8c Td Ac", *game, "--multi", 3, "--multipliers", 16)
    _, listed, _ = run("solve", "2d 6c 8c Td Ac", *game, "--multipliers", "12,1,3")
    assert by_sum == listed
    assert {hold["exact"] for hold in json.loads(listed)["holds"]} == {None}


def test_analyze_says_what_ordinary_strategy_gives_up_and_shows_the_note(run):
    status, text, _ = run("analyze", "-g", "multi-strike-jacks-or-better-9-6")
    assert status == 0
    assert "Return 99.7918%" in text and "Ordinary strategy would return 97.80" in text
    assert "The free-ride chances are inferred" in text


@pytest.mark.parametrize("option", [("--strike", 2), ("--free-ride",), ("--multipliers", 2)])
def test_a_plain_game_refuses_a_state(run, option):
    status, _, errors = run("solve", "Jh Qh Qs Kd Ah", *option)
    assert status == 2 and "has no" in errors
