import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from tests.support import cards, mask
from trainer.gui.widgets.layout import Panel
from trainer.lab.outcome_file import load_table
from trainer.lab.stud import ALL_ACTIONS
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution


@pytest.fixture
def page(window):
    return window.open_page("lab")


@pytest.fixture
def tool(page, player):
    page.tabs.buttons["outcomes"].click()
    page.outcomes.examples.menu().actions()[-1].trigger()
    player.settle()
    return page.outcomes


@pytest.fixture
def stud(page):
    page.tabs.buttons["stud"].click()
    return page.stud


def retype(qtbot, edit, text):
    edit.selectAll()
    qtbot.keyClicks(edit, text)


def type_in(player, sheet, row, column, text):
    sheet.setFocus()
    sheet.setCurrentCell(row, column)
    player.tap(text)
    player.settle()


def figures(calculator):
    return [stat.value.text() for stat in calculator.stats]


def test_the_calculators_open_on_worked_examples(page):
    odds = page.odds
    assert figures(odds.outs) == ["19.15%", "4.22 to 1"]
    assert figures(odds.pot) == ["3 to 1", "25%"]
    assert figures(odds.run)[0] == "44.19%"
    assert figures(odds.once)[0] == "3.88%"
    assert figures(odds.points) == ["185,186"]


def test_a_chance_converts_as_it_is_typed_or_says_what_is_wrong(page, qtbot):
    convert = page.odds.convert
    retype(qtbot, convert.fields[0].edit, "4 to 1")
    assert figures(convert) == ["1/5", "20%", "4 to 1", "1 in 5"]
    retype(qtbot, convert.fields[0].edit, "150%")
    assert set(figures(convert)) == {"–"}
    assert "0 to 1" in convert.remark.text()


def test_changing_the_river_bet_moves_the_break_even(tool, player):
    assert "413/1259" in tool.answer.verdict.text()
    type_in(player, tool.values, 3, 1, "120")
    assert "208/631" in tool.answer.verdict.text()


def test_a_table_is_typed_checked_saved_and_opened(tool, player, tmp_path):
    tool.new.click()
    for column, text in enumerate(("<b>Win", "25%", "3^4")):
        type_in(player, tool.outcomes, 0, column, text)
    assert "0.75 less than 1" in tool.answer.verdict.text()
    assert tool.total.text() == "–"
    for column, text in enumerate(("Lose", "3/4", "-7")):
        type_in(player, tool.outcomes, 1, column, text)
    assert [tool.outcomes.cell(row, 4).text() for row in (0, 1)] == ["20.25", "−5.25"]
    assert tool.total.text() == "15"

    tool.save.click()
    player.dialog().selectFile(str(tmp_path / "mine"))
    player.dialog().accept()
    assert load_table(tmp_path / "mine.toml").outcomes[0].name == "<b>Win"
    tool.examples.menu().actions()[0].trigger()
    player.settle()
    assert tool.total.text() == "1"
    tool.open.click()
    player.dialog().selectFile(str(tmp_path / "mine.toml"))
    player.dialog().accept()
    player.settle()
    assert tool.total.text() == "15"


def test_delete_removes_a_row(tool, player, qtbot):
    tool.outcomes.setCurrentCell(0, 0)
    qtbot.keyClick(tool.outcomes, Qt.Key.Key_Delete)
    player.settle()
    assert len(tool.outcomes.entries()) == 5
    assert "add up to" in tool.answer.verdict.text()


def test_unsaved_work_is_not_replaced_unasked_and_survives_a_restart(tool, player, launch):
    type_in(player, tool.values, 3, 1, "120")
    tool.new.click()
    player.dialog().reject()
    assert launch().open_page("lab").outcomes.table().values["river"] == "120"


def test_a_newer_draft_is_left_untouched(page, home, launch):
    home.mkdir(exist_ok=True)
    (home / "lab-draft.toml").write_text("format = 2")
    page.show_tool("outcomes")
    launch()
    assert (home / "lab-draft.toml").read_text() == "format = 2"


def test_a_bad_file_is_explained_and_the_table_stays(tool, player, tmp_path):
    (tmp_path / "bad.toml").write_text("format = 7")
    tool.open_file(tmp_path / "bad.toml")
    assert "newer format" in player.dialog().words.text()
    assert len(tool.outcomes.entries()) == 6


def test_a_hold_opens_as_a_table_with_or_without_the_stake(page, player, jacks):
    hand = "Jh Qh Qs Kd Ah"
    page.open_hold(Solution(cards(hand), Spot(jacks, 5)), mask(hand, "Qh Qs"))
    player.settle()
    tool = page.outcomes
    assert tool.isVisible()
    assert "1661/1081" in tool.answer.verdict.text()
    assert "and include the stake" in tool.note.text()
    tool.stake.click()
    player.settle()
    assert "580/1081" in tool.answer.verdict.text()
    assert "do not include the stake" in tool.note.text()
    assert not tool.stake.isChecked()


def test_the_matrix_can_be_guessed_before_it_is_shown(stud, qtbot):
    retype(qtbot, stud.ante.edit, "2")
    for cell, guess in zip(ALL_ACTIONS, ("0", "3", "-2", ""), strict=True):
        qtbot.keyClicks(stud.guesses[cell], guess)
    stud.check.click()
    marks = [stud.marks[cell].text() for cell in ALL_ACTIONS]
    assert marks == ["✓ Right", "✕ Too high", "✓ Right", "? No number"]
    stud.reveal.click()
    assert [stud.guesses[cell].text() for cell in ALL_ACTIONS] == ["0", "+2", "−2", "0"]
    assert "both bet. The game's value is 0" in stud.verdict.text()


def test_rounds_show_the_actual_result_beside_the_expected(stud):
    play = stud.play
    play.match.rng.seed(3)
    play.fold.click()
    assert play.story.text() == "You fold and the computer bets. You lose 1."
    play.run.click()
    assert (play.rounds.value.text(), play.expected.value.text()) == ("5,001", "−1")
    assert 0 < abs(play.match.actual[-1] + 1) < 4 * (2 * 5000) ** 0.5


def test_impossible_rules_stop_play_and_say_why(stud, qtbot):
    retype(qtbot, stud.aces.edit, "3")
    assert "share of aces" in stud.problem.text()
    assert not stud.play.bet.isEnabled()


def test_the_table_opens_on_the_coin_and_sets_two_holds_side_by_side(page, player):
    page.show_tool("outcomes")
    assert page.outcomes.title.text() == "A coin that wins 3 or loses 1"
    page.outcomes.examples.menu().actions()[1].trigger()
    player.settle()
    assert page.outcomes.total.text().split() == ["Q-Q:", "1.5365", "·", "J-Q-A:", "1.3747"]


def test_tab_moves_through_the_cells_that_take_typing_and_then_leaves(tool, player):
    tool.new.click()
    type_in(player, tool.outcomes, 0, 0, "Win\t1/4\t3\tLose\t3/4\t-1")
    assert tool.outcomes.entries() == [["Win", "1/4", "3"], ["Lose", "3/4", "-1"]]
    player.press("\t" * 5)
    assert not tool.outcomes.isAncestorOf(player.window.focusWidget())
    assert player.window.focusWidget() is not tool.outcomes


@pytest.mark.parametrize("name", ["odds", "outcomes", "stud"])
def test_no_panel_moves_as_one_types(page, player, name):
    page.show_tool(name)
    player.settle()
    panels = [panel for panel in page.findChildren(Panel) if panel.isVisible()]
    before = [panel.geometry() for panel in panels]
    for text in ("", "1/7919", "no number at all, and a good many words"):
        for edit in page.findChildren(QLineEdit):
            edit.setText(text)
            edit.textEdited.emit(text)
        player.settle()
        assert [panel.geometry() for panel in panels] == before
