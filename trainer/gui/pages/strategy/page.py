"""Strategy: how this game is played."""

from trainer.app.printing import machine_card
from trainer.gui.level.current import CurrentLevel
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.pages.strategy.changes.page import ChangesPage
from trainer.gui.pages.strategy.chart.page import ChartPage
from trainer.gui.pages.strategy.hand.page import HandPage
from trainer.gui.preferences import Preferences
from trainer.gui.printing.dialog import CARD_TITLE, PrintDialog
from trainer.gui.tabbed_page import TabbedPage
from trainer.gui.workers.runner import Runner
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable

_CHART, _CHANGES, _HAND = "Chart", "Coming from another game", "Look up a hand"


class StrategyPage(TabbedPage):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        notices: Notices,
        links: Links,
        logbook: Logbook,
        levels: CurrentLevel,
    ) -> None:
        chart = ChartPage(prefs, runner, notices, links)
        changes = ChangesPage(prefs, runner, notices, links, logbook)
        hand = HandPage(prefs, runner, links)
        super().__init__({_CHART: chart, _CHANGES: changes, _HAND: hand})
        self.chart, self.changes, self.hand = chart, changes, hand
        self._prefs, self._runner, self._notices = prefs, runner, notices
        self.tabs.buttons[_HAND].clicked.connect(self.look_up_hand)
        # The level includes what the player's chart gives up.
        chart.opened.kept_changed.connect(levels.refresh)
        changes.chart_kept.connect(levels.refresh)

    def show_chart(self) -> None:
        self.show_view(_CHART)

    def show_card(self) -> None:
        self.show_view(_CHART)
        arguments = self._prefs.machine, self._prefs.settings.currency
        PrintDialog(self, self._runner, self._notices, CARD_TITLE, machine_card, arguments).open()

    def show_changes(self, known: Paytable | None = None, new: Machine | None = None) -> None:
        self.show_view(_CHANGES)
        self.changes.choose(known, new)

    def look_up_hand(self) -> None:
        self.show_view(_HAND)
        self.hand.setFocus()
