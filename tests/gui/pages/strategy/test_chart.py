from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt

from tests.gui.fit import misfits
from tests.strategy.charts.support import PAIR, chart_of
from tests.support import cards, with_pays
from trainer.app.charts import keep_chart, saved_player_chart
from trainer.gui.workers.analysis import AnalysisProcess
from trainer.paytables.library import library_game
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import BASIC, EXPERT, SIMPLE

LOW_PAIR = "4c 4d 7h 9s 2c"


@pytest.fixture
def page(open_strategy):
    return open_strategy().chart


def texts(page):
    return [line.text for line in page.list.lines]


def remove_low_pairs(page, player):
    page.list.pick(texts(page).index("Any pair"))
    page.remove.click()
    player.settle()


def test_it_leads_with_the_cost_an_hour_at_the_machines_pace(page, player, context):
    # The Easy chart gives up 0.038% of $750 an hour.
    assert page.answer.headline.text() == "The Easy chart gives up 29¢ an hour."
    assert "99.51%, against 99.54%" in page.answer.detail.text()
    context.prefs.set_stake(denomination_cents=100, pace=1200)
    player.settle()
    assert page.answer.headline.text() == "The Easy chart gives up $2.28 an hour."


def test_other_lengths_are_priced_and_a_click_on_the_slider_reaches_perfect_play(
    page, player, qtbot, monkeypatch
):
    monkeypatch.setattr("trainer.gui.pages.strategy.chart.open_chart.PRESETS", (SIMPLE, EXPERT))
    page.refresh()
    player.settle()
    assert page.opened.costs[EXPERT][1] == 0 < page.opened.costs[SIMPLE][1]
    slider, window = page.side.lengths.slider, page.window()
    end = slider.mapTo(window, QPoint(slider.width() - 4, slider.height() // 2))
    qtbot.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=end)
    player.settle()
    assert any("you discard" in text for text in texts(page))
    assert page.answer.headline.text() == "The Expert chart gives up nothing: it is perfect play."


def test_a_chart_made_before_needs_no_analysis_in_a_later_launch(
    page, player, launch, open_strategy, monkeypatch
):
    lines, asked, run = texts(page), [], AnalysisProcess.run

    def watch(process, work, listener):
        asked.append(getattr(work, "func", work).__name__)
        return run(process, work, listener)

    monkeypatch.setattr(AnalysisProcess, "run", watch)
    player.window = launch()
    assert texts(open_strategy().chart) == lines
    assert "open_charts" not in asked


def test_moving_a_line_shows_its_cost_and_undo_takes_it_back(page, player):
    before, lines = page.answer.headline.text(), texts(page)
    page.list.pick(line := lines.index("Any pair"))
    page.down.click()
    page.down.click()
    assert texts(page)[line + 2] == "Any pair"
    player.settle()
    assert page.list.current() == line + 2
    assert "Your edits cost $" in page.answer.headline.text()
    page.undo.click()
    page.undo.click()
    player.settle()
    assert (page.answer.headline.text(), texts(page)) == (before, lines)


def test_a_removed_line_tops_what_goes_wrong_and_one_click_mends_it(page, player):
    remove_low_pairs(page, player)
    page.wrong.click()
    assert page.misplays.grid.rows[0][1].shown == "Low pair"
    page.misplays.why.click()
    player.settle()
    player.dialog().reject()
    page.misplays.mend.click()
    player.settle()
    assert page.opened.editor.chart.hold(cards(LOW_PAIR)) == 0b11
    assert "pair" in texts(page)[page.list.current()].lower()
    assert page.opened.editor.report.loss < 0.0005


def test_a_line_is_typed_with_completion_and_priced_before_it_is_added(page, player, qtbot):
    page.list.pick(0)
    page.add.click()
    dialog = player.dialog()
    qtbot.keyClicks(dialog.entry, "4 to a fl")
    assert "4 to a flush" in [x.lower() for x in dialog.completer.model().stringList()]
    dialog.completer.popup().hide()
    dialog.entry.setText("my lucky cards")
    assert not dialog.yes.isEnabled()
    dialog.entry.setText("FL4")
    player.settle()
    assert "The change costs $" in dialog.cost.text()
    dialog.yes.click()
    player.settle()
    assert texts(page)[0].startswith("4 to a flush") and len(texts(page)) == 17
    page.retype.click()
    (dialog := player.dialog()).entry.setText("royal flush")
    dialog.yes.click()
    player.settle()
    assert page.answer.headline.text() == "Your edited chart gives up 29¢ an hour."


def test_enter_takes_a_completion_only_if_one_was_picked(page, player, qtbot):
    page.add.click()
    dialog = player.dialog()
    popup = dialog.completer.popup()
    qtbot.keyClicks(dialog.entry, "KQJT unsuited")
    assert popup.isVisible()
    qtbot.keyClick(popup, Qt.Key.Key_Return)
    assert dialog.entry.text() == "KQJT unsuited"
    qtbot.keyClicks(dialog.entry, ", no g")
    qtbot.keyClick(popup, Qt.Key.Key_Down)
    qtbot.keyClick(popup, Qt.Key.Key_Return)
    assert dialog.entry.text() == "KQJT unsuited, no gaps"


def test_edits_survive_a_look_at_another_length_and_quitting(page, player, launch, open_strategy):
    remove_low_pairs(page, player)
    edited = texts(page)
    page.side.lengths.chosen.emit(SIMPLE)
    player.settle()
    assert "Any pair" in texts(page)
    page.list.pick(0)
    page.remove.click()
    player.dialog().reject()  # It asks before the earlier edits are lost.
    player.window = launch()
    page = open_strategy().chart
    assert texts(page) == edited
    page.side.discard.click()
    player.dialog().accept()
    player.settle()
    assert "Any pair" in texts(page)


def test_a_kept_chart_judges_play_and_is_there_after_a_restart(
    page, player, launch, open_strategy, jacks
):
    remove_low_pairs(page, player)
    page.side.keep.click()
    page.side.grade.click()
    assert saved_player_chart(Spot(jacks, 5)).charts.charts[0].hold(cards(LOW_PAIR)) == 0
    player.window = launch(mode="practice", deal=cards(LOW_PAIR))
    player.press(" ")
    verdict = player.window.context.session.table.round.record.verdict
    assert not verdict.is_mistake
    assert verdict.chart_loss_bets == verdict.loss_bets > 0
    page = open_strategy().chart
    assert page.answer.headline.text().startswith("Your chart gives up")
    assert page.side.grade.isChecked() and not page.side.discard.isVisible()


def test_the_players_own_work_is_replaced_only_after_asking(open_strategy, player, jacks):
    spot = Spot(jacks, 5)
    keep_chart(ChartSet((chart_of(PAIR),)), "Simple, edited", spot)
    page = open_strategy().chart
    page.opened.open(SIMPLE)
    player.settle()
    page.side.keep.click()
    assert saved_player_chart(spot).charts.charts == (chart_of(PAIR),)
    player.dialog().accept()
    assert len(saved_player_chart(spot).charts.charts[0].lines) == 16


def test_a_kept_chart_warns_when_the_pays_have_changed(open_strategy, jacks):
    earlier = replace(with_pays(jacks, {"flush": 5}), id=jacks.id)
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", Spot(earlier, 5))
    side = open_strategy().chart.side
    assert "pays have changed" in side.notice.text()
    side.keep.click()
    assert not side.notice.isVisible()


def test_a_search_can_be_canceled_and_started_again(page, player):
    page.opened.open(BASIC)
    page.stop.click()
    player.settle()
    assert "canceled" in page.waiting.title.text()
    assert not page.side.keep.isEnabled()
    page.again.click()
    player.settle()
    assert page.answer.headline.text().startswith("The Advanced chart")


def test_the_link_to_the_card_opens_the_card(context, player):
    context.links.to_strategy().show_card()
    player.settle()
    assert player.dialog().printout.only_chart.about.startswith("Easy chart, 16 lines")


def test_ultimate_x_has_a_chart_for_each_band_that_the_player_chooses(
    open_strategy, context, player, qtbot
):
    context.prefs.set_game(library_game("ultimate-x-double-double-bonus-9-6"))
    player.window.resize(1080, 580)
    page = open_strategy().chart
    low = texts(page)
    page.bar.bands.buttons[2].click()
    high = texts(page)
    assert high != low
    page.list.pick(0)
    page.remove.click()
    player.settle()
    page.wrong.click()
    player.settle()
    assert misfits(player.window) == []
    page.side.keep.click()
    first, _, last = saved_player_chart(context.prefs.spot).charts.charts
    assert (len(first.lines), len(last.lines)) == (len(low), len(high) - 1)
    for typed, said in (("500", "10 to 120"), ("10", "100% of deals")):
        page.bar.starts.selectAll()
        qtbot.keyClicks(page.bar.starts, typed)
        qtbot.keyClick(page.bar.starts, Qt.Key.Key_Return)
        player.settle()
        assert said in page.bar.note.text()
