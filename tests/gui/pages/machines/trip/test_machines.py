import csv
from fractions import Fraction as F

import pytest

from trainer.gui.pages.machines.trip.machines_tab import RankBy
from trainer.gui.pages.machines.trip.page import MACHINES
from trainer.paytables.library import library_game
from trainer.rules.lines import parse_line
from trainer.rules.machine import Machine
from trainer.storage.machines import load_machines, save_machine


@pytest.fixture
def page(window, player, jacks, deuces):
    meters = ((parse_line("royal flush"), F(7855)),)
    for machine in (
        Machine("=Bar", jacks, 25, 5),
        Machine("Door", deuces, 5, 5, pace=500),
        Machine("Pit", library_game("jacks-or-better-8-5"), 100, 5, 1, meters, F(7, 1000), 800),
    ):
        save_machine(None, machine)
    page = window.open_page("bankroll")
    page.show_tab(MACHINES)
    player.settle()
    return page


def order(page, by):
    page.machines.rank_by.buttons[by].click()
    return [ranked.machine.name for ranked in page.machines.ranking]


def test_machines_rank_by_return_money_and_bankroll(page, player):
    assert page.machines.headline.text() == "Door returns the most: 100.76%"
    assert order(page, RankBy.RETURN) == ["Door", "Pit", "=Bar"]
    assert [cell.shown for cell in page.machines.grid.rows[2][2:]] == [
        "99.54%",
        "−$3.42",
        "–",
        "$220",
    ]
    assert order(page, RankBy.HOUR) == ["Pit", "Door", "=Bar"]
    assert order(page, RankBy.BANKROLL) == ["Door", "=Bar", "Pit"]
    page.bar.level.chosen.emit("typed")
    page.refresh()
    player.settle()
    assert order(page, RankBy.OWN_HOUR) == ["Door", "=Bar", "Pit"]
    assert page.machines.grid.rows[1][RankBy.OWN_HOUR].shown == "−$10.92"


def test_a_row_opens_with_everything_set(page, player, context):
    page.machines.grid.pick(1)
    page.machines.opened.emit(page.machines.current, "bankroll")
    player.settle()
    stake = context.prefs.stake
    assert (stake.game.pays[0][4], stake.denomination_cents) == (7855, 100)
    assert page.hour.perfect.value.text().endswith(" profit")
    assert "You bet $4,000 an hour" in page.hour.words.text()
    assert page.answer.headline.text().startswith("Bring $")


def test_a_machine_is_added_with_its_mistakes_marked_then_edited_and_removed(page, player):
    page.machines.add()
    dialog = player.dialog()
    dialog.name.setText("Corner")
    dialog.meters.add_button.click()
    dialog.meters.rows[0].edit.setText("lots")
    dialog.save()
    assert dialog.isVisible() and "lots" in dialog.meters.rows[0].note.text()
    dialog.meters.rows[0].edit.setText("$1,220")
    dialog.save()
    player.settle()
    assert page.machines.current.name == "Corner"
    assert page.machines.grid.rows[2][RankBy.RETURN].shown == "100.00%"
    page.machines.edit()
    player.dialog().pace.edit.setText("900")
    player.dialog().save()
    player.settle()
    assert [machine.pace for machine in load_machines().machines] == [600, 500, 800, 900]
    page.machines.remove()
    player.dialog().accept()
    player.settle()
    assert order(page, RankBy.RETURN) == ["Door", "Pit", "=Bar"]


def test_the_export_keeps_a_name_as_text(page, player, tmp_path):
    page.machines.export(tmp_path / "machines.csv")
    player.settle()
    with (tmp_path / "machines.csv").open(encoding="utf-8-sig", newline="") as file:
        last = list(csv.DictReader(file))[-1]
    assert (last["name"], last["per_hour"], last["trip_bankroll"]) == ("'=Bar", "-3.42", "220.00")
