"""Finds text that is clipped, and controls that are out of view."""

import re
from contextlib import contextmanager
from itertools import combinations
from unittest.mock import patch

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from trainer.gui.shell.messages import Toast
from trainer.gui.widgets.holds_grid import HoldsGrid

_SLACK_PX = 2
#: Words may end in an ellipsis. An amount that does is another amount.
_CUT_FIGURE = re.compile(r"^[^a-z\n]*\d[^a-z\n]*…$|^…[\d,.]+$", re.MULTILINE)
_CONTROLS = (QAbstractButton, QAbstractScrollArea, QAbstractSlider, QLabel, QLineEdit)


def misfits(top):
    """What does not fit in a window or dialog as it stands, in words."""
    shown = [w for w in top.findChildren(QWidget) if w.isVisible() and w.window() is top]
    found = {f"{_name(widget)} {fault}" for widget in shown for fault in _faults(widget)}
    with _watching_text(found):
        top.grab()
    return sorted(found)


def _name(widget):
    text = widget.text() if isinstance(widget, QLabel | QAbstractButton | QLineEdit) else ""
    return f"{type(widget).__name__} {(text or widget.accessibleName())[:50]!r}"


def _faults(widget):
    is_control = isinstance(widget, _CONTROLS) or type(widget).paintEvent is not QWidget.paintEvent
    if is_control and not _is_in_view(widget):
        yield "is out of view"
    if isinstance(widget, QLabel) and widget.text() and widget.wordWrap():
        if widget.heightForWidth(widget.width()) > widget.height() + _SLACK_PX:
            yield "is clipped below"
    elif isinstance(widget, QLabel) and widget.text():
        if (widget.minimumSizeHint().height() - widget.height()) > _SLACK_PX:
            yield "is clipped below"
        if (widget.minimumSizeHint().width() - widget.width()) > _SLACK_PX:
            yield "is clipped"
    elif isinstance(widget, QPushButton) and widget.text():
        # Its padding may be squeezed.
        short = widget.sizeHint() - widget.size()
        if short.width() > 16 or short.height() > 10:
            yield "is clipped"
    # The 32 holds have a column for every line of the paytable, and scroll by design.
    scrolls = isinstance(widget, QScrollArea | QAbstractItemView)
    is_meant_to = isinstance(widget, HoldsGrid | QHeaderView)
    is_empty = isinstance(widget, QAbstractItemView) and not widget.model().rowCount()
    if (
        scrolls
        and not (is_meant_to or is_empty)
        and widget.horizontalScrollBar().maximum() > _SLACK_PX
    ):
        yield "is cut off on the right"
    if widget.layout():
        for one, other in combinations(_laid_out(widget.layout()), 2):
            shared = one.geometry() & other.geometry()
            if min(shared.width(), shared.height()) > _SLACK_PX:
                yield f"has {_name(one)} over {_name(other)}"


def _laid_out(layout):
    for item in map(layout.itemAt, range(layout.count())):
        if item.layout():
            yield from _laid_out(item.layout())
        elif item.widget() and item.widget().isVisible():
            yield item.widget()


def _is_in_view(widget):
    """Within each of its parents, up to one that scrolls."""
    parent = widget.parentWidget()
    while parent and not isinstance(parent.parentWidget(), QAbstractScrollArea):
        box = QRect(widget.mapTo(parent, QPoint()), widget.size())
        room = parent.rect().adjusted(-_SLACK_PX, -_SLACK_PX, _SLACK_PX, _SLACK_PX)
        if not (box.isEmpty() or room.contains(box) or isinstance(widget, Toast)):
            return False
        parent = None if parent.isWindow() else parent.parentWidget()
    return True


@contextmanager
def _watching_text(found):
    """Text that widgets paint themselves is measured as it is drawn."""
    draw = QPainter.drawText

    def measure_and_draw(painter, *arguments):
        if len(arguments) == 3 and isinstance(arguments[0], QRect | QRectF):
            box, flags, text = arguments
            if isinstance(text, str):
                needed = painter.boundingRect(QRectF(box), int(flags), text)
                is_wrapped = int(flags) & int(Qt.TextFlag.TextWordWrap)
                if needed.width() > box.width() + 2 * _SLACK_PX or _CUT_FIGURE.search(text):
                    found.add(f"the painted text {text[:50]!r} is clipped")
                elif is_wrapped and needed.height() > box.height() + 2 * _SLACK_PX:
                    found.add(f"the painted text {text[:50]!r} is clipped below")
        draw(painter, *arguments)

    with patch.object(QPainter, "drawText", measure_and_draw):
        yield
