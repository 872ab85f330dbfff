import csv
from datetime import timedelta
from fractions import Fraction as F

import pytest
from PySide6.QtCore import Qt

from trainer.app.games import find_game
from trainer.app.machines import save_machine
from trainer.app.ranking import RankBy
from trainer.gui.links import Place
from trainer.gui.pages.machines.page import RANKING
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter


@pytest.fixture
def view(window, player, jacks, deuces, clock):
    meters = (Meter(jacks.lines[0], F(7855), seen=clock.now() - timedelta(days=3)),)
    for machine in (
        Machine(jacks, name="=Bar"),
        Machine(deuces, 5, pace=500, name="Door"),
        Machine(find_game("8/5 jacks"), 100, 5, 1, meters, F(7, 1000), 800, "Pit"),
    ):
        save_machine(machine)
    window.context.prefs.update_settings(bankroll={"unit": "hands", "deals": "1,600"})
    page = window.open_page(Place.MACHINES)
    page.show_view(RANKING)
    player.settle()
    return page.ranking


def order(view, player, by):
    view.rank_by.buttons[by].click()
    player.settle()
    return [ranked.machine.name for ranked in view.ranking]


def test_machines_rank_by_return_money_and_bankroll(view, player):
    assert view.headline.text() == "Door returns the most: 100.76%"
    assert order(view, player, RankBy.RETURN) == ["Door", "Pit", "=Bar"]
    figures = [cell.shown for cell in view.grid.rows[2][2:]]
    assert figures == ["99.54%", "−$3.42", "–", "$220", "600", "19.5"]
    assert "too few hands" in view.status.text()
    assert "$7,855.00, seen 3 days ago" in view.grid.rows[1][1].shown
    assert order(view, player, RankBy.HOUR) == ["Pit", "Door", "=Bar"]
    assert order(view, player, RankBy.BANKROLL) == ["Door", "=Bar", "Pit"]
    view.form.loss.edit.setText("1")
    view.form.remember()
    assert order(view, player, RankBy.OWN_HOUR) == ["Door", "=Bar", "Pit"]
    assert view.grid.rows[1][4].shown == "−$10.92"


def test_the_order_is_remembered(view, player, launch):
    order(view, player, RankBy.HOUR)
    page = launch().open_page(Place.MACHINES)
    page.show_view(RANKING)
    assert page.ranking.rank_by.value() is RankBy.HOUR


def test_the_export_keeps_a_name_as_text(view, tmp_path):
    view.export(tmp_path / "machines.csv")
    with (tmp_path / "machines.csv").open(encoding="utf-8-sig", newline="") as file:
        last = list(csv.DictReader(file))[-1]
    assert (last["name"], last["per_hour"], last["trip_bankroll"]) == ("'=Bar", "-3.42", "220.00")


def test_the_trip_sheet_has_the_chosen_machines_in_order_with_their_cards(view, player, tmp_path):
    order(view, player, RankBy.HOUR)
    view.sheet_button.click()
    player.dialog().list.item(1).setCheckState(Qt.CheckState.Unchecked)
    player.dialog().yes.click()
    player.settle()
    page, *cards = player.dialog().printout.parts
    assert ([section.heading for section in page.sections], len(cards)) == (
        ["1. Pit", "2. =Bar"],
        2,
    )
    pit, bar = (" ".join(section.paragraphs) for section in page.sections)
    glass = dict(page.sections[0].table)
    assert (glass["Royal Flush"], glass["Full House"], glass["Flush"]) == ("meter", "40", "25")
    assert "$7,855.00" in pit and "Breaks even at $" in pit
    assert "Bring $220" in bar
    player.dialog().save_as(tmp_path / "trip.pdf")
    assert (tmp_path / "trip.pdf").read_bytes().startswith(b"%PDF")
