import pytest
from PySide6.QtCore import Qt

from tests.practice.habits import KICKER, PAIR_OVER_FLUSH, keeps_a_kicker
from tests.support import cards
from trainer.gui.leaks.panel import LeaksPanel, TopLeaks
from trainer.rules.spot import Spot
from trainer.storage import drills


@pytest.fixture
def panel(context, player, qtbot):
    panel = context.build(LeaksPanel)
    qtbot.addWidget(panel)
    panel.resize(1100, 560)
    return panel


def shown(panel, player):
    panel.show()
    player.settle()
    return [[cell.shown for cell in row] for row in panel.grid.rows]


def test_with_no_hands_the_panel_says_how_leaks_are_found(panel, player):
    assert shown(panel, player) == []
    assert (panel.empty.isVisible(), panel.empty.title.text()) == (True, "No leaks yet")


def test_a_leak_is_listed_with_its_evidence_and_its_cost_in_money(
    panel, player, context, student, jacks
):
    context.prefs.update_settings(denomination_cents=100, pace_per_hour=500)
    for hand in ("Kc Kd Kh 4s 4d", "9c 9d 9h 2s 2d"):
        student.play(jacks, cards(hand), lambda *_: 0b00111)
    # 3,744 of 2,598,960 deals lose 9 - 4657/1081 bets of $5; the miss rate is 2 in 2 + 2.
    assert shown(panel, player)[0][:4] == [
        "Three of a kind, when full house was better", "missed 2 of 2", "$16.90", "$8.45",
    ]  # fmt: skip


def test_each_row_has_a_button_that_drills_it(panel, player, student, jacks, qtbot):
    student.keep_the_pair(jacks)
    student.play(jacks, cards("5h 5c 9d Ks 2h"), keeps_a_kicker)
    assert [row[0] for row in shown(panel, player)] == [PAIR_OVER_FLUSH.title, KICKER.title]
    cell = panel.grid.visualRect(panel.grid.model().index(1, 6))
    qtbot.mouseClick(panel.grid.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    player.settle()
    assert player.window.current == "learn"
    assert player.window.pages["drill"].sitting.title.text() == KICKER.question


def test_muting_moves_a_leak_down_and_off_the_rail(panel, player, context, student, jacks):
    student.keep_the_pair(jacks)
    student.play(jacks, cards("5h 5c 9d Ks 2h"), keeps_a_kicker)
    shown(panel, player)
    panel.mute_button.click()
    assert [(row[0], row[5]) for row in shown(panel, player)] == [
        (KICKER.title, "Today"),
        (PAIR_OVER_FLUSH.title, "Muted"),
    ]
    assert panel.mute_button.text() == "Unmute"
    assert drills.due_count(context.logbook.history, context.logbook.clock) == 1


def test_leaks_of_another_game_are_a_choice_away(panel, player, student, jacks, joker):
    student.keep_the_pair(jacks, 1)
    student.keep_the_pair(joker, 3)
    assert shown(panel, player)[0][1] == "missed 1 of 1"
    items = panel.games.menu().actions()
    next(item for item in items if item.text() == f"{joker.name} · 1 due").trigger()
    player.settle()
    assert panel.report.played.spot.game == joker


def test_a_tests_report_ends_with_its_top_three_leaks(player, context):
    context.prefs.update_settings(mode="test", test_hands=8, animation="none")
    for keys in ("1", "12", "123", "1234", "12345", "15", "135", "24"):
        player.press(f" {keys} ")
    player.press(" ")
    leaks = player.window.play.report.findChild(TopLeaks).leaks
    report = drills.leak_report(
        context.logbook.history, Spot(context.prefs.game, 5), context.logbook.clock
    )
    assert len(report.leaks) > 3
    assert leaks == report.leaks[:3]
