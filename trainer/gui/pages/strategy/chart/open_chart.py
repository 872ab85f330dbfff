"""Keeps the chart editor's report up to date, and finds what each preset costs."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.app.chart_editing.editor import ChartEditor, ChartQuestion, OwnChart
from trainer.app.charts import open_charts
from trainer.errors import InputError
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.dialogs import attempt, confirm
from trainer.gui.workers.runner import Failed, Lane, Runner, Task
from trainer.strategy.charts.presets import PRESETS, ChartPreset, known_report
from trainer.strategy.charts.report import BandReport, ChartReport
from trainer.strategy.charts.rules import Chart


class _ReportTask:
    """Reads the disk cache first, so that a known chart need not wait for the analysis process."""

    def __init__(self, runner: Runner, owner: QObject) -> None:
        self._reading, self._making = Task(runner, owner, Lane.THREAD), Task(runner, owner)

    @property
    def is_running(self) -> bool:
        return self._reading.is_running or self._making.is_running

    def ask(
        self,
        question: ChartQuestion,
        done: Callable[[ChartReport], object],
        failed: Failed,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        def make_if_unknown(report: ChartReport | None) -> None:
            if report:
                done(report)
            else:
                self._making.ask(open_charts, lambda: question, done, failed, progress)

        self.cancel()
        self._reading.ask(known_report, lambda: question, make_if_unknown, failed)

    def cancel(self) -> None:
        self._reading.cancel()
        self._making.cancel()


class OpenChart(QObject):
    changed = Signal()
    progressed = Signal(float)
    #: The player's kept chart is another, or is gone.
    kept_changed = Signal()

    def __init__(self, prefs: Preferences, runner: Runner, page: QWidget) -> None:
        super().__init__(page)
        self._prefs, self._runner, self._page = prefs, runner, page
        self._task, self._next_cost = _ReportTask(runner, self), _ReportTask(runner, self)
        self.editor = ChartEditor(prefs.machine.glass)
        #: The lines and the loss of each preset that is known.
        self.costs: dict[ChartPreset, tuple[int, Fraction]] = {}
        self.failure = ""

    @property
    def is_busy(self) -> bool:
        return self._task.is_running

    @property
    def band(self) -> BandReport | None:
        return self.editor.report.bands[self.editor.place] if self.editor.report else None

    def hourly(self, share: figures.Number) -> str:
        return self._prefs.cost(self._prefs.machine.hourly_micros(share))

    def load(self) -> None:
        """Take up the current game, and whatever is now stored for it."""
        before, self.editor = self.editor, self.editor.reloaded(self._prefs.machine.glass)
        if (self.editor.spot, self.editor.starts) != (before.spot, before.starts):
            self.costs = {}
        if self.editor.kept != before.kept:
            self.kept_changed.emit()
        if self.editor is before and self.is_busy:  # The search goes on.
            self.changed.emit()
        else:
            self._work_out()

    def open(self, source: ChartPreset | OwnChart) -> None:
        self.editor.open(source)
        self._work_out()

    def choose_bands(self, starts: tuple[int, ...] | None) -> None:
        self.costs = {}
        self.editor.choose_bands(starts)
        self._work_out()

    def turn_to(self, place: int) -> None:
        self.editor.place = place
        self.changed.emit()

    def edit(self, chart: Chart, then: Callable[[], object]) -> None:
        def make() -> None:
            self.store(lambda: self.editor.edit(chart))
            then()

        if (earlier := self.editor.edits) and self.editor.editing_loses_edits:
            text = f"You have edits that you did not keep: “{earlier.title}”. They will be lost."
            confirm(self._page, "Edit this chart instead?", text, "Discard them", make)
        else:
            make()

    def store(self, change: Callable[[], object]) -> None:
        """Call one of the editor's methods that change what is stored."""
        kept = self.editor.kept
        attempt(self._page, "Your chart could not be changed", change)
        if self.editor.kept != kept:
            self.kept_changed.emit()
        self._work_out()

    def cancel(self) -> None:
        self._task.cancel()
        self.stop_costing()
        self.changed.emit()

    def stop_costing(self) -> None:
        self._next_cost.cancel()

    def _work_out(self) -> None:
        def done(report: ChartReport) -> None:
            self.editor.receive(report)
            self.changed.emit()
            self._cost_next_preset()

        def failed(error: Exception) -> None:
            self.editor.report, self.failure = None, str(error)
            self.changed.emit()
            self._tell_if_unexpected(error)

        self.failure = ""
        self.stop_costing()
        self._task.ask(self.editor.question, done, failed, self.progressed.emit)
        self.progressed.emit(0)
        self.changed.emit()

    def _cost_next_preset(self) -> None:
        preset = next((preset for preset in PRESETS if preset not in self.costs), None)
        if preset is None or not self._page.isVisible():
            return

        def done(report: ChartReport) -> None:
            self.costs[preset] = report.cost
            self.changed.emit()
            self._cost_next_preset()

        question = self.editor.question._replace(preset=preset, known=None)
        self._next_cost.ask(question, done, self._tell_if_unexpected)

    def _tell_if_unexpected(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            self._runner.failed.emit(error)
