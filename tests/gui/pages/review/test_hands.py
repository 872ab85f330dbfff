from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from tests.storage.players import Player, save_all, stored
from trainer.gui.why.dialog import WhyDialog
from trainer.practice.record import HandOrigin
from trainer.storage.history import log


def listed(tab):
    return [tab.model.entry(row).record for row in range(tab.model.rowCount())]


def test_a_row_draws_both_holds_with_the_cost_size_time_and_game(records, show):
    model = show("Hands").model
    assert [model.cell_at(3, column)[0].shown.hold for column in (2, 4)] == [0b10011, 0b110]
    assert [model.index(3, column).data() for column in (3, 5, 6, 7, 8, 9)] == [
        "3 to a royal",
        "Pair of queens",
        "20¢",
        "✕ Big mistake",
        "5.0 s",
        "Jacks or Better 9/6",
    ]


def test_the_filters_narrow_the_log_and_can_be_cleared(records, show, pick, player, deuces):
    tab = show("Hands")
    filters = tab.filters
    for choice, text, expected in [
        (filters.chosen, "Low pair", [1]),
        (filters.best, "High pair", [0]),
        (filters.game, deuces.name, [9, 8]),
        (filters.taken, "Under 2 s", [1]),
        (filters.cost, "$1.00 or more", [9]),
        (filters.source, "Hinted, shown or entered", [10]),
        (filters.severity, "Small mistake", []),
    ]:
        filters.clear()
        pick(choice, text)
        assert listed(tab) == [records[number] for number in expected], text
    assert tab.nothing.title.text() == "Nothing matches"
    filters.clear()
    filters.text.setText("qs ah")
    player.settle()
    assert listed(tab) == records[:1]


def test_the_log_sorts_from_the_keyboard(records, show, player, qtbot):
    tab = show("Hands")
    tab.table.setCurrentIndex(tab.model.index(0, 6))
    for descending in (True, False):
        qtbot.keyClick(tab.table, Qt.Key.Key_Space, Qt.KeyboardModifier.ControlModifier)
        player.settle()
        losses = [record.verdict.loss_bets for record in listed(tab)]
        assert losses == sorted(losses, reverse=descending)


def test_a_star_and_a_note_survive_a_restart(records, show, player, launch):
    tab = show("Hands")
    player.press("sn")
    player.dialog().findChild(QLineEdit).setText("<b>never</b> again")
    player.dialog().yes.click()
    player.settle()
    assert "<b>" not in tab.model.index(0, 10).data(Qt.ItemDataRole.ToolTipRole)
    found = log.find(launch().context.logbook.history, log.LogFilter(starred_only=True))
    assert found.entries(0, 9) == [log.Entry(records[9], True, "<b>never</b> again")]


def test_a_row_opens_all_32_holds_under_the_paytable_of_that_day(
    context, show, player, qtbot, jacks
):
    # The game of that id pays 800 for a royal today.
    old = replace(jacks, pays=(tuple(100 * coins for coins in range(1, 6)), *jacks.pays[1:]))
    context.logbook.history.save(record := Player(old).play("Jh Qh Qs Kd Ah", "Jh Qh Ah"))
    qtbot.keyClick(show("Hands").table, Qt.Key.Key_Return)
    player.settle()
    grid = player.dialog().grid
    assert (len(grid.holds), grid.current_hold()) == (32, record.chosen)
    assert grid.holds[grid.current()].ev * 1081 == 1486 - 700


def test_a_hand_is_copied_as_text(records, show, qtbot):
    qtbot.keyClick(show("Hands").table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert "Dealt: 2c 2d 9h 4s Kc\nI held: 2c " in QGuiApplication.clipboard().text()


def test_retry_deals_the_filtered_mistakes_and_leaves_the_log_as_it_was(
    records, window, show, pick, player, jacks
):
    view = show("Hands")
    assert (view.model.rowCount(), view.retry_button.text()) == (4, "Retry all 4")
    pick(view.filters.game, jacks.name)
    view.retry_button.click()
    player.settle()
    player.press("   ")
    retried = [r for r in stored(window.context.logbook.history) if r.kind is HandOrigin.RETRIED]
    assert sorted(sorted(r.deal) for r in retried) == sorted(sorted(r.deal) for r in records[:2])
    window.context.links.to_review().show_mistakes()
    player.settle()
    assert view.answer.headline.text().startswith("4 mistakes cost")


def test_yesterdays_costliest_mistake_is_found_and_drilled(context, window, player, pick, jacks):
    scripted = Player(jacks, session="yesterday")
    scripted.clock.advance(-86_400)
    played = [scripted.play("2c 5c 8c Jc 5d", "5c 5d"), scripted.play("Jh Qh Qs Kd Ah", "Jh Qh Ah")]
    scripted.session = "today"
    scripted.clock.advance(86_400)
    save_all(context.logbook.history, [*played, scripted.play("2c 2d 2h 2s 9c", "9c")])
    page = context.links.to_review()
    page.show_mistakes()
    pick(page.picker.choice, "Yesterday")
    # The low pair gives up 57/47 less 4452/5405 of a $1.25 bet, and the queens 175/1081.
    assert page.hands.answer.headline.text() == "2 mistakes cost 69¢."
    assert "at 49¢, was “Pair of 5s” when “4 to a flush”" in page.hands.answer.detail.text()
    page.hands.costliest.click()
    player.settle()
    player.press("d")
    player.press("   ")
    drilled = [r for r in stored(context.logbook.history) if r.kind is HandOrigin.DRILLED]
    assert drilled and all("flush-draw size=4" in record.topic for record in drilled)


def test_the_courses_real_deals_are_not_called_an_exam(context, show, player, jacks):
    dealt = [Player(jacks).play(kind=HandOrigin.SAMPLED) for _ in range(2)]
    save_all(context.logbook.history, [dealt[0], replace(dealt[1], uid="other", topic="exam|1")])
    view = show("Hands")
    view.filters.listed.buttons[False].click()
    player.settle()
    verdicts = {view.model.index(row, 7).data() for row in range(2)}
    assert verdicts == {"✓ Right\nin Real deals", "✓ Right\nin an exam"}


def test_every_hand_includes_right_ones_exams_and_those_not_yet_checked(
    context, show, player, jacks
):
    scripted = Player(jacks)
    records = [scripted.play(kind=HandOrigin.EXAMINED), replace(scripted.play(), verdict=None)]
    save_all(context.logbook.history, records)
    view = show("Hands")
    assert view.nothing.title.text() == "No mistakes here"
    view.filters.listed.buttons[False].click()
    player.settle()
    verdicts = [view.model.index(row, 7).data() for row in range(2)]
    assert verdicts == ["Not yet checked", "✓ Right\nin an exam"]
    assert not view.drill_button.isEnabled()


def test_rows_far_down_a_long_log_are_read_when_they_come_into_view(context, show, qtbot, jacks):
    records = save_all(context.logbook.history, Player(jacks).play_many(200, slip_rate=1))
    tab = show("Hands")
    last = tab.model.rowCount() - 1
    assert tab.model.entry(last) is None
    tab.table.scrollToBottom()
    qtbot.waitUntil(lambda: tab.model.entry(last) is not None)
    assert tab.model.entry(last).record == records[0]


def test_a_misclick_marked_in_the_log_leaves_the_count_and_not_the_credits(records, show, player):
    tab = show("Hands")
    credits = player.window.context.session.credits_micros
    player.press("m")
    assert listed(tab) == [records[number] for number in (8, 1, 0)]
    assert player.window.context.session.credits_micros == credits


def test_a_new_search_leaves_none_of_the_old_rows_to_retry(records, show):
    tab = show("Hands")
    tab.filters.text.setText("Jh")
    assert (tab.model.rowCount(), tab.retry_button.isEnabled()) == (0, False)


def test_one_key_explains_a_row(records, show, player):
    show("Hands")
    player.tap("w")
    assert isinstance(player.dialog(), WhyDialog)
