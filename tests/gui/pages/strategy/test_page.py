import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from tests.strategy.charts.support import PAIR, chart_of, reported, searched
from tests.support import cards, with_pays
from trainer.gui.pages.strategy.paper import leaves_of, paint_pages
from trainer.paytables.library import library_game
from trainer.rules.spot import Spot
from trainer.storage.charts import grading_chart, keep_chart
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import BASIC, PRESETS, SIMPLE
from trainer.strategy.charts.print_format import PrintFormat
from trainer.strategy.charts.rules import ChartLevel
from trainer.strategy.charts.sheet import sheet_of


@pytest.fixture
def open_page(window, player):
    def show():
        page = window.open_page("strategy")
        player.settle()
        return page

    return show


@pytest.fixture
def page(open_page):
    return open_page()


def texts(page):
    return [line.text for line in page.list.lines]


def test_the_page_opens_on_the_simple_chart_and_prices_every_stop(page):
    assert texts(page)[-1] == "Discard everything"
    assert page.title.text() == "Easy, 16 lines"
    losses = [page.desk.costs[length][1] for length in PRESETS]
    assert losses == sorted(losses, reverse=True)


def test_the_slider_reaches_a_chart_with_nothing_wrong(page, player, qtbot):
    qtbot.keyClick(page.side.lengths.slider, Qt.Key.Key_End)
    player.settle()
    assert any("you discard" in text for text in texts(page))
    assert page.side.chart_return.value.text() == "99.5439%"


def test_moving_a_line_shows_its_cost_and_undo_takes_it_back(page, player):
    before, lines = page.side.chart_return.value.text(), texts(page)
    page.list.pick(line := lines.index("Any pair"))
    page.down.click()
    page.down.click()
    assert texts(page)[line + 2] == "Any pair"
    player.settle()
    assert page.list.current() == line + 2
    assert page.side.chart_return.value.text() < before
    assert page.edits.text().startswith("Your edits cost 0.")
    page.undo.click()
    page.undo.click()
    player.settle()
    assert (page.side.chart_return.value.text(), texts(page)) == (before, lines)


def test_a_removed_line_tops_the_deals_that_are_wrong_and_why_explains_it(page, player):
    page.list.pick(texts(page).index("Any pair"))
    page.remove.click()
    player.settle()
    page.tabs.buttons[1].click()
    assert page.wrong.rows[0][1].shown == "Low pair"
    player.press("w")
    assert player.dialog().sentence.text().startswith("“Pair of")


def test_edits_survive_a_look_at_another_length(page, player):
    page.list.pick(0)
    page.remove.click()
    for step in (1, -1):
        page.side.lengths.slider.setValue(page.side.lengths.slider.value() + step)
        player.settle()
    assert page.title.text() == "Easy, edited, 15 lines"


def test_a_kept_chart_is_graded_against_and_is_there_after_a_restart(page, player, launch, jacks):
    page.list.pick(texts(page).index("Any pair"))
    page.remove.click()
    player.settle()
    page.side.keep.click()
    page.side.grade.click()
    assert grading_chart(Spot(jacks, 5)).hold(cards("4c 4d 7h 9s 2c")) == 0

    player.window = window = launch(mode="practice", deal=cards("4c 4d 7h 9s 2c"))
    player.press(" ")
    verdict = window.play.machine.table.round.record.verdict
    assert not verdict.is_mistake
    assert verdict.chart_loss_bets == verdict.loss_bets > 0
    page = window.open_page("strategy")
    player.settle()
    assert page.title.text() == "My chart: Easy, edited, 15 lines"


def test_an_edited_chart_is_replaced_only_after_asking(open_page, player, jacks):
    keep_chart(ChartSet((chart_of(PAIR),)), "Simple, edited", Spot(jacks, 5))
    page = open_page()
    page.desk.open(BASIC)
    player.settle()
    page.side.keep.click()
    assert grading_chart(Spot(jacks, 5)) == chart_of(PAIR)
    player.dialog().accept()
    assert grading_chart(Spot(jacks, 5)) == page.desk.chart


def test_a_kept_chart_warns_when_the_pays_have_changed(open_page, jacks):
    keep_chart(
        ChartSet((chart_of(PAIR),)),
        "Mine",
        Spot(replace(with_pays(jacks, {"flush": 5}), id=jacks.id), 5),
    )
    page = open_page()
    assert "pays have changed" in page.side.status.text()
    page.side.keep.click()
    assert "changed" not in page.side.status.text()


def test_a_search_can_be_cancelled_and_started_again(page, player):
    page.desk.open(BASIC)
    page.stop.click()
    player.settle()
    assert "canceled" in page.waiting.title.text()
    assert not page.side.keep.isEnabled()
    page.again.click()
    player.settle()
    assert page.title.text().startswith("Advanced")


def test_the_chart_is_saved_and_a_failure_is_told(page, player, tmp_path):
    page.side.card.click()
    card = player.dialog()
    card.save_as(tmp_path / "chart.pdf")
    player.settle()
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")
    card.save_as(tmp_path / "chart.pdf" / "chart.html")
    player.settle()
    assert player.dialog().windowTitle() == "The chart could not be saved"


def test_an_expert_chart_prints_on_one_page(qapp, jacks, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    paint_pages(
        sheet_of(reported(searched(jacks, ChartLevel.EXPERT).chart, jacks), "Expert"),
        PrintFormat.PAGE,
        printer,
    )
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "printed.pdf").read_bytes())) == 1


def test_a_short_chart_fills_the_width_of_its_page(qapp, jacks):
    sheet = sheet_of(reported(searched(jacks).chart, jacks), "Easy")
    (leaf,) = leaves_of(sheet, PrintFormat.PAGE)
    assert {box.width() for box, _ in leaf.placed} == {leaf.width}
    assert leaf.height * 0.8 < leaf.placed[-1][0].bottom() <= leaf.height


def test_a_slash_in_the_games_name_stays_out_of_the_printers_file_name(page, player):
    page.side.card.click()
    (card := player.dialog()).print.click()
    dialog = card.findChild(QPrintDialog)
    assert dialog.printer().docName() == "jacks-or-better-9-6-chart"
    dialog.reject()


def test_a_click_on_the_slider_goes_to_that_stop(page, player, qtbot):
    slider, window = page.side.lengths.slider, page.window()
    end = slider.mapTo(window, QPoint(slider.width() - 4, slider.height() // 2))
    qtbot.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=end)
    player.settle()
    assert page.title.text().startswith("Expert")


def test_ultimate_x_has_a_chart_for_each_band_that_the_player_chooses(
    open_page, context, player, qtbot, monkeypatch
):
    monkeypatch.setattr("trainer.gui.pages.strategy.chart_editor.LENGTHS", (SIMPLE,))
    context.prefs.set_game(library_game("ultimate-x-double-double-bonus-9-6"))
    page = open_page()
    low = texts(page)
    page.bar.bands.buttons[2].click()
    assert texts(page) != low
    page.list.pick(0)
    page.remove.click()
    player.settle()
    page.side.keep.click()
    assert grading_chart(page.desk.band.band.spot) == page.desk.chart
    assert len(grading_chart(context.prefs.spot).lines) == len(low)
    for typed, said in (("500", "10 to 120"), ("10", "100% of deals")):
        page.bar.starts.selectAll()
        qtbot.keyClicks(page.bar.starts, typed)
        qtbot.keyClick(page.bar.starts, Qt.Key.Key_Return)
        player.settle()
        assert said in page.bar.note.text()
