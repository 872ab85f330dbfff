"""Look up a hand: any five cards, and all 32 ways to play them."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget

from trainer import figures
from trainer.app.hand_lookup import after_clicking, hand_answer, needs_whole_game, read_typed_hand
from trainer.errors import InputError
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.page import Page
from trainer.gui.pages.strategy.hand.deck_picker import DeckPicker
from trainer.gui.pages.strategy.hand.state_entry import StateEntry
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.answer import Answer
from trainer.gui.widgets.controls import button, set_tone
from trainer.gui.widgets.holds_grid import HoldsGrid, HoldsTable, tabulate
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, column, row
from trainer.gui.widgets.measure_switch import MeasureSwitch
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.rules.cards import HAND_SIZE, Card, Hand, hand_text
from trainer.rules.spot import Spot
from trainer.solver.returns import cached_return

if TYPE_CHECKING:
    from trainer.solver.hand import Solution

_EXAMPLE, _QUESTION = "Jh Qh Qs Kd Ah", "What should I hold?"
_ANSWER_PX = 56


class HandPage(Page):
    def __init__(self, prefs: Preferences, runner: Runner, links: Links) -> None:
        super().__init__()
        self._prefs, self._links = prefs, links
        self.solution: Solution | None = None
        self._cards: Hand = ()
        self._task, self._solving = Task(runner, self, Lane.GRADING), Task(runner, self)
        self.measure = MeasureSwitch(prefs)
        self.state = StateEntry()
        self.entry = QLineEdit(placeholderText=f"Type or paste five cards: {_EXAMPLE}")
        self.entry.setProperty("role", "large")
        self.entry.setAccessibleName("Five cards")
        self.entry.setClearButtonEnabled(True)
        self.picker, self.cards = DeckPicker(), SmallHand(height=72)
        self.answer = Answer()
        self.grid = HoldsGrid()
        self.play = button("Play this hand", self._play, "primary")
        self.why = button("Why?", lambda: self.act(Action.WHY))
        self.lab = button("Open hold in the Lab", self._open_in_lab)
        example = button("Try an example", lambda: self.entry.setText(_EXAMPLE))
        empty = EmptyState(
            "Any hand, solved exactly",
            "Enter five cards to see what each of the 32 holds is worth, and how it can end.",
            example,
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(empty)
        self._stack.addWidget(self.grid)
        actions = column(None, row(self.play, self.why), self.lab, None, spacing=6)
        entering = column(self.entry, self.state, row(self.cards, None, actions))
        top = Panel(row((entering, 1), self.picker, spacing=2 * GAP), margin=10)
        # The same height for any answer, so that the deck stays put while cards are clicked.
        self.answer.setFixedHeight(_ANSWER_PX)
        answer = row((self.answer, 1), self.measure)
        self.setLayout(column(answer, top, (Panel(self._stack, margin=6), 1)))

        self.entry.textChanged.connect(self.refresh)
        self.state.changed.connect(self.refresh)
        self.entry.returnPressed.connect(self._finish_typing)
        self.picker.picked.connect(self._toggle)
        self.grid.opened.connect(lambda: self.act(Action.WHY))
        self.refresh_on(prefs.machine_changed, prefs.settings_changed)

    def refresh(self) -> None:
        spot, text = self._prefs.spot, self.entry.text()
        self._task.cancel()
        self._solving.cancel()
        self.state.show_for(spot)
        self._show_table(None)
        self._cards, problem = read_typed_hand(text, spot.deck)
        try:
            spot = self.state.spot_from(spot)
        except InputError as error:
            problem = problem or str(error)
        self.picker.show_deck(spot.deck, self._cards)
        self.cards.show_hand(ShownHand(self._cards, spot.deck))
        missing = HAND_SIZE - len(self._cards)
        if problem:
            self._say(_QUESTION, problem, "warn")
        elif missing:
            wanted = figures.counted(missing, "more card" if text else "card")
            self._say(_QUESTION, f"Type or click {wanted}.")
        elif needs_whole_game(spot):
            self._say(_QUESTION, "Solving the whole game first…")
            self._solving.ask(cached_return, lambda: (spot,), lambda _return: self._solve(spot))
        else:
            self._say(_QUESTION, "Working it out…")
            self._solve(spot)

    def _solve(self, spot: Spot) -> None:
        measure = self.measure.measure(spot)
        self._task.ask(tabulate, lambda: (self._cards, spot, None, measure), self._show_table)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """With a hand solved, Esc leads to its holds, where the keys of the table work."""
        (self.grid if self.solution else self.entry).setFocus()

    def act(self, action: Action) -> None:
        if action is Action.WHY and (solved := self.solution):
            decision = Decision(solved.deal, solved.spot, self.grid.current_hold())
            self._links.look_into(decision, action, self)

    def _show_table(self, table: HoldsTable | None) -> None:
        self.solution = solution = table.solution if table else None
        if solution is None and self.grid.hasFocus():
            self.entry.setFocus()
        self._stack.setCurrentIndex(int(solution is not None))
        for control in (self.play, self.why, self.lab):
            control.setEnabled(solution is not None)
        if table and solution:
            self.grid.show_table(table)
            best = solution.best[0].mask
            self.cards.show_hand(ShownHand(solution.deal, solution.game.deck, best))
            self._say(*hand_answer(solution, self._prefs.machine, self._prefs.settings.currency))
            self._links.answer_shown(solution.deal)

    def _say(self, headline: str, status: str, tone: str = "muted") -> None:
        self.answer.say(headline, status)
        set_tone(self.answer.detail, tone)

    def _toggle(self, card: Card) -> None:
        self.entry.setText(hand_text(after_clicking(self._cards, card)))

    def _finish_typing(self) -> None:
        if self.solution:
            self.grid.setFocus()

    def _play(self) -> None:
        if self.solution:
            self._links.to_play().deal_hand(self._cards, self.solution.spot)

    def _open_in_lab(self) -> None:
        if self.solution and (hold := self.grid.current_hold()) is not None:
            self._links.to_lab().open_hold(self.solution, hold)
