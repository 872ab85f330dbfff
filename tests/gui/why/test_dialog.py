from PySide6.QtWidgets import QDialog, QLabel

from tests.gui.fit import misfits
from tests.strategy.charts.support import PAIR, chart_of
from tests.support import cards
from trainer.app.charts import keep_chart
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet


def ask_why(launch, player, deal, hold):
    player.window = launch(mode="practice", deal=cards(deal))
    player.window.resize(player.window.minimumSize())
    player.settle()
    player.hold(hold)
    player.press(" w")
    return player.dialog()


def words(dialog):
    return "\n".join(label.text() for label in dialog.findChildren(QLabel))


def test_the_two_holds_differ_by_the_cost_that_is_shown(launch, player):
    dialog = ask_why(launch, player, "Js 7c Tc 6c Ks", 0b00101)
    assert dialog.reason.text().endswith("costs 27¢ on average.")
    worths = [panel.worth.text().split()[1] for panel in (dialog.best, dialog.other)]
    assert worths == ["$0.75", "$0.48"]


def test_one_key_explains_a_verdict_and_closes_again(launch, player, qtbot):
    dialog = ask_why(launch, player, "Jh Qh Qs Kd Ah", 0b10011)
    assert dialog.rule.text() == "Keep the pair of queens, not 3 to a royal."
    assert dialog.reason.text().endswith("1 time in 1,081. The mistake costs 20¢ on average.")
    assert dialog.best.worth.text() == "Worth $1.92 on average, on a $1.25 bet"
    assert "High pair" in dialog.chart_line.text() and dialog.figures is None
    qtbot.keyClick(dialog, "w")
    assert not any(each.isVisible() for each in player.window.findChildren(QDialog))


def test_the_deciding_discard_and_the_players_own_chart_are_shown(launch, player, jacks):
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", Spot(jacks, 5))
    dialog = ask_why(launch, player, "Qh Th Ac 4s 7d", 0b00101)
    dialog.more.click()
    assert "Make the 4 a heart" in words(dialog)
    assert dialog.chart_line.text() == "Line 2: Discard everything"
    assert "your chart" in dialog.chart_note.text()


def test_the_figures_are_one_click_further_and_can_be_in_coins(launch, player, qtbot):
    dialog = ask_why(launch, player, "Jh Qh Qs Kd Ah", 0b10011)
    assert misfits(dialog) == []
    dialog.more.click()
    player.settle()
    figures = dialog.figures
    assert [cell.shown for cell in figures.grid.rows[-1]][3::2] == ["1.5365", "1.3747"]
    assert "Royal Flush pays 4,880 coins or more" in figures.pays.text()
    qtbot.waitUntil(lambda: misfits(dialog) == [])  # Nested layouts take a turn each.
    figures.measure.buttons[True].click()
    assert [cell.shown for cell in figures.grid.rows[-1]][3::2] == ["7.6827", "6.8733"]
    assert "coins" in figures.sources.text()
