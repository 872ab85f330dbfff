"""Where a chart's pieces go on a page, a folding card or a phone: in the largest type that fits."""

import math
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from trainer.app.printing import Printout, TextPage
from trainer.gui.printing.blocks import (
    GREY,
    INK,
    Block,
    chart_blocks,
    gap,
    heading,
    paragraph,
    table,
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


class PrintedPage(NamedTuple):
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


def lay_out(
    printout: Printout, print_format: PrintFormat, width: float, height: float
) -> list[PrintedPage]:
    """`width` and `height` are those of the paper inside its margins. A phone has its own."""
    pages = []
    for part in printout.parts:
        if isinstance(part, TextPage):
            pages += _text_pages(part, width, height)
        elif print_format is PrintFormat.PHONE:
            pages.append(_phone(part))
        elif print_format is PrintFormat.WALLET:
            pages += _wallet(part, width, height)
        else:
            pages += _full_pages(part, width, height)
    return pages


def _text_pages(text: TextPage, width: float, height: float) -> list[PrintedPage]:
    blocks = [paragraph(text.title, 190, width, bold=True), paragraph(text.about, 105, width)]
    for section in text.sections:
        title = heading(section.heading, 115, width)
        body = [paragraph(each, 105, width) for each in section.paragraphs]
        body += table(section.table, 95, width)
        blocks += [gap(100), *_together([title, *(x._replace(under=(title,)) for x in body)])]
    pages = []
    for column in _flow(blocks, height):
        pages.append(PrintedPage(width, height, []))
        pages[-1].stack(column, 0, 0, width)
    return pages


def _full_pages(sheet: ChartSheet, width: float, height: float) -> list[PrintedPage]:
    """Each chart starts a page, and the terms follow the last."""
    header = [
        paragraph(sheet.name, 190, width, bold=True),
        paragraph(sheet.about, 100, width),
        paragraph(f"{sheet.pays} In each example, hold the boxed cards.\n", 80, width, GREY),
    ]
    top, pages = _total(header), []
    for part in sheet.parts:
        for size, across, most_pages in _TRIALS:
            wide = (width + _GUTTER) / across - _GUTTER
            blocks = chart_blocks(part, size, wide, examples=True)
            if part is sheet.parts[-1]:
                blocks += _together(chart_blocks(sheet.changes, size, wide, examples=True))
                small = min(max(size * 0.8, 65), 90)
                blocks += [heading("Terms", size, wide), *_notes(sheet.key, small, wide)]
                blocks += [paragraph(term, small, wide) for term in sheet.terms]
            columns = _flow(blocks, room := height - top)
            if len(columns) <= across * most_pages:
                break
        count = math.ceil(len(columns) / across) * across
        # Shorter columns that need no more pages come out more even.
        trials = (_flow(blocks, room * share / 100) for share in range(50, 101, 2) if across > 1)
        columns = next((even for even in trials if len(even) <= count), columns)
        for number, column in enumerate(columns):
            if number % across == 0:
                pages.append(PrintedPage(width, height, []))
                pages[-1].stack(header, 0, 0, width)
            pages[-1].stack(column, number % across * (wide + _GUTTER), top, wide)
    return pages


def _wallet(sheet: ChartSheet, width: float, height: float) -> list[PrintedPage]:
    """The fewest panels, in pairs, that keep the type legible. Each chart starts a panel."""
    wide, room = _PANEL_WIDTH - 2 * _PANEL_EDGE, _PANEL_HEIGHT - 2 * _PANEL_EDGE
    least = _WALLET_SIZES[-1]
    header, notes = _small_header(sheet, least, wide), _notes(sheet.key, least, wide)

    def panels_at(size: int) -> list[list[Block]]:
        charts = [chart_blocks(part, size, wide, examples=False) for part in sheet.parts]
        charts[-1] += chart_blocks(sheet.changes, size, wide, examples=False)
        charts = [header + notes, *charts] if charts[1:] else [header + charts[0] + notes]
        return [panel for blocks in charts for panel in _flow(blocks, room)]

    count = math.ceil(len(panels_at(least)) / 2) * 2
    panels = next(found for found in map(panels_at, _WALLET_SIZES) if len(found) <= count)
    advice = paragraph(_CUT, 80, width, GREY)
    top = advice.height * 1.3
    across, down = max(int(width / _PANEL_WIDTH), 1), max(int((height - top) / _PANEL_HEIGHT), 1)
    across = min(across, 4)
    pages = []
    for first in range(0, len(panels), across * down):
        pages.append(page := PrintedPage(width, height, []))
        shown = panels[first : first + across * down]
        rows = math.ceil(len(shown) / across)
        columns = max(math.ceil(len(shown) / rows), min(across, 2))
        page.stack([advice], 0, 0, width)
        folds = Block(rows * _PANEL_HEIGHT, partial(_paint_folds, columns=columns, rows=rows))
        page.stack([folds], _PANEL_EDGE, top, columns * _PANEL_WIDTH)
        for number, panel in enumerate(shown):
            x, y = number % columns * _PANEL_WIDTH, number // columns * _PANEL_HEIGHT
            page.stack(panel, x + 2 * _PANEL_EDGE, top + y + _PANEL_EDGE, wide)
    return pages


def _paint_folds(painter: QPainter, box: QRectF, columns: int, rows: int) -> None:
    painter.setPen(QPen(QColor(INK), 5))
    painter.drawRect(box)
    painter.setPen(QPen(QColor(GREY), 4, Qt.PenStyle.DashLine))
    for x in (box.x() + n * _PANEL_WIDTH for n in range(1, columns)):
        painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
    for y in (box.y() + n * _PANEL_HEIGHT for n in range(1, rows)):
        painter.drawLine(QLineF(box.left(), y, box.right(), y))


def _phone(sheet: ChartSheet) -> PrintedPage:
    """One screen, or a longer picture to scroll rather than smaller type."""
    wide, least = _PHONE_WIDTH - 2 * _PHONE_EDGE, _PHONE_SIZES[-1]
    for size in _PHONE_SIZES:
        blocks = _small_header(sheet, least, wide)
        for part in (*sheet.parts, sheet.changes):
            blocks += chart_blocks(part, size, wide, examples=False)
        blocks += _notes(sheet.key, least * 0.9, wide)
        if (height := _total(blocks) + 2 * _PHONE_TOP) <= _PHONE_HEIGHT:
            break
    page = PrintedPage(_PHONE_WIDTH, max(height, _PHONE_HEIGHT), [])
    page.stack(blocks, _PHONE_EDGE, _PHONE_TOP, wide)
    return page


def _small_header(sheet: ChartSheet, size: float, width: float) -> list[Block]:
    name = paragraph(sheet.name, size * 1.3, width, bold=True)
    return [name, paragraph(sheet.brief, size, width, GREY)]


def _notes(notes: list[str], size: float, width: float) -> list[Block]:
    return [gap(size / 2), *(paragraph(note, size, width, GREY) for note in notes)] if notes else []


def _total(blocks: list[Block]) -> float:
    return sum(block.height for block in blocks)


def _together(blocks: list[Block]) -> list[Block]:
    return [first._replace(keeps_with=len(blocks) - 1) for first in blocks[:1]] + blocks[1:]


def _flow(blocks: list[Block], height: float) -> list[list[Block]]:
    """The blocks in columns of this height."""
    columns: list[list[Block]] = [[]]
    for number, block in enumerate(blocks):
        needed = _total(blocks[number : number + 1 + block.keeps_with])
        if needed > height:
            needed = _total(blocks[number : number + 2])
        if _total(columns[-1]) + needed > height and columns[-1]:
            columns.append(list(block.under))
        columns[-1].append(block)
    return columns
