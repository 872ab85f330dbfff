"""A chart on paper: two columns, in the largest type that fits one page, or else two."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
)

from trainer.files import write_atomically
from trainer.gui import theme
from trainer.gui.widgets.suits import paint_suit, suit_colour
from trainer.rules.cards import JOKER, RANK_LABELS, rank_of, suit_of
from trainer.strategy.charts import sheet
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.played import PlayedChart, PlayedLine
from trainer.strategy.charts.rules import Example

#: Everything is laid out in tenths of a point.
_PER_INCH = 720
#: The sizes of type to try, each with the pages that it may fill.
_TRIALS = (
    *((size, 1) for size in range(100, 70, -5)),
    *((size, 2) for size in range(100, 55, -5)),
    (70, 100),
)
_GUTTER = 160
_WRAP = int(Qt.TextFlag.TextWordWrap)
_INK, _NUMBERS, _GREY, _RULE, _BAND = "#111111", "#28468c", "#555555", "#c4c4c4", "#e4e8f2"
#: In units of the type's size.
_NUMBER, _CARD = 2.7, 2.25


class _Block(NamedTuple):
    height: float
    paint: Callable[[QPainter, QRectF], None]
    #: A heading is not left at the foot of a column.
    heading: bool = False


@cache
def _application() -> object:
    """Fonts need one. The command line has none, and no display to give it."""
    return QGuiApplication.instance() or QGuiApplication(["vptrainer", "-platform", "offscreen"])


def save_pdf(played: PlayedChart, title: str, path: Path) -> None:
    _application()
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(played.spot.game.name)
    writer.setCreator("vptrainer")
    writer.setResolution(_PER_INCH)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(12, 12, 12, 12), QPageLayout.Unit.Millimeter)
    paint_pages(played, title, writer)
    write_atomically(path, bytes(content.data().data()))


def paint_pages(played: PlayedChart, title: str, device: QPagedPaintDevice) -> None:
    scale = device.logicalDpiX() / _PER_INCH
    width, height = device.width() / scale, device.height() / scale
    column = (width - _GUTTER) / 2
    header = [_text(played.spot.game.name, _font(170, bold=True), width, _INK, 20)]
    about, pays = sheet.summary(played, title)
    header += [_text(about, _font(90), width, _INK, 15)]
    header += [_text(f"{pays} In each example, hold the boxed cards.", _font(75), width, _GREY, 70)]
    top = sum(block.height for block in header)
    for size, pages in _TRIALS:
        columns = _flow(_blocks(played, size, column), height, top)
        if len(columns) <= 2 * pages:
            break
    painter = QPainter()
    if not painter.begin(device):
        raise OSError(0, "The printer cannot be reached")
    with painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        _paint_column(painter, header, 0, 0, width)
        for number, blocks in enumerate(columns):
            if number and number % 2 == 0:
                device.newPage()
            left = number % 2 * (column + _GUTTER)
            _paint_column(painter, blocks, left, top if number < 2 else 0, column)


def _paint_column(
    painter: QPainter, blocks: list[_Block], x: float, y: float, width: float
) -> None:
    for block in blocks:
        block.paint(painter, QRectF(x, y, width, block.height))
        y += block.height


def _flow(blocks: list[_Block], height: float, top: float) -> list[list[_Block]]:
    columns: list[list[_Block]] = [[]]
    used = top
    for number, block in enumerate(blocks):
        needed = block.height + (blocks[number + 1].height if block.heading else 0)
        if used + needed > height and columns[-1]:
            columns.append([])
            used = top if len(columns) <= 2 else 0
        columns[-1].append(block)
        used += block.height
    return columns


def _blocks(played: PlayedChart, size: int, width: float) -> list[_Block]:
    blocks = []
    for section, lines in sheet.sections(played):
        blocks += [_heading(section, size)] if section else []
        blocks += [_line(number, line, size, width) for number, line in lines]
    blocks.append(_heading("Terms", size))
    small = _font(max(size * 0.8, 60))
    terms = glossary(played.chart)
    return blocks + [_text(f"{term}: {text}", small, width, _INK, size / 4) for term, text in terms]


def _font(size: float, *, bold: bool = False) -> QFont:
    font = theme.font(size, bold=bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _height(text: str, font: QFont, width: float) -> float:
    return (
        QFontMetricsF(font)
        .boundingRect(QRectF(0, 0, width * 0.99, 0), _WRAP, sheet.unbroken(text))
        .height()
    )


def _write(painter: QPainter, box: QRectF, text: str, font: QFont, ink: str, flags: int) -> None:
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(box, flags | int(Qt.TextFlag.TextDontClip), sheet.unbroken(text))


def _text(text: str, font: QFont, width: float, ink: str, gap: float) -> _Block:
    paint = partial(_write, text=text, font=font, ink=ink, flags=_WRAP)
    return _Block(_height(text, font, width) + gap, paint)


def _heading(text: str, size: int) -> _Block:
    def paint(painter: QPainter, box: QRectF) -> None:
        band = box.adjusted(0, size * 0.4, 0, -size * 0.2)
        painter.fillRect(band, QColor(_BAND))
        middle = int(Qt.AlignmentFlag.AlignVCenter)
        _write(
            painter, band.adjusted(size / 2, 0, 0, 0), text, _font(size, bold=True), _INK, middle
        )

    return _Block(size * 2.1, paint, heading=True)


def _line(number: int, line: PlayedLine, size: int, width: float) -> _Block:
    font, phrases, cards = _font(size), sheet.shown_phrases(line), min(size * 0.9, 80)
    left, words = size * _NUMBER, width - size * (_NUMBER + 0.3) - 5 * _CARD * cards
    heights = [_height(text, font, words) + size * 0.28 for text, _ in phrases]

    def paint(painter: QPainter, box: QRectF) -> None:
        y, right = box.y() + size * 0.2, int(Qt.AlignmentFlag.AlignRight)
        label = QRectF(box.x(), y, left - size / 2, size)
        _write(painter, label, f"{number}.", _font(size, bold=True), _NUMBERS, right)
        for (text, example), height in zip(phrases, heights, strict=True):
            _write(painter, QRectF(box.x() + left, y, words, height), text, font, _INK, _WRAP)
            if example:
                _paint_example(painter, example, box.right() - 5 * _CARD * cards, y, cards)
            y += height
        painter.setPen(QPen(QColor(_RULE), 3))
        painter.drawLine(box.bottomLeft(), box.bottomRight())

    return _Block(sum(heights) + size * 0.15, paint)


def _paint_example(painter: QPainter, example: Example, x: float, y: float, size: float) -> None:
    pitch = _CARD * size
    if held := example.hold.bit_count():  # An example's held cards come first.
        painter.setPen(QPen(QColor(_GREY), 5))
        painter.drawRoundedRect(QRectF(x, y, held * pitch, size * 1.3), size / 4, size / 4)
    for place, card in enumerate(example.deal):
        font = _font(size * 0.92, bold=place < held)
        box = QRectF(x + place * pitch, y, pitch, size * 1.3)
        if card >= JOKER:
            _write(painter, box, "Jk", font, _INK, int(Qt.AlignmentFlag.AlignCenter))
            continue
        rank, ink = RANK_LABELS[rank_of(card)], suit_colour(suit_of(card))
        letters = QFontMetricsF(font).horizontalAdvance(rank)
        box.translate((pitch - letters - size * 0.72) / 2, 0)
        _write(painter, box, rank, font, ink.name(), int(Qt.AlignmentFlag.AlignVCenter))
        paint_suit(
            painter, suit_of(card), box.x() + letters + size * 0.37, box.center().y(), size * 0.72
        )
