from dataclasses import replace
from fractions import Fraction as F

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from tests.gui.fit import misfits
from tests.gui.pages.machines.paytable.test_editor import FULL_HOUSE, cells, type_pay
from trainer.app.games import find_game, save_game
from trainer.app.machines import save_machine
from trainer.gui.pages.machines.page import VIEWS
from trainer.gui.widgets.game_picker import GamePicker
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.storage.machines import saved_machines
from trainer.storage.paytables import user_games


@pytest.fixture
def buffet():
    bonus = find_game("bonus-poker-8-5")
    meters = (Meter(bonus.lines[0], F("1687.43")),)
    return save_machine(Machine(bonus, meters=meters, cashback=F(1, 200), pace=900, name="Buffet"))


def test_it_opens_on_what_the_game_returns_and_costs(page):
    # 600 deals of $1.25, less 99.5439% of them.
    assert page.answer.text() == (
        "Jacks or Better 9/6 returns 99.54%, so perfect play costs $3.42 an hour."
    )


def test_a_metered_machine_is_still_being_played_after_a_restart(buffet, context, launch):
    context.prefs.set_machine(buffet)
    prefs = launch().context.prefs
    assert prefs.machine == buffet
    assert (prefs.stake.game.id, prefs.stake.game.pay(0, 5)) == ("bonus-poker-8-5", F("6749.72"))


def test_play_it_keeps_the_meters_that_were_typed(page, context, retype):
    retype(page.meters.entries.rows[0].amount, "$1,500")
    page.header.play_button.click()
    assert context.prefs.spot.game.pay(0, 5) == 6000


def test_a_machines_pace_cash_back_and_meters_go_to_no_other_game(buffet, context, deuces):
    context.prefs.set_stake(pace=450)
    context.prefs.set_machine(buffet)
    context.prefs.set_game(deuces)
    assert context.prefs.machine == Machine(deuces, pace=450)


def test_meters_wait_while_the_bet_is_another(buffet, context, launch):
    context.prefs.set_machine(buffet)
    context.prefs.set_stake(coins=1)
    assert context.prefs.spot.game.pay(0, 1) == 250
    prefs = launch().context.prefs
    prefs.set_stake(coins=5)
    assert prefs.machine == buffet


def test_the_chooser_opens_ready_for_a_machines_name(buffet, window, context, player):
    prefs = context.prefs
    picker = GamePicker(prefs, context.runner, window, prefs.set_game, on_machine=prefs.set_machine)
    picker.open()
    player.settle()
    player.qtbot.keyClicks(picker.focusWidget(), "buff ")
    player.settle()
    player.qtbot.keyClick(picker.focusWidget(), Qt.Key.Key_Return)
    assert prefs.machine == buffet


def test_a_new_amount_on_a_meter_leaves_the_machine_and_its_game_the_same(
    buffet, page, context, retype, clock
):
    context.prefs.set_machine(buffet)
    page.open(buffet)
    retype(page.meters.entries.rows[0].amount, "1,702.10")
    page.header.save_button.click()
    meter = Meter(buffet.game.lines[0], F("1702.10"), seen=clock.now())
    assert saved_machines() == [context.prefs.machine] == [replace(buffet, meters=(meter,))]


def test_a_machine_whose_game_is_not_listed_is_added_by_pasting_it(page, player):
    page.add_machine()
    player.dialog().unlisted.click()
    player.dialog().source.setPlainText("Jacks or Better 800/50/25/7/6/4/3/2/1")
    player.settle()
    player.dialog().save.click()
    page.header.name.textEdited.emit("Corner")
    page.stake.coin.chosen.emit(100)
    page.header.save_button.click()
    [machine] = saved_machines()
    assert (machine.name, machine.coin, machine.game.pay(FULL_HOUSE, 1)) == ("Corner", 1, 7)


def test_a_game_becomes_a_machine_and_is_deleted_again(page, player):
    page.header.save_button.click()
    player.dialog().findChild(QLineEdit).setText("Door")
    player.dialog().accept()
    player.settle()
    assert page.list.current.name == "Door"
    page.header.delete()
    player.dialog().accept()
    assert saved_machines() == []


def test_the_last_games_figures_go_while_a_slow_one_is_solved(page, qtbot, monkeypatch, deuces):
    monkeypatch.setattr(page.editor._task, "ask", lambda *_: None)
    page.open(deuces)
    qtbot.waitUntil(lambda: page.editor.summary.game_return.value.text() == "–")
    assert not any("1 in" in cell for cell in cells(page, 0))


def test_enter_in_the_name_saves_a_new_machine(page, player, retype, deuces):
    page.draft.open(Machine(deuces), as_new_machine=True)
    retype(page.header.name, "Door")
    player.qtbot.keyClick(page.header.name, Qt.Key.Key_Return)
    assert [machine.name for machine in saved_machines()] == ["Door"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Airport 9/6", "Airport 7/6"),
        ("Mine, full house 9", "Mine, full house 7"),
        ("Mine", "Mine"),
    ],
)
def test_the_name_of_ones_own_game_quotes_no_pay_that_it_has_lost(
    page, player, jacks, before, after
):
    page.open(save_game(replace(jacks, id="", name=before)))
    type_pay(page, player, FULL_HOUSE, "7")
    page.header.save_button.click()
    player.settle()
    assert [game.name for game in user_games()[0]] == [after]
    assert "saved table" not in page.editor.summary.change.text()


def test_typing_over_a_machine_changes_neither_its_game_nor_another_machine(page, player, jacks):
    own = save_game(replace(jacks, id="", name="Mine"))
    first, second = (save_machine(Machine(own, name=name)) for name in ("First", "Second"))
    page.open(first)
    type_pay(page, player, FULL_HOUSE, "7")
    page.header.save()
    changed, other = saved_machines()
    assert (changed.game.id, changed.game.pay(FULL_HOUSE, 1)) == (own.id, 7)
    assert (other, user_games()[0]) == (second, [jacks])


@pytest.mark.parametrize(("answer", "pay"), [("yes", 7), ("no", 9)])
def test_saving_a_changed_game_offers_to_update_its_machines(page, player, jacks, answer, pay):
    own = save_game(replace(jacks, id="", name="Mine"))
    save_machine(Machine(own, name="Bar"))
    page.open(own)
    type_pay(page, player, FULL_HOUSE, "7")
    page.header.save()
    assert '"Bar"' in player.dialog().words.text()
    getattr(player.dialog(), answer).click()
    assert saved_machines()[0].game.pay(FULL_HOUSE, 1) == pay


def test_a_pace_that_cannot_be_read_stops_the_figures_and_the_save(page, player, retype):
    retype(page.stake.pace, "0")
    assert "from 1 to 10,000" in page.stake.problem.text() and "✕" in page.answer.text()
    page.header.play()
    assert "marked" in player.dialog().words.text()


def test_a_long_name_in_the_list_is_wrapped_and_not_cut(page):
    tree = page.list.tree
    lines = [line for item in page.list.items.values() for line in item.text(0).split("\n")]
    assert max(map(tree.fontMetrics().horizontalAdvance, lines)) < tree.columnWidth(0) - 12


def test_every_view_fits_the_smallest_window(buffet, page, player, window):
    window.resize(1080, 580)
    page.open(buffet)
    for view in VIEWS:
        page.show_view(view)
        player.settle()
        player.settle()  # The last answer's layout takes a few more turns.
        assert misfits(window) == [], view


@pytest.mark.parametrize("name", ["UX DDB 9/6", "DSTP 9/6 jacks", "Multi-Strike 9/6 jacks"])
def test_a_features_entries_fit_the_smallest_window(page, player, window, name):
    window.resize(1080, 580)
    page.open(find_game(name))
    player.settle()
    player.settle()
    assert misfits(window) == []


def test_the_id_of_a_game_that_an_earlier_release_deleted_is_not_given_again(
    context, player, jacks
):
    context.prefs.set_game(replace(jacks, id="bar-top"))
    player.press("  ")
    assert save_game(replace(jacks, id="", name="Bar top")).id == "bar-top-2"
