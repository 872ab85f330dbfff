"""The banner for lasting notices, and the toast for passing remarks."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from trainer.gui.notices import Notices
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.layout import row

_TOAST_MS, _TOAST_MS_PER_LETTER, _TOAST_PX = 2000, 45, 620


class Banner(QFrame):
    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._notices = notices
        self.words = label(wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        dismiss = button("Dismiss", notices.dismiss, "quiet")
        self.again = button("Try again", notices.retry)
        mark = label("!", "heading", tone="warn")
        layout = row(mark, (self.words, 1), self.again, dismiss, spacing=12)
        layout.setContentsMargins(14, 4, 6, 4)
        self.setLayout(layout)
        notices.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.words.setText("\n".join(filter(None, self._notices.lasting.values())))
        self.again.setVisible(bool(self._notices.retries))
        self.setVisible(bool(self.words.text()))


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.setProperty("role", "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.setWordWrap(False)
        self.adjustSize()
        if self.width() > _TOAST_PX:
            self.setWordWrap(True)
            self.resize(_TOAST_PX, self.heightForWidth(_TOAST_PX))
        self.place()
        self.raise_()
        self.show()
        self._timer.start(_TOAST_MS + _TOAST_MS_PER_LETTER * len(text))

    def place(self) -> None:
        """In the bottom right corner, where it covers neither the machine's name nor the cards."""
        room = self._window.size() - self.size()
        self.move(room.width() - 18, room.height() - 14)
