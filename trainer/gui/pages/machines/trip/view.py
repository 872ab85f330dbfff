"""The Trip view: what to bring to the open machine, and how the trip is likely to go."""

from dataclasses import replace

from trainer.app.machine_draft import MachineDraft
from trainer.app.trips import TripAims, TripAnswer, assess, trip_plan
from trainer.bankroll import trip as bounds
from trainer.bankroll.plan import DEFAULT_BIG_WIN, TripPlan
from trainer.errors import InputError
from trainer.gui.logbook import Logbook
from trainer.gui.page import Page
from trainer.gui.pages.machines.fields import AmountField
from trainer.gui.pages.machines.trip.form import TripForm
from trainer.gui.pages.machines.trip.results import BringPanel, ForeverPanel, HourPanel, TripPanel
from trainer.gui.pages.machines.trip.sheet import SheetPrinter
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.layout import GAP, Panel, column, row, scrolled
from trainer.gui.workers.runner import Runner, Task

WORKING = "Working it out…"


class TripView(Page):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        draft: MachineDraft,
        printer: SheetPrinter,
    ) -> None:
        super().__init__()
        self._prefs, self._runner, self._logbook, self._draft = prefs, runner, logbook, draft
        self._task, self._machine = Task(runner, self), draft.machine
        self.to_correct = ""
        self.bankroll = AmountField("If you bring", "", "What it needs")
        self.big_win = AmountField("A big win is at least", f"{DEFAULT_BIG_WIN:,}")
        self.form = TripForm(prefs, bankroll=self.bankroll, big_win=self.big_win)
        self._printer, self.sheet_button = printer, button("Trip sheet…", self._print)
        self.answer, self.trip = BringPanel(self.sheet_button), TripPanel(self.big_win)
        self.forever, self.hour = ForeverPanel(), HourPanel()
        self.chase_words = label("", wrap=True)
        self.chase = Panel(self.chase_words, title="Until it hits", spacing=4, margin=10)
        lower = row((self.hour, 1), (self.forever, 1), spacing=GAP)
        details = scrolled(column((self.trip, 1), self.chase, lower))
        self.setLayout(column(self.answer, self.form, (details, 1)))
        self._clear(WORKING)
        self.form.typed.connect(self._wait)
        self.refresh_on(prefs.settings_changed, logbook.changed)

    def refresh(self) -> None:
        self._task.cancel()
        aims, machine = self.form.aims(), self._draft.machine
        plan = self._plan(aims)
        if not (aims and plan) or self.to_correct:
            self._clear(self.to_correct or "Correct the entry marked ✕.")
            return
        # Figures stay up while an entry is changed, but never stand under another machine.
        (self.answer.say if machine == self._machine else self._clear)(WORKING)
        self._machine = machine
        history, ready_loss = self._logbook.history, self._prefs.settings.ready_loss
        self._task.ask(
            assess,
            lambda: (self._draft.machine, plan, aims, history, ready_loss),
            self._show,
            self._refuse,
        )

    def _plan(self, aims: TripAims | None) -> TripPlan | None:
        """None if an entry is wrong, which is then marked."""
        machine, symbol = self._draft.machine, self._prefs.settings.currency
        bet = machine.coin * machine.glass.wager
        bankroll = self.bankroll.read(lambda money: bounds.BANKROLL(money / bet), symbol)
        big_win = self.big_win.read(bounds.BIG_WIN, symbol)
        if aims is None or big_win is None or self.bankroll.is_wrong:
            return None
        return replace(trip_plan(machine, aims), bankroll=bankroll, big_win=big_win, symbol=symbol)

    def _print(self) -> None:
        if (aims := self.form.aims()) and not self.to_correct:
            self._printer.open([self._draft.machine], aims)

    def _wait(self) -> None:
        self._task.cancel()
        self.answer.say(WORKING)

    def _show(self, answer: TripAnswer) -> None:
        report = answer.report
        if report.perfect.trip:
            self.answer.show_report(report, is_own_bankroll=bool(self.bankroll.text()))
            self.trip.show_report(report, report.perfect.trip)
        else:
            self.form.length.complain(answer.refusal)
            self._clear("Change the trip to see its figures.")
        if not self.form.loss.text():
            level = report.level
            self.form.loss.edit.setPlaceholderText(
                f"{100 * level.loss_bets:.2f} now" if level else "Your level"
            )
        self.chase_words.setText(report.chase_text())
        self.chase.setVisible(bool(self.chase_words.text()))
        self.forever.show_report(report)
        self.hour.show_report(report, answer.why_no_level)

    def _refuse(self, error: Exception) -> None:
        self._clear(str(error))
        if not isinstance(error, InputError):
            self._runner.failed.emit(error)

    def _clear(self, message: str) -> None:
        self.answer.say(message)
        self.chase.hide()
        for panel in (self.trip, self.forever, self.hour):
            panel.clear()
