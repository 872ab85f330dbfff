from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLabel

from tests.gui.player import Player
from tests.paytables.importer.writers import FIVE_COINS, table, workbook
from tests.storage.players import stored
from tests.support import cards
from trainer.app.games import find_game, save_game
from trainer.gui.links import Place
from trainer.paytables.importer.read import read_file
from trainer.rules.cards import ACE, KING, Deck
from trainer.storage.paytables import user_games

FULL_HOUSE = 3


def key(player, pressed):
    player.qtbot.keyClick(player.window.focusWidget(), pressed)
    player.settle()


def type_pay(page, player, row, text, column=1):
    page.editor.grid.setFocus()
    page.editor.grid.pick(row, column)
    player.press(text)


def shown_return(page):
    return page.editor.summary.game_return.value.text()


def cells(page, row):
    model = page.editor.grid.model()
    return [model.index(row, column).data() for column in range(model.columnCount())]


def test_an_edited_table_is_saved_and_grades_the_player_after_a_restart(
    page, player, launch, qtbot, clock
):
    type_pay(page, player, FULL_HOUSE, "7")
    assert shown_return(page) == "97.24%"
    assert page.editor.summary.change.text() == "−2.3023% from Jacks or Better 9/6"
    page.header.play_button.click()
    player.settle()

    window = launch(mode="practice", deal=cards("Kh Kd Ks 7c 7d"))
    player = Player(window, qtbot, clock)
    player.settle()
    player.press("12345 ")
    record = window.play.machine.table.round.record
    assert record.stake.game.name == "Jacks or Better 7/6"
    assert (record.verdict.best_ev, record.verdict.loss_bets) == (7, 0)


def test_the_analysis_gives_each_lines_frequency_and_the_cost_of_fewer_coins(page):
    assert cells(page, 0) == ["Royal Flush", "800", "250", "1 in 40,391", "1 in 649,740", "1.98%"]
    summary = page.editor.summary
    assert (summary.edge.value.text(), summary.variance.value.text()) == ("0.46%", "19.5")
    assert [cell.text() for cell in summary.returns[:2]] == ["98.3735%", "99.5439%"]
    assert [cell.text() for cell in summary.no_draw[:2]] == ["33.60%", "33.69%"]


def test_the_keystrokes_of_one_pay_undo_together(page, player, jacks):
    type_pay(page, player, 0, "1,000")
    key(player, Qt.Key.Key_Return)
    assert page.draft.table.game.pays[0] == (250, 500, 750, 1000, 5000)
    page.editor.undo.click()
    assert (
        page.draft.table.game,
        page.header.name.text(),
        page.draft.is_changed,
    ) == (
        jacks,
        jacks.name,
        False,
    )
    player.settle()
    page.editor.redo.click()
    assert page.draft.table.game.pays[0][4] == 5000


def test_a_changed_pay_tells_what_it_was_until_it_is_undone(page, player):
    pay = page.editor.grid.model().index(FULL_HOUSE, 1)
    type_pay(page, player, FULL_HOUSE, "8")
    assert (pay.data(), pay.data(Qt.ItemDataRole.ToolTipRole)) == ("8", "<p>Was 9</p>")
    page.editor.undo.click()
    assert (pay.data(), pay.data(Qt.ItemDataRole.ToolTipRole)) == ("9", "")


def test_undo_while_typing_closes_the_field(page, player, jacks):
    type_pay(page, player, FULL_HOUSE, "8")
    page.editor.undo.click()
    player.settle()
    assert (page.draft.table.game, cells(page, FULL_HOUSE)[1], shown_return(page)) == (
        jacks,
        "9",
        "99.54%",
    )
    assert page.editor.grid.indexWidget(page.editor.grid.currentIndex()) is None


@pytest.mark.parametrize(("text", "last"), [("7", Qt.Key.Key_Escape), ("7q", Qt.Key.Key_Return)])
def test_a_pay_that_is_cancelled_or_unreadable_goes_back(page, player, jacks, text, last):
    type_pay(page, player, FULL_HOUSE, text)
    assert ("not a pay" in page.editor.warning.text()) == (text == "7q")
    key(player, last)
    assert (page.draft.table.game, shown_return(page)) == (jacks, "99.54%")


def test_an_arrow_keeps_the_pay_and_moves_one_line(page, player):
    type_pay(page, player, FULL_HOUSE, "8")
    key(player, Qt.Key.Key_Down)
    player.press("5")
    assert shown_return(page) == "97.30%"


def test_one_bet_can_be_paid_apart_from_the_others(page, player):
    page.editor.each_bet.buttons[True].click()
    type_pay(page, player, FULL_HOUSE, "30", column=3)
    assert page.draft.table.game.pays[FULL_HOUSE] == (9, 18, 30, 36, 45)


def test_a_line_is_added_with_the_pickers_then_moved_and_removed(page, player, jacks):
    page.editor.add_line()
    dialog = player.dialog()
    dialog.kickers.buttons[KING].click()
    dialog.pay.setText("400")
    dialog.yes.click()
    assert (page.draft.table.game.lines[1].name, page.draft.table.game.pays[1][0]) == (
        "four aces with K",
        400,
    )
    page.editor.move_line(1)
    assert page.draft.table.game.lines[2].ranks == 1 << ACE
    page.editor.remove_line()
    assert page.draft.table.game == jacks


def test_a_line_cannot_be_added_twice(page, player):
    page.editor.add_line()
    dialog = player.dialog()
    dialog.kind.setCurrentText("Flush")
    dialog.pay.setText("5")
    dialog.yes.click()
    assert dialog.isVisible()
    assert "twice" in dialog.status.text()


def test_a_line_that_can_never_pay_is_warned_of(page, player, deuces):
    page.list.picked.emit(deuces)
    page.editor.wild.chosen.emit(None)
    player.settle()
    assert page.draft.table.game.deck == Deck()
    assert '"five of a kind" can never pay' in page.editor.warning.text()


def test_a_table_can_be_typed_from_nothing(page, player):
    page.enter_paytable()
    player.dialog().fill_in.click()
    player.settle()
    for pay in ("800", "50", "25", "9", "6", "4", "3", "2", "1"):
        player.tap(pay)
        key(player, Qt.Key.Key_Return)
    assert shown_return(page) == "99.54%"


def test_enter_opens_a_nickname_but_picks_none_of_several(page, player):
    for name, opened in (("Double Bonus 9/6", "jacks-or-better-9-6"), ("NSUD", "deuces-wild-nsud")):
        page.list.search.setText(name)
        page.list.search.returnPressed.emit()
        player.settle()
        assert page.draft.table.game.id == opened
    assert shown_return(page) == "99.73%"


def test_unsaved_changes_are_not_lost_without_a_question(page, player, deuces, window):
    type_pay(page, player, FULL_HOUSE, "8")
    page.list.picked.emit(deuces)
    player.dialog().no.click()
    assert not window.close()
    player.dialog().no.click()
    assert page.draft.table.game.pays[FULL_HOUSE][0] == 8
    page.list.picked.emit(deuces)
    player.dialog().yes.click()
    assert page.draft.table.game == deuces


def test_editing_and_deleting_a_table_leave_its_past_hands_alone(page, player, window, context):
    type_pay(page, player, FULL_HOUSE, "6")
    page.header.play()
    window.play.deal_hand(cards("Kh Kd Ks 7c 7d"))
    player.settle()
    player.press("12345 ")
    window.open_page(Place.MACHINES)
    type_pay(page, player, FULL_HOUSE, "7")
    page.header.save()
    assert context.prefs.game.pays[FULL_HOUSE][0] == 7
    page.header.delete()
    player.dialog().yes.click()
    player.settle()
    assert (user_games()[0], context.prefs.game.id) == ([], "jacks-or-better-9-6")
    (record,) = stored(context.logbook.history)
    assert record.stake.game.pays[FULL_HOUSE][0] == 6


def test_a_name_stays_plain_text_and_is_no_formula_in_an_export(page, player, tmp_path):
    name = "=<b>1+1</b>"
    page.header.name.textEdited.emit(name)
    page.header.save()
    player.settle()
    labels = [label for label in page.window().findChildren(QLabel) if name in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    page.header.export(path := tmp_path / "out.csv", "csv")
    assert path.read_text(encoding="utf-8-sig").startswith(f'"Name: {name}"')
    assert read_file(path).game == page.draft.table.game


def test_a_broken_file_is_reported_beside_the_others(page, player, context, home, deuces):
    save_game(replace(deuces, name="Mine"))
    (home / "paytables" / "bad.toml").write_text("[pays")
    context.prefs.games_changed.emit()
    player.settle()
    assert "bad.toml" in page.list.problems.text()
    assert page.list.tree.topLevelItem(0).child(0).text(1) == "100.76%"


def test_a_pasted_table_is_shown_with_its_return_before_it_is_saved(page, player, joker):
    page.enter_paytable()
    dialog, text = player.dialog(), FIVE_COINS["glass"](table(joker, 0))
    dialog.source.setPlainText(text + "\nBlaze....35")
    player.settle()
    assert [cell.shown for cell in dialog.preview.grid.rows[-1][:2]] == [
        "Blaze  35",
        "⚠ Pick its line  ▾",
    ]
    assert not dialog.save.isEnabled()
    dialog.source.setPlainText(text)
    player.settle()
    assert (dialog.preview.game_return.value.text(), user_games()[0]) == ("100.6463%", [])
    dialog.save.click()
    assert (page.draft.table.game.id, user_games()[0]) == (joker.id, [])


def test_a_workbook_dropped_on_the_page_is_imported(page, player, deuces, tmp_path):
    path = tmp_path / "Ducks.xlsx"
    path.write_bytes(workbook([[name, *pays] for name, pays in table(deuces, 1)]))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    page.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, buttons, keys))
    player.settle()
    player.dialog().save.click()
    assert find_game("Ducks") == deuces
