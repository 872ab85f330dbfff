"""A box for text that is typed, pasted or dropped, where a file can be dropped too."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, QSignalBlocker, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

#: Longer text is passed on, but not put in the box, where laying it out would stall the window.
_LONGEST_SHOWN = 20_000


def can_take(data: QMimeData) -> bool:
    return _dropped_file(data) is not None or (data.hasText() and not data.hasUrls())


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class PasteBox(QPlainTextEdit):
    #: All of the text, after any change.
    text_given = Signal(str)
    #: The `Path` of a file that was dropped or pasted.
    file_given = Signal(object)

    def __init__(self, name: str, prompt: str) -> None:
        super().__init__(placeholderText=prompt, tabChangesFocus=True)
        self._prompt = prompt
        self.setAccessibleName(name)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.textChanged.connect(self._tell)

    def accept_drops_on(self, widget: QWidget) -> None:
        """What is dropped anywhere on the widget then takes the place of the text."""
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def receive(self, data: QMimeData) -> None:
        if path := _dropped_file(data):
            self.file_given.emit(path)
        else:
            self.give(data.text())

    def give(self, text: str) -> None:
        """Put this in place of the text."""
        if len(text) <= _LONGEST_SHOWN:
            self.setPlainText(text)
        else:
            self.set_aside("This text is too long to show here.")
            self.text_given.emit(text)

    def set_aside(self, remark: str) -> None:
        """Empty the box with no signal, and say what is being read in its place."""
        with QSignalBlocker(self):
            self.clear()
        self.setPlaceholderText(f"{remark}\n\n{self._prompt}")

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return can_take(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if _dropped_file(source) or len(source.text()) > _LONGEST_SHOWN:
            self.receive(source)
        else:
            self.insertPlainText(source.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDragEnterEvent):
            event.setAccepted(can_take(event.mimeData()))
        elif isinstance(event, QDropEvent) and event.type() is QEvent.Type.Drop:
            self.receive(event.mimeData())
        else:
            return super().eventFilter(watched, event)
        return True

    def _tell(self) -> None:
        self.setPlaceholderText(self._prompt)
        self.text_given.emit(self.toPlainText())
