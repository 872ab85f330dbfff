import re
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrinter

from tests.strategy.charts.support import PAIR, chart_of, searched
from tests.support import cards, with_pays
from trainer.gui.strategy.paper import paint_pages
from trainer.rules.spot import Spot
from trainer.storage.charts import grading_chart, keep_chart
from trainer.strategy.charts.rules import Level
from trainer.strategy.charts.shelf import BASIC, LENGTHS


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
    assert page.title.text() == "Simple, 16 lines"
    losses = [page.desk.costs[length][1] for length in LENGTHS]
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
    assert page.title.text() == "Simple, edited, 15 lines"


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
    assert page.title.text() == "My chart: Simple, edited, 15 lines"


def test_an_edited_chart_is_replaced_only_after_asking(open_page, player, jacks):
    keep_chart(chart_of(PAIR), "Simple, edited", Spot(jacks, 5))
    page = open_page()
    page.desk.open(BASIC)
    player.settle()
    page.side.keep.click()
    assert grading_chart(Spot(jacks, 5)) == chart_of(PAIR)
    player.dialog().accept()
    assert grading_chart(Spot(jacks, 5)) == page.desk.chart


def test_a_kept_chart_warns_when_the_pays_have_changed(open_page, jacks):
    keep_chart(
        chart_of(PAIR), "Mine", Spot(replace(with_pays(jacks, {"flush": 5}), id=jacks.id), 5)
    )
    page = open_page()
    assert "pays have changed" in page.side.status.text()
    page.side.keep.click()
    assert "changed" not in page.side.status.text()


def test_a_search_can_be_cancelled_and_started_again(page, player):
    page.desk.open(BASIC)
    page.stop.click()
    player.settle()
    assert "cancelled" in page.waiting.title.text()
    assert not page.side.keep.isEnabled()
    page.again.click()
    player.settle()
    assert page.title.text().startswith("Basic")


def test_the_chart_is_saved_and_a_failure_is_told(page, player, tmp_path):
    page.side.save_as(tmp_path / "chart.pdf")
    player.settle()
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")
    page.side.save_as(tmp_path / "chart.pdf" / "chart.html")
    player.settle()
    assert player.dialog().windowTitle() == "The chart could not be saved"


def test_an_expert_chart_prints_on_one_page(qapp, jacks, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    paint_pages(searched(jacks, Level.EXPERT), "Expert", printer)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "printed.pdf").read_bytes())) == 1
