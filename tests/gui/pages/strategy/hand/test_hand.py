import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tests.support import cards
from trainer.paytables.library import library_game
from trainer.practice.record import HandOrigin


@pytest.fixture
def page(context):
    strategy = context.links.to_strategy()
    strategy.look_up_hand()
    return strategy.hand


def best(page):
    return page.answer.headline.text().removeprefix("Best: ").partition(", worth")[0]


def test_a_typed_hand_shows_all_32_holds_which_can_be_sorted(page, player, qtbot):
    qtbot.keyClicks(page.entry, "jh qh qs kd ah")
    player.settle()
    # The pair returns 1.5365 for each coin, and with a kicker 1.4163. The bet is $1.25.
    assert page.answer.headline.text() == "Best: Pair of queens, worth $1.92"
    assert "comes next, and gives up 15¢" in page.answer.detail.text()
    assert [cell.shown for cell in page.grid.rows[0][3:8]] == ["1.5365", "–", "·", "·", "0.28%"]
    page.grid.sortByColumn(5, Qt.SortOrder.DescendingOrder)
    assert (len(page.grid.rows), page.grid.rows[0][1].shown) == (32, "3 to a royal")


def test_a_hand_can_be_typed_as_soon_as_the_view_is_chosen(window, context, player):
    strategy = context.links.to_strategy()
    player.qtbot.waitUntil(window.isActiveWindow)
    strategy.tabs.buttons["Look up a hand"].click()
    player.press("Ks")
    assert strategy.hand.entry.text() == "Ks"


def test_clicked_cards_make_a_hand_that_can_be_played(window, page, player, qtbot):
    for card in cards("7h 7s Kc 2d") + cards("2d 4d 9s"):
        spot = page.picker.box_of(card).center().toPoint()
        qtbot.mouseClick(page.picker, Qt.MouseButton.LeftButton, pos=spot)
    player.settle()
    page.play.click()
    round_ = window.play.machine.table.round
    assert (window.current, round_.deal, round_.kind) == (
        "play",
        cards("7h 7s Kc 4d 9s"),
        HandOrigin.ENTERED,
    )


def test_a_bad_hand_names_the_cause_and_leaves_no_old_answer(page, player):
    page.entry.setText("7h 7s Kc 4d 9s")
    page.entry.setText("7h 7s Kc 4d 7h")
    player.settle()
    assert "7h is in the hand twice" in page.answer.detail.text()
    assert page.solution is None and not page.play.isEnabled()


def test_the_answer_follows_the_game(page, player, context, deuces):
    page.entry.setText("2h Qs Qc 4d 9s")
    context.prefs.set_game(deuces)
    player.settle()
    assert best(page) == "Three queens, using a deuce"


def test_a_hold_opens_in_the_lab(window, page, player):
    page.entry.setText("Jh Qh Qs Kd Ah")
    player.settle()
    page.lab.click()
    assert window.pages["lab"].isVisible()


def test_values_can_be_shown_in_coins(page, player):
    page.entry.setText("Jh Qh Qs Kd Ah")
    page.measure.buttons[True].click()
    player.settle()
    assert page.grid.rows[0][3].shown == "7.6827"


def test_the_multipliers_or_the_level_change_the_answer(page, context, player):
    context.prefs.set_game(library_game("ultimate-x-double-double-bonus-9-6"))
    page.entry.setText("2c 9c Qc Qd Kc")
    typings = (
        ("", "4 to a flush"),
        ("40", "Pair of queens"),
        ("12,3,2", "Pair of queens"),
        ("7", "What should I hold?"),
    )
    for typed, hold in typings:
        page.state.entries["multipliers"].setText(typed)
        player.settle()
        assert best(page) == hold
        assert typed != "12,3,2" or page.solution.spot.state == (12, 3, 2, *[1] * 7)
    assert "10 to 120" in page.answer.detail.text()
    context.prefs.set_game(library_game("multi-strike-jacks-or-better-9-6"))
    page.entry.setText("4h 4c 8d Jh Qs")
    player.settle()
    assert best(page) == "Unsuited Q-J"
    page.state.entries["free_ride"].click()
    player.settle()
    assert best(page) == "Pair of 4s"


def test_the_lab_gets_the_win_with_its_multiplier(window, page, context, player):
    context.prefs.set_game(library_game("super-times-pay-jacks-or-better-9-6"))
    page.entry.setText("Ah Kh Qh Jh Th")
    page.state.entries["multipliers"].setText("3")
    player.settle()
    page.lab.click()
    player.settle()
    shown = [label.text() for label in window.pages["lab"].findChildren(QLabel)]
    assert any(text.startswith("EV = 2,000") for text in shown)  # 4,000 coins, thrice, on 6.
