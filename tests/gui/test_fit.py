"""Every page, tab and dialog at the smallest size, with the widest games and amounts."""

import os
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QAbstractButton, QDialog, QFileDialog, QMenu
from shiboken6 import isValid

from tests.gui.fit import misfits
from tests.storage.players import Player, save_all
from tests.support import with_pays
from trainer.app.machines import save_machine
from trainer.gui.links import Place
from trainer.paytables.library import library, library_game
from trainer.practice.record import HAND_COUNTS, Mode, Stake
from trainer.rules.lines import parse_line
from trainer.rules.machine import DENOMINATIONS_CENTS, Machine
from trainer.rules.meters import Meter

QUEENS = "Jh Qh Qs Kd Ah"
#: 1920×1080 at 175%, less a title bar.
ROOM = QSize(1097, 617 - 32)
#: Of each feature, the game with the most lines.
FEATURES = {type(game.feature): game for game in sorted(library(), key=lambda g: len(g.lines))}
WIDEST = replace(
    with_pays(library_game("super-double-double-bonus-8-5"), {"royal flush": Fraction("7373.08")}),
    name="Super Double Double Bonus 8/5, high-limit room progressive",
)


class Tour:
    """Set FIT_PICTURES to a folder, to have a picture of each stop."""

    def __init__(self, window, player):
        self.window, self.player, self.faults, self._seen = window, player, [], set()
        window.resize(window.minimumSize())

    def check(self, place, top=None):
        top = top or self.window
        for _ in range(3):  # An answer can set off another question.
            self.player.settle()
        self.faults += [f"{place}: {fault}" for fault in misfits(top)]
        if top.width() > ROOM.width() or top.height() > ROOM.height():
            self.faults.append(f"{place}: is {top.width()}×{top.height()}")
        if folder := os.environ.get("FIT_PICTURES"):
            top.grab().save(str(Path(folder, f"{place.replace('/', '-')}.png")))

    def dialogs(self, place):
        for dialog in [d for d in self.window.findChildren(QDialog) if d.isVisible()]:
            # The system's own dialogs are not ours to lay out.
            if not isinstance(dialog, QFileDialog) and type(dialog).__name__ != "QPrintDialog":
                self.check(f"{place}, {dialog.windowTitle()}", dialog)
            dialog.reject()

    def explore(self, place):
        """Look at what shows, and behind each tab, and each button that says it opens a dialog."""
        self.check(place)
        for made in self.window.centralWidget().findChildren(QAbstractButton):
            if not (isValid(made) and made.isVisible() and made.isEnabled()):
                continue
            is_tab = made.isCheckable() and made.group() and not made.isChecked()
            is_new = (made.text(), made.parent().accessibleName()) not in self._seen
            self._seen.add((made.text(), made.parent().accessibleName()))
            if is_new and is_tab:
                made.click()
                self.explore(f"{place.partition(',')[0]}, {made.text()}")
            elif is_new and made.text().endswith("…"):
                made.click()
                self.dialogs(place)

    def play(self, place):
        self.player.press("t 14 ")
        self.check(f"{place}, chosen")
        self.player.press(" " * bool(self.window.context.session.table.open_round))
        self.check(f"{place}, drawn")

    def finish(self):
        assert not self.faults, "\n".join(dict.fromkeys(self.faults))


@pytest.fixture
def tour(window, player):
    window.context.prefs.update_settings(animation="none", currency="CHF ")
    window.context.prefs.set_stake(denomination_cents=DENOMINATIONS_CENTS[-1])
    window.context.prefs.set_game(WIDEST)
    return Tour(window, player)


def test_the_window_fits_a_1920_by_1080_screen_at_175_percent(window):
    assert window.minimumSize().boundedTo(ROOM) == window.minimumSize()
    room = window.screen().availableSize().expandedTo(window.minimumSize())
    assert window.size().boundedTo(room) == window.size()


def test_play_and_the_menus_fit(tour, window, context, player):
    tour.check("play, welcome")
    for hands in (1, 5, HAND_COUNTS[-1]):
        context.prefs.set_stake(hands=hands)
        tour.play(f"play {hands}")
    for key in "awc":
        player.press(key)
        tour.dialogs("play")
    tour.check("play, chart")
    for menu in window.menuBar().findChildren(QMenu):
        for action in menu.actions():
            if action.text().endswith("…") or menu.title() == "&Help":
                action.trigger()
                tour.dialogs("menu")
    play = window.open_page("play")
    context.prefs.update_settings(mode=Mode.TEST.value, test_hands=2)
    player.press("t 14  14  ")
    assert play.report
    tour.check("play, report")
    tour.finish()


def test_the_other_pages_fit(tour, window, context, player):
    scripted = Player(WIDEST)
    scripted.stake = Stake(WIDEST, 5, DENOMINATIONS_CENTS[-1], HAND_COUNTS[-1])
    slips = [scripted.play(QUEENS, held) for held in ("Jh Qh Ah", "Jh Qh Ah", "Kd", "")]
    save_all(context.logbook.history, slips + scripted.play_many(8, slip_rate=0.5))
    meters = (Meter(parse_line("royal flush"), Fraction(12_345_678)),)
    cents, cash_back = DENOMINATIONS_CENTS[-1], Fraction(7, 1000)
    machine = Machine(WIDEST, cents, 5, 1, meters, cash_back, 1200, WIDEST.name)
    context.prefs.set_machine(save_machine(machine))
    for place in list(Place)[1:]:
        if (opened := window.open_page(place)) and place == "strategy":
            opened.hand.entry.setText(QUEENS)
        tour.explore(place)

    window.open_page("learn").retry(slips[:1])
    player.press("14 ")
    tour.check("drill, drawn")
    player.press(" ")
    tour.check("drill, summary")
    tour.finish()


def test_the_feature_games_fit(tour, window, context):
    for game in FEATURES.values():
        window.open_page("play")
        context.prefs.set_game(game)
        context.prefs.set_stake(hands=min(10, game.feature.hand_counts[-1]))
        tour.play(game.id)
        strategy = window.open_page("strategy")
        strategy.look_up_hand()
        strategy.hand.entry.setText(QUEENS)
        tour.check(f"{game.id}, hand")
        window.open_page("machines")
        tour.check(f"{game.id}, machines")
    tour.finish()
