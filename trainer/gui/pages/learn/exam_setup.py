"""Setting up the exam, with the game's past exams and tests."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from trainer import figures
from trainer.app.course import PastResult, marks
from trainer.gui.pages.learn.setup import Services, Setup
from trainer.gui.widgets.controls import DropDown, ElidedLabel, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import column, row
from trainer.practice.exam.result import MAX_HANDS, ExamState
from trainer.storage import learning

if TYPE_CHECKING:
    from trainer.gui.widgets.plot import Plot

_COLUMNS = (
    Column("When"),
    Column("What"),
    Column("You gave up", figures=True, tip="Of your bets, against perfect play."),
    Column("Range", figures=True, tip="It holds the true figure about 9 times in 10."),
    Column("Verdict", stretch=True),
)
_BARS_POINTS = (0.05, 0.1, 0.2, 0.3, 0.5, 1.0)


class ExamSetup(Setup):
    TITLE, SUMMARY = "The exam", "Are you ready?"
    ABOUT = (
        f"{MAX_HANDS} hands, about 15 minutes, each picked from your answers so far. It gives "
        "nothing away until the end, and you can pause it."
    )
    IS_DRILL = False

    #: The player opened a past exam.
    result_requested = Signal(object)

    def __init__(self, kit: Services) -> None:
        super().__init__(kit)
        self._marks: list[PastResult] = []
        self.bar: DropDown[float] = DropDown("The most that a ready player gives up")
        self.bar.chosen.connect(lambda points: kit.prefs.update_settings(ready_points=points))
        self.status = ElidedLabel("", "strong")
        self.restart = button("Throw it away", self._restart, "quiet")
        self.restart.hide()
        self.grid = Grid("Past exams and tests", _COLUMNS)
        self.grid.opened.connect(self._open)
        self._listing = column((self.grid, 1))
        controls = row(
            label("Ready is losing", "muted"), self.bar, 8, (self.status, 1), self.restart
        )
        self.set_body(controls, listing=self._listing)

    @cached_property
    def plot(self) -> "Plot":
        from trainer.gui.widgets.plot import Plot

        plot = Plot(
            "What you gave up in each exam and test",
            "Oldest first; lower is better",
            lambda place: f"{place:.0f}" if place == round(place) else "",
            lambda share: f"{100 * share:g}%",
        )
        self._listing.insertWidget(0, plot, 1)
        return plot

    def refresh(self) -> None:
        points = self.kit.prefs.settings.ready_points
        bars = [(each, f"at most {each:g}%") for each in sorted({*_BARS_POINTS, points})]
        self.bar.show_options(bars, points)
        self.load(marks, lambda found: self._show(*found))

    def _restart(self) -> None:
        self.kit.keep(partial(learning.keep_paused, self.kit.prefs.spot, None), self.refresh)

    def _open(self, place: int) -> None:
        if result := self._marks[-1 - place].exam:
            self.result_requested.emit(result)

    def _show(self, found: list[PastResult], sheet: ExamState | None) -> None:
        self._marks = found
        self.status.setText(f"Paused at {len(sheet.answers)} of {sheet.hands}" if sheet else "")
        self.restart.setVisible(sheet is not None)
        self.caption_changed.emit("Go on" if sheet else "Start the exam")
        self.grid.show_rows([self._cells(mark) for mark in reversed(found)])
        if found:
            self._draw(found)
        else:
            self.say(
                "No exams or tests in this game yet",
                "Each one will be listed and plotted here, with those from Play’s Test mode.",
            )

    def _cells(self, mark: PastResult) -> list[Cell | str]:
        day, exam = mark.time.astimezone(), mark.exam
        verdict = (
            Cell("✓ Passed", tone="good") if mark.is_passed else Cell("✗ Not yet", tone="warn")
        )
        if exam and exam.is_ready(self.kit.prefs.settings.ready_loss):
            verdict = Cell("✓ Ready", tone="good", tip="Double-click for the report.")
        elif exam:
            verdict = Cell("✗ Not yet", tone="warn", tip="Double-click for the report.")
        return [
            f"{day:%b} {day.day}, {day.year}",
            f"{'Exam' if exam else 'Test'}, {figures.counted(mark.hands, 'hand')}",
            figures.percent(mark.loss),
            f"{100 * exam.low:.2f} to {figures.percent(exam.high)}" if exam else "",
            verdict,
        ]

    def _draw(self, found: list[PastResult]) -> None:
        plot, bar = self.plot, self.kit.prefs.settings.ready_loss
        plot.clear()
        for is_exam, role, name in ((True, "accent", "Exams"), (False, "info", "Tests")):
            points = [(n, m.loss) for n, m in enumerate(found, 1) if bool(m.exam) == is_exam]
            if points:
                plot.points([n for n, _ in points], [loss for _, loss in points], role, name)
        for place, mark in enumerate(found, 1):
            if mark.exam:
                plot.line([place, place], [mark.exam.low, mark.exam.high])
        plot.line([0.5, len(found) + 0.5], [bar, bar], "good", "Ready", dashed=True)
