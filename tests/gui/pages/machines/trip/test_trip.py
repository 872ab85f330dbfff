import json
from contextlib import closing

import pytest

from tests.app.level.evening import save
from tests.gui.player import Player as Typist
from tests.practice.level.players import JACKS, Player, keeps_a_kicker, play
from trainer.app.machines import save_machine
from trainer.gui.links import Place
from trainer.gui.pages.machines.page import RANKING, TRIP
from trainer.rules.machine import Machine
from trainer.storage.history import History


@pytest.fixture
def view(page, player):
    page.show_trip()
    player.settle()
    return page.trip


def fill(player, view, **entries):
    for name, text in entries.items():
        (getattr(view, name, None) or getattr(view.form, name)).edit.setText(text)
    view.form.unit.set_value("hands" if "deals" in entries else "hours")
    view.form.remember()
    player.settle()


def test_the_figures_are_for_the_bankroll_in_the_headline(view, player):
    fill(player, view, deals="1,600")
    assert view.answer.headline.text() == "Bring $220 for a 95% chance of lasting 1,600 hands"
    assert 4.5 < float(view.trip.broke.value.text().rstrip("%")) <= 5
    assert [cell.shown for cell in view.trip.rare.rows[0]] == ["Royal Flush", "3.88%"]
    assert view.forever.needed.value.text() == "No amount lasts"
    assert view.hour.perfect.value.text() == "$3.42 cost"
    assert "Too few hands" in view.hour.words.text()


def test_a_typed_bankroll_takes_the_headline(view, player):
    fill(player, view, deals="1,600", bankroll="$200")
    assert view.answer.headline.text() == "With $200, your chance of going broke is 8.2%"
    assert "Bring $220" in view.answer.details.text()


def test_a_trip_in_hours_is_at_the_machines_pace(page, view, player, retype):
    retype(page.stake.pace, "800")
    fill(player, view, hours="2", loss="1.2%", big_win="$1,000")
    assert view.answer.headline.text().startswith("Bring $220 for a 95% chance")
    assert "At your level, bring $244." in view.answer.details.text()
    assert view.trip.big_wins.text().startswith("Expect 0.040 wins of $1,000 or more")


def test_multi_hand_play_is_simulated_and_leaves_play_alone(page, view, player, context):
    fill(player, view, deals="100")
    page.stake.hands.chosen.emit(10)
    player.settle()
    assert "±" in view.trip.broke.note.text()
    assert context.prefs.machine.hands == 1


def test_a_bad_entry_says_why_and_leaves_no_old_figure(view, player):
    fill(player, view, bankroll="lots", risk="100")
    assert view.bankroll.text() == "lots" and "lots" in view.bankroll.problem.text()
    assert "below 100%" in view.form.risk.problem.text()
    assert view.trip.broke.value.text() == view.forever.ruin.value.text() == "–"


def test_too_long_a_trip_is_refused_and_unlimited_play_is_still_answered(view, player):
    fill(player, view, deals="9,000,000")
    assert "500,000" in view.form.deals.problem.text()
    assert (view.trip.broke.value.text(), view.forever.ruin.value.text()) == ("–", "100%")


def test_the_trip_is_remembered(view, player, launch):
    fill(player, view, hours="6")
    page = launch().open_page(Place.MACHINES)
    page.show_view(TRIP)
    assert page.trip.form.hours.text() == "6"


def test_the_trip_and_the_ranking_read_the_level_that_the_command_gives(
    home, launch, qtbot, clock, run, jacks
):
    with closing(History(home)) as history:
        save(history, play(Player(keeps_a_kicker), JACKS, 200))
    save_machine(Machine(jacks, name="Bar"))
    [level] = json.loads(run("progress", "--json")[1])
    cost = 750 * (1 - 0.99543904 + level["loss"])
    page = launch().open_page(Place.MACHINES)
    for view in (TRIP, RANKING):
        page.show_view(view)
        Typist(page.window(), qtbot, clock).settle()
    assert page.trip.hour.measured.value.text() == f"${cost:.2f} cost"
    assert page.ranking.grid.rows[0][4].shown == f"−${cost:.2f}"
