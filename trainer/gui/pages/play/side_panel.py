"""Beside the machine: the stake, and how the session is going."""

from collections.abc import Callable
from textwrap import shorten

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.gui.best_return import BestReturn
from trainer.gui.keys import Action
from trainer.gui.logbook import Logbook
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, KeyButton, as_tooltip, label
from trainer.gui.widgets.layout import Panel, Stat, row, rule
from trainer.practice.record import Stake
from trainer.practice.session import Session
from trainer.practice.statistics import ENOUGH_HANDS, own_return
from trainer.practice.tally import Totals
from trainer.rules.machine import DENOMINATIONS_CENTS

_NOTE_LETTERS = 140


class StakePanel(Panel):
    #: The player has finished with a control, so the keys should go back to the table.
    done = Signal()

    def __init__(
        self, prefs: Preferences, session: Session, act: Callable[[Action], object]
    ) -> None:
        self._prefs, self._session = prefs, session
        self._shown: object = None
        self.top_up = KeyButton("Top up", lambda: act(Action.TOP_UP))
        self.denomination: DropDown[int] = DropDown("Denomination")
        self.hands: DropDown[int] = DropDown("Hands played at once")
        self.note = label("", "small", wrap=True, tone="info")
        super().__init__(
            row((self.denomination, 1), (self.hands, 1), spacing=6),
            self.top_up,
            self.note,
            spacing=6,
            margin=10,
        )
        self.denomination.chosen.connect(lambda n: prefs.set_stake(denomination_cents=n))
        self.hands.chosen.connect(lambda count: prefs.set_stake(hands=count))
        for choice in (self.denomination, self.hands):
            choice.chosen.connect(self.done)

    def refresh(self) -> None:
        stake, in_play = self._session.stake, self._session.table.open_round
        shown = (stake, stake.game.note, self._prefs.settings, in_play is None)
        if shown != self._shown:
            self._shown = shown
            self._show_controls(stake, enabled=in_play is None)

    def _show_controls(self, stake: Stake, *, enabled: bool) -> None:
        self.note.setText(shorten(stake.game.note, _NOTE_LETTERS, placeholder="…"))
        self.note.setToolTip(as_tooltip(stake.game.note))
        self.note.setVisible(bool(stake.game.note))
        self.top_up.set_key(self._prefs.keys[Action.TOP_UP])
        values = [(n, self._prefs.cost(n * figures.MICROS_PER_CENT)) for n in DENOMINATIONS_CENTS]
        self.denomination.show_options(values, stake.denomination_cents)
        counts = stake.hand_counts
        self.hands.show_options([(n, figures.counted(n, "hand")) for n in counts], stake.hands)
        for control in (self.denomination, self.hands):
            if control.hasFocus() and not enabled:
                self.done.emit()
            control.setEnabled(enabled)
        self.hands.setVisible(len(counts) > 1)


class SessionPanel(Panel):
    def __init__(
        self,
        prefs: Preferences,
        logbook: Logbook,
        session: Session,
        best: BestReturn,
        recent: QWidget,
    ) -> None:
        self._prefs, self._logbook, self._session, self._best = prefs, logbook, session, best
        self.loss = Stat("Session EV loss", "hero")
        self.loss.setToolTip("What your mistakes cost on average, whatever the cards then did.")
        self.hands, self.mistakes, self.accuracy = (
            Stat("Graded"),
            Stat("Mistakes"),
            Stat("Accuracy"),
        )
        self.hands.setToolTip("This session’s random deals that you played with no help.")
        self.own_return, self.best_return = Stat("Your strategy"), Stat("Perfect play")
        self.own_return.setToolTip("What playing as in this session returns, not what you won.")
        self.asides = label("", "small", wrap=True)
        super().__init__(
            self.loss,
            rule(),
            row(self.hands, self.mistakes, self.accuracy),
            row(self.own_return, self.best_return),
            rule(),
            (recent, 1),
            self.asides,
            spacing=10,
        )

    def refresh(self) -> None:
        by_game = self._logbook.history.session_totals(self._session.uid)
        totals = sum(by_game.values(), Totals())
        self.loss.show_value(
            self._prefs.cost(totals.loss_micros),
            f"{figures.bets(totals.loss_bets)} bets",
            "accent" if totals.loss_micros else "",
        )
        self.hands.show_value(f"{totals.graded:,}")
        self.mistakes.show_value(f"{totals.mistakes:,}")
        self.accuracy.show_value(figures.accuracy(totals.accuracy))
        best = self._best.value
        this_game = by_game.get(self._prefs.spot, Totals())
        given_up = this_game.return_given_up
        self.best_return.show_value(
            "…" if best is None else figures.percent(best), "long-run return"
        )
        if best is None or given_up is None or this_game.graded < ENOUGH_HANDS:
            self.own_return.show_value("–", f"after {ENOUGH_HANDS} hands")
        else:
            own = figures.percent(own_return(best, given_up))
            self.own_return.show_value(own, "long-run return")
        asides = []
        if totals.saved_micros > 0:
            asides.append(f"Saved by Coach: {self._prefs.cost(totals.saved_micros)}")
        if totals.chart_loss_micros:
            asides.append(f"Your chart’s share: {self._prefs.cost(totals.chart_loss_micros)}")
        if totals.deals > totals.graded:
            others = figures.counted(totals.deals - totals.graded, "hand")
            asides.append(f"{others} not graded: only unaided random deals are.")
        self.asides.setText("\n".join(asides))
        self.asides.setVisible(bool(self.asides.text()))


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
