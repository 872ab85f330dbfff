"""Importing: what was pasted on one side, and how it was read on the other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QPlainTextEdit,
    QStackedWidget,
    QWidget,
)

from trainer import figures
from trainer.errors import InputError
from trainer.gui.paytables.jobs import appraise_import
from trainer.gui.runner import Lane, Runner, Task
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.dialogs import Dialog, choose_file
from trainer.gui.widgets.grid import Column, Grid
from trainer.gui.widgets.layout import EmptyState, Panel, Stat, boxed, clear, column, row, scrolled
from trainer.rules.importer.read import is_workbook, read_bytes, read_text
from trainer.rules.importer.reading import Reading
from trainer.rules.importer.source import decode, read_limited
from trainer.rules.pay_export import grouped_pay
from trainer.rules.paytable import COINS, MAX_NAME_LENGTH, Paytable
from trainer.solver.appraisal import Appraisal

#: Longer text is read, but not put in the box, where laying it out would stall the window.
_LONGEST_SHOWN = 20_000
_MOST_NOTES = 12
_COLUMNS = (Column("Line", stretch=True), *(Column(str(bet), figures=True) for bet in COINS))
_FILES = "Paytables (*.txt *.csv *.tsv *.md *.html *.htm *.xlsx *.toml);;All files (*)"
_PROMPT = (
    "Paste or type a paytable, or drop a file here.\n\n"
    "Royal Flush  250 500 750 1000 4000\nStraight Flush  50 100 150 200 250\n…\n\n"
    "or just the pays:\nJacks or Better 800/50/25/9/6/4/3/2/1"
)


def can_import(data: QMimeData) -> bool:
    return _dropped_file(data) is not None or (data.hasText() and not data.hasUrls())


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class _Source(QPlainTextEdit):
    #: A file, or a great deal of text, was pasted or dropped.
    received = Signal(object)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return can_import(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if _dropped_file(source) or len(source.text()) > _LONGEST_SHOWN:
            self.received.emit(source)
        else:
            self.insertPlainText(source.text())


class ImportDialog(Dialog):
    """`on_save` says whether it saved the game; if not, the dialog stays open."""

    def __init__(
        self, runner: Runner, parent: QWidget, on_save: Callable[[Paytable], bool]
    ) -> None:
        super().__init__(parent, "Import a paytable")
        self._on_save, self._task = on_save, Task(runner, self)
        self._opening = Task(runner, self, Lane.THREAD)
        self._game: Paytable | None = None
        self._file_name = ""
        self.source = _Source(placeholderText=_PROMPT, tabChangesFocus=True)
        self.source.setAccessibleName("The paytable as text")
        self.source.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.name = QLineEdit(maxLength=MAX_NAME_LENGTH, placeholderText="A name for it")
        self.name.setAccessibleName("Name")
        self.game_return, self.wilds = Stat("Return at 5 coins"), Stat("Wild cards", "heading")
        self.grid = Grid("The pays as they were read, by coins bet", _COLUMNS, row_px=23)
        self.remarks = column(spacing=4)
        self.message = EmptyState("", "")
        self.save = button("Save", self._save, "primary")
        stats = row(self.game_return, self.wilds, None, spacing=28)
        stats.setAlignment(self.wilds, Qt.AlignmentFlag.AlignTop)
        remarks = scrolled(column(self.remarks, None))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.message)
        self._stack.addWidget(boxed(column(stats, (self.grid, 4), (remarks, 1), spacing=4)))
        self.set_body(
            label("Import a paytable", "heading"),
            (row((self.source, 4), (Panel(self._stack, margin=10), 5), spacing=12), 1),
            row(
                button(
                    "Open a file…",
                    lambda: choose_file(self, "Open a paytable", _FILES, self.open_file),
                ),
                None,
                label("Name", "muted"),
                (self.name, 1),
                button("Cancel", self.reject),
                self.save,
            ),
        )
        window = parent.window()
        self.resize(min(1040, window.width() - 60), min(720, window.height() - 50))
        self.setAcceptDrops(True)
        self.source.textChanged.connect(self._read_source)
        self.source.received.connect(self.receive)
        self.source.setFocus()
        self._read_source()

    def receive(self, data: QMimeData) -> None:
        if path := _dropped_file(data):
            self.open_file(path)
        else:
            self._show_text(data.text(), "")

    def open_file(self, path: Path) -> None:
        def load() -> str | bytes:
            data = read_limited(path)
            return data if is_workbook(data) else decode(data)

        def show(content: str | bytes) -> None:
            if isinstance(content, str):
                self._show_text(content, path.stem)
            else:
                self._set_aside(f"Read from the workbook {path.name}.")
                self._read(partial(read_bytes, content, path.stem))

        self._say("Reading…", "")
        self._task.cancel()
        self._opening.ask(load, tuple, show, self._refuse)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(can_import(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.receive(event.mimeData())

    def _show_text(self, text: str, file_name: str) -> None:
        self._file_name = file_name
        if len(text) <= _LONGEST_SHOWN:
            self.source.setPlainText(text)
        else:
            self._set_aside("This text is too long to show here.")
            self._read(partial(read_text, text, file_name))

    def _set_aside(self, remark: str) -> None:
        self.source.clear()
        self.source.setPlaceholderText(f"{remark}\n\n{_PROMPT}")

    def _read_source(self) -> None:
        text, name = self.source.toPlainText(), self._file_name
        self.source.setPlaceholderText(_PROMPT)
        if text.strip():
            self._read(partial(read_text, text, name))
        else:
            self._task.cancel()
            self._say("The reading appears here", "Check it against the machine before you save.")

    def _read(self, read: Callable[[], Reading]) -> None:
        self._opening.cancel()
        self._game = None
        self.save.setEnabled(False)
        self._task.ask(
            appraise_import, lambda: (read,), lambda found: self._show_reading(*found), self._refuse
        )

    def _refuse(self, error: Exception) -> None:
        self._say("⚠ This cannot be read yet", str(error))
        if not isinstance(error, InputError):
            raise error

    def _say(self, title: str, text: str) -> None:
        self._game = None
        self.save.setEnabled(False)
        self.message.title.setText(title)
        self.message.text.setText(text)
        self._stack.setCurrentIndex(0)

    def _show_reading(self, reading: Reading, appraisal: Appraisal) -> None:
        self._game = game = reading.game
        if not self.name.isModified():
            self.name.setText(game.name)
        self.game_return.show_value(figures.percent(appraisal.returns[-1], 4), tone="accent")
        self.wilds.show_value(game.deck.describe().capitalize())
        by_line = zip(game.lines, game.pays, strict=True)
        self.grid.show_rows([[line.title, *map(grouped_pay, pays)] for line, pays in by_line])
        clear(self.remarks)
        for warning in (*reading.warnings, *appraisal.warnings):
            self.remarks.addWidget(label(f"⚠ {warning}", wrap=True, tone="warn"))
        for note in reading.notes[-_MOST_NOTES:]:
            self.remarks.addWidget(label(note, "small", wrap=True))
        self._stack.setCurrentIndex(1)
        self.save.setEnabled(True)

    def _save(self) -> None:
        game = self._game
        if game and self._on_save(replace(game, name=self.name.text().strip() or game.name)):
            self.accept()
