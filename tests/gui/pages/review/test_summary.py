from fractions import Fraction

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit

from tests.storage.players import Player, save_all
from trainer.practice.record import HandOrigin


def cents(label):
    return int(Fraction(label.text().replace("−", "-").replace("$", "")) * 100)


def test_with_no_hands_every_tab_says_what_to_do(show):
    for name in ("summary", "sessions"):
        assert show(name).message.isVisible()
        assert show(name).message.title.text() == "No hands yet"
    assert show("mistakes").nothing.isVisible()
    assert not show("mistakes").retry_button.isEnabled()
    assert show("leaks").isVisible()


def test_hands_played_in_the_window_are_in_review_when_it_is_next_opened(window, page, player):
    window.context.prefs.update_settings(mode="practice")
    window.open_page("play")
    player.press(" 12345 " * 3)
    window.open_page("review")
    player.settle()
    assert "3 graded hands" in page.tab("summary").accuracy.note.text()


def test_the_summary_prices_one_sessions_mistakes(records, page, show, player, monkeypatch):
    show("sessions").grid.pick(1)
    show("sessions").open()
    summary = show("summary")
    # The queens cost 175/1081 of a bet, and the low pair 57/47 less 4452/5405.
    lost = float(Fraction(175, 1081) + Fraction(57, 47) - Fraction(4452, 5405))
    estimates = summary.own_return, summary.given_up, summary.hourly
    assert {stat.value.text() for stat in estimates} == {summary.games.rows[0][5].shown} == {"–"}
    assert f"8 graded hands would cost you {lost * 125:.0f}¢" in summary.conclusion.text()
    assert summary.loss.value.text() == f"{lost * 125:.0f}¢"
    assert summary.accuracy.value.text() == "75.0%"
    monkeypatch.setattr("trainer.gui.pages.review.summary.ENOUGH_HANDS", 8)
    summary.reload()
    player.settle()
    assert summary.given_up.value.text() == f"{lost / 8:.2%}"
    assert summary.hourly.value.text() == f"${lost * 1.25 / 36 * 3600:.2f}"
    summary.pace.setValue(500)
    player.settle()
    assert summary.hourly.value.text() == f"${lost * 1.25 / 8 * 500:.2f}"


def test_enough_hands_give_a_return_that_is_never_negative_and_a_next_step(
    context, jacks, page, show
):
    scripted = Player(jacks)
    thrown_away = scripted.play("Th Jh Qh Kh Ah", "")
    save_all(context.logbook.history, [thrown_away, *scripted.play_many(99, slip_rate=0)])
    summary = show("summary")
    assert summary.own_return.value.text() == "0.00%"
    assert "−" not in summary.own_return.note.text()
    summary.next_step.click()
    assert page.tabs.value() == "leaks"


def test_the_figures_of_other_sessions_are_never_left_in_view(records, page, show):
    for name in ("summary", "mistakes", "sessions"):
        tab = show(name)
        page.picker.choose("7" if page.picker.title == "Today" else "1")
        assert tab.message.text.text() == "Reading your hands…" and tab.message.isVisible()


def test_the_parts_on_screen_add_up_to_the_result_on_screen(records, show):
    split = show("summary").split
    won = sum(record.payout_coins - 5 for record in records) * 25
    assert sum(map(cents, split.amounts)) == cents(split.result) == won


def test_the_plots_end_on_the_result_and_the_loss(records, show, qtbot):
    summary = show("summary")
    qtbot.waitUntil(lambda: bool(summary.sessions_plot.plot.view.getPlotItem().items))

    def last_points(panel):
        return [curve.getData()[1][-1] for curve in panel.plot.view.getPlotItem().items]

    assert sum(record.payout_coins - 5 for record in records) * 250_000 in last_points(
        summary.result_plot
    )
    lost = sum(record.verdict.loss_bets for record in records[:-1]) * 1_250_000
    assert abs(last_points(summary.loss_plot)[0] - lost) < 5


def test_dates_choose_the_sessions_that_are_shown(records, page, show, pick, player):
    summary = show("summary")
    assert len(summary.games.rows) == 2
    pick(page.picker.choice, "Choose dates…")
    day = records[0].time.astimezone().date()
    for field in player.dialog().findChildren(QDateEdit):
        field.setDate(QDate(day.year, day.month, day.day))
    player.dialog().yes.click()
    player.settle()
    assert [row[0].shown for row in summary.games.rows] == ["Jacks or Better 9/6"]
    pick(page.picker.choice, "Today")
    assert [row[0].shown for row in summary.games.rows] == [records[-1].stake.game.name]
    pick(page.picker.choice, "This session")
    assert summary.message.isVisible()


def test_with_nothing_wagered_the_result_is_not_plotted_in_millionths(context, jacks, show, qtbot):
    save_all(
        context.logbook.history, [Player(jacks).play("Jh Qh Qs Kd Ah", "", kind=HandOrigin.DRILLED)]
    )
    view = show("summary").result_plot.plot.view
    qtbot.waitUntil(lambda: bool(view.getPlotItem().items))
    low, high = view.viewRange()[1]
    assert low <= -1_000_000 and high >= 1_000_000
