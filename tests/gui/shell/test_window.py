import os
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QLineEdit,
    QMenu,
    QWidget,
)

from tests.gui.player import Player
from trainer.files import home_dir
from trainer.gui import theme
from trainer.gui.application import leave_launch_folder
from trainer.gui.links import Place
from trainer.gui.shell import faults
from trainer.gui.widgets.dialogs import confirm
from trainer.gui.workers.analysis import AnalysisProcess


def trigger(window, text):
    menus = window.menuBar().findChildren(QMenu)
    next(a for menu in menus for a in menu.actions() if text in a.text().replace("&", "")).trigger()


def contrast(first, second):
    """As WCAG 2 defines it."""

    def luminance(name):
        channels = QColor(name).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(first) / luminance(second), luminance(second) / luminance(first))


@pytest.mark.parametrize("name", theme.THEMES)
def test_text_meets_wcag_aa_on_every_surface(name):
    colours = theme.THEMES[name]
    inks = ("text", "muted", "accent", "good", "warn", "bad", "info")
    surfaces = ("window", "rail", "panel", "raised", "selected")
    pairs = [(ink, surface) for ink in inks for surface in surfaces]
    pairs += [("glass_name", "glass"), ("glass_pay", "glass"), ("on_bet", "bet_column")]
    pairs += [
        ("text", "button"),
        ("on_gold", "lit"),
        ("on_gold", "gold"),
        ("on_gold", "gold_hover"),
    ]
    assert [pair for pair in pairs if contrast(*map(colours.get, pair)) < 4.5] == []


def test_every_page_fits_names_its_controls_and_shows_text_as_text(window, player, jacks):
    window.context.prefs.set_game(replace(jacks, name="<b>Bar</b> & grill", id=""))
    for name in Place:
        page = window.open_page(name)
        player.settle()
        needed = window.centralWidget().minimumSizeHint()
        assert needed.width() <= 1280 and needed.height() <= 690, name
        shown = [widget for widget in page.findChildren(QWidget) if widget.isVisible()]
        for widget in shown:
            if isinstance(widget, QLabel) and "<b>" in widget.text():
                assert widget.textFormat() is Qt.TextFormat.PlainText, name
            is_inner = isinstance(widget.parent(), QAbstractItemView) or widget.focusProxy()
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not is_inner:
                text = widget.text() if isinstance(widget, QAbstractButton) else ""
                assert text or widget.accessibleName() or widget.findChildren(QWidget), (
                    name,
                    widget,
                )


def test_a_game_is_found_by_nickname_and_its_return_stays_in_view(window, player, qtbot):
    window.game_button.click()
    picker = player.dialog()
    qtbot.waitUntil(lambda: bool(picker.list.shown))
    qtbot.keyClicks(picker.search, "NSUD")
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    player.settle()
    assert window.game_button.accessibleName() == "Machine: Deuces Wild NSUD, return 99.73%"


def test_remapping_a_key_swaps_it_with_the_action_that_had_it(window, player, qtbot):
    trigger(window, "Settings")
    dialog = player.dialog()
    field = dialog.key_fields["hold_1"]
    field.click()
    qtbot.keyClick(field, Qt.Key.Key_H)
    dialog.accept()
    player.press(" h")
    assert window.play.machine.table.round.held == 1
    assert window.context.prefs.keys["hint"] == "1"


def test_settings_take_effect_at_once(window, player):
    trigger(window, "Settings")
    dialog = player.dialog()
    dialog.theme.buttons["light"].click()
    dialog.currency.setText("€")
    dialog.stop.setValue(5000)
    dialog.accept()
    player.press(" 12345 ")
    assert window.grab().toImage().pixelColor(90, 400).lightness() > 200
    assert window.play.console.meters.shown["CREDIT"].startswith("€")
    assert window.play.machine.table.open_round is None


@pytest.mark.parametrize(("stored", "place"), [("review", "review"), ("bankroll", "machines")])
def test_the_page_is_remembered(launch, qtbot, clock, stored, place):
    launch().context.prefs.update_settings(page=stored)
    window = launch(seed=None)
    Player(window, qtbot, clock).settle()
    assert window.current == place


@pytest.mark.parametrize(
    ("item", "words"),
    [("Keys", "Space or Enter"), ("About", "play money"), ("Glossary", "Expected value")],
)
def test_the_help_menu_explains(window, player, item, words):
    trigger(window, item)
    assert any(words in label.text() for label in player.dialog().findChildren(QLabel))


def test_an_unexpected_error_is_logged_and_play_goes_on(window, player, home):
    faults.report(window.context.logbook, window.context.notices, ZeroDivisionError("by zero"))
    assert window.banner.isVisible() and "play on" in window.banner.words.text()
    assert "ZeroDivisionError: by zero" in (home / "errors.log").read_text()
    player.press(" ")
    assert window.play.machine.table.open_round


def test_enter_presses_the_button_that_was_tabbed_to(window, qtbot):
    answers = []
    dialog = confirm(window, "Delete?", "It is for good.", "Delete", lambda: answers.append("yes"))
    dialog.yes.setFocus()
    qtbot.keyClick(dialog.yes, Qt.Key.Key_Return)
    window.rail.buttons["strategy"].setFocus()
    qtbot.keyClick(window.rail.buttons["strategy"], Qt.Key.Key_Return)
    assert (answers, window.current, window.play.machine.table.round) == (["yes"], "strategy", None)


def test_no_widget_flashes_up_as_a_window_of_its_own(window, player, qapp):
    """One that is shown before it has a parent does, and it takes the keyboard."""
    strays = []

    class Watch(QObject):
        def eventFilter(self, target, event):
            if event.type() is QEvent.Type.Show and target.isWidgetType() and target.isWindow():
                strays.append(type(target).__name__)
            return False

    qapp.installEventFilter(watch := Watch())
    try:
        for name in Place:
            page = window.open_page(name)
            for tab in page.toolbar.findChildren(QAbstractButton) if page.toolbar else ():
                if tab.isCheckable() and name != "play":
                    tab.click()
    finally:
        qapp.removeEventFilter(watch)
    assert strays == []


@pytest.mark.parametrize("state", [Qt.WindowState.WindowMaximized, Qt.WindowState.WindowFullScreen])
def test_a_window_closed_maximized_or_on_a_full_screen_opens_that_way_again(launch, state):
    first = launch()
    first.context.prefs.update_settings(theme="casino")
    first.setWindowState(state)
    again = launch()
    assert again.windowState() & state
    assert again.rail.isHidden() == (state is Qt.WindowState.WindowFullScreen)


def test_a_menus_key_works_in_a_text_field(window, qtbot):
    field = QLineEdit(window.centralWidget())
    field.show()
    with qtbot.waitActive(window):
        window.activateWindow()
    field.setFocus()
    event = QKeyEvent(
        QEvent.Type.ShortcutOverride, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier
    )
    event.ignore()
    assert QApplication.sendEvent(field, event) and not event.isAccepted()


@pytest.mark.parametrize(
    ("job", "place"), [("Enter a paytable", "machines"), ("My mistakes", "review")]
)
def test_the_main_jobs_are_one_click_from_anywhere(window, job, place):
    window.open_page(Place.LAB)
    window.rail.jobs[job].click()
    assert window.current == place


@pytest.mark.real_process
def test_the_analysis_starts_after_the_launch_folder_is_deleted(tmp_path, monkeypatch):
    (folder := tmp_path / "launched here").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("VPTRAINER_HOME", "../data")
    leave_launch_folder()
    folder.rmdir()
    process = AnalysisProcess()
    try:
        assert process.run(os.getpid, lambda _share: True) != os.getpid()
    finally:
        process.end()
    assert home_dir() == tmp_path / "data"
