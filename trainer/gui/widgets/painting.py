"""Small strokes that hand-painted widgets share."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPixmapCache,
    QTransform,
)

from trainer.gui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_MOST_SHRINK = 0.72


def paint_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    ink: QColor,
    size_px: float,
    align: Qt.AlignmentFlag = LEFT,
    *,
    bold: bool = False,
) -> None:
    """One line, made a little smaller if it is too long, and only then cut short."""
    font, fitted, flags = _fitted(text, int(box.width()), round(size_px), bold, align)
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(box, flags, fitted)


@lru_cache(maxsize=1024)
def _fitted(
    text: str, room_px: int, size_px: int, bold: bool, align: Qt.AlignmentFlag
) -> tuple[QFont, str, int]:
    font = theme.font(size_px, bold=bold)
    width = QFontMetricsF(font).horizontalAdvance(text)
    if width > room_px > 0:
        font = theme.font(int(size_px * max(room_px / width, _MOST_SHRINK)), bold=bold)
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room_px + 1)
    return font, text, align | Qt.TextFlag.TextDontClip


@lru_cache(maxsize=4096)
def text_width(text: str, size_px: int, *, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(size_px, bold=bold)).horizontalAdvance(text)


def paint_narrowed(
    painter: QPainter,
    box: QRectF,
    text: str,
    ink: QColor,
    size_px: float,
    align: Qt.AlignmentFlag,
    share: float = 1,
) -> None:
    """One bold line that keeps its height, at a `share` of its width, or less if it must."""
    share = min(share, max(box.width(), 1) / max(text_width(text, round(size_px), bold=True), 1))
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(share, 1)
    wide = QRectF(0, 0, box.width() / share, box.height())
    painter.setFont(theme.font(size_px, bold=True))
    painter.setPen(ink)
    painter.drawText(wide, align | Qt.TextFlag.TextDontClip, text)
    painter.restore()


def paint_sign(painter: QPainter, box: QRectF, text: str, ink: QColor, outline: QColor) -> None:
    """Outlined capitals or figures, centred, and as large as the box allows."""
    shape = QPainterPath()
    shape.addText(0, 0, theme.font(100, bold=True), text)
    capital = QFontMetricsF(theme.font(100, bold=True)).capHeight()
    bounds = shape.boundingRect()
    scale = min(box.height() / (1.4 * capital), box.width() / (bounds.width() + 0.3 * capital))
    x, y = box.center().x() - bounds.center().x() * scale, box.center().y() + capital * scale / 2
    shape = QTransform(scale, 0, 0, scale, x, y).map(shape)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(shape, QPen(outline, 0.17 * capital * scale, j=Qt.PenJoinStyle.RoundJoin))
    painter.fillPath(shape, ink)


def paint_kept(
    painter: QPainter, box: QRectF, key: str, draw: Callable[[QPainter, QRectF], None]
) -> None:
    """Draw once for this key and size, and from then on copy the picture. For the screen."""
    ratio = painter.device().devicePixelRatioF()
    corner = QPointF(round(box.x() * ratio) / ratio, round(box.y() * ratio) / ratio)
    painter.drawPixmap(corner, kept_picture(box.size(), ratio, key, draw))


def kept_picture(
    size: QSizeF, ratio: float, key: str, draw: Callable[[QPainter, QRectF], None]
) -> QPixmap:
    width, height = max(1, round(size.width() * ratio)), max(1, round(size.height() * ratio))
    key = f"{key} {width} {height} {ratio} {theme.look.theme} {theme.look.four_colours}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(width, height)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as inner:
            draw(inner, QRectF(0, 0, width / ratio, height / ratio))
        QPixmapCache.insert(key, picture)
    return picture


def paint_box(
    painter: QPainter,
    box: QRectF,
    radius: float,
    fill: QColor | None,
    edge: QColor | None = None,
    edge_width: float = 1.0,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(Qt.PenStyle.NoPen) if edge is None else QPen(edge, edge_width))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    inset = 0 if edge is None else edge_width / 2
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)


def paint_key(painter: QPainter, box: QRectF, key: str, ink: QColor) -> None:
    """A key cap."""
    edge = QColor(ink)
    edge.setAlphaF(0.5)
    paint_box(painter, box, 5, None, edge)
    paint_text(painter, box, key, ink, box.height() * 0.55, CENTRE)
