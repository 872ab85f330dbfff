from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from tests.gui.pages.machines.paytable.test_editor import cells, key, shown_return, type_pay
from tests.support import reference
from trainer import figures
from trainer.app.games import find_game
from trainer.gui.widgets.game_picker import GamePicker

RETURNS = {game["id"]: game["return"] for game in reference("feature_games")}


def percent(value):
    return figures.percent(Fraction(value))


def open_game(page, player, game_id):
    page.open(find_game(game_id))
    player.settle()


@pytest.mark.parametrize(
    ("feature", "game_id"),
    [
        ("multi-strike", "multi-strike-jacks-or-better-9-6"),
        ("super-times-pay", "super-times-pay-jacks-or-better-9-6"),
    ],
)
def test_a_feature_is_added_to_a_table_saved_and_taken_away(page, player, jacks, feature, game_id):
    page.editor.feature.chosen.emit(feature)
    player.settle()
    assert shown_return(page) == percent(RETURNS[game_id])
    page.header.save()
    assert page.draft.table.game.id == game_id
    page.editor.feature.chosen.emit("")
    player.settle()
    assert (page.draft.table.game, shown_return(page)) == (jacks, "99.54%")


def test_the_return_follows_a_features_entries_and_a_wrong_one_is_named(page, player, retype):
    open_game(page, player, "super-times-pay-jacks-or-better-9-6")
    fields = page.editor.feature_bar.fields
    retype(fields["chance"], "10%")
    retype(fields["weights"], "2x 1, 4x 1")
    assert shown_return(page) == percent(0.99543904 * (0.9 + 0.1 * 3) * 5 / 6)
    retype(fields["coins"], "x")
    assert '"Coins" is a whole number from 5 to 100' in page.editor.warning.text()
    key(player, Qt.Key.Key_Return)
    assert (fields["coins"].text(), page.editor.warning.text()) == ("6", "")


def test_a_game_of_one_level_is_the_plain_game(page, player, retype):
    open_game(page, player, "multi-strike-jacks-or-better-9-6")
    assert "inferred" in page.editor.summary.note.text()
    retype(page.editor.feature_bar.fields["levels"], "1")
    assert shown_return(page) == "99.54%"


def test_multipliers_are_typed_beside_their_lines_and_go_with_them(page, player):
    game_id = "ultimate-x-jacks-or-better-8-6"
    open_game(page, player, game_id)
    page.stake.hands.chosen.emit(3)
    player.settle()
    assert shown_return(page) == percent(RETURNS[game_id]["3"])
    assert "Ordinary strategy would return" in page.editor.summary.feature.text()
    type_pay(page, player, 3, "9", column=3)
    key(player, Qt.Key.Key_Return)
    assert cells(page, 3)[:4] == ["Full House", "8", "8", "9×"]
    assert page.editor.summary.change.text().startswith("−")
    page.draft.table.remove_line(2)
    tables = page.draft.table.game.feature.written(page.draft.table.game)
    assert (tables["3"]["full house"], tables["10"]["full house"]) == (9, 12)


@pytest.mark.parametrize(
    ("left", "words"),
    [
        ("12,3,2", ["Worth playing", "10 hands", "236.1%"]),  # 98.39% of (12 + 3 + 2 + 7) / 10.
        ("10", ["Not worth playing", "10 hands, no multipliers", "98.4%"]),
        ("11", ["Worth playing", "108.2%"]),
        ("500", ["add up to 10 to 120"]),
    ],
)
def test_multipliers_left_on_the_machine_are_priced_for_one_five_coin_deal(
    page, player, left, words
):
    open_game(page, player, "ultimate-x-jacks-or-better-8-6")
    bar = page.editor.feature_bar
    bar.left.setText(left)
    assert [word for word in words if word not in bar.worth.text()] == []


def test_a_table_takes_any_bets_and_keeps_its_jackpot_from_five_coins_up(page, player):
    page.editor.change_bets()
    player.settle()
    field = player.dialog().findChild(type(page.header.name))
    field.setText("1-5, 10, 20")
    field.window().accept()
    player.settle()
    type_pay(page, player, 0, "1000")
    assert page.draft.table.game.pays[0] == (250, 500, 750, 1000, 5000, 10_000, 20_000)
    assert page.editor.summary.change.text().startswith("+")


def test_quick_quads_open_with_every_bet_in_view(page, player):
    open_game(page, player, "quick-quads-jacks-or-better-9-6")
    assert cells(page, 3)[:7] == ["Quick Quads", "0", "0", "0", "0", "0", "236"]
    assert shown_return(page) == percent(RETURNS["quick-quads-jacks-or-better-9-6"])


def test_the_chooser_filters_by_feature_and_shows_a_games_note(window, context, player):
    picker = GamePicker(context.prefs, context.runner, window, context.prefs.set_game)
    picker.open()
    games = picker.list
    player.settle()
    families = [games.tree.topLevelItem(at).text(0) for at in range(4)]
    assert families == ["Jacks or Better", "Bonus Poker", "Double Double Bonus", "Deuces Wild"]
    games.kind.chosen.emit("Multi-Strike")
    assert "multi-strike-jacks-or-better-7-5" in games.shown
    assert {game.feature.name for game in games.shown.values()} == {"Multi-Strike"}
    picker.search.setText("9/6 job")
    assert "free-ride chances are inferred" in picker.about.text()
    player.qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert context.prefs.game.id == "multi-strike-jacks-or-better-9-6"


def test_the_chooser_combines_a_feature_with_a_game_that_is_typed(window, context, player):
    picker = GamePicker(context.prefs, context.runner, window, context.prefs.set_game)
    picker.search.setText("STP NSUD")
    picker.open()
    player.settle()
    player.qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert context.prefs.game.id == "super-times-pay-deuces-wild-nsud"
