import json

import pytest

from tests.gui.player import Player
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution


@pytest.fixture
def page(window, player):
    page = window.open_page("bankroll")
    player.settle()
    return page


def fill(qtbot, page, **entries):
    for name, text in entries.items():
        edit = getattr(page.form, name).edit
        edit.selectAll()
        qtbot.keyClicks(edit, text)
    qtbot.waitUntil(lambda: page.trip.method.text() != "Working it out…", timeout=120_000)


def test_it_opens_on_200_dollars_of_quarter_jacks(page):
    assert page.trip.broke.value.text() == "8.153%"
    assert page.trip.method.text().startswith("Exact")
    assert "No bankroll is enough" in page.forever.words.text()
    assert page.hour.perfect.value.text() == "$3.42 cost"
    assert "to measure your level" in page.hour.words.text()


def test_cash_back_makes_a_bankroll_enough(page, qtbot):
    fill(qtbot, page, bankroll="1,365", cashback="1", risk="1")
    assert page.forever.ruin.value.text().startswith("50.00")
    assert page.forever.needed.value.text() == "$9,070.00"
    assert page.hour.perfect.value.text() == "$4.08 profit"


def test_it_follows_the_game(page, context, player, deuces):
    context.prefs.set_game(deuces)
    player.settle()
    assert "4,586 bets" in page.forever.words.text()


def test_multi_hand_play_is_said_to_be_simulated_with_a_margin(page, context, qtbot):
    page.form.play.menu().actions()[3].trigger()
    fill(qtbot, page, deals="100")
    assert "±" in page.trip.broke.note.text()
    assert page.trip.method.text().startswith("Simulated")
    assert "6.10 bets" in page.trip.method.text()
    assert context.prefs.settings.hands == 1


def test_a_bad_plan_says_why_and_leaves_no_old_figure(page, qtbot):
    fill(qtbot, page, bankroll="lots")
    assert "Bankroll" in page.form.problem.text()
    assert page.trip.broke.value.text() == page.forever.ruin.value.text() == "–"


def test_too_long_a_trip_is_refused_and_unlimited_play_is_still_answered(page, qtbot):
    fill(qtbot, page, deals="9,000,000")
    assert "500,000" in page.form.problem.text()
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
    assert page.hour.measured.value.text() == f"${cost:,.2f} cost"
    assert "1 graded hand, too few" in page.hour.words.text()
    answer = json.loads(run("risk", "--bankroll", "9", "--json")[1])
    assert answer["cost_per_hour"]["measured"] == pytest.approx(cost, abs=0.01)
