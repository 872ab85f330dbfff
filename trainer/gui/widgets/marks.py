"""A row of answers: a dot for each right one and a cross for each miss."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from trainer.gui import theme

_PITCH, _RADIUS = 16, 4.0


class Marks(QWidget):
    """When they do not all fit, the latest are shown."""

    def __init__(self, rows: int = 1) -> None:
        super().__init__()
        self._rows, self._coming = rows, 0
        self._missed: Sequence[bool] = ()
        self.setFixedHeight(rows * _PITCH)

    def sizeHint(self) -> QSize:
        return QSize(10 * _PITCH, self._rows * _PITCH)

    def show_marks(self, missed: Sequence[bool], coming: int = 0) -> None:
        """`coming` more are drawn as empty rings."""
        if (missed, coming) == (self._missed, self._coming):
            return
        self._missed, self._coming = missed, coming
        self.setAccessibleName(f"Missed {sum(missed):,} of the last {len(missed):,}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        across = max(1, self.width() // _PITCH)
        room = across * self._rows
        marks: list[bool | None] = [*self._missed[-room:], *[None] * min(self._coming, room)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, missed in enumerate(marks[:room]):
                down, along = divmod(place, across)
                centre = QPointF(along + 0.5, down + 0.5) * _PITCH
                if missed:
                    painter.setPen(QPen(theme.colour("bad"), 2.2, c=Qt.PenCapStyle.RoundCap))
                    for arm in (QPointF(_RADIUS, _RADIUS), QPointF(_RADIUS, -_RADIUS)):
                        painter.drawLine(centre - arm, centre + arm)
                else:
                    painter.setPen(QPen(theme.colour("edge" if missed is None else "good"), 1))
                    painter.setBrush(theme.colour("good", float(missed is not None)))
                    painter.drawEllipse(centre, _RADIUS, _RADIUS)
