"""Bankroll: what to bring on a trip, and which of the player's machines to take it to."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget

from trainer.app.trips import assess
from trainer.bankroll.report import Report
from trainer.errors import InputError
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.machines.trip.form import PlanForm, TripBar
from trainer.gui.pages.machines.trip.machines_tab import MachinesTab
from trainer.gui.pages.machines.trip.results import BringPanel, ForeverPanel, HourPanel, TripPanel
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import Segments
from trainer.gui.widgets.layout import GAP, column, row, scrolled
from trainer.gui.workers.runner import Runner, Task
from trainer.rules.machine import Machine

TRIP, MACHINES = "The trip", "My machines"
WORKING = "Working it out…"
_TYPING_PAUSE_MS = 250


class BankrollPage(Page):
    def __init__(
        self, prefs: Preferences, runner: Runner, notices: Notices, logbook: Logbook, links: Links
    ) -> None:
        super().__init__()
        self._prefs, self._runner, self._logbook, self._links = prefs, runner, logbook, links
        self.toolbar = self.tab_bar = Segments("View", [(name, name) for name in (TRIP, MACHINES)])
        self.bar, self.form = TripBar(prefs.settings.bankroll), PlanForm(prefs)
        self.answer, self.trip = BringPanel(), TripPanel()
        self.forever, self.hour = ForeverPanel(), HourPanel()
        self.machines = MachinesTab(prefs, runner, notices, logbook)
        self._task, self._spot = Task(runner, self), prefs.spot
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        lower = row((self.hour, 1), (self.forever, 1), spacing=GAP)
        answers = column(self.answer, (self.trip, 1), lower, spacing=GAP)
        self._stack = QStackedWidget()
        self._stack.addWidget(scrolled(row(self.form, (answers, 1), spacing=GAP)))
        self._stack.addWidget(self.machines)
        self.setLayout(column(self.bar, (self._stack, 1), spacing=GAP))
        self._clear(WORKING)
        self.bar.changed.connect(self._typed)
        self.form.changed.connect(self._typed)
        self.tab_bar.chosen.connect(self.show_tab)
        self.machines.opened.connect(self.open_machine)
        self.refresh_on(
            prefs.game_changed, prefs.games_changed, prefs.settings_changed, logbook.changed
        )

    def show_tab(self, name: str) -> None:
        self.tab_bar.set_value(name)
        self._stack.setCurrentIndex(int(name == MACHINES))
        self.refresh()

    def add_machine(self, draft: Machine) -> None:
        self.show_tab(MACHINES)
        self.machines.add(draft)

    def open_machine(self, machine: Machine, page: str) -> None:
        """Make it the machine that every page is about, and go to one of them."""
        self._prefs.set_machine(machine)
        self.form.start_from_settings(machine.cashback)
        if page == "play":
            self._links.to_play()
        else:
            self.show_tab(TRIP)

    def refresh(self) -> None:
        self._pause.stop()
        self._task.cancel()
        self.form.follow_settings()
        aims, history = self.bar.aims(), self._logbook.history
        if self.tab_bar.value() == MACHINES:
            self.bar.deals.set_caption("Deals")
            self.machines.refresh(aims)
        elif (plan := self.form.plan(aims)) and aims:
            # Figures stay up while an entry is changed, but never stand under another game.
            (self.answer.say if plan.spot == self._spot else self._clear)(WORKING)
            self._spot = plan.spot
            self.bar.deals.set_caption(f"{plan.trip_noun.title()}s")
            self._task.ask(assess, lambda: (plan, aims.level, history), self._show, self._refuse)
        else:
            self._clear("Correct the marked entries to see the figures.")

    def leave(self) -> None:
        self._prefs.update_settings(bankroll=self.form.texts() | self.bar.texts())

    def _typed(self) -> None:
        self._task.cancel()
        self.answer.say(WORKING)
        self._pause.start()

    def _show(self, answer: tuple[Report, str]) -> None:
        report, problem = answer
        if report.perfect.trip:
            self.answer.show_report(report)
            self.trip.show_report(report, report.perfect.trip)
        else:
            self.bar.length.complain(problem)
            self._clear("Change the trip to see its figures.")
        self.forever.show_report(report)
        self.hour.show_report(report)

    def _refuse(self, error: Exception) -> None:
        self._clear(str(error))
        if not isinstance(error, InputError):
            self._runner.failed.emit(error)

    def _clear(self, message: str) -> None:
        self.answer.say(message)
        for panel in (self.trip, self.forever, self.hour):
            panel.clear()
