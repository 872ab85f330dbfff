import pytest

from trainer.app.charts import price_charts
from trainer.app.switching import game_switch, switch_card
from trainer.paytables.library import library_game
from trainer.rules.spot import Spot
from trainer.strategy.charts.reading import read_strictly
from trainer.strategy.charts.sheet_files import as_html, as_text


@pytest.mark.parametrize("written", [as_text, as_html])
@pytest.mark.parametrize("shorthand", [False, True])
def test_a_card_with_changes_reads_back_as_the_changed_chart(jacks, written, shorthand):
    bonus = Spot.of(library_game("double-double-bonus-9-6"))
    switch = game_switch(Spot.of(jacks), bonus)
    text = written(switch_card(switch, 3, shorthand).only_chart)
    read = price_charts(read_strictly(text, bonus).charts, bonus)
    assert read.chart_return == switch.found.return_after(3) > switch.found.start_return
