from fractions import Fraction

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QDateEdit, QLineEdit, QPlainTextEdit

from tests.storage.players import Player, save_all, stored
from trainer.practice.record import HandOrigin


def cents(label):
    return int(Fraction(label.text().replace("−", "-").replace("$", "")) * 100)


def test_with_no_hands_each_view_says_what_to_do(show):
    for name in ("Hands", "Sessions"):
        assert show(name).message.isVisible()
        assert show(name).message.title.text() == "No hands yet"


def test_hands_played_in_the_window_are_there_when_review_is_next_opened(window, show, player):
    view = show("Sessions")
    window.context.prefs.update_settings(mode="practice")
    window.open_page("play")
    player.press(" 12345 " * 3)
    window.open_page("review")
    player.settle()
    assert view.answer.detail.text() == "1 session. You bet $3.75 on 3 deals."


def test_the_figures_follow_the_selected_session_and_never_the_machine(
    records, context, show, player
):
    view = show("Sessions")
    view.grid.pick(1)
    player.settle()
    # The queens give up 175/1081 of a bet, and the low pair 57/47 less 4452/5405.
    lost = float(Fraction(175, 1081) + Fraction(57, 47) - Fraction(4452, 5405))
    expected = f"Mistakes gave up {lost * 125:.0f}¢, or {lost / 8:.2%} of your bets."
    assert view.answer.headline.text().endswith(expected)
    rows = view.grid.rows
    context.prefs.set_stake(denomination_cents=500, pace=1000)
    context.logbook.changed.emit()
    player.settle()
    assert view.answer.headline.text().endswith(expected) and view.grid.rows == rows


def test_the_parts_and_the_plots_end_on_the_result_and_the_loss(records, show):
    view = show("Sessions")
    won = sum(record.payout_coins - 5 for record in records) * 25
    assert sum(map(cents, view.split.amounts)) == cents(view.split.result) == won

    def last_points(name):
        view.detail.choice.buttons[name].click()
        return [curve.getData()[1][-1] for curve in view.detail.plot.view.getPlotItem().items]

    assert won * 10_000 in last_points("Result")
    lost = sum(record.verdict.loss_bets for record in records[:-1]) * 1_250_000
    assert abs(last_points("Gave up")[0] - lost) < 5
    assert abs(last_points("By session")[0] - lost / 12_500_000) < 1e-6


def test_dates_choose_the_sessions_and_no_others_stay_in_view(records, page, show, pick, player):
    view = show("Sessions")
    view.detail.choice.buttons["By game"].click()
    assert len(view.detail.games.rows) == 2
    pick(page.picker.choice, "Choose dates…")
    day = records[0].time.astimezone().date()
    for field in player.dialog().findChildren(QDateEdit):
        field.setDate(QDate(day.year, day.month, day.day))
    player.dialog().yes.click()
    view.refresh()
    assert view.message.isVisible() and view.message.text.text() == "Reading your hands…"
    player.settle()
    assert [row[0].shown for row in view.detail.games.rows] == ["Jacks or Better 9/6"]
    pick(page.picker.choice, "This session")
    assert view.message.title.text() == "No hands: This session"


def test_an_exam_is_listed_by_its_misses_and_has_no_result(context, jacks, show):
    scripted = Player(jacks)
    exam = [scripted.play(slip_rate=rate, kind=HandOrigin.EXAMINED) for rate in (0, 1, 0)]
    save_all(context.logbook.history, exam)
    view = show("Sessions")
    [row] = view.grid.rows
    assert [cell.shown for cell in (row[3], *row[5:])] == ["Missed 1 of 3", "3", *"––––"]
    low, high = view.detail.plot.view.viewRange()[1]
    assert low <= -1_000_000 and high >= 1_000_000


def test_sessions_are_listed_newest_first_with_their_figures(records, show):
    late, early = ([cell.shown for cell in row] for row in show("Sessions").grid.rows)
    assert early[2:9] == ["Jacks or Better 9/6", "", "800", "8", "2 of 8", "75.0%", "69¢"]
    assert late[4:8] == ["720", "3", "2 of 2", "0.0%"]


def test_a_session_is_named_and_annotated(records, page, show, player):
    tab = show("Sessions")
    player.press("n")
    player.dialog().findChild(QLineEdit).setText("R&D <i>")
    player.dialog().findChild(QPlainTextEdit).setPlainText("tired\ntoday")
    player.dialog().yes.click()
    player.settle()
    assert tab.grid.rows[0][1].shown == "R&D <i> · tired today"
    tab.open()
    assert (page.tabs.value(), page.picker.choice.text()) == ("Hands", "R&&D <i>")
    player.settle()
    assert page.hands.model.rowCount() == 3


def test_a_session_is_deleted_only_once_confirmed(records, context, show, player):
    tab = show("Sessions")
    tab.delete()
    assert "3 hands" in player.dialog().words.text()
    player.dialog().no.click()
    player.settle()
    assert stored(context.logbook.history) == records
    tab.delete()
    player.dialog().yes.click()
    player.settle()
    assert (stored(context.logbook.history), len(tab.grid.rows)) == (records[:8], 1)
    assert show("Hands").model.rowCount() == 2


def test_deleting_the_open_session_starts_a_new_one(records, context, show, player, qtbot):
    context.session.uid = "late"
    qtbot.keyClick(show("Sessions").grid, Qt.Key.Key_Delete)
    player.dialog().yes.click()
    player.settle()
    assert context.session.uid != "late"
