from dataclasses import replace

import pytest

from tests.strategy.charts.support import PAIR, chart_of, reported, searched
from trainer.rules.cards import JACK, KING, QUEEN, TEN, rank_mask
from trainer.strategy.charts import sheet
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.rules import ChartLevel, Clause, Limit, Pattern, Penalty, Trait
from trainer.strategy.charts.sheet_files import as_html, as_text
from trainer.strategy.charts.shorthand import short_key, short_line, short_pattern
from trainer.strategy.charts.wording import line_text, pattern_text


def test_the_text_card_has_every_section_line_and_example(deuces):
    played = searched(deuces)
    text = as_text(sheet.sheet_of(reported(played.chart, deuces), "Simple"))
    for expected in ("NO DEUCES", "FOUR DEUCES", f" {len(played.lines)}. ", "royal flush 4000"):
        assert expected in text
    assert text.count("[") == sum(len(line.phrases) for line in played.lines)
    assert "♠" in text
    assert max(map(len, text.splitlines())) <= 100


def test_a_game_name_stays_text_in_html(jacks):
    game = replace(jacks, name="<script>Tom & Jerry</script>")
    page = as_html(sheet.sheet_of(reported(chart_of(PAIR), game), "<i>"))
    assert "<script>" not in page
    assert "<i>" not in page
    assert "&lt;script&gt;Tom &amp; Jerry" in page


def test_the_glossary_explains_the_terms_that_the_chart_uses(jacks):
    assert "J to A" in dict(glossary(searched(jacks).chart))["High card"]
    assert "Kicker" not in dict(glossary(searched(jacks).chart))
    assert "Kicker" in dict(glossary(searched(jacks).chart, everything=True))


def test_the_line_that_keeps_a_royal_names_it(jacks, deuces):
    assert searched(jacks).lines[0].text.startswith("Royal flush or straight flush")
    assert searched(deuces).lines[0].text.lower().count("royal flush") == 1


def test_hands_that_differ_in_one_card_are_named_at_once():
    lists = ([rank_mask((KING, TEN, low)) for low in lows] for lows in ((6,), range(6)))
    chart = chart_of(tuple(Pattern(Form.TO_FLUSH, 3, only=tuple(masks)) for masks in lists))
    assert line_text(chart.lines[0], chart) == "Suited K-10 with a card from 2 to 8"
    assert short_line(chart.lines[0], chart) == "FL3 KT(2–8)"


@pytest.mark.parametrize(
    ("pattern", "short"),
    [
        (Pattern(Form.TO_ROYAL, 3), "RF3"),
        (Pattern(Form.TO_STRAIGHT_FLUSH, 4, limits=(Limit(Trait.STRAIGHTS, 2),)), "SF4i"),
        (Pattern(Form.TO_STRAIGHT_FLUSH, 3, limits=(Limit(Trait.GAPS, 3),)), "SF3 g≤1"),
        (
            Pattern(
                Form.TO_ROYAL,
                2,
                only=(rank_mask((QUEEN, JACK)),),
                clauses=(Clause(Penalty.FLUSH, present=False),),
            ),
            "QJs if no fp",
        ),
    ],
)
def test_shorthand_is_what_players_write(pattern, short):
    chart = chart_of(pattern)
    assert short_line(chart.lines[0], chart) == short


def test_shorthand_tells_apart_all_that_words_do_and_its_key_has_only_signs_in_use(jacks, deuces):
    for chart in (searched(jacks, ChartLevel.EXPERT).chart, searched(deuces).chart):
        phrases = [(p, line.wilds, chart) for line in chart.lines for p in line.patterns]
        both = {(each[1], short_pattern(*each), pattern_text(*each)) for each in phrases}
        assert len({(wilds, short) for wilds, short, _ in both}) == len(both)
        assert ("W" in dict(short_key((chart,)))) == bool(chart.deck.wild_count)
