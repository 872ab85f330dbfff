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


def test_a_row_draws_both_holds_with_the_cost_severity_time_and_game(records, show):
    model = show("mistakes").model
    assert [model.cell_at(3, column)[0].shown.hold for column in (2, 4)] == [0b10011, 0b110]
    assert [model.index(3, column).data() for column in (3, 5, 6, 7, 8, 9)] == [
        "3 to a royal",
        "Pair of queens",
        "20¢\n0.162 bets",
        "✕ Blunder",
        "5.0 s",
        "Jacks or Better 9/6",
    ]


def test_the_filters_narrow_the_log_and_can_be_cleared(records, show, pick, player, deuces):
    tab = show("mistakes")
    filters = tab.filters
    for choice, text, expected in [
        (filters.chosen, "Low pair", [1]),
        (filters.best, "High pair", [0]),
        (filters.game, deuces.name, [9, 8]),
        (filters.taken, "Under 2 s", [1]),
        (filters.cost, "$1.00 or more", [9]),
        (filters.uncounted, filters.uncounted.menu().actions()[1].text(), [10]),
        (filters.severity, "Slight", []),
    ]:
        filters.clear()
        pick(choice, text)
        assert listed(tab) == [records[number] for number in expected], text
    assert tab.nothing.title.text() == "No mistakes match"
    filters.clear()
    filters.text.setText("qs ah")
    player.settle()
    assert listed(tab) == records[:1]


def test_the_log_sorts_from_the_keyboard(records, show, player, qtbot):
    tab = show("mistakes")
    tab.table.setCurrentIndex(tab.model.index(0, 6))
    for descending in (True, False):
        qtbot.keyClick(tab.table, Qt.Key.Key_Space, Qt.KeyboardModifier.ControlModifier)
        player.settle()
        losses = [record.verdict.loss_bets for record in listed(tab)]
        assert losses == sorted(losses, reverse=descending)


def test_a_star_and_a_note_survive_a_restart(records, show, player, launch):
    tab = show("mistakes")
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
    qtbot.keyClick(show("mistakes").table, Qt.Key.Key_Return)
    player.settle()
    grid = player.dialog().grid
    assert (len(grid.holds), grid.current_hold()) == (32, record.chosen)
    assert grid.holds[grid.current()].ev * 1081 == 1486 - 700


def test_a_hand_is_copied_as_text(records, show, qtbot):
    qtbot.keyClick(show("mistakes").table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert "Dealt: 2c 2d 9h 4s Kc\nI held: 2c " in QGuiApplication.clipboard().text()


def test_retry_deals_the_filtered_mistakes_and_leaves_the_counts_alone(
    records, window, show, pick, player, jacks
):
    summary, tab = show("summary"), show("mistakes")
    assert summary.accuracy.note.text().startswith("4 mistakes")
    assert (tab.model.rowCount(), tab.retry_button.text()) == (4, "Retry 4")
    before = summary.own_return.value.text()
    pick(tab.filters.game, jacks.name)
    tab.retry_button.click()
    player.settle()
    for _ in range(12):
        if (
            sum(
                record.kind is HandOrigin.RETRIED
                for record in stored(window.context.logbook.history)
            )
            < 2
        ):
            player.press(" ")
    retried = [r for r in stored(window.context.logbook.history) if r.kind is HandOrigin.RETRIED]
    assert sorted(sorted(r.deal) for r in retried) == sorted(sorted(r.deal) for r in records[:2])
    assert all(record.verdict.is_mistake for record in retried)
    window.open_page("review")
    assert show("mistakes").count.text().startswith("2 mistakes")
    assert show("summary").accuracy.note.text().startswith("4 mistakes")
    assert summary.own_return.value.text() == before


def test_rows_far_down_a_long_log_are_read_when_they_come_into_view(context, show, qtbot, jacks):
    records = save_all(context.logbook.history, Player(jacks).play_many(200, slip_rate=1))
    tab = show("mistakes")
    last = tab.model.rowCount() - 1
    assert tab.model.entry(last) is None
    tab.table.scrollToBottom()
    qtbot.waitUntil(lambda: tab.model.entry(last) is not None)
    assert tab.model.entry(last).record == records[0]


def test_a_misclick_marked_in_the_log_leaves_the_count_and_not_the_credits(records, show, player):
    tab = show("mistakes")
    credits = player.window.context.session.credits_micros
    player.press("m")
    assert listed(tab) == [records[number] for number in (8, 1, 0)]
    assert player.window.context.session.credits_micros == credits


def test_a_new_search_leaves_none_of_the_old_rows_to_retry(records, show):
    tab = show("mistakes")
    tab.filters.text.setText("Jh")
    assert (tab.model.rowCount(), tab.retry_button.isEnabled()) == (0, False)


def test_one_key_explains_a_row(records, show, player):
    show("mistakes")
    player.tap("w")
    assert isinstance(player.dialog(), WhyDialog)
