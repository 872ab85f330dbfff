import json

import pytest

BLUFF = """format = 1
unknown = "x"
[values]
pot = 30
[[outcomes]]
name = "[bold]Folds"
chance = "x"
profit = "pot"
[[outcomes]]
name = "Calls"
chance = "1 - x"
profit = "-20"
"""


@pytest.fixture
def ask(run):
    def answer(*arguments):
        status, output, errors = run("lab", *arguments, "--json")
        assert (status, errors) == (0, "")
        return json.loads(output)

    return answer


def test_stud_gives_the_matrix_its_equilibrium_and_its_value(ask):
    assert ask("stud", "--ante", "2.5", "--bet", "9", "--aces", "1/13") == {
        "matrix": [[0, 2.5], [-2.5, 0]],
        "equilibria": [["bet", "bet"]],
        "value": 0,
    }


def test_a_file_with_an_unknown_gives_its_break_even(ask, run, tmp_path):
    path = tmp_path / "bluff.toml"
    path.write_text(BLUFF)
    assert ask("ev", path)["break_even"] == [0.4]
    assert ask("ev", path, "--set", "x=1/2")["ev"] == 5
    assert ask("ev", path, "--set", "pot=-1")["break_even"] == []
    assert "[bold]Folds" in run("lab", "ev", path)[1]


def test_the_examples_open_by_name(ask):
    assert ask("ev", "coin")["ev"] == 1
    assert ask("ev", "continuation-bet", "--set", "river=120")["break_even_exact"] == ["208/631"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("odds 3 to 1", "25%"),
        ("outs 9", "4.22 to 1"),
        ("pot 50 150", "3 to 1. A call needs 25%"),
        ("run 84.93% 5", "44.19%"),
        ("points 50,000 0.27", "185,186"),
        ("stud --rounds 10 --seed 1", "both bet"),
    ],
)
def test_each_tool_answers_in_words(run, arguments, words):
    status, output, _ = run("lab", *arguments.split())
    assert status == 0
    assert words in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("stud --aces 2", "share of aces"),
        ("stud --ante nan", "ante"),
        ("pot -5 10", "more than 0"),
        ("ev missing.toml", "missing.toml"),
        ("ev coin --set pot=1", "pot=1"),
        ("ev semi-bluff --set E=9^9^9", "exponent"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, cause):
    status, output, errors = run("lab", *arguments.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
