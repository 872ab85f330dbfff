"""Beside the machine: the stake, and how the session is going."""

from collections.abc import Callable
from textwrap import shorten

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.app.grading import has_chart
from trainer.gui.keys import Action
from trainer.gui.logbook import Logbook
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import (
    DropDown,
    ElidedLabel,
    KeyButton,
    as_tooltip,
    label,
    set_tone,
)
from trainer.gui.widgets.layout import Panel, Stat, boxed, column, row, rule
from trainer.gui.widgets.painting import RIGHT
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.practice.record import Stake
from trainer.practice.session import Session
from trainer.practice.tally import Totals
from trainer.rules.machine import DENOMINATIONS_CENTS

_NOTE_LETTERS, _HANDS_FOR_A_PACE = 90, 5

_NO_CHART = "Until you keep a chart for this game in Strategy, perfect play is used."
_JUDGES = ((False, "Vs. perfect play"), (True, "Vs. my chart"))


class StakePanel(Panel):
    #: The player has finished with a control, so the keys should go back to the table.
    done = Signal()

    def __init__(
        self, prefs: Preferences, session: Session, runner: Runner, act: Callable[[Action], object]
    ) -> None:
        self._prefs, self._session = prefs, session
        self._shown: object = None
        self.top_up = KeyButton("Top up", lambda: act(Action.TOP_UP))
        self.denomination: DropDown[int] = DropDown("Denomination")
        self.hands: DropDown[int] = DropDown("Hands played at once")
        self.judge: DropDown[bool] = DropDown("What your holds are judged against")
        self.note = label("", "small", wrap=True, tone="info")
        super().__init__(
            row((self.denomination, 1), (self.hands, 1), spacing=6),
            row((self.judge, 1), self.top_up, spacing=6),
            self.note,
            spacing=6,
            margin=10,
        )
        self._task = Task(runner, self, Lane.THREAD)
        self.denomination.chosen.connect(lambda n: prefs.set_stake(denomination_cents=n))
        self.hands.chosen.connect(lambda count: prefs.set_stake(hands=count))
        self.judge.chosen.connect(lambda by_chart: prefs.update_settings(grade_by_chart=by_chart))
        for choice in (self.denomination, self.hands, self.judge):
            choice.chosen.connect(self.done)

    def refresh(self) -> None:
        stake, in_play = self._session.stake, self._session.table.open_round
        shown = (stake, stake.game.id, self._prefs.settings, in_play is None)
        if shown != self._shown:
            self._shown = shown
            self._show_controls(stake, enabled=in_play is None)
            self._look_for_chart()

    def showEvent(self, event: QShowEvent) -> None:
        """The player may have kept a chart meanwhile."""
        self._look_for_chart()

    def _look_for_chart(self) -> None:
        if self._prefs.settings.grade_by_chart:
            self._task.ask(has_chart, lambda: (self._prefs.machine.glass,), self._show_note)
        else:
            self._task.cancel()
            self._show_note(True)

    def _show_note(self, can_judge: bool) -> None:
        note = self._prefs.game.note if can_judge else _NO_CHART
        self.note.setText(shorten(note, _NOTE_LETTERS, placeholder="…"))
        self.note.setToolTip(as_tooltip(note))
        self.note.setVisible(bool(note))

    def _show_controls(self, stake: Stake, *, enabled: bool) -> None:
        self.top_up.set_key(self._prefs.keys[Action.TOP_UP])
        values = [(n, self._prefs.cost(n * figures.MICROS_PER_CENT)) for n in DENOMINATIONS_CENTS]
        self.denomination.show_options(values, stake.denomination_cents)
        counts = stake.hand_counts
        self.hands.show_options([(n, figures.counted(n, "hand")) for n in counts], stake.hands)
        self.judge.show_options(_JUDGES, self._prefs.settings.grade_by_chart)
        for control in (self.denomination, self.hands, self.judge):
            if control.hasFocus() and not enabled:
                self.done.emit()
            control.setEnabled(enabled)
        self.hands.setVisible(len(counts) > 1)


class SessionPanel(Panel):
    """Plain sums over this session's hands. `below` takes the rest of the room."""

    def __init__(
        self, prefs: Preferences, logbook: Logbook, session: Session, below: QWidget
    ) -> None:
        self._prefs, self._logbook, self._session = prefs, logbook, session
        self.loss, self.share = label("", "hero"), label("", "strong")
        self.hands, self.mistakes = Stat("Hands"), Stat("Mistakes")
        self.pace = Stat("Hands an hour")
        self.hands.setToolTip("This session’s random deals that you played with no help.")
        self.pace.setToolTip("Your own pace this session, leaving out pauses.")
        self.share.setAlignment(RIGHT)
        self.about = ElidedLabel("", "small")
        counts = row((self.hands, 3), (self.mistakes, 4), (self.pace, 6))
        self._counts = boxed(column(counts, self.about, spacing=1))
        loss = column(
            row(label("SESSION EV LOSS", "caption"), (self.share, 1), spacing=0),
            self.loss,
            label("What your mistakes cost, on average.", "small"),
            spacing=1,
        )
        super().__init__(loss, self._counts, rule(), (below, 1), spacing=6, margin=10)

    def refresh(self) -> None:
        self._counts.setVisible(not self._prefs.settings.show_card)  # A chart needs the room.
        by_game = self._logbook.history.session_totals(self._session.uid)
        totals, cost = sum(by_game.values(), Totals()), self._prefs.cost
        self.loss.setText(cost(totals.loss_micros))
        self.loss.setAccessibleName(f"Session EV loss: {self.loss.text()}")
        set_tone(self.loss, "accent" if totals.loss_micros else "")
        self.share.setText(f"{figures.percent(totals.return_given_up or 0)} of bets")
        self.hands.show_value(f"{totals.graded:,}")
        self.mistakes.show_value(f"{totals.mistakes:,}")
        pace = totals.pace_per_hour if totals.graded >= _HANDS_FOR_A_PACE else None
        self.pace.show_value("–" if pace is None else f"{round(pace, -1):,.0f}")
        notes = [f"{figures.accuracy(totals.accuracy)} right"] if totals.graded else []
        if totals.saved_micros > 0:
            notes.append(f"Coach saved {cost(totals.saved_micros)}")
        if totals.chart_loss_micros:
            notes.append(f"{cost(totals.chart_loss_micros)} is your chart’s")
        self.about.setText(" · ".join(notes))
        self.about.setToolTip(as_tooltip("\n".join(notes)))


class TestPanel(Panel):
    """Stands in for the session's figures until a test begins."""

    def __init__(self, prefs: Preferences) -> None:
        self.length: DropDown[int] = DropDown("Hands in the test")
        self.length.chosen.connect(lambda count: prefs.update_settings(test_hands=count))
        words = "No hints and no verdicts, as at the casino. The report comes at the end."
        super().__init__(label(words, "muted", wrap=True), self.length, None, title="Test")

    def show_length(self, length: int) -> None:
        lengths = sorted({5, 10, 20, 50, 100, 200, 500, 1000, length})
        self.length.show_options([(n, figures.counted(n, "hand")) for n in lengths], length)
