"""Short charts that stand in for the search, which has tests of its own."""

from trainer.rules.cards import ACE, JACK, Deck, rank_mask
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.rules import Chart, ChartLine, Limit, Pattern, Trait, last_resort

SETS = ChartLine(0, (Pattern(Form.KIND, 4), Pattern(Form.FULL_HOUSE, 5), Pattern(Form.KIND, 3)))
TWO_PAIR = ChartLine(0, (Pattern(Form.TWO_PAIR, 4),))
FLUSH_DRAW = ChartLine(0, (Pattern(Form.TO_FLUSH, 4),))
PAIR = ChartLine(0, (Pattern(Form.KIND, 2),))
ACES = ChartLine(0, (Pattern(Form.KIND, 2, limits=(Limit(Trait.WITHIN, rank_mask([ACE])),)),))
ROYAL_DRAW = ChartLine(0, (Pattern(Form.TO_ROYAL, 3),))
NOTHING = last_resort(0)


def chart_of(*lines):
    return Chart(Deck(), JACK, lines)


SHORT_CHART = chart_of(SETS, TWO_PAIR, FLUSH_DRAW, PAIR, NOTHING)
#: In Double Double Bonus, a pair of aces is better than two pair.
WITH_ACES = chart_of(SETS, ACES, TWO_PAIR, FLUSH_DRAW, PAIR, NOTHING)
