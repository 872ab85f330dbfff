from dataclasses import replace
from fractions import Fraction

import pytest

from tests.strategy.charts.support import PAIR, chart_of, searched
from trainer.rules.spot import Spot
from trainer.strategy.charts import sheet
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.played import play_chart


def test_the_text_card_has_every_section_line_and_example(deuces):
    played = searched(deuces)
    text = sheet.as_text(played, "Simple")
    for expected in ("NO DEUCES", "FOUR DEUCES", f" {len(played.lines)}. ", "royal flush 4000"):
        assert expected in text
    assert text.count("[") == sum(len(line.phrases) for line in played.lines)
    assert "♠" in text
    assert max(map(len, text.splitlines())) <= 100


def test_a_game_name_stays_text_in_html(jacks):
    game = replace(jacks, name="<script>Tom & Jerry</script>")
    page = sheet.as_html(play_chart(chart_of(PAIR), Spot(game, 5)), "<i>")
    assert "<script>" not in page
    assert "<i>" not in page
    assert "&lt;script&gt;Tom &amp; Jerry" in page


def test_the_glossary_explains_the_terms_that_the_chart_uses(jacks):
    assert "J to A" in dict(glossary(searched(jacks).chart))["High card"]
    assert "Kicker" not in dict(glossary(searched(jacks).chart))
    assert "Kicker" in dict(glossary(searched(jacks).chart, everything=True))


@pytest.mark.parametrize(
    ("loss", "text"), [("0", "0"), ("0.00085", "0.085"), ("2e-7", "0.000020"), ("0.315", "31.50")]
)
def test_a_small_loss_is_never_rounded_away(loss, text):
    assert sheet.loss_points(Fraction(loss)) == text
