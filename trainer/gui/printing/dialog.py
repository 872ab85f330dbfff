"""Something to print: choose its size and its words, see it, and print or save it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from trainer import figures
from trainer.app.printing import Printout
from trainer.errors import InputError
from trainer.files import write_atomically
from trainer.gui.notices import Notices
from trainer.gui.printing import paper
from trainer.gui.printing.layout import PER_MM
from trainer.gui.widgets.controls import Segments, button, label
from trainer.gui.widgets.dialogs import Dialog, attempt, choose_file
from trainer.gui.widgets.layout import GAP, EmptyState, clear, column, row, scrolled
from trainer.gui.workers.runner import Runner, Task
from trainer.strategy.charts.print_format import PrintFormat, print_format_for
from trainer.strategy.charts.sheet_files import as_html, as_text

CARD_TITLE = "A card to carry"
_NAMES = {
    PrintFormat.PAGE: "Full page",
    PrintFormat.WALLET: "Wallet card",
    PrintFormat.PHONE: "Phone",
}
_NOTES = {
    PrintFormat.PAGE: "With an example for each line, and the terms.",
    PrintFormat.WALLET: "Cut it out, and fold it to the size of a bank card.",
    PrintFormat.PHONE: "A picture to keep in your phone’s photos.",
}
#: How wide the preview is: about real size on a usual screen.
_PREVIEW_PX = {PrintFormat.PAGE: 760, PrintFormat.WALLET: 900, PrintFormat.PHONE: 360}


class PrintDialog(Dialog):
    """Shows `work(*arguments, shorthand)`, which runs in the analysis process."""

    def __init__(
        self,
        parent: QWidget,
        runner: Runner,
        notices: Notices,
        title: str,
        work: Callable[..., Printout],
        arguments: tuple[object, ...],
    ) -> None:
        super().__init__(parent, title)
        self._runner, self._notices, self._task = runner, notices, Task(runner, self)
        self._work, self._arguments = work, arguments
        self.printout: Printout | None = None
        self.print_format = Segments("Size", list(_NAMES.items()))
        self.shorthand = Segments("Wording", [(False, "Words"), (True, "Shorthand")])
        self.print = button("Print…", self._ask_to_print)
        self.save = button("Save as…", self._ask_to_save, "primary")
        self.note, self._pages = label("", "small", wrap=True), column(spacing=GAP)
        preview = scrolled(self._pages)
        preview.setAccessibleName("Preview")
        self.set_body(
            row(label(title, "heading"), None, self.print_format, self.shorthand),
            (preview, 1),
            row((self.note, 1), button("Close", self.reject), self.print, self.save),
        )
        self.resize(980, min(parent.window().height() - 50, 900))
        self.print_format.chosen.connect(self._show_pages)
        self.shorthand.chosen.connect(self._ask)
        self.finished.connect(self._task.cancel)
        self._ask()

    def _ask(self) -> None:
        def done(printout: Printout) -> None:
            self.printout = printout
            self._show_pages()

        def failed(error: Exception) -> None:
            self._show_message("It could not be made", str(error))
            if not isinstance(error, InputError):
                self._runner.failed.emit(error)

        self._show_message("Getting it ready…", "A new chart takes a few seconds.")
        self._task.ask(self._work, lambda: (*self._arguments, self.shorthand.value()), done, failed)

    def _show_message(self, title: str, text: str) -> None:
        self.printout = None
        clear(self._pages)
        self._pages.addWidget(EmptyState(title, text))
        self.print.setEnabled(False)
        self.save.setEnabled(False)

    def _show_pages(self) -> None:
        if not self.printout:
            return
        if not self.printout.only_chart:
            self.print_format.buttons[PrintFormat.PHONE].hide()
            if self.print_format.value() is PrintFormat.PHONE:
                self.print_format.set_value(PrintFormat.PAGE)
        chosen, density = self.print_format.value(), self.devicePixelRatioF()
        pages, is_paper = paper.pages_of(self.printout, chosen), chosen is not PrintFormat.PHONE
        margin = paper.MARGIN_MM * PER_MM if is_paper else 0
        clear(self._pages)
        for page in pages:
            scale = _PREVIEW_PX[chosen] * density / (page.width + 2 * margin)
            picture, shown = QPixmap.fromImage(paper.picture_of(page, scale, margin)), QLabel()
            picture.setDevicePixelRatio(density)
            shown.setPixmap(picture)
            self._pages.addWidget(shown, 0, Qt.AlignmentFlag.AlignHCenter)
        count = f" {figures.counted(len(pages), 'page')}." if is_paper else ""
        self.note.setText(_NOTES[chosen] + count)
        self.print.setEnabled(is_paper)
        self.save.setEnabled(True)

    def _ask_to_save(self) -> None:
        if not self.printout:
            return
        chosen, name = self.print_format.value(), self.printout.file_name
        kinds = "Picture (*.png)" if chosen is PrintFormat.PHONE else "PDF (*.pdf)"
        if chosen is not PrintFormat.PAGE:
            name += f"-{chosen}"
        elif self.printout.only_chart:
            kinds += ";;Web page (*.html);;Text (*.txt)"
        choose_file(self, "Save as", kinds, self.save_as, name)

    def save_as(self, path: Path) -> None:
        def write(printout: Printout) -> None:
            if drawn := print_format_for(path, self.print_format.value()):
                paper.save_printout(printout, drawn, path)
            elif sheet := printout.only_chart:
                is_html = path.suffix.lower() == ".html"
                write_atomically(path, as_html(sheet) if is_html else as_text(sheet))
            else:
                raise InputError("This is saved in a file that ends in .pdf.")
            self._tell(f"Saved {path.name}.")

        if printout := self.printout:
            attempt(self, "It could not be saved", lambda: write(printout))

    def _ask_to_print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        if not (printout := self.printout):
            return
        printer, chosen = QPrinter(QPrinter.PrinterMode.HighResolution), self.print_format.value()
        layout = paper.page_layout(chosen)
        printer.setPageOrientation(layout.orientation())
        printer.setPageMargins(layout.margins(), layout.units())
        printer.setDocName(printout.file_name)
        dialog = QPrintDialog(printer, self)

        def send() -> None:
            is_range = printer.printRange() is QPrinter.PrintRange.PageRange
            paper.paint_pages(printout, chosen, printer, printer.pageRanges() if is_range else None)
            name = Path(printer.outputFileName()).name
            self._tell(f"Saved {name}." if name else "It was sent to the printer.")

        dialog.accepted.connect(lambda: attempt(self, "It could not be printed", send))
        dialog.finished.connect(dialog.deleteLater)
        QDialog.open(dialog)

    def _tell(self, done: str) -> None:
        self.note.setText(done)
        self._notices.notify(done)
