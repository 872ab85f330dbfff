"""The machine's own buttons, whose lettering grows with them."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from trainer.gui import theme
from trainer.gui.widgets.controls import as_tooltip
from trainer.gui.widgets.painting import (
    CENTRE,
    paint_box,
    paint_kept,
    paint_key,
    paint_narrowed,
    text_width,
)

_LARGEST_TYPE_PX = 26


class TableButton(QAbstractButton):
    """A button whose state the table decides, and which may leave Space to the window."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.takes_space = True

    def nextCheckState(self) -> None:
        """A click only asks."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not self.takes_space:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        super().keyReleaseEvent(event)
        event.ignore()  # The window keeps count of the keys that are down.


class MachineButton(TableButton):
    """It shows its key where there is room. A `main` button is always gold."""

    def __init__(self, text: str, on_click: Callable[[], object], *, main: bool = False) -> None:
        super().__init__()
        self.setText(text)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.clicked.connect(lambda: on_click())
        self._main, self._key = main, ""

    def set_key(self, key: str) -> None:
        if key != self._key:
            self._key, self.takes_space = key, key != "Space"
            self.setAccessibleDescription(f"Key: {key}")
            self.setToolTip(as_tooltip(f"Key: {key}"))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        states = (self.isEnabled(), self.isChecked(), self.isDown(), self.underMouse())
        key = f"button {self.text()} {self._key} {self._main} {self.hasFocus()} {states}"
        with QPainter(self) as painter:
            paint_kept(painter, QRectF(self.rect()), key, self._draw)

    def _draw(self, painter: QPainter, box: QRectF) -> None:
        casino, enabled = theme.look.is_casino, self.isEnabled()
        gold = enabled and (casino or self._main or self.isChecked())
        fill, edge, ink = "button", "button_edge", "text" if enabled else "faint"
        if gold and casino and self.isChecked():
            fill, edge, ink = "bet_column", "gold", "text"
        elif gold:
            fill, edge, ink = "gold_hover" if self.underMouse() else "gold", "gold", "on_gold"
        elif not enabled:
            fill, edge = "raised", "line"
        elif self.underMouse():
            fill = "selected"
        radius = box.height() * (0.1 if casino else 0.2)
        paint_box(painter, box, radius, theme.colour(fill), theme.colour(edge))
        if casino:
            _bevel(painter, box, radius, pressed=self.isDown() or self.isChecked())
        if self.hasFocus():
            paint_box(painter, box, radius, None, theme.colour("text"), 2)
        size, words = (
            min(4 + box.height() * 0.31, box.height() * 0.52, _LARGEST_TYPE_PX),
            self.text().upper(),
        )
        room = box.adjusted(6, 0, -6, 0)
        cap = QRectF(0, 0, 0, min(box.height() - 8, 14 + box.height() * 0.14))
        cap.setWidth(max(cap.height(), text_width(self._key, round(cap.height() * 0.55)) + 10))
        if self._key and text_width(words, round(size), bold=True) + cap.width() + 4 < room.width():
            cap.moveCenter(box.center())
            cap.moveRight(room.right())
            paint_key(painter, cap, self._key, theme.colour(ink))
            room.setRight(cap.left() - 2)
        paint_narrowed(painter, room, words, theme.colour(ink), size, CENTRE)


def _bevel(painter: QPainter, box: QRectF, radius: float, *, pressed: bool) -> None:
    light, dark = theme.colour("lit", 0.7), theme.colour("on_gold", 0.45)
    shading = QLinearGradient(box.topLeft(), box.bottomLeft())
    shading.setColorAt(0, dark if pressed else light)
    shading.setColorAt(0.2, theme.colour("lit", 0))
    shading.setColorAt(0.75, theme.colour("on_gold", 0))
    shading.setColorAt(1, theme.colour("lit", 0.3) if pressed else dark)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shading)
    painter.drawRoundedRect(box, radius, radius)
