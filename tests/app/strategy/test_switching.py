from fractions import Fraction
from pathlib import Path

import pytest

from trainer.app.charts import keep_chart, price_charts
from trainer.app.printing import machine_sheet
from trainer.app.switching import game_switch, keep_changes, switch_card
from trainer.paytables.library import library_game
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.rules.spot import Spot
from trainer.strategy.charts.reading import read_strictly
from trainer.strategy.charts.sheet import changes_part
from trainer.strategy.charts.sheet_files import as_html, as_text

#: It says only "quads", and "full house or three of a kind".
JACKS_CHART = Path(__file__).parents[2] / "data" / "charts" / "jacks-in-words.txt"


def keep_jacks_chart(spot):
    keep_chart(read_strictly(JACKS_CHART.read_text("utf-8"), spot).charts, "Your own", spot)


def plays_to_remember(machine):
    part = machine_sheet(machine, "$").changes
    return [line.text for line in part.sections[0][1] if "now take" in line.text] if part else []


@pytest.mark.parametrize("way", ["carried over", "pasted", "with a meter"])
def test_a_card_printed_later_says_to_keep_a_kicker_and_to_break_aces_full(jacks, way):
    game = library_game("double-double-bonus-9-6")
    keep_jacks_chart(Spot.of(jacks if way == "carried over" else game))
    if way == "carried over":
        keep_changes(game_switch(Spot.of(jacks), Spot.of(game)), 3)
    meters = (Meter(game.lines[0], Fraction(1100)),) if way == "with a meter" else ()
    kicker, aces = plays_to_remember(Machine(game, meters=meters))
    assert "kicker" in kicker and aces.endswith("“Three aces”")


def test_a_long_list_of_changes_is_not_read_as_lines(jacks):
    keep_jacks_chart(spot := Spot.of(jacks))
    sheet = machine_sheet(Machine(jacks), "$")
    example = sheet.parts[0].sections[0][1][0].phrases[0][1]
    part = changes_part("Changes made", [("Add “One ace” just above “Two pair”", example)] * 28)
    text = as_text(sheet._replace(changes=part))
    assert read_strictly(text, spot).charts == read_strictly(as_text(sheet), spot).charts


def test_a_card_for_the_game_that_it_was_written_for_needs_no_such_plays(jacks):
    keep_jacks_chart(Spot.of(jacks))
    assert plays_to_remember(Machine(jacks)) == []


@pytest.mark.parametrize("written", [as_text, as_html])
def test_a_card_with_plays_to_remember_reads_back_with_its_published_return(written):
    machine = Machine(library_game("double-double-bonus-9-6"))
    keep_jacks_chart(machine.glass)
    charts = read_strictly(written(machine_sheet(machine, "$")), machine.glass).charts
    assert f"{float(price_charts(charts, machine.glass).chart_return):.4%}" == "98.5370%"


@pytest.mark.parametrize("written", [as_text, as_html])
@pytest.mark.parametrize("shorthand", [False, True])
def test_a_card_with_changes_reads_back_as_the_changed_chart(jacks, written, shorthand):
    bonus = Spot.of(library_game("double-double-bonus-9-6"))
    switch = game_switch(Spot.of(jacks), bonus)
    text = written(switch_card(switch, 3, shorthand).only_chart)
    read = price_charts(read_strictly(text, bonus).charts, bonus)
    assert read.chart_return == switch.found.return_after(3) > switch.found.start_return
