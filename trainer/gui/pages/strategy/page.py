"""Strategy: how this game is played."""

from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.pages.strategy.chart_page import ChartPage
from trainer.gui.pages.strategy.hand.page import HandPage
from trainer.gui.preferences import Preferences
from trainer.gui.tabbed_page import TabbedPage
from trainer.gui.workers.runner import Runner


class StrategyPage(TabbedPage):
    def __init__(self, prefs: Preferences, runner: Runner, notices: Notices, links: Links) -> None:
        chart = ChartPage(prefs, runner, notices, links)
        hand = HandPage(prefs, runner, links)
        super().__init__({"Chart": chart, "Look up a hand": hand})
        self.chart = chart
        self.hand = hand

    def show_chart(self) -> None:
        self.show_view("Chart")

    def look_up_hand(self) -> None:
        self.show_view("Look up a hand")
