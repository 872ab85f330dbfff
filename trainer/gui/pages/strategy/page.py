"""Strategy: how this game is played."""

from trainer.app.printing import machine_card
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.pages.strategy.chart_page import ChartPage
from trainer.gui.pages.strategy.hand.page import HandPage
from trainer.gui.preferences import Preferences
from trainer.gui.printing.dialog import PrintDialog
from trainer.gui.tabbed_page import TabbedPage
from trainer.gui.workers.runner import Runner
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable


class StrategyPage(TabbedPage):
    def __init__(self, prefs: Preferences, runner: Runner, notices: Notices, links: Links) -> None:
        chart = ChartPage(prefs, runner, notices, links)
        hand = HandPage(prefs, runner, links)
        super().__init__({"Chart": chart, "Look up a hand": hand})
        self._prefs, self._runner, self._notices = prefs, runner, notices
        self.chart = chart
        self.hand = hand

    def show_chart(self) -> None:
        self.show_view("Chart")

    def show_card(self) -> None:
        machine = self._prefs.machine, self._prefs.settings.currency
        PrintDialog(
            self, self._runner, self._notices, "A card to carry", machine_card, machine
        ).open()

    def show_changes(self, known: Paytable | None = None, new: Machine | None = None) -> None:
        self.show_view("Chart")

    def look_up_hand(self) -> None:
        self.show_view("Look up a hand")
