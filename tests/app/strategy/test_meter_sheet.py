import re
from fractions import Fraction

from trainer.app.printing import machine_sheet
from trainer.paytables.library import library_game
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.rules.spot import Spot
from trainer.strategy.charts.reading import read_strictly
from trainer.strategy.charts.sheet_files import as_html, as_text


def test_a_meters_card_says_when_to_play_and_has_nothing_of_todays_amount():
    game = library_game("jacks-or-better-8-5")
    today = machine_sheet(Machine(game, meters=(Meter(game.lines[0], Fraction("1687.43")),)), "$")
    text = " ".join(as_text(today).split())
    # The published break-even of 8/5 Jacks is a royal of about 8,666 coins.
    for fact in ("for 25¢ coins", "breaks even at $2,167", "royal flush (the meter)", "at most"):
        assert fact in text
    amounts = [int(x.replace(",", "")) for x in re.findall(r"From \$([\d,]+):", text)]
    assert amounts and amounts == sorted(amounts)
    for written in (as_text, as_html):
        (chart,) = read_strictly(written(today), Spot.of(game)).charts.charts
        assert len(chart.lines) == len(today.parts[0].sections[0][1])
    assert not re.search("6,?7(49|50)|1,?68[78]", text)
