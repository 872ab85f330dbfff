import pytest

from trainer.app.games import find_game
from trainer.app.launch import read_request
from trainer.gui.pages.machines.page import METERS, PAYTABLE, TRIP
from trainer.rules.lines import parse_line


@pytest.fixture
def entries(page, player):
    page.show_view(METERS)
    player.settle()
    return page.meters.entries


def type_meter(entries, at, line, text):
    if at == len(entries.rows):
        entries.add_button.click()
    entries.rows[at].lines.chosen.emit(parse_line(line))
    entries.rows[at].amount.setText(text)


def test_the_break_even_is_shown_before_any_meter_is_typed(entries):
    assert entries.rows[0].note.text() == "Breaks even at $1,220 (4,880 coins)."


def test_three_meters_give_the_published_return(page, entries, player):
    page.open(find_game("double-double-bonus-9-5"))
    typed = {"royal flush": "$1,562.50", "four aces with 2-4": "650", "four aces": "230"}
    for at, meter in enumerate(typed.items()):
        type_meter(entries, at, *meter)
    page.show_view(PAYTABLE)
    player.settle()
    assert "returns 100.27% with its meters" in page.answer.text()


def test_a_bad_meter_is_marked_and_is_not_erased(page, entries, player):
    type_meter(entries, 0, "royal flush", "lots")
    player.settle()
    assert "lots" in entries.rows[0].note.text() and entries.rows[0].amount.text() == "lots"
    assert "%" not in page.answer.text()


def test_meters_never_follow_the_player_to_another_game(page, entries):
    type_meter(entries, 0, "royal flush", "1,500")
    page.open(find_game("8/5 jacks"))
    assert (page.draft.machine.meters, entries.rows[0].amount.text()) == ((), "")


def test_a_meter_is_questioned_when_the_denomination_changes_under_it(
    page, entries, player, context
):
    type_meter(entries, 0, "royal flush", "1,500")
    page.stake.coin.chosen.emit(100)
    player.settle()
    assert "$4,000" in entries.rows[0].note.text()
    page.show_view(PAYTABLE)
    assert page.doubt.isVisible()
    page.header.play()
    assert context.prefs.machine.meters == ()
    player.dialog().yes.click()
    assert context.prefs.spot.game.pay(0, 5) == 1500


def test_the_changes_are_listed_and_one_click_drills_them(page, entries, player, window, context):
    type_meter(entries, 0, "royal flush", "2,000")
    player.settle()
    changes = page.meters.changes
    assert changes.sentence.text().startswith("At this amount, make")
    assert any("to a royal" in row[1].shown for row in changes.grid.rows)
    changes.drill.click()
    player.settle()
    assert (window.current, context.session.run is not None) == ("learn", True)


@pytest.mark.parametrize("typed", ["$1,234.50", "1.234,50", "1 234.5", "4,938 coins"])
def test_a_meter_is_read_as_people_type_it(page, entries, typed):
    type_meter(entries, 0, "royal flush", typed)
    assert page.draft.machine.spot.game.pay(0, 5) == 4938


def test_an_amount_that_can_be_read_two_ways_is_refused(page, entries):
    type_meter(entries, 0, "royal flush", "2.400")
    assert "2400 or 2.4" in entries.rows[0].note.text() and not page.draft.machine.meters


def test_the_trip_says_where_a_bad_amount_is_and_not_what_it_was_halfway(page, entries, player):
    for typed in ("2.40", "2.400"):
        type_meter(entries, 0, "royal flush", typed)
    page.show_view(TRIP)
    player.settle()
    assert "under Meters" in page.trip.answer.headline.text() and not page.doubt.isVisible()


def test_the_field_stays_where_it_is_while_a_meter_is_typed(page, entries, player, window):
    field, places = entries.rows[0].amount, set()
    for typed in ("", "1,687.43", "2.400"):
        field.setText(typed)
        player.settle()
        places.add(field.mapTo(window, field.rect().topLeft()).y())
    assert len(places) == 1


def test_the_trip_pays_a_meter_once_and_has_the_plan_until_it_hits(page, entries, player):
    page.open(find_game("8/5 bonus"))
    type_meter(entries, 0, "royal flush", "1,687")
    page.stake.cashback.setText("0,3")
    page.stake.cashback.textEdited.emit("")
    page.show_view(TRIP)
    player.settle()
    assert "returns 100.98%" in page.answer.text()
    assert "99.47%" in page.trip.forever.words.text()
    assert "Another player may hit it first" in page.trip.chase_words.text()


def test_the_window_opens_on_a_meter_from_the_command_line(launch):
    asked = read_request("8/5 jacks", None, None, 1, None, None, ["royal flush=$9,500"], 100)
    machine = launch(
        game=asked.game, meters=asked.meters, denomination_cents=100
    ).context.prefs.machine
    assert (machine.game.id, machine.spot.game.pay(0, 5)) == ("jacks-or-better-8-5", 9500)
