"""The court cards and the joker, drawn on a card 100 wide and 140 high centred on the origin."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from trainer.gui.widgets.painting import paint_box
from trainer.gui.widgets.suits import paint_suit, suit_colour
from trainer.rules.cards import JACK, KING, QUEEN, Rank

GOLD, NAVY, CREAM = QColor("#e3ac32"), QColor("#1c3470"), QColor("#fcf3dc")
PURPLE = QColor("#6a2fb3")
_SKIN, _INK = QColor("#f8dcbb"), QColor("#232238")
_HAIR = {JACK: QColor("#8a4b22"), QUEEN: QColor("#4a2a1c"), KING: QColor("#aeb6c8")}
_FRAME = QRectF(-26, -53, 52, 106)


def paint_court(painter: QPainter, rank: Rank, suit: int) -> None:
    """A figure from the waist up, and the same again upside down."""
    paint_box(painter, _FRAME, 4, CREAM)
    for _ in range(2):
        _figure(painter, rank, suit)
        painter.rotate(180)
    painter.fillRect(QRectF(-26, -1.5, 52, 3), GOLD)
    paint_box(painter, _FRAME, 4, None, GOLD, 1.2)
    _disc(painter, 0, 0, 8, GOLD)
    _disc(painter, 0, 0, 6.8, QColor("white"))
    paint_suit(painter, suit, 0, 0, 9)


def _figure(painter: QPainter, rank: Rank, suit: int) -> None:
    robe, hair = suit_colour(suit), _HAIR[rank]
    locks = {JACK: QRectF(-11, -40, 22, 17), QUEEN: QRectF(-13, -41, 26, 27)}
    paint_box(painter, locks.get(rank, QRectF(-12, -40, 24, 21)), 8, hair)
    shoulders = QPainterPath(QPointF(-25, 0))
    shoulders.cubicTo(-25, -15, -15, -19, 0, -20)
    shoulders.cubicTo(15, -19, 25, -15, 25, 0)
    painter.fillPath(shoulders, robe)
    _shape(painter, GOLD, -15, -17, -9, -20, 9, -20, 15, -17, 6, 0, -6, 0)
    _shape(painter, NAVY if robe.red() > 100 else CREAM, -10.5, -19, 10.5, -19, 2.5, 0, -2.5, 0)
    for x in (-18, 18):
        _disc(painter, x, -7, 1.4, GOLD)
    paint_box(painter, QRectF(-3.5, -24, 7, 8), 3, _SKIN)
    paint_box(painter, QRectF(-8, -40, 16, 20), 7.5, _SKIN)
    if rank == KING:
        _shape(painter, hair, -8.5, -28, -4, -26.5, 0, -27.5, 4, -26.5, 8.5, -28, 6, -18, -6, -18)
        _shape(painter, hair, -6, -18.2, 6, -18.2, 0, -13)
        _shape(painter, GOLD, -11, -37, -13, -48, -6, -43, 0, -50, 6, -43, 13, -48, 11, -37)
        _disc(painter, 0, -41, 1.8, robe)
    elif rank == QUEEN:
        _shape(painter, hair, -9, -31, -8, -41, 8, -41, 9, -31, 5, -36, 0, -38, -5, -36)
        _shape(painter, GOLD, -8, -40, -10, -46, -4, -43.5, 0, -48, 4, -43.5, 10, -46, 8, -40)
        for x, y in ((-10, -46.5), (0, -48.5), (10, -46.5)):
            _disc(painter, x, y, 1.6, robe)
    else:
        plume = QPainterPath(QPointF(4, -42))
        plume.quadTo(9, -53, 21, -48)
        plume.quadTo(15, -40, 4, -42)
        painter.fillPath(plume, GOLD)
        paint_box(painter, QRectF(-14, -46, 25, 9), 4.5, robe)
        paint_box(painter, QRectF(-10, -38.5, 20, 2.4), 1, GOLD)
    _face(painter, 0, -31.5, 1, QColor("#c8192e") if rank == QUEEN else _INK)


def paint_joker(painter: QPainter) -> None:
    for side in (-1, 1):
        horn = QPainterPath(QPointF(16 * side, -8))
        horn.cubicTo(18 * side, -20, 25 * side, -22, 31 * side, -13)
        horn.cubicTo(30 * side, -36, 6 * side, -38, -2 * side, -10)
        painter.fillPath(horn, PURPLE)
        _disc(painter, 31 * side, -11, 3.4, GOLD)
        _shape(painter, PURPLE, 13 * side, 13, 28 * side, 27, 13 * side, 26, 12 * side, 37, 0, 28)
        _shape(painter, PURPLE, 13 * side, 13, 13 * side, 26, -side, 28)
    _shape(painter, GOLD, -9, -10, 0, -44, 9, -10)
    _disc(painter, 0, -45, 3.4, PURPLE)
    paint_box(painter, QRectF(-15, -13, 30, 35), 14, _SKIN)
    paint_box(painter, QRectF(-17, -13, 34, 6), 3, GOLD)
    _face(painter, 0, 1, 2, _INK)


def _face(painter: QPainter, x: float, y: float, scale: float, lips: QColor) -> None:
    for side in (-1, 1):
        _disc(painter, x + 3.3 * side * scale, y, 0.95 * scale, _INK)
    smile = QPainterPath(QPointF(x - 2.4 * scale, y + 6 * scale))
    smile.quadTo(x, y + (7 + scale / 2) * scale, x + 2.4 * scale, y + 6 * scale)
    painter.strokePath(smile, QPen(lips, 0.9 * scale, c=Qt.PenCapStyle.RoundCap))


def _disc(painter: QPainter, x: float, y: float, radius: float, fill: QColor) -> None:
    paint_box(painter, QRectF(x - radius, y - radius, 2 * radius, 2 * radius), radius, fill)


def _shape(painter: QPainter, fill: QColor, *points: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    corners = zip(points[::2], points[1::2], strict=True)
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
