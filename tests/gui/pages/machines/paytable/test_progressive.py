import pytest

from trainer.paytables.library import library_game
from trainer.rules.lines import parse_line
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution


@pytest.fixture
def page(window, player):
    page = window.open_page("paytables")
    page.show_tab("Progressive")
    player.settle()
    return page


@pytest.fixture
def tab(page):
    return page.tabs["Progressive"]


def type_meter(tab, at, line, text):
    if at == len(tab.meters.rows):
        tab.meters.add_button.click()
    tab.meters.rows[at].lines.chosen.emit(parse_line(line))
    tab.meters.rows[at].edit.setText(text)


def test_a_meter_is_read_in_money_or_coins_and_is_never_erased(page, tab, player):
    [royal] = tab.meters.rows
    assert royal.note.text() == "Breaks even at $1,220.00 (976 per coin)"
    royal.edit.setText("4,880")
    tab.unit.chosen.emit(0)
    player.settle()
    assert (royal.edit.text(), tab.now.value.text()[:6]) == ("4,880", "100.00")
    assert royal.note.text() == "Breaks even at 4,880 coins (976 per coin)"
    tab.view.buttons[1].click()
    tab.use.click()
    assert page.draft.game.pays[0] == (250, 500, 750, 1000, 4880)


def test_three_meters_give_the_return_and_become_a_machine(page, tab, player, window):
    page.library.picked.emit(library_game("double-double-bonus-9-5"))
    typed = {"royal flush": "$1,562.50", "four aces with 2-4": "650", "four aces": "230"}
    for at, meter in enumerate(typed.items()):
        type_meter(tab, at, *meter)
    player.settle()
    assert tab.now.value.text() == "100.2695%"
    assert all(entry.note.text().startswith("Breaks even at $") for entry in tab.meters.rows)
    tab.cashback.edit.setText("0.1")
    tab.keep.click()
    player.dialog().save()
    player.settle()
    assert window.pages["bankroll"].machines.grid.rows[0][2].shown == "100.37%"


def test_a_bad_meter_is_marked_and_no_old_answer_meets_a_new_table(page, tab, player, deuces):
    type_meter(tab, 0, "four of a kind", "50")
    type_meter(tab, 0, "two pair", "5")
    page.show_tab("Edit")
    page.library.picked.emit(deuces)
    player.settle()
    page.show_tab("Progressive")
    [entry] = tab.meters.rows
    assert "no such line" in entry.note.text() and entry.edit.text() == "5"
    type_meter(tab, 0, "royal flush", "-3")
    assert "above 0" in entry.note.text() and tab.now.value.text() == "–"


def test_the_changes_are_listed_and_one_click_drills_only_those(tab, player, window, jacks):
    type_meter(tab, 0, "royal flush", "1,500")
    player.settle()
    assert "3 to a royal beats" in tab.sentence.text() and "in 1,000 deals" in tab.usual.note.text()
    tab.drill.click()
    player.settle()

    round_ = window.pages["drill"].sitting.machine.table.round
    assert round_.stake.game.pays[0][4] == 6000
    usual, today = (Solution(round_.deal, spot) for spot in (Spot(jacks, 5), round_.stake.spot))
    assert usual.best[0].mask != today.best[0].mask
