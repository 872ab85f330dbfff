"""Before a lesson: the lines that it teaches, with their examples."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.gui.keys import Action
from trainer.gui.preferences import Preferences
from trainer.gui.table.chart_card import ChartLines
from trainer.gui.widgets.controls import KeyButton, button, label
from trainer.gui.widgets.layout import GAP, Panel, clear, column, row, rule, scrolled
from trainer.practice.drills.drill import Drill

_HOW = (
    "A chart is a list of things to hold, best first. Read it from the top, and hold the cards of "
    "the first line that fits your hand. In each example, the bright cards are the ones to hold."
)


class LessonView(QWidget):
    start_requested = Signal()
    back_requested = Signal()

    def __init__(self, prefs: Preferences) -> None:
        super().__init__()
        self._prefs = prefs
        self.title, self.lines = label("", "title"), ChartLines("Lines to learn", 44)
        self._note = label("", "muted", wrap=True)
        self.start = KeyButton("Try them", self.start_requested.emit, "primary")
        self.start.setFixedSize(190, 44)
        footer = row((self._note, 1), button("Back", self.back_requested.emit), self.start)
        how = label(_HOW, "muted", wrap=True)
        self._terms = column(spacing=2)
        self._glossary = scrolled(column(self._terms, None))
        middle = row((self.lines, 3), (self._glossary, 2), spacing=2 * GAP)
        body = self.title, how, rule(), (middle, 1), rule(), footer
        self.setLayout(column(Panel(*body, margin=18)))

    def show_drill(self, drill: Drill) -> None:
        self.title.setText(drill.title)
        self.lines.show_lines(drill.taught, drill.questions[0].spot.deck)
        clear(self._terms)
        for term, meaning in drill.terms:
            self._terms.addLayout(
                column(label(term, "strong"), label(meaning, "muted", wrap=True), 8, spacing=2)
            )
        self._glossary.setVisible(bool(drill.terms))
        has_hints = any(question.hint for question in drill.questions)
        goal = "The first come with hints; get the rest" if has_hints else "Get them"
        self._note.setText(
            f"{len(drill.questions)} hands, with these lines beside you. "
            f"{goal} right, and the lines are learned. {drill.note}"
        )
        self.start.set_key(self._prefs.keys[Action.DEAL])

    def act(self, action: Action) -> None:
        if action is Action.DEAL:
            self.start_requested.emit()
