"""Machines: what each pays, and what to bring."""

from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.pages.machines.paytable.page import PaytablesPage
from trainer.gui.pages.machines.trip.page import BankrollPage
from trainer.gui.preferences import Preferences
from trainer.gui.tabbed_page import TabbedPage
from trainer.gui.workers.runner import Runner
from trainer.rules.machine import Machine


class MachinesPage(TabbedPage):
    def __init__(
        self, prefs: Preferences, runner: Runner, notices: Notices, links: Links, logbook: Logbook
    ) -> None:
        paytables = PaytablesPage(prefs, runner, notices, links)
        bankroll = BankrollPage(prefs, runner, notices, logbook, links)
        super().__init__({"Paytables": paytables, "Bankroll": bankroll})
        self.paytables = paytables
        self.bankroll = bankroll

    def add_machine(self, draft: Machine) -> None:
        self.show_trip()
        self.bankroll.add_machine(draft)

    def show_trip(self) -> None:
        self.show_view("Bankroll")

    def enter_paytable(self) -> None:
        self.show_view("Paytables")
        self.paytables.open_import()
