"""Where a chart's pieces go on a page, a folding card or a phone: in the largest type that fits."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from trainer.gui.pages.strategy.paper_blocks import (
    GREY,
    INK,
    Block,
    chart_blocks,
    heading,
    paragraph,
)
from trainer.strategy.charts.print_format import PrintFormat
from trainer.strategy.charts.sheet import ChartSheet

#: Everything is laid out in tenths of a point.
PER_INCH = 720
PER_MM = PER_INCH / 25.4
_GUTTER = 160
#: For a page: the sizes of type to try, each with its columns and the pages that it may fill.
_TRIALS = (
    *((size, 1, 1) for size in range(160, 95, -10)),
    *((size, 2, 1) for size in range(100, 70, -5)),
    *((size, 2, 2) for size in range(100, 60, -5)),
    (70, 2, 100),
)
#: A wallet card folds to the size of a bank card.
_PANEL_WIDTH, _PANEL_HEIGHT, _PANEL_EDGE = 54 * PER_MM, 85.6 * PER_MM, 2.5 * PER_MM
_WALLET_SIZES = range(120, 65, -5)
#: A phone's screen in pixels, three to a point, with room at the top for its clock.
_PHONE_WIDTH, _PHONE_HEIGHT, _PHONE_EDGE, _PHONE_TOP = 1080, 2340, 44, 110
_PHONE_SIZES = range(64, 39, -4)
_CUT = "Print at 100%. Cut along the solid line, and fold along the dashed ones."


class Leaf(NamedTuple):
    """One side of a sheet of paper, or one picture."""

    width: float
    height: float
    placed: list[tuple[QRectF, Block]]

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for box, block in self.placed:
            block.paint(painter, box)

    def stack(self, blocks: Iterable[Block], x: float, y: float, width: float) -> None:
        for block in blocks:
            self.placed.append((QRectF(x, y, width, block.height), block))
            y += block.height


def lay_out(sheet: ChartSheet, carrier: PrintFormat, width: float, height: float) -> list[Leaf]:
    """`width` and `height` are those of the paper inside its margins. A phone has its own."""
    if carrier is PrintFormat.PHONE:
        return [_phone(sheet)]
    return (_wallet if carrier is PrintFormat.WALLET else _pages)(sheet, width, height)


def _pages(sheet: ChartSheet, width: float, height: float) -> list[Leaf]:
    """Each chart starts a page, and the terms follow the last."""
    header = [
        paragraph(sheet.name, 190, width, bold=True),
        paragraph(sheet.about, 100, width),
        paragraph(f"{sheet.pays} In each example, hold the boxed cards.\n", 80, width, GREY),
    ]
    top, leaves = _total(header), []
    for part in sheet.parts:
        for size, across, pages in _TRIALS:
            wide = (width + _GUTTER) / across - _GUTTER
            blocks = chart_blocks(part, size, wide, examples=True)
            if part is sheet.parts[-1]:
                small = min(max(size * 0.8, 65), 90)
                blocks += [heading("Terms", size), *_notes(sheet.key, small, wide)]
                blocks += [paragraph(term, small, wide) for term in sheet.terms]
            columns = _flow(blocks, room := height - top)
            if len(columns) <= across * pages:
                break
        count = -(-len(columns) // across) * across
        trials = (_flow(blocks, room * share / 100) for share in range(50, 101, 2) if across > 1)
        columns = next((even for even in trials if len(even) <= count), columns)
        for number, column in enumerate(columns):
            if number % across == 0:
                leaves.append(Leaf(width, height, []))
                leaves[-1].stack(header, 0, 0, width)
            leaves[-1].stack(column, number % across * (wide + _GUTTER), top, wide)
    return leaves


def _wallet(sheet: ChartSheet, width: float, height: float) -> list[Leaf]:
    """The fewest panels, in pairs, that keep the type legible. Each chart starts a panel."""
    wide, room = _PANEL_WIDTH - 2 * _PANEL_EDGE, _PANEL_HEIGHT - 2 * _PANEL_EDGE
    least = _WALLET_SIZES[-1]
    header, notes = _small_header(sheet, least, wide), _notes(sheet.key, least, wide)

    def panels_at(size: int) -> list[list[Block]]:
        charts = [chart_blocks(part, size, wide, examples=False) for part in sheet.parts]
        charts = [header + notes, *charts] if charts[1:] else [header + charts[0] + notes]
        return [panel for blocks in charts for panel in _flow(blocks, room)]

    count = -(-len(panels_at(least)) // 2) * 2
    panels = next(found for found in map(panels_at, _WALLET_SIZES) if len(found) <= count)
    advice = paragraph(_CUT, 80, width, GREY)
    top = advice.height * 1.3
    across, down = max(int(width / _PANEL_WIDTH), 1), max(int((height - top) / _PANEL_HEIGHT), 1)
    across = min(across, 4)
    leaves = []
    for first in range(0, len(panels), across * down):
        leaves.append(leaf := Leaf(width, height, []))
        shown = panels[first : first + across * down]
        rows = -(-len(shown) // across)
        columns = max(-(-len(shown) // rows), min(across, 2))
        leaf.stack([advice], 0, 0, width)
        folds = Block(rows * _PANEL_HEIGHT, partial(_paint_folds, columns=columns, rows=rows))
        leaf.stack([folds], _PANEL_EDGE, top, columns * _PANEL_WIDTH)
        for number, panel in enumerate(shown):
            x, y = number % columns * _PANEL_WIDTH, number // columns * _PANEL_HEIGHT
            leaf.stack(panel, x + 2 * _PANEL_EDGE, top + y + _PANEL_EDGE, wide)
    return leaves


def _paint_folds(painter: QPainter, box: QRectF, columns: int, rows: int) -> None:
    painter.setPen(QPen(QColor(INK), 5))
    painter.drawRect(box)
    painter.setPen(QPen(QColor(GREY), 4, Qt.PenStyle.DashLine))
    for x in (box.x() + n * _PANEL_WIDTH for n in range(1, columns)):
        painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
    for y in (box.y() + n * _PANEL_HEIGHT for n in range(1, rows)):
        painter.drawLine(QLineF(box.left(), y, box.right(), y))


def _phone(sheet: ChartSheet) -> Leaf:
    """One screen, or a longer picture to scroll rather than smaller type."""
    wide, least = _PHONE_WIDTH - 2 * _PHONE_EDGE, _PHONE_SIZES[-1]
    for size in _PHONE_SIZES:
        blocks = _small_header(sheet, least, wide)
        blocks += [b for p in sheet.parts for b in chart_blocks(p, size, wide, examples=False)]
        blocks += _notes(sheet.key, least * 0.9, wide)
        if (height := _total(blocks) + 2 * _PHONE_TOP) <= _PHONE_HEIGHT:
            break
    leaf = Leaf(_PHONE_WIDTH, max(height, _PHONE_HEIGHT), [])
    leaf.stack(blocks, _PHONE_EDGE, _PHONE_TOP, wide)
    return leaf


def _small_header(sheet: ChartSheet, size: float, width: float) -> list[Block]:
    name = paragraph(sheet.name, size * 1.3, width, bold=True)
    return [name, paragraph(sheet.brief, size, width, GREY)]


def _notes(notes: list[str], size: float, width: float) -> list[Block]:
    gap = Block(size / 2, lambda _painter, _box: None)
    return [gap, *(paragraph(note, size, width, GREY) for note in notes)] if notes else []


def _total(blocks: list[Block]) -> float:
    return sum(block.height for block in blocks)


def _flow(blocks: list[Block], height: float) -> list[list[Block]]:
    columns: list[list[Block]] = [[]]
    for number, block in enumerate(blocks):
        needed = block.height + (blocks[number + 1].height if block.heading else 0)
        if _total(columns[-1]) + needed > height and columns[-1]:
            columns.append(list(block.under))
        columns[-1].append(block)
    return columns
