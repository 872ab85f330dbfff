"""A card to carry: choose its size and its words, see it, and print or save it."""

import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from trainer import figures
from trainer.files import write_atomically
from trainer.gui.notices import Notices
from trainer.gui.pages.strategy import paper
from trainer.gui.pages.strategy.paper_layout import PER_MM
from trainer.gui.widgets.controls import Segments, button, label
from trainer.gui.widgets.dialogs import Dialog, attempt, choose_file
from trainer.gui.widgets.layout import GAP, clear, column, row, scrolled
from trainer.strategy.charts.print_format import PrintFormat, carrier_for
from trainer.strategy.charts.report import ChartReport
from trainer.strategy.charts.sheet import ChartSheet, sheet_of
from trainer.strategy.charts.sheet_files import as_file

_CARRIERS = {
    PrintFormat.PAGE: ("Full page", "With an example for each line, and the terms."),
    PrintFormat.WALLET: ("Wallet card", "Cut it out, and fold it to the size of a bank card."),
    PrintFormat.PHONE: ("Phone", "A picture to keep in your phone’s photos."),
}
_KINDS = {
    PrintFormat.PAGE: "PDF (*.pdf);;Web page (*.html);;Text (*.txt)",
    PrintFormat.WALLET: "PDF (*.pdf)",
    PrintFormat.PHONE: "Picture (*.png)",
}
#: How wide the preview is: about real size on a usual screen.
_PREVIEW_PX = {PrintFormat.PAGE: 760, PrintFormat.WALLET: 900, PrintFormat.PHONE: 360}


class CardDialog(Dialog):
    def __init__(self, parent: QWidget, notices: Notices, report: ChartReport, title: str) -> None:
        super().__init__(parent, "A card to carry")
        self._notices, self._report, self._title = notices, report, title
        self.carrier = Segments("Size", [(each, name) for each, (name, _) in _CARRIERS.items()])
        self.shorthand = Segments("Wording", [(False, "Words"), (True, "Shorthand")])
        self.print = button("Print…", self._ask_to_print)
        self.save = button("Save as…", self._ask_to_save, "primary")
        self._note, self._pages = label("", "small", wrap=True), column(spacing=GAP)
        preview = scrolled(self._pages)
        preview.setAccessibleName("Preview")
        self.set_body(
            row(label("A card to carry", "heading"), None, self.carrier, self.shorthand),
            (preview, 1),
            row((self._note, 1), button("Close", self.reject), self.print, self.save),
        )
        self.resize(980, min(parent.window().height() - 50, 900))
        self.carrier.chosen.connect(self._show)
        self.shorthand.chosen.connect(self._show)
        self._show()

    def _sheet(self) -> ChartSheet:
        return sheet_of(self._report, self._title, shorthand=self.shorthand.value())

    def _show(self) -> None:
        carrier, density = self.carrier.value(), self.devicePixelRatioF()
        leaves, is_paper = paper.leaves_of(self._sheet(), carrier), carrier is not PrintFormat.PHONE
        margin = paper.MARGIN_MM * PER_MM * is_paper
        clear(self._pages)
        for leaf in leaves:
            scale = _PREVIEW_PX[carrier] * density / (leaf.width + 2 * margin)
            picture, page = QPixmap.fromImage(paper.picture_of(leaf, scale, margin)), QLabel()
            picture.setDevicePixelRatio(density)
            page.setPixmap(picture)
            self._pages.addWidget(page, 0, Qt.AlignmentFlag.AlignHCenter)
        pages = f" {figures.counted(len(leaves), 'page')}." if is_paper else ""
        self._note.setText(_CARRIERS[carrier][1] + pages)
        self.print.setEnabled(is_paper)

    @property
    def _file_name(self) -> str:
        """Most games' names have a slash, which a file's name cannot."""
        words = re.findall(r"\w+", f"{self._report.spot.game.name[:60]} {self.carrier.value()}")
        return "-".join(words).lower().removesuffix("-page") + "-chart"

    def _ask_to_save(self) -> None:
        kinds = _KINDS[self.carrier.value()]
        choose_file(self, "Save the chart", kinds, self.save_as, self._file_name)

    def save_as(self, path: Path) -> None:
        def write() -> None:
            if carrier := carrier_for(path, self.carrier.value()):
                paper.save_card(self._sheet(), carrier, path)
            else:
                write_atomically(path, as_file(self._report, self._sheet(), path.suffix))
            self._tell(f"Saved {path.name}.")

        attempt(self, "The chart could not be saved", write)

    def _ask_to_print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer, carrier = QPrinter(QPrinter.PrinterMode.HighResolution), self.carrier.value()
        layout = paper.page_layout(carrier)
        printer.setPageOrientation(layout.orientation())
        printer.setPageMargins(layout.margins(), layout.units())
        printer.setDocName(self._file_name)
        dialog = QPrintDialog(printer, self)

        def send() -> None:
            paper.paint_pages(self._sheet(), carrier, printer)
            name = Path(printer.outputFileName()).name
            self._tell(f"Saved {name}." if name else "The chart was sent to the printer.")

        dialog.accepted.connect(lambda: attempt(self, "The chart could not be printed", send))
        dialog.finished.connect(dialog.deleteLater)
        QDialog.open(dialog)

    def _tell(self, done: str) -> None:
        self._note.setText(done)
        self._notices.notify(done)
