"""Beside the machine during a run: how far it has come, and the chart's lines."""

from collections.abc import Callable
from math import ceil

from PySide6.QtWidgets import QProgressBar

from trainer.gui.links import Links
from trainer.gui.preferences import Preferences
from trainer.gui.table.chart_card import CardSlot, ChartLines
from trainer.gui.table.recent import RecentHands
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.layout import Panel, Stat, boxed, column, row, rule
from trainer.gui.widgets.marks import Marks
from trainer.gui.workers.runner import Runner
from trainer.practice.questions import Feedback
from trainer.practice.run import Run
from trainer.practice.table import Table

_CLOCK_STEPS, _EXAMPLE_PX = 1000, 30


class RunPanel(Panel):
    def __init__(
        self,
        table: Table,
        prefs: Preferences,
        runner: Runner,
        links: Links,
        end: Callable[[], object],
    ) -> None:
        self._prefs = prefs
        self.title, self.count = label("", "heading", wrap=True), label("", "strong")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Hands answered")
        self.right, self.cost, self._marks = Stat("Right"), Stat("Mistakes cost"), Marks(rows=2)
        self._score = boxed(column(self._marks, row(self.right, self.cost)))
        self.time_left, self._time_bar = Stat("Time left"), QProgressBar(textVisible=False)
        self._time_bar.setAccessibleName("Time left")
        self._time_bar.setRange(0, _CLOCK_STEPS)
        self._clock = boxed(column(self.time_left, self._time_bar, spacing=4))
        self.recent = RecentHands(table, prefs, links)
        self.taught = ChartLines("Lines being taught", _EXAMPLE_PX)
        usual = boxed(column((self.taught, 1), (self.recent, 1)))
        self.card = CardSlot(usual, table, prefs, runner)
        self.end_button = button("", end)
        super().__init__(
            self.title, self.count, self._progress, self._score, self._clock, rule(),
            (self.card, 1), self.end_button, spacing=6, margin=10,
        )  # fmt: skip

    def begin(self, run: Run) -> None:
        plan = run.plan
        self.title.setText(plan.title)
        self._progress.setRange(0, plan.length)
        self._clock.setVisible(run.clock_s > 0)
        self.taught.setVisible(bool(plan.taught))
        self.recent.setVisible(plan.feedback is Feedback.AFTER_EACH_HAND and not plan.taught)
        end = "End the test now" if run.is_test else "End here"
        self.end_button.setText("Pause, and finish later" if run.is_exam else end)

    def show_run(self, run: Run) -> None:
        plan, round_ = run.plan, run.table.round
        length = f"at most {plan.length:,}" if run.is_exam else f"{plan.length:,}"
        self.count.setText(f"Hand {run.dealt:,} of {length}")
        self._progress.setValue(run.dealt - bool(run.table.open_round))
        has_lines = bool(plan.taught) or self._prefs.settings.show_card
        # A chart's lines need the room that the score takes.
        shows_score = plan.feedback is Feedback.AFTER_EACH_HAND and not has_lines
        self._score.setVisible(shows_score)
        self._progress.setVisible(not shows_score)
        if shows_score:
            self._show_score(run)
        if question := run.question:
            self.taught.show_lines(plan.taught, question.spot.deck)
            is_told = bool(question.hint or (round_ and round_.verdict))
            self.taught.light(question.line if is_told else None)
        self.card.refresh()

    def show_time(self, left_s: float, allowed_s: int) -> None:
        self._time_bar.setValue(round(_CLOCK_STEPS * left_s / allowed_s))
        words = f"{ceil(left_s)} s" if left_s else "Time ran out"
        self.time_left.show_value(words, tone="" if left_s > 2 else "warn")

    def _show_score(self, run: Run) -> None:
        score = run.score
        self._marks.show_marks(score.missed, run.remaining + bool(run.table.open_round))
        self.right.show_value(f"{score.right:,} of {score.hands:,}" if score.hands else "–")
        self.cost.show_value(self._prefs.cost(score.cost_micros) if score.hands else "–")
        self.recent.refresh()
