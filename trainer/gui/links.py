"""The ways from one page to another, and to the dialogs about a hand. No page imports another."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from trainer.gui.keys import Action
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.workers.runner import Runner
from trainer.practice.leaks import Choice
from trainer.practice.record import HandRecord
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot

if TYPE_CHECKING:
    from trainer.solver.hand import Solution
    from trainer.storage.machines import FloorMachine


class Links:
    #: Set by the window: go to a page by name, and return it.
    open_page: Callable[[str], Any]

    def __init__(
        self, prefs: Preferences, runner: Runner, answer_shown: Callable[[Hand], None]
    ) -> None:
        self._prefs, self._runner = prefs, runner
        #: Call it when the player is shown some cards solved.
        self.answer_shown = answer_shown

    def play_hand(self, cards: Hand, spot: Spot | None = None) -> None:
        self.open_page("play").deal_hand(cards, spot)

    def retry(self, records: Sequence[HandRecord]) -> None:
        self.open_page("drill").retry(records)

    def drill_leak(self, spot: Spot, choice: Choice) -> None:
        self.open_page("drill").drill_leak(spot, choice)

    def drill_changes(self, usual: Spot, today: Spot) -> None:
        self.open_page("drill").drill_changes(usual, today)

    def add_machine(self, draft: "FloorMachine") -> None:
        self.open_page("bankroll").add_machine(draft)

    def teach(self) -> None:
        self.open_page("drill").teach()

    def show_exam(self) -> None:
        self.open_page("drill").show_exam()

    def show_path(self) -> None:
        self.open_page("drill").show_path()

    def open_in_lab(self, solution: "Solution", hold: Hold) -> None:
        self.open_page("lab").open_hold(solution, hold)

    def look_into(self, decision: Decision, action: Action, parent: QWidget) -> None:
        """Open Why or all 32 holds, if the action is one of those. Either gives the answer away."""
        from trainer.gui.why.dialog import WhyDialog
        from trainer.gui.why.holds_dialog import HoldsDialog

        if dialog := {Action.WHY: WhyDialog, Action.ALL_HOLDS: HoldsDialog}.get(action):
            self.answer_shown(decision.deal)
            dialog(self._prefs, self._runner, parent, decision).open()
