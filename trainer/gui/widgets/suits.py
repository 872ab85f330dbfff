"""The four suits, as paths: no font is trusted to have them."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from trainer.gui import theme

_BLACK, _RED = "#161b2b", "#c8192e"
_TWO_COLOURS = (_BLACK, _RED, _RED, _BLACK)
_FOUR_COLOURS = ("#0b7a3b", "#1559c9", _RED, _BLACK)


def suit_colour(suit: int) -> QColor:
    """The ink for a suit on a white card."""
    return QColor((_FOUR_COLOURS if theme.look.four_colours else _TWO_COLOURS)[suit])


def paint_suit(
    painter: QPainter, suit: int, x: float, y: float, size: float, ink: QColor | None = None
) -> None:
    """Centred on (x, y). A negative size draws it upside down."""
    placed = QTransform(size, 0, 0, size, x, y).map(suit_path(suit))
    painter.fillPath(placed, suit_colour(suit) if ink is None else ink)


@cache
def suit_path(suit: int) -> QPainterPath:
    """One unit high, centred on the origin."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if suit == 0:
        for x, y in ((0, -0.265), (-0.255, 0.1), (0.255, 0.1)):
            path.addEllipse(QPointF(x, y), 0.235, 0.235)
        path.addEllipse(QPointF(0, 0), 0.13, 0.13)
    elif suit == 1:
        path.moveTo(0, -0.52)
        for x, y, bend_x, bend_y in ((0.41, 0, 1, -1), (0, 0.52, 1, 1), (-0.41, 0, -1, 1)):
            path.quadTo(0.175 * bend_x, 0.23 * bend_y, x, y)
        path.quadTo(-0.175, -0.23, 0, -0.52)
    elif suit == 2:
        path.moveTo(0, 0.5)
        path.cubicTo(-0.16, 0.25, -0.48, 0.04, -0.48, -0.21)
        path.cubicTo(-0.48, -0.53, -0.08, -0.56, 0, -0.25)
        path.cubicTo(0.08, -0.56, 0.48, -0.53, 0.48, -0.21)
        path.cubicTo(0.48, 0.04, 0.16, 0.25, 0, 0.5)
    else:
        path.moveTo(0, -0.52)
        path.cubicTo(0.15, -0.29, 0.45, -0.13, 0.45, 0.1)
        path.cubicTo(0.45, 0.37, 0.1, 0.4, 0, 0.15)
        path.cubicTo(-0.1, 0.4, -0.45, 0.37, -0.45, 0.1)
        path.cubicTo(-0.45, -0.13, -0.15, -0.29, 0, -0.52)
    if suit in (0, 3):
        path.moveTo(0.025, 0.05)
        path.quadTo(0.04, 0.4, 0.17, 0.5)
        path.lineTo(-0.17, 0.5)
        path.quadTo(-0.04, 0.4, -0.025, 0.05)
    path.closeSubpath()
    return path
