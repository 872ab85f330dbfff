"""Typing a line of a chart, with completion, and seeing what it would do."""

from collections.abc import Callable
from typing import TypeAlias

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from trainer import figures
from trainer.app.charts import price_charts
from trainer.errors import InputError
from trainer.gui.pages.strategy.chart.open_chart import OpenChart
from trainer.gui.widgets.controls import button, label, set_tone
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.layout import GAP, column, row
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.gui.workers.runner import Runner, Task
from trainer.strategy.charts import edit
from trainer.strategy.charts.reading import completions, read_line
from trainer.strategy.charts.report import ChartReport
from trainer.strategy.charts.rules import Chart
from trainer.strategy.charts.wording import line_text

#: Called with the edited chart and the place of its new line.
OnDone: TypeAlias = Callable[[Chart, int], object]


class LineDialog(Dialog):
    """Adds a line above the one at `place`, or retypes that one."""

    def __init__(
        self,
        parent: QWidget,
        runner: Runner,
        opened: OpenChart,
        place: int,
        on_done: OnDone,
        *,
        retype: bool,
    ) -> None:
        title = f"Retype line {place + 1}" if retype else f"Add a line above line {place + 1}"
        super().__init__(parent, title)
        editor = opened.editor
        assert editor.report
        self._before, self._band, self._hourly = editor.report, editor.place, opened.hourly
        self._chart, self._place = self._before.bands[self._band].chart, place
        self._change, self._on_done = edit.replaced if retype else edit.added, on_done
        self._edited: Chart | None = None
        self._task, self._phrases = Task(runner, self), QStringListModel(self)
        self.entry = QLineEdit(placeholderText="Such as “three aces”, “suited K-10” or “SF4i”")
        self.entry.setAccessibleName("The line")
        # As the field's own completer, it would pick a phrase, and Enter would change the line.
        self.completer = QCompleter(self._phrases, self)
        self.completer.setWidget(self.entry)
        self.completer.activated.connect(self.entry.setText)
        self.example = SmallHand(height=44)
        self.reading, self.cost = label("", "strong", wrap=True), label("", "muted", wrap=True)
        self.yes = button("Change the line" if retype else "Add the line", self._finish, "primary")
        self.yes.setDefault(True)
        # The answer is above the field, where the list of completions does not cover it.
        self.set_body(
            label(title, "heading"),
            (row((column(None, self.reading, self.cost, None), 1), self.example, spacing=GAP), 1),
            self.entry,
            row(None, button("Cancel", self.reject), self.yes),
        )
        self.resize(680, 280)
        self.entry.setText(line_text(self._chart.lines[place], self._chart) if retype else "")
        self.entry.textEdited.connect(self._complete)
        self.entry.textChanged.connect(self._read)
        self.entry.setFocus()
        self._read()

    def _complete(self, typed: str) -> None:
        wilds, game = self._chart.lines[self._place].wilds, self._before.spot.game
        self._phrases.setStringList(completions(typed, wilds, self._chart, game))
        self.completer.complete()

    def _read(self) -> None:
        self._task.cancel()
        self._edited = None
        self.example.show_hand(None)
        text, chart = self.entry.text().strip(), self._chart
        said, note, tone = "", "Type it in words or in shorthand.", ""
        try:
            if text:
                line = read_line(
                    text, chart.lines[self._place].wilds, chart, self._before.spot.game
                )
                self._edited = self._change(chart, self._place, line)
                said, note = line_text(line, chart), "Playing every deal…"
                question = (
                    self._before.charts.with_chart(self._band, self._edited),
                    self._before.spot,
                )
                self._task.ask(price_charts, lambda: question, self._show_price)
        except InputError as error:
            note, tone = str(error), "warn"
        self.reading.setText(said)
        self.cost.setText(note)
        set_tone(self.cost, tone)
        self.yes.setEnabled(self._edited is not None)

    def _show_price(self, report: ChartReport) -> None:
        line, gain = report.bands[self._band].lines[self._place], self._before.loss - report.loss
        if line.example.deal:
            deal, hold = line.example
            self.example.show_hand(ShownHand(deal, self._chart.deck, hold))
        used = "It is never used: a line above it always matches first."
        if line.frequency:
            used = f"It is used on {figures.one_in(line.frequency)} deals."
        effect = f"{'saves' if gain > 0 else 'costs'} {self._hourly(abs(gain))} an hour"
        self.cost.setText(f"{used} The change {effect if gain else 'costs nothing'}.")

    def _finish(self) -> None:
        if self._edited:
            self.accept()
            self._on_done(self._edited, self._place)
