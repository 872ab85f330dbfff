"""A printout as a PDF, as a picture, or on a printer."""

import sys
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, Qt
from PySide6.QtGui import (
    QFontDatabase,
    QGuiApplication,
    QImage,
    QImageWriter,
    QPagedPaintDevice,
    QPageLayout,
    QPageRanges,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from trainer.app.printing import Printout, printout_of
from trainer.errors import InputError
from trainer.figures import counted
from trainer.files import write_atomically
from trainer.gui.printing.layout import PER_INCH, PER_MM, PrintedPage, lay_out
from trainer.strategy.charts.print_format import PrintFormat
from trainer.strategy.charts.sheet import ChartSheet

MARGIN_MM = 12


@cache
def _application() -> object:
    """Fonts need one. Linux may have no display; on Windows, `offscreen` finds no fonts."""
    platform = {"win32": "windows", "darwin": "cocoa"}.get(sys.platform, "offscreen")
    application = QGuiApplication.instance() or QGuiApplication(
        ["vptrainer", "-platform", platform]
    )
    if not QFontDatabase.families():
        raise InputError(
            "No font was found to draw the chart in. Install one, or save it as .html."
        )
    return application


def page_layout(print_format: PrintFormat) -> QPageLayout:
    """The usual paper here, on its side for a wallet card."""
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    size = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    turns = QPageLayout.Orientation
    turn = turns.Landscape if print_format is PrintFormat.WALLET else turns.Portrait
    return QPageLayout(size, turn, QMarginsF(*[MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)


def pages_of(printout: Printout, print_format: PrintFormat) -> list[PrintedPage]:
    """As they fall on the usual paper."""
    inside = page_layout(print_format).paintRect()
    return lay_out(printout, print_format, inside.width() * PER_MM, inside.height() * PER_MM)


def picture_of(page: PrintedPage, scale: float = 1, margin: float = 0) -> QImage:
    width, height = (round((side + 2 * margin) * scale) for side in (page.width, page.height))
    picture = QImage(width, height, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.white)
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        painter.translate(margin, margin)
        page.paint(painter)
    return picture


def save_card(sheet: ChartSheet, print_format: PrintFormat, path: Path) -> None:
    save_printout(printout_of(sheet), print_format, path)


def save_printout(printout: Printout, print_format: PrintFormat, path: Path) -> None:
    """A PNG picture for a phone; otherwise a PDF."""
    _application()
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    if print_format is PrintFormat.PHONE:
        QImageWriter(content, b"png").write(picture_of(pages_of(printout, print_format)[0]))
    else:
        writer = QPdfWriter(content)
        writer.setTitle(printout.title)
        writer.setCreator("vptrainer")
        writer.setResolution(PER_INCH)
        writer.setPageLayout(page_layout(print_format))
        paint_pages(printout, print_format, writer)
    write_atomically(path, bytes(content.data().data()))


def paint_pages(
    printout: Printout,
    print_format: PrintFormat,
    device: QPagedPaintDevice,
    wanted: QPageRanges | None = None,
) -> None:
    """Paint every page, or those that are `wanted`. Raises InputError if that is none."""
    scale = device.logicalDpiX() / PER_INCH
    pages = lay_out(printout, print_format, device.width() / scale, device.height() / scale)
    chosen = [page for n, page in enumerate(pages, 1) if wanted is None or wanted.contains(n)]
    if not chosen:
        raise InputError(f"It has only {counted(len(pages), 'page')}.")
    painter = QPainter()
    if not painter.begin(device):
        raise OSError(0, "The printer cannot be reached")
    with painter:
        painter.scale(scale, scale)
        for page in chosen:
            if page is not chosen[0]:
                device.newPage()
            page.paint(painter)
