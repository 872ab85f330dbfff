"""A restless player: random keys, and changes of page, game, stake and mode."""

import random
from collections import Counter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QWidget,
)

from trainer.gui.keys import HOLD_ACTIONS, Action
from trainer.gui.links import Place
from trainer.gui.table.view import TableView
from trainer.paytables.library import library
from trainer.practice.record import HAND_COUNTS, Mode

#: How often each key is pressed.
_PRESSES = {
    Action.DEAL: 400,
    **dict.fromkeys(HOLD_ACTIONS, 60),
    Action.HINT: 8,
    Action.MISCLICK: 4,
    **dict.fromkeys((Action.BET, Action.ALL_HOLDS, Action.WHY), 1),
}


class Evening:
    def __init__(self, window, clock, seed, *, restlessness):
        """`restlessness` is the chance, at each step, of doing something other than play."""
        self.window, self.clock, self.restlessness = window, clock, restlessness
        self.rng, self.games = random.Random(seed), library()
        #: How many hands have had a choice made, and a checksum of those deals and choices.
        self.hands = self.checksum = 0
        self.last_step = ""
        #: For each machine, the last of its rounds that was counted.
        self._counted = {window.play.machine: None}

    @staticmethod
    def digest(deal, chosen):
        return hash((*deal, chosen))

    def step(self):
        rng, window, context = self.rng, self.window, self.window.context
        self.clock.advance(rng.choice([0.01, 0.3, 2]))
        dialogs = [dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()]
        if dialogs:
            self.last_step = "close dialog"
            dialogs[-1].reject()
        elif window.current != "play" and rng.random() < 0.15:
            self._open("play")
        elif window.current != "play":
            self.last_step = f"wait on {window.current}"
        elif window.play.report:
            self.last_step = "leave report"
            window.play.set_mode(rng.choice(list(Mode)))
        elif rng.random() < self.restlessness:
            rng.choice(self._changes())()
        elif context.session.credits_micros < context.prefs.stake.wager_micros:
            self._press(Action.TOP_UP)
        else:
            self._press(rng.choices([*_PRESSES], [*_PRESSES.values()])[0])

    def _changes(self):
        rng, context = self.rng, self.window.context

        def change(name, action):
            def run():
                self.last_step = name
                action()

            return run

        return [
            lambda: self._open(rng.choice(list(Place))),
            lambda: self._open(rng.choice(list(Place))),
            change("game", lambda: context.prefs.set_game(rng.choice(self.games))),
            change("mode", lambda: self.window.play.set_mode(rng.choice(list(Mode)))),
            change(
                "hands",
                self._change_hands,
            ),
            change("session", context.session.renew),
        ]

    def _change_hands(self):
        prefs, hands = self.window.context.prefs, self.rng.choice([1] * 9 + [*HAND_COUNTS])
        if hands in prefs.game.feature.hand_counts:
            prefs.set_stake(hands=hands)

    def _open(self, page):
        self.last_step = f"open {page}"
        self.window.open_page(page)

    def _press(self, action):
        key = self.window.context.prefs.keys[action]  # Which may have been changed in Settings.
        self.last_step = f"key {key!r}"
        target = self.window.focusWidget() or self.window
        QTest.keyClick(target, QKeySequence(key)[0].key())
        self.count()

    def count(self):
        for machine, counted in self._counted.items():
            round_ = machine.table.round
            if round_ and round_.chosen is not None and round_ is not counted:
                self._counted[machine] = round_
                self.hands += 1
                self.checksum += self.digest(round_.deal, round_.chosen)

    def logged(self):
        """The same two figures, from the history."""
        from trainer.storage.history.rows import select_records

        with self.window.context.logbook.history.reading() as db:
            digests = [self.digest(r.deal, r.chosen) for r in select_records(db, "1", ())]
        return len(digests), sum(digests)


class Fidget(Evening):
    """Also clicks and types on whatever is in view, and changes games, without waiting for jobs."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        #: How often each kind of step was taken while a job was running.
        self.interruptions = Counter()

    def step(self):
        rng, window = self.rng, self.window
        dialogs = [dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()]
        top = dialogs[-1] if dialogs else window
        is_ours = not isinstance(top, QFileDialog) and type(top).__name__ != "QPrintDialog"
        self._counted = dict.fromkeys(window.findChildren(TableView)) | self._counted
        is_busy = not window.context.runner.is_idle
        self.count()
        fidgeting = 0.05 if top is window and window.current == "play" else 0.8
        # A dialog may switch itself off while it saves.
        if not (is_ours and top.isEnabled()) or rng.random() > fidgeting:
            super().step()
        elif top is window and rng.random() < 0.1:
            self.last_step = "game"
            window.context.prefs.set_game(rng.choice(self.games))
        else:
            self.clock.advance(1)
            self._use(rng.choice(self._controls(top)))
        self.interruptions[self.last_step.split()[0]] += is_busy
        self.count()

    def _controls(self, top):
        """All but those that delete: the log is checked at the end."""
        kinds = (QAbstractButton, QAbstractItemView, QLineEdit)
        return [
            control
            for control in top.findChildren(QWidget)
            if isinstance(control, kinds) and control.isVisible() and control.isEnabled()
            if control.window() is top and control.property("role") != "danger"
        ]

    def _use(self, control):
        rng = self.rng
        verb = "tab" if control.property("role") == "segment" else "use"
        self.last_step = f"{verb} {type(control).__name__} {control.accessibleName()}"
        if isinstance(control, QPushButton) and control.menu():
            if items := [item for item in control.menu().actions() if item.text()]:
                rng.choice(items).trigger()
        elif isinstance(control, QLineEdit):
            control.selectAll()
            QTest.keyClicks(control, rng.choice(["1250", "0", "9/6", "-3.5", "Jh Qh Qs Kd Ah"]))
        else:
            target = control.viewport() if isinstance(control, QAbstractItemView) else control
            at = QPoint(*(int(rng.random() * px) for px in target.size().toTuple()))
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=at)
