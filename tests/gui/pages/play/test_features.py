"""Play with multiplier games and larger bets."""

import json

import pytest
from PySide6.QtWidgets import QLabel

from tests.gui.fit import misfits
from tests.gui.pages.play.test_play import credits, deal, said
from tests.gui.player import Player
from tests.practice.test_carrying import FULL_HOUSE, MULTI_STRIKE, QUEENS_OR_CLUBS, ULTIMATE_X
from tests.strategy.charts.support import PAIR, chart_of
from trainer import load_game
from trainer.app.charts import keep_chart
from trainer.app.launch import read_request
from trainer.paytables.file_format import from_toml
from trainer.strategy.charts.chart_set import ChartSet

BAR = """format = 2
name = "Bar"
bets = [2, 10, 25]
[pays]
"full house" = [16, 90, 250]
"jacks or better" = 1
"""


def request(game, **options):
    unset = dict.fromkeys(["coins", "mode", "seed", "deal", "multi"])
    asked = read_request(game, **unset | options)
    return {name: getattr(asked, name) for name in asked.__slots__}


def test_a_change_of_game_keeps_the_full_bet_and_the_usual_hands(context, jacks):
    bets = []
    for game in (load_game(ULTIMATE_X), load_game(MULTI_STRIKE), from_toml(BAR), jacks):
        context.prefs.set_game(game)
        bets.append((context.session.stake.coins, context.session.stake.hands))
    assert bets == [(10, 10), (5, 1), (25, 1), (5, 1)]


def test_any_list_of_bets_is_played_and_logged(window, player, run):
    window.context.prefs.set_game(from_toml(BAR))
    player.press("bb")
    deal(window.play, player, FULL_HOUSE)
    player.press("12345 ")
    assert credits(window.play) == "$220.00"
    assert [hand["coins"] for hand in json.loads(run("log", "--json")[1])] == [10]


@pytest.mark.parametrize(("total", "is_changed"), [("10", True), ("40", False)])
def test_the_verdict_says_when_the_feature_changes_the_hand(
    launch, qtbot, clock, total, is_changed
):
    window = launch(**request(ULTIMATE_X, multipliers=total, deal=QUEENS_OR_CLUBS))
    player = Player(window, qtbot, clock)
    player.settle()
    player.press("34 ")
    assert ("Ultimate X changes this hand" in said(window.play)) is is_changed
    assert sum(window.context.session.stake.state) == 10


@pytest.mark.parametrize(
    ("state", "before", "after", "won"),
    [
        ((0, 8), "", "On the draw: 8× pay", "$90.00"),
        ((2, 8), "2× pay", "2× + 8×: 10× pay", "$112.50"),
    ],
)
def test_nothing_gives_the_draws_multiplier_away_before_the_draw(
    window, player, run, state, before, after, won
):
    def everything_shown(hidden):
        """At the deal, with a hint, at Coach's stop, in Why and in the log."""
        session.set_state(hidden)
        deal(play, player, FULL_HOUSE)
        shown = []
        for keys in ("", "h", "123 "):
            player.press(keys)
            shown += [said(play), stage.result.news, stage.others.accessibleName()]
        player.press("w")
        shown += [label.text() for label in player.dialog().findChildren(QLabel)]
        player.dialog().close()
        return [*shown, session.table.round.record.stake.state]

    play, stage, session = window.play, window.play.machine.stage, window.context.session
    window.context.prefs.set_game(load_game("double-super-times-pay-jacks-or-better-9-6"))
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", window.context.prefs.spot)  # Saves a search.
    with_none = everything_shown(state[:1] if state[0] else ())
    session.renew()
    assert everything_shown(state) == with_none and stage.result.news == before
    player.press("h ")
    assert (stage.result.news, won in stage.result.text) == (after, True)
    assert json.loads(run("log", "--json")[1])[-1]["paid_multiplier"] == sum(state)


def test_a_royal_dealt_with_a_multiplier_pays_twenty_times(window, player):
    window.context.prefs.set_game(load_game("double-super-times-pay-jacks-or-better-9-6"))
    window.context.session.set_state((3,))
    round_ = deal(window.play, player, "Th Jh Qh Kh Ah")
    player.press("12345 ")
    assert round_.record.payout_coins == 20 * 4000


def test_the_longest_kind_of_verdict_fits_the_smallest_window(launch, qtbot, clock):
    window = launch(**request(ULTIMATE_X, deal=QUEENS_OR_CLUBS, mode="practice"))
    window.resize(window.minimumSize())
    player = Player(window, qtbot, clock)
    player.settle()
    player.press("34 ")
    bar = window.play.machine.verdict
    assert len(bar.remark.detail) > 250
    assert all(bar.rect().contains(room.toRect()) for room, _, _ in bar.fit().blocks)
    assert misfits(window) == []


def test_a_level_from_the_command_line_is_played_and_outlasts_a_restart(launch):
    launch(**request(MULTI_STRIKE, strike=3, free_ride=True))
    window = launch()
    assert window.context.session.deal().stake.state == (3, 1)
    assert credits(window.play) == "$200.00"


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--strike", 2], "no strike levels"), (["--coins", 6], "1 to 5"), (["--multi", 0], "not 0")],
)
def test_the_window_refuses_what_the_game_has_no_use_for(run, options, cause):
    status, _, errors = run(*options)
    assert (status, cause in errors) == (2, True)


def test_play_says_when_it_waits_for_the_whole_game(window, player, monkeypatch):
    monkeypatch.setattr("trainer.app.grading.known_return", lambda _spot: None)
    window.context.prefs.set_game(load_game(ULTIMATE_X))
    player.tap(" ")
    assert said(window.play).startswith("Solving Ultimate X")
    player.settle()
    assert said(window.play).startswith("Choose the cards")
