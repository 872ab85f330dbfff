"""Labels and buttons. Text given to any of these is shown as it is, never as markup."""

import html
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from trainer.gui import theme
from trainer.gui.widgets.painting import paint_key

T = TypeVar("T")


def label(text: str = "", role: str = "", *, wrap: bool = False, tone: str = "") -> QLabel:
    """Roles: title, heading, strong, caption, figure, hero, muted, small. A tone is a colour."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    made.setProperty("tone", tone)
    return made


def set_tone(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def as_tooltip(text: str) -> str:
    """Tooltips have no plain-text mode, so the text is escaped."""
    return f"<p>{html.escape(text)}</p>".replace("\n", "<br>") if text else ""


def as_caption(text: str) -> str:
    """For buttons, tabs and menus, where a lone ampersand would vanish."""
    return text.replace("&", "&&")


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis rather than widening its layout."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


def _prepare(made: QPushButton, role: str, on_click: Callable[[], object] | None) -> None:
    made.setProperty("role", role)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setAutoDefault(False)
    # A click leaves the focus alone, so that Space goes on dealing; Tab still reaches the button.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if on_click:
        made.clicked.connect(lambda: on_click())


def button(text: str, on_click: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    """Roles: primary, quiet, danger."""
    made = QPushButton(as_caption(text))
    _prepare(made, role, on_click)
    return made


def enter_presses_focus(window: QWidget, event: QKeyEvent) -> bool:
    """Enter presses the button that the player has tabbed to. Says whether it did."""
    focused = window.focusWidget()
    if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        return False
    if not isinstance(focused, QAbstractButton) or focused.property("passes_enter"):
        return False
    if not event.isAutoRepeat():
        focused.click()
    return True


class KeyButton(QPushButton):
    """A button that shows the key that presses it."""

    def __init__(self, text: str, on_click: Callable[[], object], role: str = "") -> None:
        super().__init__(as_caption(text))
        _prepare(self, role, on_click)
        self._key, self._key_width = "", 0

    def set_key(self, key: str) -> None:
        if key != self._key:
            self._key = key
            self._key_width = max(20, QFontMetrics(theme.font(11)).horizontalAdvance(key) + 12)
            self.setStyleSheet(f"padding-right: {self._key_width + 16}px")
            self.setAccessibleDescription(f"Key: {key}")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._key:
            return
        ink = "on_gold" if self.property("role") == "primary" else "muted"
        box = QRectF(
            self.width() - self._key_width - 10, self.height() / 2 - 10, self._key_width, 20
        )
        with QPainter(self) as painter:
            paint_key(painter, box, self._key, theme.colour(ink if self.isEnabled() else "faint"))


class Segments(QFrame, Generic[T]):
    """A few choices side by side. `chosen` fires for the player's choices only."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Sequence[tuple[T, str]]) -> None:
        super().__init__()
        self.setProperty("role", "segments")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.buttons: dict[T, QPushButton] = {}
        self._group = QButtonGroup(self)
        self._values = [value for value, _ in options]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.setSpacing(0)
        for number, (value, text) in enumerate(options):
            self.buttons[value] = segment = button(text, role="segment")
            segment.setCheckable(True)
            self._group.addButton(segment, number)
            layout.addWidget(segment)
        self._group.idClicked.connect(lambda number: self.chosen.emit(self._values[number]))
        self.set_value(self._values[0])

    def value(self) -> T:
        return self._values[self._group.checkedId()]

    def set_value(self, value: T) -> None:
        self.buttons[value].setChecked(True)


class DropDown(QPushButton, Generic[T]):
    """A drop-down that, unlike a combo box, never swallows the keys that play."""

    chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        _prepare(self, "choice", None)
        self._name = name
        self._options: Sequence[tuple[T, str]] = ()
        self.setToolTip(as_tooltip(name))
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._start_at_current)
        self.menu().triggered.connect(lambda item: self.chosen.emit(self._options[item.data()][0]))

    def _start_at_current(self) -> None:
        for item in self.menu().actions():
            if item.isCheckable():
                item.setChecked(True)
                self.menu().setActiveAction(item)

    def show_options(self, options: Sequence[tuple[T, str]], current: T) -> None:
        if options != self._options:
            self._options = options
            self.menu().clear()
            for number, (_, text) in enumerate(options):
                self.menu().addAction(as_caption(text)).setData(number)
        for item, (value, _) in zip(self.menu().actions(), options, strict=True):
            item.setCheckable(value == current)
            item.setChecked(value == current)
        shown = next((text for value, text in options if value == current), str(current))
        self.setText(as_caption(shown))
        self.setAccessibleName(f"{self._name}: {shown}")
