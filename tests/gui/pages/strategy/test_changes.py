from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.gui.fit import misfits
from tests.support import cards
from trainer.app.charts import saved_player_chart
from trainer.gui.links import Place
from trainer.paytables.library import library_game
from trainer.rules.spot import Spot

#: A published 16-line chart. It returns 99.4593% on 9/6 Jacks, and 98.5370% on Double Double Bonus.
JACKS_CHART = Path(__file__).parents[3] / "data" / "charts" / "jacks-in-words.txt"
BONUS = "double-double-bonus-9-6"


@pytest.fixture
def page(open_strategy, player):
    player.window.resize(1080, 580)
    strategy = open_strategy()
    strategy.show_changes()
    player.settle()
    return strategy.changes


def choose(page, player, game_id):
    page.new.click()
    picker = player.dialog()
    picker.search.setText(game_id)
    player.settle()
    player.qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    player.settle()


def drop(path, widget):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(2, 2), *how))
    QApplication.sendEvent(widget, QDropEvent(QPointF(2, 2), *how))


def test_eight_five_costs_much_and_needs_no_change(page, player, context):
    assert page.choose_new.isVisible()
    context.links.to_strategy().show_changes(
        new=context.prefs.machine_for(library_game("jacks-or-better-8-5"))
    )
    player.settle()
    # The published returns, 99.5439% and 97.2984%, are $16.84 apart on $750 an hour.
    assert page.answer.headline.text().startswith(
        "8/5 costs $16.84 an hour more than 9/6.\nKeep the Easy chart: changing it would save only"
    )
    assert context.prefs.game.id == "jacks-or-better-9-6"
    page.swap.click()
    player.settle()
    assert page.answer.headline.text().startswith("9/6 costs $16.84 an hour less than 8/5.")


def test_a_pasted_chart_is_taken_to_another_game_printed_kept_and_drilled(page, player, tmp_path):
    page.paste.click()
    drop(JACKS_CHART, dialog := player.dialog())
    player.settle()
    assert dialog.headline.text().startswith("This chart gives up 63¢ an hour")
    assert misfits(dialog) == []
    dialog.keep.click()
    choose(page, player, BONUS)
    assert (
        "your chart gives up $3.33 an hour. Three changes win back $2."
        in page.answer.headline.text()
    )
    assert misfits(player.window) == []

    page.card.click()
    player.settle()
    (card := player.dialog()).save_as(tmp_path / "card.txt")
    card.reject()
    printed = (tmp_path / "card.txt").read_text(encoding="utf-8")
    assert "* marks a change from your chart for Jacks or Better 9/6." in printed
    assert "  C. Add" in printed and "  D. Add" not in printed
    # The chart says only "quads", so keeping a kicker is in no change, but must be told.
    assert "kicker" in printed.partition("D. Under")[2].partition("as in")[0]
    assert page.grid.rows[0][0].shown == "!" and "kicker" in page.grid.rows[0][1].shown

    page.keep.click()
    kept = saved_player_chart(Spot.of(library_game(BONUS))).charts
    assert len(kept.changed_lines(0)) == 3
    assert kept.charts[0].hold(cards("Ac Ad 5c 5d 9h")) == 0b11
    assert kept.charts[0].hold(cards("Kc Kd 5c 5d 9h")) == 0b1111
    assert not page.keep.isEnabled()

    page.drill.click()
    player.settle()
    assert player.window.current == Place.LEARN
    assert player.window.context.session.run is not None


def test_a_row_that_is_no_hold_must_be_answered_before_the_chart_is_kept(page, player, jacks):
    page.paste.click()
    dialog = player.dialog()
    dialog.source.setPlainText("1. Any paying hand\n2. My lucky cards\n3. Low pair")
    player.settle()
    assert dialog.grid.rows[dialog.grid.current()][0].shown.endswith("My lucky cards")
    assert not dialog.keep.isEnabled()
    dialog.typed.setText("4 to a flush")
    player.qtbot.keyClick(dialog.typed, Qt.Key.Key_Return)
    player.settle()
    dialog.keep.click()
    chart = saved_player_chart(Spot.of(jacks)).charts.charts[0]
    assert chart.hold(cards("4c 7c 9c Kc 4d")) == 0b1111


def test_a_picture_or_a_missing_file_is_refused(page, player, tmp_path):
    (tmp_path / "card.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(50))
    page.paste.click()
    for name in ("card.png", "gone.txt"):
        drop(tmp_path / name, dialog := player.dialog())
        player.settle()
        assert "cannot be read" in dialog.message.title.text()
        assert not dialog.keep.isEnabled()


def test_a_player_who_sits_at_a_new_game_comes_from_the_one_they_played(page, player, context):
    context.links.to_play()
    player.press("  ")
    context.prefs.set_game(library_game("jacks-or-better-8-5"))
    context.links.to_strategy()
    player.settle()
    assert page.answer.headline.text().startswith("8/5 costs $16.84 an hour more than 9/6.")
    assert misfits(player.window) == []


def test_other_wild_cards_get_their_price_and_a_sentence(page, player, deuces):
    choose(page, player, deuces.id)
    assert "an hour less than" in page.answer.headline.text()
    assert "wild" in page.message.text.text()
    assert not page.keep.isEnabled()


def test_a_game_with_levels_is_learned_from_its_plain_game(page, player, context, jacks):
    context.prefs.set_game(library_game("multi-strike-jacks-or-better-9-6"))
    player.settle()
    assert page.known.text() == jacks.name
    # 0.2082% of $3,000 an hour, against 0.4561% of $750.
    assert "costs $2.83 an hour more" in page.answer.headline.text()
    assert "evel" in page.grid.rows[0][1].shown
    assert misfits(player.window) == []
    page.keep.click()
    assert len(saved_player_chart(context.prefs.spot).charts.charts) == 4
