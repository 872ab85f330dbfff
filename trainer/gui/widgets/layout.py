"""Rows, columns and panels."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from trainer.gui.widgets.controls import label, set_tone

#: In a row or a column: None stretches, a number is a gap, and `(item, n)` has stretch `n`.
Item: TypeAlias = QWidget | QLayout | int | tuple[QWidget | QLayout, int] | None
Box = TypeVar("Box", bound=QBoxLayout)
Widget = TypeVar("Widget", bound=QWidget)
GAP = 12


def row(*items: Item, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing)


def column(*items: Item, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing)


def _filled(box: Box, items: tuple[Item, ...], spacing: int) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box


def form(rows: Sequence[tuple[str, QWidget]], spacing: int = 10) -> QGridLayout:
    """Captions beside their fields. A field with no accessible name takes its caption."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(20)
    grid.setVerticalSpacing(spacing)
    grid.setColumnStretch(1, 1)
    for number, (caption, field) in enumerate(rows):
        field.setAccessibleName(field.accessibleName() or caption)
        grid.addWidget(label(caption), number, 0)
        grid.addWidget(field, number, 1, Qt.AlignmentFlag.AlignLeft)
    return grid


def boxed(layout: QLayout) -> QWidget:
    """A layout as a widget, so that it can be hidden, stacked or scrolled."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def steady(widget: Widget, least_width: int = 0, least_height: int = 0) -> Widget:
    """Size the widget by its stretch and not by its content, so that the layout never jumps."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    widget.setMinimumSize(least_width, least_height)
    return widget


def scrolled(content: QWidget | QLayout, *, sideways: bool = False) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    if not sideways:
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(boxed(content) if isinstance(content, QLayout) else content)
    return area


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)
            inner.deleteLater()


def rule() -> QFrame:
    line = QFrame()
    line.setProperty("role", "rule")
    line.setFixedHeight(1)
    return line


class Panel(QFrame):
    """A raised card around a column, which is `body`."""

    def __init__(self, *items: Item, title: str = "", spacing: int = 8, margin: int = 14) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        heading = [label(title, "heading")] if title else []
        self.body = column(*heading, *items, spacing=spacing)
        self.body.setContentsMargins(margin, margin, margin, margin)
        self.setLayout(self.body)


class Stat(QWidget):
    """A caption, a figure, and a note under it."""

    def __init__(self, caption: str, role: str = "figure") -> None:
        super().__init__()
        self._caption = caption
        self.value, self.note = label("–", role), label("", "small", wrap=True)
        self.body = column(label(caption.upper(), "caption"), self.value, self.note, spacing=1)
        self.setLayout(self.body)
        self.note.hide()

    def show_value(self, value: str, note: str = "", tone: str = "") -> None:
        self.value.setText(value)
        self.note.setText(note)
        self.note.setVisible(bool(note))
        set_tone(self.value, tone)
        self.setAccessibleName(f"{self._caption}: {value} {note}".strip())


class EmptyState(QWidget):
    """What a page says when it has nothing to show, and what the player can do about it."""

    def __init__(self, title: str, text: str, *actions: QWidget) -> None:
        super().__init__()
        self.title, self.text = label(title, "heading", wrap=True), label(text, "muted", wrap=True)
        for words in (self.title, self.text):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = column(None, self.title, self.text, 6, row(None, *actions, None), None)
        self.setLayout(row(None, (middle, 3), None))
