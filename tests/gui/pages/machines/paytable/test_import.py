from PySide6.QtCore import Qt

from tests.paytables.importer.writers import workbook
from trainer.app.games import find_game
from trainer.paytables.importer.read import preview
from trainer.paytables.importer.reading import IGNORED, Answers
from trainer.paytables.library import library_game

GERMAN = """Gewinne je Münze
Royal Flush 800
Straight Flush 50
Vierling 25
Full House 8
Flush 5
Straße 4
Drilling 3
Zwei Paare 2
Buben oder besser 1
Einsatz bis 25
"""


def opened_with(page, player, text):
    page.enter_paytable()
    dialog = player.dialog()
    dialog.source.setPlainText(text)
    player.settle()
    return dialog


def pick(player, preview, source, title):
    """Click a row, and then an entry of the menu that opens."""
    at = [row[0].shown for row in preview.grid.rows].index(source)
    cell = preview.grid.visualRect(preview.grid.model().index(at, 1))
    player.qtbot.mouseClick(preview.grid.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    next(action for action in preview.menu.actions() if action.text() == title).trigger()
    preview.menu.close()
    player.settle()


def test_a_german_table_is_imported_by_picking_its_lines(page, player):
    dialog = opened_with(page, player, GERMAN)
    preview, returns = dialog.preview, []
    for source, title in {
        "Einsatz bis 25": "Ignore this row",
        "Vierling 25": "Four of a Kind",
        "Straße 4": "Straight",
        "Drilling 3": "Three of a Kind",
        "Zwei Paare 2": "Two Pair",
        "Buben oder besser 1": "Jacks or Better",
    }.items():
        assert not dialog.save.isEnabled()
        pick(player, preview, source, title)
        returns.append(preview.game_return.value.text())
    assert (len(set(returns)), returns[-1]) == (6, "97.2984%")
    dialog.save.click()
    assert find_game("Gewinne je Münze") == library_game("jacks-or-better-8-5")


def test_a_column_that_is_not_understood_is_ignored_in_the_preview(page, player, jacks):
    rows = zip(jacks.lines, jacks.pays, [4, 4, 2, 12, 10, 8, 4, 3, 2], strict=True)
    text = "\n".join(f"{line.title}\t{pays[4]}\t{times}" for line, pays, times in rows)
    dialog = opened_with(page, player, text)
    assert [choice.text() for choice in dialog.preview.bets] == ["Which bet?"] * 2
    dialog.preview.bets[1].chosen.emit(IGNORED)
    player.settle()
    assert [choice.text() for choice in dialog.preview.bets] == ["5 coins", "Ignore"]
    assert (dialog.preview.game_return.value.text(), dialog.save.isEnabled()) == ("99.5439%", True)


def test_a_workbook_with_a_pay_missing_is_mended_in_the_source(page, player, jacks, tmp_path):
    rows = [[line.title, int(pays[4])] for line, pays in zip(jacks.lines, jacks.pays, strict=True)]
    rows[3][1] = None
    (path := tmp_path / "bar.xlsx").write_bytes(workbook(rows))
    dialog = opened_with(page, player, "")
    dialog.open_file(path)
    player.settle()
    assert not dialog.save.isEnabled()
    dialog.source.setPlainText(dialog.source.toPlainText().replace("House", "House 45"))
    player.settle()
    assert (dialog.preview.game_return.value.text(), dialog.save.isEnabled()) == ("99.5439%", True)


def test_a_column_taken_for_multipliers_is_shown_so_and_can_be_ignored(page, player, jacks):
    rows = zip(jacks.lines, jacks.pays, [4, 4, 2, 12, 10, 8, 4, 3, 2], strict=True)
    text = "\n".join(f"{line.title}\t{pays[4]}\t{times}x" for line, pays, times in rows)
    found = preview(text, "", Answers())
    assert found.reading.game.pays == jacks.pays
    dialog = opened_with(page, player, "")
    dialog.preview.show_preview(found, None)
    assert [choice.text() for choice in dialog.preview.bets] == ["5 coins", "Multipliers"]
    dialog.preview.bets[1].chosen.emit(IGNORED)
    assert preview(text, "", dialog.preview.answers).reading.game == jacks


def test_a_pasted_paytable_is_played_with_one_more_click(page, player, window, context):
    dialog = opened_with(page, player, "Jacks or Better 800/50/25/7/6/4/3/2/1")
    dialog.play.click()
    assert (window.current, context.prefs.game.pay(3, 5)) == ("play", 35)


def test_importing_ultimate_x_shows_the_multipliers_that_were_read(page, player, jacks):
    earned = [4, 4, 2, 12, 10, 8, 4, 3, 2]
    rows = zip(jacks.lines, jacks.pays, earned, strict=True)
    text = "\n".join(f"{line.title}\t{pays[4]}\t{times}x" for line, pays, times in rows)
    grid = opened_with(page, player, text).preview.grid
    assert [row[-1].shown for row in grid.rows] == [f"{times}×" for times in earned]


def test_a_royal_of_250_is_a_question_with_its_answers_as_buttons(page, player):
    rows = "Royal Flush 250\nStraight Flush 50\nFour of a Kind 25\nFull House 9\nFlush 6\n"
    rows += "Straight 4\nThree of a Kind 3\nTwo Pair 2\nJacks or Better 1"
    dialog = opened_with(page, player, rows)
    assert not dialog.save.isEnabled()
    assert dialog.name.text() == "Jacks or Better 9/6, royal flush 250"
    dialog.preview.choices.itemAt(0).widget().click()
    player.settle()
    assert (dialog.preview.game_return.value.text(), dialog.save.isEnabled()) == ("99.5439%", True)
