from PySide6.QtWidgets import QDialog, QLabel

from tests.strategy.charts.support import PAIR, chart_of
from tests.support import cards
from trainer.rules.spot import Spot
from trainer.storage.charts import keep_chart
from trainer.strategy.charts.chart_set import ChartSet


def ask_why(launch, player, deal, hold):
    player.window = launch(mode="practice", deal=cards(deal))
    player.settle()
    player.hold(hold)
    player.press(" w")
    return player.dialog()


def words(dialog):
    return "\n".join(label.text() for label in dialog.findChildren(QLabel))


def test_one_key_explains_a_verdict_and_closes_again(launch, player, qtbot):
    dialog = ask_why(launch, player, "Jh Qh Qs Kd Ah", 0b10011)
    for expected in ("Pair of queens", "Your hold", "High pair", "Royal Flush pays 975 per coin"):
        assert expected in words(dialog)
    assert [cell.shown for cell in dialog.grid.rows[-1]][3::2] == ["1.5365", "1.3747"]
    qtbot.keyClick(dialog, "w")
    assert not any(each.isVisible() for each in player.window.findChildren(QDialog))


def test_the_deciding_discard_and_the_players_own_chart_are_shown(launch, player, jacks):
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", Spot(jacks, 5))
    dialog = ask_why(launch, player, "Qh Th Ac 4s 7d", 0b00101)
    assert "Make the 4 a heart" in words(dialog)
    assert dialog.chart_line.text() == "Line 2: Discard everything"
    assert "your chart" in dialog.chart_note.text()


def test_values_can_be_shown_in_coins(launch, player):
    dialog = ask_why(launch, player, "Jh Qh Qs Kd Ah", 0b10011)
    assert dialog.opening.text().startswith("A pair that pays is a sure win")
    dialog.measure.buttons[True].click()
    assert [cell.shown for cell in dialog.grid.rows[-1]][3::2] == ["7.6827", "6.8733"]
    assert "coins" in dialog.sentence.text()
