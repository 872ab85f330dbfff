"""Importing: what was pasted on one side, and how it was read on the other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QLineEdit,
    QStackedWidget,
    QWidget,
)

from trainer.app.paytable_name import suggested_name
from trainer.app.paytables import appraise_import
from trainer.errors import InputError
from trainer.gui.pages.machines.paytable.import_preview import ImportPreview
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.dialogs import Dialog, attempt, choose_file
from trainer.gui.widgets.layout import EmptyState, Panel, row
from trainer.gui.widgets.paste_box import PasteBox
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.paytables.importer.read import Preview
from trainer.paytables.importer.reading import Answers
from trainer.paytables.importer.source import decode, read_limited
from trainer.paytables.importer.workbook import is_workbook
from trainer.rules.paytable import MAX_NAME_LENGTH, Paytable
from trainer.solver.appraisal import Appraisal

_FILES = "Paytables (*.txt *.csv *.tsv *.md *.html *.htm *.json *.xlsx *.toml);;All files (*)"
_PROMPT = (
    "Paste or type a paytable, or drop a file here.\n\n"
    "Royal Flush  250 500 750 1000 4000\nStraight Flush  50 100 150 200 250\n…\n\n"
    "or just the pays:\nJacks or Better 800/50/25/9/6/4/3/2/1"
)


class ImportDialog(Dialog):
    """`on_save` is given the game and whether to play it. If it raises, the dialog stays open.

    `on_fill_in` is called if the player would rather type the pays into an empty table.
    """

    def __init__(
        self,
        runner: Runner,
        parent: QWidget,
        on_save: Callable[[Paytable, bool], object],
        on_fill_in: Callable[[], object],
    ) -> None:
        super().__init__(parent, "Enter a paytable")
        self._on_save, self._task = on_save, Task(runner, self)
        self._opening = Task(runner, self, Lane.THREAD)
        self._game: Paytable | None = None
        self._content: str | bytes = ""
        self._file_name = ""
        self.source = PasteBox("The paytable as text", _PROMPT)
        self.name = QLineEdit(maxLength=MAX_NAME_LENGTH, placeholderText="A name for it")
        self.name.setAccessibleName("Name")
        self.preview, self.message = ImportPreview(), EmptyState("", "")
        self.save = button("Save", lambda: self._save(and_play=False))
        self.play = button("Save and play", lambda: self._save(and_play=True), "primary")
        self.fill_in = button("Fill in an empty table instead", self.reject)
        self.fill_in.clicked.connect(lambda: on_fill_in())
        self._stack = QStackedWidget()
        self._stack.addWidget(self.message)
        self._stack.addWidget(self.preview)
        self.set_body(
            row((label("Enter a paytable", "heading"), 1), self.fill_in),
            (row((self.source, 3), (Panel(self._stack, margin=10), 7), spacing=12), 1),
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
                self.play,
            ),
        )
        window = parent.window()
        self.resize(min(1160, window.width() - 60), min(720, window.height() - 50))
        self.source.accept_drops_on(self)
        self.source.text_given.connect(self._read_text)
        self.source.file_given.connect(self.open_file)
        self.preview.answered.connect(lambda: self._read(self._content))
        self.source.setFocus()
        self._read_text("")

    def open_file(self, path: Path) -> None:
        def load() -> str | bytes:
            data = read_limited(path)
            return data if is_workbook(data) else decode(data)

        def show(content: str | bytes) -> None:
            self._file_name, self.preview.answers = path.stem, Answers()
            if isinstance(content, str):
                self.source.give(content)
            else:
                self.source.set_aside(f"Read from the workbook {path.name}.")
                self._read(content)

        self._say("Reading…", "")
        self._task.cancel()
        self._opening.ask(load, tuple, show, self._refuse)

    def _read_text(self, text: str) -> None:
        # Lines that were picked outlast an edit, but the columns or the royal may have changed.
        self.preview.answers = replace(self.preview.answers, bets={}, has_royal_bonus=None)
        if text.strip():
            self._read(text)
        else:
            self._task.cancel()
            self.preview.answers = Answers()
            self._say("The reading appears here", "Check it against the machine before you save.")

    def _read(self, content: str | bytes) -> None:
        self._opening.cancel()
        self._content = content
        self._offer(None)
        if self._stack.currentWidget() is self.message:
            self._say("Reading…", "")
        self._task.ask(
            appraise_import,
            lambda: (self._content, self._file_name, self.preview.answers),
            lambda found: self._show_preview(*found),
            self._refuse,
        )

    def _refuse(self, error: Exception) -> None:
        self._say("⚠ This cannot be read yet", str(error))
        if not isinstance(error, InputError):
            raise error

    def _say(self, title: str, text: str) -> None:
        self._offer(None)
        self.message.title.setText(title)
        self.message.text.setText(text)
        self._stack.setCurrentIndex(0)

    def _show_preview(self, found: Preview, appraisal: Appraisal | None) -> None:
        if found.text:
            with QSignalBlocker(self.source):  # The workbook is read until this is edited.
                self.source.give(found.text)
        if not (found.entries or found.reading):
            self._refuse(InputError(found.questions[0]))
            return
        self._offer(found.reading.game if found.reading and not found.questions else None)
        if found.reading and not self.name.isModified():
            self.name.setText(suggested_name(found.reading.game))
        self._stack.setCurrentIndex(1)
        self.preview.show_preview(found, appraisal)

    def _offer(self, game: Paytable | None) -> None:
        self._game = game
        self.save.setEnabled(game is not None)
        self.play.setEnabled(game is not None)

    def _save(self, *, and_play: bool) -> None:
        def save(game: Paytable) -> None:
            self._on_save(replace(game, name=self.name.text().strip() or game.name), and_play)
            self.accept()

        if self._game:
            attempt(self, "The paytable was not saved", partial(save, self._game))
