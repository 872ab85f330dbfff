import json

import pytest

from tests.support import with_pays
from trainer import optimal_return


@pytest.fixture
def ask(run):
    def answer(*arguments):
        status, output, errors = run(*arguments, "--json")
        assert (status, errors) == (0, "")
        return json.loads(output)

    return answer


@pytest.mark.parametrize(
    "options",
    [
        ("--meter", "royal flush=9500"),
        ("--meter", "Royal = $2,375"),
        ("--meter", "royal flush=475,00 €", "--denomination", "5c"),
    ],
)
def test_a_meter_is_coins_or_money(ask, jacks, options):
    expected = optimal_return(with_pays(jacks, {"royal flush": 1900}))
    assert ask("analyze", *options)["return"] == pytest.approx(expected)


def test_a_meter_changes_the_best_hold(ask):
    best = ask("solve", "Jh Qh Qs Kd Ah", "--meter", "royal flush=9500")["holds"][0]
    assert best["cards"] == ["Jh", "Qh", "Ah"]


def test_risk_pays_a_meter_once_and_gives_the_plan_of_playing_until_it_hits(ask):
    options = "risk", "--hands", 1000, "--meter", "royal flush=9500"
    answer, rising = ask(*options), ask(*options, "--rise", 1)
    assert answer["return"] > 1 > answer["unlimited"]["return"]
    assert (answer["simulated"], rising["simulated"]) == (False, True)
    plan = answer["until_hit"]
    assert plan["profit"] == pytest.approx((answer["return"] - 1) * plan["hands"])
    assert rising["until_hit"]["profit"] == pytest.approx(plan["profit"] + plan["hands"] / 100)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--meter", "9500"), "LINE=AMOUNT"),
        (("--meter", "four aces=900"), "not one line"),
        (("--meter", "royal flush=1687"), "below the glass"),
        (("--meter", "royal flush=$2.400"), "could be 2400 or 2.4"),
        (("--meter", "royal=5000", "--meter", "royal flush=6000"), "twice"),
        (("--rise", "1"), "--meter"),
        (("--bankroll", "$1.200"), "could be 1200 or 1.2"),
    ],
)
def test_a_doubtful_meter_or_amount_is_refused(run, options, cause):
    status, output, errors = run("risk", "--hands", 10, *options)
    assert (status, output) == (2, "") and cause in errors
