"""A chart as a PDF, as a picture, or on a printer."""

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
    QPageSize,
    QPainter,
    QPdfWriter,
)

from trainer.errors import InputError
from trainer.files import write_atomically
from trainer.gui.pages.strategy.paper_layout import PER_INCH, PER_MM, Leaf, lay_out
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


def page_layout(carrier: PrintFormat) -> QPageLayout:
    """The usual paper here, on its side for a wallet card."""
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    size = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    turns = QPageLayout.Orientation
    turn = turns.Landscape if carrier is PrintFormat.WALLET else turns.Portrait
    return QPageLayout(size, turn, QMarginsF(*[MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)


def leaves_of(sheet: ChartSheet, carrier: PrintFormat) -> list[Leaf]:
    """As they fall on the usual paper."""
    inside = page_layout(carrier).paintRect()
    return lay_out(sheet, carrier, inside.width() * PER_MM, inside.height() * PER_MM)


def picture_of(leaf: Leaf, scale: float = 1, margin: float = 0) -> QImage:
    width, height = (round((side + 2 * margin) * scale) for side in (leaf.width, leaf.height))
    picture = QImage(width, height, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.white)
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        painter.translate(margin, margin)
        leaf.paint(painter)
    return picture


def save_card(sheet: ChartSheet, carrier: PrintFormat, path: Path) -> None:
    """A PNG picture for a phone; otherwise a PDF."""
    _application()
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    if carrier is PrintFormat.PHONE:
        QImageWriter(content, b"png").write(picture_of(leaves_of(sheet, carrier)[0]))
    else:
        writer = QPdfWriter(content)
        writer.setTitle(sheet.name)
        writer.setCreator("vptrainer")
        writer.setResolution(PER_INCH)
        writer.setPageLayout(page_layout(carrier))
        paint_pages(sheet, carrier, writer)
    write_atomically(path, bytes(content.data().data()))


def paint_pages(sheet: ChartSheet, carrier: PrintFormat, device: QPagedPaintDevice) -> None:
    scale = device.logicalDpiX() / PER_INCH
    leaves = lay_out(sheet, carrier, device.width() / scale, device.height() / scale)
    painter = QPainter()
    if not painter.begin(device):
        raise OSError(0, "The printer cannot be reached")
    with painter:
        painter.scale(scale, scale)
        for number, leaf in enumerate(leaves):
            if number:
                device.newPage()
            leaf.paint(painter)
