"""All 32 holds, in a dialog."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from trainer.gui.keys import Action
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.why.dialog import WhyDialog
from trainer.gui.widgets.controls import ElidedLabel, button, label
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.holds_grid import HoldsGrid, HoldsTable, tabulate
from trainer.gui.widgets.layout import Panel, row
from trainer.gui.widgets.measure_switch import MeasureSwitch
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.strategy.holds import name_hold


class HoldsDialog(Dialog):
    def __init__(
        self, prefs: Preferences, runner: Runner, parent: QWidget, decision: Decision
    ) -> None:
        super().__init__(parent, "All 32 holds")
        self._prefs, self._runner, self._decision = prefs, runner, decision
        self.grid = HoldsGrid()
        self.grid.opened.connect(self._explain)
        self.measure = MeasureSwitch(prefs)
        about = ElidedLabel(decision.spot.title, "muted")
        # The player's hold may be far down the list, so the best one is named above it too.
        self.best, self._best_cards = label("", "strong", tone="good"), SmallHand()
        self.set_body(
            row(
                label("All 32 holds", "heading"),
                (about, 1),
                self.best,
                self._best_cards,
                spacing=12,
            ),
            (Panel(self.grid, margin=6), 1),
            row(
                self.measure,
                label("Under each paying hand is the chance of ending on it.", "small"),
                None,
                button("Why?", self._explain),
                button("Close", self.accept, "primary"),
            ),
        )
        window = parent.window()
        self.resize(min(window.width() - 50, 1400), min(window.height() - 70, 860))
        self.grid.setFocus()
        self._task = Task(runner, self, Lane.GRADING)
        prefs.settings_changed.connect(self._ask)
        self._ask()

    def _ask(self) -> None:
        question = (*self._decision[:3], self.measure.measure(self._decision.spot))
        self._task.ask(tabulate, lambda: question, self._show)

    def _show(self, table: HoldsTable) -> None:
        self.grid.show_table(table)
        solution, best = table.solution, table.holds[0]
        title = name_hold(solution.deal, best.mask, solution.game).title
        self.best.setText(f"★ Best: {title}, {table.measure.value(best.ev)}")
        self._best_cards.show_hand(ShownHand(solution.deal, solution.game.deck, best.mask))

    def _explain(self) -> None:
        picked = self._decision._replace(chosen=self.grid.current_hold())
        WhyDialog(self._prefs, self._runner, self, picked).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = None if event.isAutoRepeat() else self._prefs.action_for(event)
        if action is Action.WHY:
            self._explain()
        elif action is Action.ALL_HOLDS or (action is Action.DEAL and self.grid.hasFocus()):
            self.accept()
        else:
            super().keyPressEvent(event)
