from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.lab.odds_tool import OddsTool
from trainer.gui.pages.lab.outcome_tool import OutcomeTool
from trainer.gui.pages.lab.stud_tool import StudTool
from trainer.gui.widgets.controls import Segments, label
from trainer.gui.widgets.layout import GAP, column
from trainer.gui.workers.runner import Runner
from trainer.lab import odds, outcomes, stud
from trainer.rules.cards import Hold, hand_label, held_cards
from trainer.rules.lines import NOTHING

if TYPE_CHECKING:
    from trainer.solver.hand import Solution

_LESSONS = {"odds": odds.LESSON, "outcomes": outcomes.LESSON, "stud": stud.LESSON}


class LabPage(Page):
    """Each tool is built when it is first wanted."""

    def __init__(self, runner: Runner, logbook: Logbook, notices: Notices) -> None:
        super().__init__()
        self._runner, self._logbook, self._notices = runner, logbook, notices
        self.tabs = Segments(
            "Tool", [("odds", "Odds"), ("outcomes", "Outcome table"), ("stud", "One-Card Stud")]
        )
        self.tabs.chosen.connect(self.show_tool)
        self.toolbar = self.tabs
        self.lesson = label("", "muted", wrap=True)
        self._tools = QStackedWidget()
        self.setLayout(column(self.lesson, (self._tools, 1), spacing=GAP))
        self.show_tool("odds")

    @cached_property
    def odds(self) -> OddsTool:
        return OddsTool()

    @cached_property
    def outcomes(self) -> OutcomeTool:
        return OutcomeTool(self._runner, self._logbook, self._notices)

    @cached_property
    def stud(self) -> StudTool:
        # Its own generator, so that a seeded session's deals do not depend on rounds played here.
        return StudTool(Random())

    def show_tool(self, name: str) -> None:
        tool: QWidget = getattr(self, name)
        if self._tools.indexOf(tool) < 0:
            self._tools.addWidget(tool)
        self._tools.setCurrentWidget(tool)
        self.tabs.set_value(name)
        self.lesson.setText(_LESSONS[name])

    def open_hold(self, solution: "Solution", mask: Hold) -> None:
        """Show every draw to a hold as an outcome table."""
        spot = solution.spot
        held = hand_label(held_cards(solution.deal, mask)) or "nothing"
        title = f"Hold {held} from {hand_label(solution.deal)}, {spot.game.name}"
        title = f"The win now: {title}" if solution[mask].carried else title
        names = [*(line.title for line in spot.game.lines), NOTHING.title()]
        ways = solution[mask].outcomes.values()
        draws = [
            (name, count, spot.game.pay(outcome, spot.coins) * spot.multiplier / spot.wager)
            for outcome, (name, count) in enumerate(zip(names, ways, strict=True))
        ]

        def table(stake_included: bool) -> outcomes.OutcomeTable:
            return outcomes.table_of_draws(title, draws, stake_included=stake_included)

        self.show_tool("outcomes")
        self.outcomes.offer(table(True), hold=table)

    def leave(self) -> None:
        for tool in self.findChildren(OutcomeTool):
            tool.keep_draft()
