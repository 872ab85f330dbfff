from PySide6.QtCore import QTimer

from trainer.errors import InputError
from trainer.gui.bankroll.form import PlanForm
from trainer.gui.bankroll.jobs import assess
from trainer.gui.bankroll.results import ForeverPanel, HourPanel, TripPanel
from trainer.gui.logbook import Logbook
from trainer.gui.page import Page
from trainer.gui.preferences import Preferences
from trainer.gui.runner import Runner, Task
from trainer.gui.widgets.layout import GAP, column, row, scrolled
from trainer.lab.notation import decimal_text
from trainer.solver.risk.report import Report

_TYPING_PAUSE_MS = 250
_WORKING = "Working it out…"


class BankrollPage(Page):
    def __init__(self, prefs: Preferences, runner: Runner, logbook: Logbook) -> None:
        super().__init__()
        self._prefs, self._runner, self._logbook = prefs, runner, logbook
        self.form = PlanForm(prefs)
        self.trip, self.forever, self.hour = TripPanel(), ForeverPanel(), HourPanel()
        self._task = Task(runner, self)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        self.form.changed.connect(self._typed)
        lower = row((self.forever, 1), (self.hour, 1), spacing=GAP)
        answers = column((self.trip, 1), lower, spacing=GAP)
        self.setLayout(column(scrolled(row(self.form, (answers, 1), spacing=GAP), sideways=True)))
        self._clear(_WORKING)
        self.refresh_on(prefs.game_changed, prefs.settings_changed, logbook.changed)

    def refresh(self) -> None:
        self._pause.stop()
        self._task.cancel()
        self.form.follow_settings()
        try:
            plan = self.form.plan()
        except InputError as error:
            self._refuse(error)
            return
        deal, bets = plan.money(plan.terms.play), decimal_text(plan.terms.bankroll, 1)
        self.form.summary.setText(f"A deal costs {deal}. Your bankroll is {bets} bets.")
        self.form.problem.clear()
        self.trip.method.setText(_WORKING)
        self._task.ask(assess, lambda: (plan, self._logbook.history), self._show, self._refuse)

    def leave(self) -> None:
        self._prefs.update_settings(bankroll=self.form.texts())

    def _typed(self) -> None:
        self._task.cancel()
        self.trip.method.setText(_WORKING)
        self._pause.start()

    def _show(self, answer: tuple[Report, str]) -> None:
        report, problem = answer
        if report.trip:
            self.trip.show_report(report, report.trip)
        else:
            self.form.problem.setText(f"✕ {problem}")
            self.trip.clear("Change the length of the trip to see its figures.")
        self.forever.show_report(report)
        self.hour.show_report(report)

    def _refuse(self, error: Exception) -> None:
        self.form.summary.clear()
        self.form.problem.setText(f"✕ {error}")
        self._clear("Correct your plan to see the figures.")
        if not isinstance(error, InputError):
            self._runner.failed.emit(error)

    def _clear(self, message: str) -> None:
        self.trip.clear(message)
        self.forever.clear()
        self.hour.clear()
