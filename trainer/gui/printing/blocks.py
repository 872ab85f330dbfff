"""The pieces of a printed chart, each with its height. Lengths are in tenths of a point."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from trainer.gui import theme
from trainer.gui.widgets.suits import paint_suit, suit_colour
from trainer.rules.cards import HAND_SIZE, JOKER, RANK_LABELS, rank_of, suit_of
from trainer.strategy.charts.rules import Example
from trainer.strategy.charts.sheet import SheetLine, SheetPart, unbroken

INK, GREY = "#111111", "#4a4a4a"
_NUMBERS, _RULE, _BAND, _MARKED = "#28468c", "#c4c4c4", "#e4e8f2", "#fff3cf"
_WRAP, _MIDDLE = int(Qt.TextFlag.TextWordWrap), int(Qt.AlignmentFlag.AlignVCenter)
#: In units of the type's size.
_NUMBER, _CARD = 2.1, 2.4
#: The most of a line's width that its example takes.
_EXAMPLE_SHARE = 0.35
_TABLE_COLUMNS = 3


class Block(NamedTuple):
    height: float
    paint: Callable[[QPainter, QRectF], None]
    #: How many of the next blocks it is not parted from, if one column can hold them all.
    keeps_with: int = 0
    #: The headings that it comes under, which are said again when it starts a column.
    under: tuple["Block", ...] = ()


def paragraph(text: str, size: float, width: float, ink: str = INK, *, bold: bool = False) -> Block:
    font = _font(size, bold=bold)
    paint = partial(_write, text=text, font=font, ink=ink, flags=_WRAP)
    return Block(_height(text, font, width) + size / 4, paint)


def gap(height: float) -> Block:
    return Block(height, lambda _painter, _box: None)


def table(rows: Sequence[tuple[str, str]], size: float, width: float) -> list[Block]:
    """Names and figures, to be read down one column after another. A block for each row."""
    font, pitch, down = _font(size), width / _TABLE_COLUMNS, math.ceil(len(rows) / _TABLE_COLUMNS)
    wide, right = pitch - 2 * size, int(Qt.AlignmentFlag.AlignRight)

    def across(cells: Sequence[tuple[str, str]]) -> Block:
        def paint(painter: QPainter, box: QRectF) -> None:
            for place, (name, figure) in enumerate(cells):
                cell = QRectF(box.x() + place * pitch, box.y(), wide, box.height())
                _write(painter, cell.adjusted(0, 0, -4 * size, 0), name, font, INK, _WRAP)
                _write(painter, cell, figure, _font(size, bold=True), INK, right)

        return Block(max(_height(name, font, wide - 4 * size) for name, _ in cells), paint)

    return [across(rows[first::down]) for first in range(down)]


def heading(text: str, size: float, width: float, *, strong: bool = False) -> Block:
    font = _font(size, bold=True)

    def paint(painter: QPainter, box: QRectF) -> None:
        band = box.adjusted(0, size * 0.3, 0, -size * 0.1)
        painter.fillRect(band, QColor(_NUMBERS if strong else _BAND))
        words, ink = band.adjusted(size / 2, 0, -size / 2, 0), "white" if strong else INK
        _write(painter, words, text, font, ink, _MIDDLE | _WRAP)

    return Block(_height(text, font, width - size) + size * 0.7, paint, keeps_with=1)


def chart_blocks(
    part: SheetPart | None, size: float, width: float, *, examples: bool
) -> list[Block]:
    if part is None:
        return []
    title = (heading(part.title, size, width, strong=True),) if part.title else ()
    blocks = list(title)
    for section, lines in part.sections:
        own = (heading(section, size, width),) if section else ()
        blocks += [block._replace(under=title) for block in own]
        blocks += [_line(x, size, width, examples)._replace(under=title + own) for x in lines]
    return blocks


def _line(line: SheetLine, size: float, width: float, examples: bool) -> Block:
    font, phrases = _font(size), line.phrases if examples else [(line.text, None)]
    cards = min(size * 0.9, width * _EXAMPLE_SHARE / HAND_SIZE / _CARD) if examples else 0
    padding = size * 0.28 if examples else 0
    left, example_width = size * _NUMBER, HAND_SIZE * _CARD * cards
    words = width - left - example_width - padding
    heights = [_height(text, font, words) + padding for text, _ in phrases]

    def paint(painter: QPainter, box: QRectF) -> None:
        if line.is_marked:
            painter.fillRect(box, QColor(_MARKED))
        y, right = box.y() + size * (0.2 if examples else 0.08), int(Qt.AlignmentFlag.AlignRight)
        label = QRectF(box.x(), y, left - size * 0.4, size)
        _write(painter, label, line.label, _font(size, bold=True), _NUMBERS, right)
        for (text, example), height in zip(phrases, heights, strict=True):
            _write(painter, QRectF(box.x() + left, y, words, height), text, font, INK, _WRAP)
            if example:
                _paint_example(painter, example, box.right() - example_width, y, cards)
            y += height
        painter.setPen(QPen(QColor(_RULE), size / 30))
        painter.drawLine(box.bottomLeft(), box.bottomRight())

    return Block(sum(heights) + size * 0.15, paint)


def _font(size: float, *, bold: bool = False) -> QFont:
    font = theme.font(size, bold=bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _height(text: str, font: QFont, width: float) -> float:
    return (
        QFontMetricsF(font)
        .boundingRect(QRectF(0, 0, width * 0.99, 0), _WRAP, unbroken(text))
        .height()
    )


def _write(painter: QPainter, box: QRectF, text: str, font: QFont, ink: str, flags: int) -> None:
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(box, flags | int(Qt.TextFlag.TextDontClip), unbroken(text))


def _paint_example(painter: QPainter, example: Example, x: float, y: float, size: float) -> None:
    pitch = _CARD * size
    painter.setPen(QPen(QColor(GREY), 5))
    for run in re.finditer("1+", f"{example.hold:05b}"[::-1]):
        box = QRectF(x + run.start() * pitch, y, len(run[0]) * pitch, size * 1.3)
        painter.drawRoundedRect(box, size / 4, size / 4)
    for place, card in enumerate(example.deal):
        font = _font(size * 0.92, bold=bool(example.hold >> place & 1))
        box = QRectF(x + place * pitch, y, pitch, size * 1.3)
        if card >= JOKER:
            _write(painter, box, "Jk", font, INK, int(Qt.AlignmentFlag.AlignCenter))
            continue
        rank, ink = RANK_LABELS[rank_of(card)], suit_colour(suit_of(card))
        letters = QFontMetricsF(font).horizontalAdvance(rank)
        box.translate((pitch - letters - size * 0.72) / 2, 0)
        _write(painter, box, rank, font, ink.name(), int(Qt.AlignmentFlag.AlignVCenter))
        paint_suit(
            painter, suit_of(card), box.x() + letters + size * 0.37, box.center().y(), size * 0.72
        )
