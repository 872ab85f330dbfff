import re

import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog

from tests.strategy.charts.support import reported, searched
from trainer.app.printing import Printout, TextPage, TextSection, machine_card, printout_of
from trainer.errors import InputError
from trainer.gui.printing.dialog import PrintDialog
from trainer.gui.printing.paper import pages_of, paint_pages, save_printout
from trainer.rules.machine import Machine
from trainer.strategy.charts.print_format import PrintFormat
from trainer.strategy.charts.rules import ChartLevel
from trainer.strategy.charts.sheet import sheet_of


def page_count(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def five_pages(_shorthand=False):
    return Printout("Notes", tuple(TextPage(f"Page {n}", "", []) for n in range(5)))


@pytest.fixture
def easy(jacks):
    return sheet_of(reported(searched(jacks).chart, jacks), "Easy")


@pytest.fixture
def offer(context, window, player):
    def show(work, *arguments):
        dialog = PrintDialog(window, context.runner, context.notices, "Print", work, arguments)
        dialog.open()
        player.settle()
        return dialog

    return show


def test_an_expert_chart_prints_on_one_page(qapp, jacks):
    sheet = sheet_of(reported(searched(jacks, ChartLevel.EXPERT).chart, jacks), "Expert")
    assert len(pages_of(printout_of(sheet), PrintFormat.PAGE)) == 1


def test_a_short_chart_fills_the_width_of_its_page(qapp, easy):
    (page,) = pages_of(printout_of(easy), PrintFormat.PAGE)
    assert {box.width() for box, _ in page.placed} == {page.width}
    assert page.height * 0.8 < page.placed[-1][0].bottom() <= page.height


def test_long_text_runs_on_and_each_card_after_it_starts_a_page(qapp, easy, tmp_path):
    text = TextPage("The trip", "", [TextSection("A machine", ["One row."] * 70)])
    printout = Printout("Trip", (text, easy, easy))
    for page in pages_of(printout, PrintFormat.PAGE):
        assert page.placed[-1][0].bottom() <= page.height
    save_printout(printout, PrintFormat.PAGE, tmp_path / "trip.pdf")
    assert page_count(tmp_path / "trip.pdf") == 4


def test_the_print_dialogs_page_range_is_honored(offer, tmp_path):
    (dialog := offer(five_pages)).print.click()
    asking = dialog.findChild(QPrintDialog)
    printer = asking.printer()
    printer.setOutputFileName(str(tmp_path / "some.pdf"))
    printer.setPrintRange(QPrinter.PrintRange.PageRange)
    printer.setFromTo(2, 3)
    asking.done(QDialog.DialogCode.Accepted)
    assert page_count(tmp_path / "some.pdf") == 2
    with pytest.raises(InputError, match="only 5 pages"):
        paint_pages(five_pages(), PrintFormat.PAGE, printer, QPageRanges.fromString("7-9"))


def test_a_card_is_saved_under_a_name_with_no_slash_and_a_failure_is_told(
    offer, player, jacks, tmp_path
):
    dialog = offer(machine_card, Machine(jacks), "$")
    assert dialog.printout.file_name == "jacks-or-better-9-6-chart"
    dialog.save_as(tmp_path / "chart.pdf")
    assert page_count(tmp_path / "chart.pdf") == 1
    dialog.save_as(tmp_path / "chart.pdf" / "chart.html")
    assert player.dialog().windowTitle() == "It could not be saved"
