"""Dialogs that show text as text."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from trainer.errors import InputError, quoted
from trainer.gui.widgets.controls import button, enter_presses_focus, label
from trainer.gui.widgets.layout import Item, column, row

_PROMPT_PX = 440


class Dialog(QDialog):
    """Show it with `open()`, which does not block. It deletes itself when it closes."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def set_body(self, *items: Item) -> None:
        body = column(*items, spacing=12)
        body.setContentsMargins(20, 18, 20, 18)
        self.setLayout(body)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not enter_presses_focus(self, event):
            super().keyPressEvent(event)


class Prompt(Dialog):
    """A few words, perhaps a field, and one button that says what it will do."""

    def __init__(
        self, parent: QWidget, title: str, text: str, verb: str, *fields: QWidget, role: str
    ) -> None:
        super().__init__(parent, title)
        self.yes, self.no = button(verb, self.accept, role), button("Cancel", self.reject)
        self.words = label(text, wrap=True)
        heading = label(title, "heading", wrap=True)
        self.set_body(heading, self.words, *fields, row(None, self.no, self.yes))
        self.setMinimumWidth(_PROMPT_PX)
        self.resize(_PROMPT_PX, self.heightForWidth(_PROMPT_PX))
        safe = self.no if role == "danger" else self.yes
        safe.setDefault(True)
        (fields[0] if fields else safe).setFocus()


def tell(parent: QWidget, title: str, text: str) -> Prompt:
    dialog = Prompt(parent, title, text, "OK", role="primary")
    dialog.no.hide()
    dialog.open()
    return dialog


def attempt(parent: QWidget, failure: str, action: Callable[[], object]) -> None:
    """Do something with a file, and tell why if it cannot be done."""
    try:
        action()
    except (InputError, OSError) as error:
        tell(parent, failure, f"{error.strerror}." if isinstance(error, OSError) else str(error))


def confirm(
    parent: QWidget, title: str, text: str, verb: str, on_yes: Callable[[], object]
) -> Prompt:
    """Ask before something that cannot be undone."""
    dialog = Prompt(parent, title, text, verb, role="danger")
    dialog.accepted.connect(on_yes)
    dialog.open()
    return dialog


def ask_text(
    parent: QWidget, title: str, prompt: str, text: str, on_answer: Callable[[str], object]
) -> Prompt:
    field = QLineEdit(text)
    field.setAccessibleName(prompt)
    field.selectAll()
    dialog = Prompt(parent, title, prompt, "Save", field, role="primary")
    dialog.accepted.connect(lambda: on_answer(field.text().strip()))
    dialog.open()
    return dialog


def choose_file(
    parent: QWidget, title: str, kinds: str, use: Callable[[Path], object], new: str | Path = ""
) -> None:
    """Ask for a file to open or, given a name for a new one, to save. `kinds` is Qt's filter."""
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent.window(), title, folder, kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def follow(kind: str) -> None:
        dialog.setDefaultSuffix(kind.partition("*.")[2].partition(")")[0])

    def chosen(name: str) -> None:
        path, suffixes = Path(name), re.findall(r"\*(\.\w+)", kinds)
        if new and "(*)" not in kinds and path.suffix.lower() not in suffixes:
            text = f"{quoted(path.name)} should end in {' or '.join(suffixes)}."
            tell(parent, "Nothing was saved", text)
        else:
            use(path)

    if new:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.filterSelected.connect(follow)
        follow(kinds)
        dialog.selectFile(str(new))
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(chosen)
    dialog.open()
