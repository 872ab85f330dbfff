"""Before a lesson: the lines that it teaches, with their examples and their terms."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.gui.keys import Action
from trainer.gui.preferences import Preferences
from trainer.gui.table.chart_card import ChartLines
from trainer.gui.widgets.controls import KeyButton, button, label
from trainer.gui.widgets.layout import GAP, Panel, clear, column, row, rule, scrolled
from trainer.practice.questions import RunPlan

_HOW = (
    "A chart is a numbered list of things to hold, best first. When two lines fit your hand, play "
    "the one with the smaller number. The lines that save most are taught first. In each example, "
    "the bright cards are the ones to hold."
)


class LessonView(QWidget):
    #: With the lesson's plan.
    start_requested = Signal(object)
    back_requested = Signal()

    def __init__(self, prefs: Preferences) -> None:
        super().__init__()
        self._prefs = prefs
        self.plan: RunPlan | None = None
        self.title, self.lines = label("", "title"), ChartLines("Lines to learn", 54)
        self._note = label("", "muted", wrap=True)
        self.start = KeyButton("Try them", lambda: self.start_requested.emit(self.plan), "primary")
        self.start.setFixedSize(190, 44)
        self.back = button("Back", self.back_requested.emit)
        footer = row((self._note, 1), self.back, self.start)
        self._terms = column(spacing=2)
        self._glossary = scrolled(column(self._terms, None))
        middle = row((self.lines, 3), (self._glossary, 2), spacing=2 * GAP)
        body = self.title, label(_HOW, "muted", wrap=True), rule(), (middle, 1), rule(), footer
        self.setLayout(column(Panel(*body, margin=18)))

    def show_lesson(self, plan: RunPlan) -> None:
        self.plan = plan
        self.title.setText(plan.title)
        self.lines.show_lines(plan.taught, self._prefs.spot.deck)
        clear(self._terms)
        for term, meaning in plan.terms:
            self._terms.addLayout(
                column(label(term, "strong"), label(meaning, "muted", wrap=True), 8, spacing=2)
            )
        self._glossary.setVisible(bool(plan.terms))
        self._note.setText(
            f"{plan.length} hands, with these lines beside you. A line is learned once you play "
            "it right four times in a row with no hint."
        )
        self.start.set_key(self._prefs.keys[Action.DEAL])

    def act(self, action: Action) -> None:
        if action is Action.DEAL:
            self.start.click()
