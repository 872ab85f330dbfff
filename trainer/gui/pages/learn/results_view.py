"""After a run: the table that every run has, under what it changed and what comes next."""

from PySide6.QtWidgets import QWidget

from trainer.app.course import Outcome
from trainer.app.course_words import advice
from trainer.gui.keys import Action
from trainer.gui.level.current import CurrentLevel
from trainer.gui.level.headline import LevelHeadline
from trainer.gui.links import Links
from trainer.gui.preferences import Preferences
from trainer.gui.run.report import RunReport
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.layout import boxed, column
from trainer.gui.workers.runner import Runner
from trainer.practice.clock import Clock
from trainer.practice.course import Step
from trainer.practice.run import Run


class ResultsView(QWidget):
    def __init__(
        self, prefs: Preferences, runner: Runner, links: Links, clock: Clock, levels: CurrentLevel
    ) -> None:
        super().__init__()
        self._prefs = prefs
        self.report = RunReport(prefs, runner, links, clock)
        self.level = LevelHeadline(prefs, levels)
        self.news, self.why = label("", "lead", wrap=True), label("", "muted", wrap=True)
        self.next = label("", "strong", tone="accent")
        self._advice = boxed(column(self.next, self.why, spacing=2))
        self.back, self.more_hands = button("Back"), button("More hands")
        self.report.buttons.addWidget(self.back)
        self.report.buttons.addWidget(self.more_hands)
        for each in (self.level, self.news, self._advice):
            self.report.heading.addWidget(each)
        self.setLayout(column((self.report, 1)))

    def show_run(self, run: Run, *, repeats: bool) -> None:
        """With `repeats`, the main button starts another such drill, and not the next step."""
        plan = run.plan
        planned, go_on = 0 if run.is_exam else plan.length, "Again" if repeats else "Continue"
        self.report.show_hands(plan.title, run.records, planned, go_on)
        self.level.setVisible(run.is_exam)
        self._show_advice("", "")
        self._advice.setVisible(not repeats)
        self.news.hide()
        self.more_hands.hide()

    def show_outcome(self, outcome: Outcome) -> None:
        progress = outcome.progress
        if outcome.exam_records:
            is_next = progress.needs_more_exam_hands and progress.next_step is Step.EXAM
            go_on = self.more_hands.text() if is_next else "Continue"
            self.report.show_hands(self.report.title.text(), outcome.exam_records, go_on=go_on)
            self.more_hands.setVisible(progress.needs_more_exam_hands and not is_next)
        self.news.setText(" ".join(outcome.news))
        self.news.setVisible(bool(outcome.news))
        self._show_advice(*advice(progress, self._prefs.machine, self._prefs.settings.currency))

    def _show_advice(self, what: str, why: str) -> None:
        self.next.setText(what)
        self.why.setText(why)

    def act(self, action: Action) -> None:
        self.report.act(action)
