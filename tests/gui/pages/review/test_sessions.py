from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from tests.storage.players import stored


def test_sessions_are_listed_newest_first_with_their_figures(records, show):
    late, early = ([cell.shown for cell in row] for row in show("sessions").grid.rows)
    assert early[2:7] == ["Jacks or Better 9/6", "8", "800", "2", "75.0%"]
    assert late[3:7] == ["2 of 3", "720", "2", "0.0%"]


def test_a_session_is_named_and_annotated(records, page, show, player):
    tab = show("sessions")
    player.press("n")
    player.dialog().findChild(QLineEdit).setText("R&D <i>")
    player.dialog().findChild(QPlainTextEdit).setPlainText("tired\ntoday")
    player.dialog().yes.click()
    player.settle()
    assert tab.grid.rows[0][1].shown == "R&D <i> · tired today"
    tab.open()
    assert (page.tabs.value(), page.picker.choice.text()) == ("summary", "R&&D <i>")


def test_a_session_is_deleted_only_once_confirmed(records, context, show, player):
    tab = show("sessions")
    tab.delete()
    assert "3 hands" in player.dialog().words.text()
    player.dialog().no.click()
    player.settle()
    assert stored(context.logbook.history) == records
    tab.delete()
    player.dialog().yes.click()
    player.settle()
    assert (stored(context.logbook.history), len(tab.grid.rows)) == (records[:8], 1)
    assert show("mistakes").model.rowCount() == 2


def test_deleting_the_open_session_starts_a_new_one(records, context, show, player, qtbot):
    context.session.uid = "late"
    qtbot.keyClick(show("sessions").grid, Qt.Key.Key_Delete)
    player.dialog().yes.click()
    player.settle()
    assert context.session.uid != "late"
