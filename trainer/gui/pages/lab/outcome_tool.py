"""The outcome table: its editor, its files and its examples."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QWidget

from trainer.app.lab import Shown
from trainer.errors import InputError, quoted
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.pages.lab.answer_panel import AnswerPanel
from trainer.gui.pages.lab.sheet import TypingTable
from trainer.gui.widgets.controls import ElidedLabel, as_caption, button, label
from trainer.gui.widgets.dialogs import choose_file, confirm, tell
from trainer.gui.widgets.layout import GAP, Panel, column, row, rule, steady
from trainer.gui.widgets.painting import RIGHT
from trainer.gui.workers.runner import Runner, Task
from trainer.lab.notation import decimal_text, formula_text
from trainer.lab.outcome_file import EXAMPLES, load_example, load_table, save_table
from trainer.lab.outcomes import Outcome, OutcomeTable, check_size

_FILES = "Outcome tables (*.toml);;All files (*)"
_BLANK = OutcomeTable(())
_HINT = "Write sums such as E(1-F), 30x, 43/47, 25% or 3^4. Delete removes a row."


def _line(name: str, prompt: str) -> QLineEdit:
    edit = QLineEdit(placeholderText=prompt)
    edit.setAccessibleName(name)
    return edit


class OutcomeTool(QWidget):
    def __init__(self, runner: Runner, logbook: Logbook, notices: Notices) -> None:
        super().__init__()
        self._runner, self._notices, self._task = runner, notices, Task(runner, self)
        self._path: Path | None = None
        self._draft: Path | None = logbook.home / "lab-draft.toml"
        #: The table as it was opened or saved, and as it last made sense.
        self._saved = self._latest = _BLANK
        self._hold: Callable[[bool], OutcomeTable] | None = None
        self._build()
        self._show(load_example(EXAMPLES[0]))
        self._open_draft()

    def _build(self) -> None:
        self.examples = button("Examples", role="choice")
        self.examples.setMenu(QMenu(self.examples))
        for example in map(load_example, EXAMPLES):
            action = self.examples.menu().addAction(as_caption(example.title))
            action.triggered.connect(lambda _=False, table=example: self.offer(table))
        self.new = button("New", lambda: self.offer(_BLANK))
        self.open = button("Open…", self._choose_file)
        self.save = button("Save…", self._choose_destination)
        self.title, self.note = _line("Title", "Title"), _line("Note", "A note to go with it")
        self.stake = QCheckBox("Include the stake")
        self.stake.clicked.connect(self._switch_stake)
        self.compare = QCheckBox("Compare two choices")
        self.compare.setToolTip("Start each outcome with its choice, as in “Call: we win”.")
        self.compare.clicked.connect(self._work_out)
        shares = {"Outcome": 30, "Chance": 20, "Profit": 22, "= Chance": 18, "EV": 19}
        self.outcomes = TypingTable("Outcomes", shares, 3, "Add an outcome…")
        self.outcomes.verticalHeader().setStyleSheet("::section { border: none; padding: 0 4px }")
        self.outcomes.verticalHeader().show()
        self.total = ElidedLabel("", "heading")
        self.total.setAlignment(RIGHT)
        self.unknown = _line("The unknown", "none")
        self.unknown.setFixedWidth(80)
        self.values = TypingTable("Named values", {"Name": 2, "Value": 3}, 2, "Add a value…")
        self.answer = AnswerPanel()
        for edit in (self.title, self.note, self.unknown):
            edit.textEdited.connect(self._work_out)
        for sheet in (self.outcomes, self.values):
            sheet.edited.connect(self._work_out)

        table = Panel(
            row((self.title, 1), self.examples, self.new, self.open, self.save, spacing=6),
            row((self.note, 1), self.stake, self.compare),
            (self.outcomes, 1),
            label(_HINT, "small", wrap=True),
            rule(),
            row(label("Total EV", "heading"), (self.total, 1)),
        )
        heading = row(label("Values", "heading"), None, label("Unknown", "muted"), self.unknown)
        side = column(
            (steady(Panel(heading, self.values, spacing=2)), 2),
            (steady(self.answer), 3),
            spacing=GAP,
        )
        self.setLayout(row((steady(table), 7), (side, 3), spacing=GAP))

    def table(self) -> OutcomeTable:
        values: dict[str, str] = {}
        for name, value in self.values.entries():
            if name in values:
                raise InputError(f"The value {quoted(name)} is listed twice.")
            values[name] = value
        outcomes = tuple(Outcome(*entry) for entry in self.outcomes.entries())
        unknown = self.unknown.text().strip() or None
        return OutcomeTable(
            outcomes, values, unknown, self.title.text(), self.note.text(), self.compare.isChecked()
        )

    def offer(
        self,
        table: OutcomeTable,
        path: Path | None = None,
        hold: Callable[[bool], OutcomeTable] | None = None,
    ) -> None:
        """Show a table, asking first if that would lose unsaved work."""
        if self._latest == self._saved:
            self._show(table, path, hold)
        else:
            words = "The table in the Lab has changes that are not saved."
            confirm(
                self,
                "Discard your changes?",
                words,
                "Discard",
                lambda: self._show(table, path, hold),
            )

    def open_file(self, path: Path) -> None:
        try:
            table = load_table(path)
            check_size(table)
        except InputError as error:
            tell(self, "The table cannot be opened", str(error))
        else:
            self.offer(table, path)

    def save_file(self, path: Path) -> None:
        try:
            save_table(self.table(), path)
        except InputError as error:
            tell(self, "The table was not saved", str(error))
        else:
            self._saved, self._path = self._latest, path
            self._notices.notify(f"Saved {path.name}.")

    def keep_draft(self) -> None:
        """Unsaved work is there again the next time that the trainer opens."""
        if self._draft is None:
            return
        try:
            if self._latest == self._saved:
                self._draft.unlink(missing_ok=True)
            else:
                save_table(self._latest, self._draft)
        except (InputError, OSError) as error:
            self._notices.notify(f"The Lab's unsaved table could not be kept. {error}")

    def _open_draft(self) -> None:
        if self._draft is None or not self._draft.is_file():
            return
        try:
            self._show(load_table(self._draft))
            self._saved = _BLANK
        except InputError as error:
            self._draft = None  # It may be a newer version's, so it is left as it is.
            self._notices.notify(f"The Lab's unsaved table could not be opened. {error}")

    def _show(
        self,
        table: OutcomeTable,
        path: Path | None = None,
        hold: Callable[[bool], OutcomeTable] | None = None,
    ) -> None:
        self._path, self._hold = path, hold
        self.stake.setVisible(hold is not None)
        self.compare.setVisible(hold is None)
        self.compare.setChecked(table.compare)
        self.stake.setChecked(hold is not None and table == hold(True))
        texts = (table.title, table.note, table.unknown or "")
        for edit, text in zip((self.title, self.note, self.unknown), texts, strict=True):
            edit.setText(text)
            edit.setCursorPosition(0)
        self.outcomes.set_entries([(o.name, o.chance, o.profit) for o in table.outcomes])
        self.values.set_entries(list(table.values.items()))
        self._work_out()
        self._saved = self._latest

    def _switch_stake(self, included: bool) -> None:
        self.stake.setChecked(not included)  # It moves when the table does.
        if self._hold:
            self.offer(self._hold(included), hold=self._hold)

    def _work_out(self) -> None:
        self._task.cancel()
        try:
            self._latest = table = self.table()
        except InputError as error:
            self._refuse(error)
            return
        if table.outcomes:
            self._task.ask(Shown.of, lambda: (self._latest,), self._answered, self._refuse)
        else:
            self._clear("Add an outcome, with its chance and its profit, to see the EV.", "muted")

    def _answered(self, shown: Shown) -> None:
        result, unknown = shown.answer, shown.answer.table.unknown or ""
        self.outcomes.show_results(
            [[formula_text(cell, unknown) for cell in (r.chance, r.ev)] for r in result.shown.rows]
        )
        at = "" if result.given is None else f" at {unknown} = {decimal_text(result.given)}"
        each = (f"{name}: {formula_text(ev, unknown)}" for name, ev in result.shown.choices.items())
        self.total.setText("   ·   ".join(each) or formula_text(result.shown.ev, unknown) + at)
        self.answer.show_answer(shown)

    def _refuse(self, error: Exception) -> None:
        self._clear(f"✕ {error}", "bad")
        if not isinstance(error, InputError):
            self._runner.failed.emit(error)

    def _clear(self, message: str, tone: str) -> None:
        self.outcomes.show_results([])
        self.total.setText("–")
        self.answer.show_message(message, tone)

    def _choose_file(self) -> None:
        choose_file(self, "Open an outcome table", _FILES, self.open_file)

    def _choose_destination(self) -> None:
        name = self._path or "outcomes.toml"
        choose_file(self, "Save the outcome table", _FILES, self.save_file, name)
