import json

import pytest
from PySide6.QtCore import Qt

from tests.gui.player import Player
from trainer.gui.pages.machines.trip.page import WORKING
from trainer.paytables.library import library_game
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution


@pytest.fixture
def page(window, player):
    page = window.open_page("bankroll")
    player.settle()
    return page


def fill(qtbot, page, **entries):
    for name, text in entries.items():
        edit = (getattr(page.form, name, None) or getattr(page.bar, name)).edit
        edit.selectAll()
        qtbot.keyClicks(edit, text) if text else qtbot.keyClick(edit, Qt.Key.Key_Delete)
    qtbot.waitUntil(lambda: page.answer.headline.text() != WORKING, timeout=120_000)


def test_it_opens_on_what_to_bring_for_quarter_jacks(page):
    assert page.answer.headline.text() == "Bring $220 for a 95% chance of lasting 1,600 hands"
    assert "176 bets" in page.answer.details.text()
    assert page.trip.broke.value.text() == "8.2%"
    assert "Exact." in page.trip.method.text()
    assert [cell.shown for cell in page.trip.rare.rows[0]] == ["Royal Flush", "3.88%"]
    assert "No bankroll is enough" in page.forever.words.text()
    assert page.forever.needed.value.text() == "No amount lasts"
    assert page.hour.perfect.value.text() == "$3.42 cost"
    assert "to measure your level" in page.hour.words.text()


def test_a_trip_in_hours_at_a_typed_level_with_whatever_it_needs(page, qtbot):
    page.bar.unit.buttons["hours"].click()
    page.bar.level.chosen.emit("typed")
    fill(qtbot, page, hours="2", pace="800", loss="1.2%", bankroll="", big_win="$1,000")
    assert page.answer.headline.text() == "Bring $220 for a 95% chance of lasting 1,600 hands"
    assert "At your level, bring $244." in page.answer.details.text()
    assert page.trip.stake.text() == "A deal costs $1.25, so $220.00 covers 176 deals."
    assert "steady cost" in page.hour.words.text()
    assert page.trip.big_wins.text().startswith("Expect 0.040 wins of $1,000 or more")


def test_a_feature_game_is_simulated_at_its_own_bet(page, context, qtbot):
    context.prefs.set_game(library_game("multi-strike-jacks-or-better-9-6"))
    fill(qtbot, page, deals="50", bankroll="100")
    assert page.trip.stake.text() == "A game costs $5.00, so $100.00 covers 20 games."
    assert "±" in page.trip.broke.note.text()


def test_cash_back_makes_a_bankroll_enough(page, qtbot):
    fill(qtbot, page, bankroll="1,365", cashback="1", risk="1")
    assert page.forever.ruin.value.text().startswith("50%")
    assert page.forever.needed.value.text() == "$9,070"
    assert page.hour.perfect.value.text() == "$4.08 profit"


def test_it_follows_the_game(page, context, player, deuces):
    context.prefs.set_game(deuces)
    player.settle()
    assert "4,586 bets" in page.forever.words.text()


def test_multi_hand_play_is_said_to_be_simulated_with_a_margin(page, context, qtbot):
    page.form.bet.hands_list.menu().actions()[3].trigger()
    fill(qtbot, page, deals="100")
    assert "±" in page.trip.broke.note.text()
    assert page.trip.method.text().startswith("Simulated")
    assert "6.10 bets" in page.trip.method.text()
    assert context.prefs.settings.hands == 1


def test_a_bad_plan_says_why_and_leaves_no_old_figure(page, qtbot):
    fill(qtbot, page, bankroll="lots", pace="", risk="100")
    assert page.form.bankroll.text() == "lots" and "lots" in page.form.bankroll.problem.text()
    assert "Type an amount" in page.form.pace.problem.text()
    assert "below 100%" in page.bar.risk.problem.text()
    assert page.trip.broke.value.text() == page.forever.ruin.value.text() == "–"


def test_too_long_a_trip_is_refused_and_unlimited_play_is_still_answered(page, qtbot):
    fill(qtbot, page, deals="9,000,000")
    assert "500,000" in page.bar.deals.problem.text()
    assert (page.trip.broke.value.text(), page.forever.ruin.value.text()) == ("–", "100%")


def test_the_plan_is_remembered(page, qtbot, launch):
    fill(qtbot, page, bankroll="350")
    assert launch().open_page("bankroll").form.bankroll.text() == "350"


def test_mistakes_in_play_raise_the_cost_at_the_players_level(launch, qtbot, clock, run):
    window = launch(mode="practice")
    player = Player(window, qtbot, clock)
    player.press(" ")
    solution = Solution(window.play.machine.table.round.deal, Spot(window.context.prefs.game, 5))
    worst = solution.holds[-1]
    player.hold(worst.mask)
    player.press(" ")
    loss = float(solution.best[0].ev - worst.ev)
    cost = 750 * (1 - 0.99543904 + loss)
    page = window.open_page("bankroll")
    player.settle()
    assert page.hour.measured.value.text() == f"${cost:,.0f} cost"
    assert "1 graded hand, too few" in page.hour.words.text()
    answer = json.loads(run("risk", "--bankroll", "9", "--json")[1])
    assert answer["cost_per_hour"]["measured"] == pytest.approx(cost, abs=0.01)
