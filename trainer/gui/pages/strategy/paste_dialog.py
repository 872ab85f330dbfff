"""Pasting a chart: the text on one side, and how each row was read on the other."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from trainer import figures
from trainer.app.chart_editing import pasting
from trainer.app.chart_editing.costs import an_hour, returns_text
from trainer.app.chart_editing.editor import is_own_work
from trainer.app.charts import saved_player_chart
from trainer.errors import InputError
from trainer.gui.pages.strategy.keeping import keep_carefully
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, button, label, set_tone
from trainer.gui.widgets.dialogs import Dialog, choose_file
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, boxed, column, row, rule, scrolled
from trainer.gui.widgets.paste_box import PasteBox
from trainer.gui.widgets.small_hand import ShownHand
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.rules.machine import Machine
from trainer.strategy.charts.reading import LEAVE_OUT, Row

_FILES = "Charts (*.txt *.md *.csv *.html *.htm *.json);;All files (*)"
_PROMPT = (
    "Paste or type a chart, best hold first, or drop a file here.\n\n"
    "1. Royal flush, straight flush or quads\n2. Four cards to a royal\n…\n\n"
    "Shorthand works too:\nRF4\nSF4i\nQJs"
)
_COLUMNS = (Column("Your row", stretch=True), Column("Read as", stretch=True), Column("Example"))
_WARNINGS_PX = 52


class PasteDialog(Dialog):
    """Makes the chart the player's own for the machine's game, and then calls `on_kept`."""

    def __init__(
        self,
        parent: QWidget,
        prefs: Preferences,
        runner: Runner,
        machine: Machine,
        on_kept: Callable[[], object],
    ) -> None:
        super().__init__(parent, "Paste a chart")
        self._machine, self._currency, self._on_kept = machine, prefs.settings.currency, on_kept
        self._runner, self._task = runner, Task(runner, self)
        self._opening = Task(runner, self, Lane.THREAD)
        self._answers: pasting.Answers = {}
        self._text = ""
        self.pasted: pasting.PastedChart | None = None
        self.source = PasteBox("The chart as text", _PROMPT)
        self.message = EmptyState("", "")
        self.headline, self.warnings = label("", "strong", wrap=True), label(wrap=True, tone="warn")
        self._warnings = scrolled(self.warnings)
        self._warnings.setFixedHeight(_WARNINGS_PX)
        self.grid = Grid("Each row and its reading", _COLUMNS, row_px=38)
        self.grid.setWordWrap(True)
        self.question, self.suggestions = label(wrap=True), DropDown[str]("The nearest phrases")
        self.typed = QLineEdit(placeholderText="Type what it means, then Enter")
        self.typed.setAccessibleName("What this row means")
        self.leave_out = button("Leave it out", lambda: self._answer(LEAVE_OUT))
        self.keep = button("Make it my chart", self._keep, "primary")
        answering = row(self.suggestions, (self.typed, 1), self.leave_out)
        reading = column(
            self.headline, self._warnings, (self.grid, 1), rule(), self.question, answering
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(self.message)
        self._stack.addWidget(boxed(reading))
        choose = partial(choose_file, self, "Open a chart", _FILES, self.open_file)
        self.set_body(
            label(f"Your chart for {machine.game.name}", "heading", wrap=True),
            (row((self.source, 3), (Panel(self._stack, margin=10), 7), spacing=GAP), 1),
            row(button("Open a file…", choose), None, button("Cancel", self.reject), self.keep),
        )
        window = parent.window()
        self.resize(min(1160, window.width() - 60), min(720, window.height() - 50))
        self.source.accept_drops_on(self)
        self.source.text_given.connect(self._read)
        self.source.file_given.connect(self.open_file)
        self.grid.picked.connect(self._show_question)
        self.suggestions.chosen.connect(self._answer)
        self.typed.returnPressed.connect(lambda: self._answer(self.typed.text().strip() or None))
        self.source.setFocus()
        self._read("")

    def open_file(self, path: Path) -> None:
        self._task.cancel()
        self._say("Reading…", "")
        self._opening.ask(pasting.text_of_file, lambda: (path,), self.source.give, self._refuse)

    def _read(self, text: str) -> None:
        self._text = text
        self._opening.cancel()
        self.keep.setEnabled(False)
        if not text.strip():
            self._task.cancel()
            self._say("The reading appears here", "Each row is shown with an example, to check.")
            return
        if self.pasted is None:
            self._say("Reading…", "")
        question = text, self._machine.glass, self._answers
        self._task.ask(pasting.read_pasted, lambda: question, self._show, self._refuse)

    def _refuse(self, error: Exception) -> None:
        cause = f"{error.strerror}." if isinstance(error, OSError) else str(error)
        self._say("⚠ This cannot be read", cause)
        if not isinstance(error, InputError | OSError):
            self._runner.failed.emit(error)

    def _say(self, title: str, text: str) -> None:
        self.pasted = None
        self.keep.setEnabled(False)
        self.message.title.setText(title)
        self.message.text.setText(text)
        self._stack.setCurrentWidget(self.message)

    def _show(self, pasted: pasting.PastedChart) -> None:
        self.pasted, rows, picked = pasted, pasted.reading.rows, self.grid.current() or 0
        if report := pasted.report:
            cost = an_hour(report.loss, self._machine, self._currency)
            self.headline.setText(f"This chart gives up {cost}. It returns {returns_text(report)}.")
        else:
            count = figures.counted(len(pasted.reading.questions), "row needs", "rows need")
            self.headline.setText(f"{count} your answer.")
        self.warnings.setText("\n".join(f"⚠ {each}" for each in pasted.reading.warnings))
        self._warnings.setVisible(bool(pasted.reading.warnings))
        self._stack.setCurrentIndex(1)
        self.grid.show_rows([self._cells(each) for each in rows])
        asked = (at for at, each in enumerate(rows) if each.question)
        self.grid.pick(next(asked, min(picked, len(rows) - 1)))
        self.keep.setEnabled(report is not None)

    def _cells(self, read: Row) -> list[Cell | str]:
        meaning = Cell(read.reading, tip=read.reading)
        if read.question:
            meaning = Cell("? Needs your answer", tone="warn", bold=True, tip=read.question)
        elif read.passed_over:
            meaning = Cell(f"Passed over: {read.passed_over}", tone="muted")
        example = read.example
        hand = ShownHand(example.deal, self._machine.game.deck, example.hold) if example else ""
        return [Cell(read.text, tip=read.text), meaning, Cell(hand)]

    def _picked(self) -> Row | None:
        at = self.grid.current()
        return self.pasted.reading.rows[at] if self.pasted and at is not None else None

    def _show_question(self) -> None:
        if picked := self._picked():
            read_as = f"Read as “{picked.reading}”. " if picked.reading else ""
            self.question.setText(picked.question or f"{read_as}If that is wrong, correct it here.")
            set_tone(self.question, "warn" if picked.question else "muted")
            self.suggestions.show_options([(x, x) for x in picked.suggestions], "It means…")
            self.suggestions.setVisible(bool(picked.suggestions))
            self.typed.clear()

    def _answer(self, text: str | None) -> None:
        if text is not None and (picked := self._picked()):
            self._answers = {**self._answers, (picked.number, picked.text): text}
            self._read(self._text)

    def _keep(self) -> None:
        def keep() -> None:
            if self.pasted and self.pasted.report:
                pasting.keep_pasted(self.pasted.report)
                self.accept()
                self._on_kept()

        keep_carefully(self, is_own_work(saved_player_chart(self._machine.glass)), keep)
