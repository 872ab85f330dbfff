"""The course: one button for the most useful next thing, and under it every step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from trainer.app.course import DueElsewhere
from trainer.app.course_words import StepWords, advice, step_words
from trainer.gui.keys import Action
from trainer.gui.level.past_exams import PastExams
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import KeyButton, as_caption, button, label, set_tone
from trainer.gui.widgets.layout import GAP, Panel, boxed, column, row, rule, scrolled
from trainer.practice.course import CourseProgress, Step

_STEPS = {
    Step.TOUR: ("The machine", "What pays, which machine to choose, and how much to bet."),
    Step.LESSON: ("Your chart", "What to hold, a few lines at a time, with hints that fade."),
    Step.PRACTICE: ("Real deals", "Ordinary hands, with your chart beside you."),
    Step.HABITS: ("Your habits", "Mistakes that repeat, drilled as they come due."),
    Step.EXAM: ("The exam", "What your play costs, and whether you are ready."),
    Step.CASINO: ("The casino", "A card to carry, and the money to bring."),
}
_BUTTON_PX, _ELSEWHERE_PX, _PAST_EXAMS_PX = 150, 300, 130


class _StepRow(QWidget):
    def __init__(self, step: Step, take: Callable[[Step], object], other: QWidget | None) -> None:
        super().__init__()
        self._step, self._number = step, list(_STEPS).index(step) + 1
        title, about = _STEPS[step]
        self._mark, self.status = label("", "heading"), label()
        self._mark.setFixedWidth(22)
        self.button = button("", partial(take, step))
        slot = boxed(row(self.button))  # It keeps its room when there is nothing to do.
        slot.setFixedWidth(_BUTTON_PX)
        words = column(None, label(title, "heading"), label(about, "muted"), None, spacing=0)
        others = [other] if other else []
        self.setLayout(row(self._mark, (words, 1), self.status, *others, slot, spacing=GAP))

    def show_progress(self, progress: CourseProgress, words: StepWords) -> None:
        is_next, is_done = progress.next_step is self._step, progress.is_done(self._step)
        status, action = words
        self._mark.setText("▶" if is_next else "✓" if is_done else str(self._number))
        self.status.setText(status)
        for each in (self._mark, self.status):
            set_tone(each, "accent" if is_next else "good" if is_done else "muted")
        self.button.setText(action)
        self.button.setAccessibleName(f"{_STEPS[self._step][0]}: {action}")
        self.button.setVisible(bool(action))


class CourseView(QWidget):
    #: With the step, or None for the next one.
    step_requested = Signal(object)
    trip_requested = Signal()
    discard_requested = Signal()

    def __init__(self, prefs: Preferences, past_exams: PastExams) -> None:
        super().__init__()
        self._prefs, self.past_exams = prefs, past_exams
        self.what, self.why = label("", "title", wrap=True), label("", "lead", wrap=True)
        self.go_on = KeyButton("Continue", partial(self.step_requested.emit, None), "primary")
        self.go_on.setFixedSize(210, 52)
        self.go_on.set_key(prefs.keys[Action.DEAL])
        self.discard = button("Discard it", self.discard_requested.emit, "quiet")
        self.trip = button("Plan my trip", self.trip_requested.emit)
        self.trip.setFixedWidth(_BUTTON_PX)
        self.elsewhere = button("", role="quiet")
        others = {Step.HABITS: self.elsewhere, Step.EXAM: self.discard, Step.CASINO: self.trip}
        self.rows = {
            step: _StepRow(step, self.step_requested.emit, others.get(step)) for step in _STEPS
        }
        listing = Panel(spacing=3)
        for each in self.rows.values():
            if listing.body.count():
                listing.body.addWidget(rule())
            listing.body.addWidget(each, 1)
        self._past = Panel(past_exams, title="Past exams")
        past_exams.setFixedHeight(_PAST_EXAMS_PX)
        self._steps = boxed(column((listing, 1), self._past, spacing=GAP))
        lead = row((column(self.what, self.why, spacing=4), 1), self.go_on, spacing=2 * GAP)
        self.setLayout(column(Panel(lead, margin=18), (scrolled(self._steps), 1), spacing=GAP))
        self.what.setText("Finding your place…")
        self._steps.hide()

    def show_progress(self, progress: CourseProgress) -> None:
        money = self._prefs.machine, self._prefs.settings.currency
        what, why = advice(progress, *money)
        self.what.setText(what)
        self.why.setText(why)
        self.go_on.set_key(self._prefs.keys[Action.DEAL])
        for step, each in self.rows.items():
            each.show_progress(progress, step_words(progress, step, *money))
        self.discard.setVisible(progress.paused_hands is not None)
        self._past.setVisible(progress.exams > 0)
        self._steps.show()

    def show_elsewhere(self, due: DueElsewhere | None) -> None:
        words = f"Go to {due.machine.title} ({due.habits:,} due)" if due else ""
        fitted = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, _ELSEWHERE_PX)
        self.elsewhere.setText(as_caption(fitted))
        self.elsewhere.setVisible(due is not None)

    def act(self, action: Action) -> None:
        if action is Action.DEAL:
            self.go_on.click()
