"""Charts and checks that the chart tests share."""

import random
from fractions import Fraction
from functools import cache

import numpy as np

from tests.strategy.charts.reader import Reader
from trainer.paytables.file_format import from_mapping
from trainer.rules.cards import JACK, JOKER, Deck, hand_text
from trainer.rules.spot import Spot
from trainer.solver.deals import deals_of
from trainer.solver.hand import Solution
from trainer.strategy.charts import presets
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.pricing import report_on
from trainer.strategy.charts.rules import Chart, ChartLevel, ChartLine, Pattern, last_resort

PAIR, TO_FLUSH = Pattern(Form.KIND, 2), Pattern(Form.TO_FLUSH, 4)


@cache
def searched(game, level=ChartLevel.SIMPLE):
    """Through the disk cache, so that the window's tests do not search for it again."""
    length = next(each for each in presets.PRESETS if each.level is level and not each.extra_lines)
    return play_chart(presets.chart_of(Spot.of(game), length), Spot.of(game))


def reported(chart, game):
    return report_on(ChartSet((chart,)), Spot.of(game))


def chart_of(*lines):
    """A chart for Jacks or Better. Each line is a pattern, or a tuple of them."""
    rules = (ChartLine(0, line if isinstance(line, tuple) else (line,)) for line in lines)
    return Chart(Deck(), JACK, (*rules, last_resort(0)))


def custom(pays, **deck):
    return from_mapping({"name": "Custom", "pays": pays, **deck})


def points(loss):
    return Fraction(loss) * 100


def shuffled(deal, rng):
    """The same deal in another order, with the suits renamed."""
    suits = rng.sample(range(4), 4)
    cards = [card if card >= JOKER else card - card % 4 + suits[card % 4] for card in deal]
    return tuple(rng.sample(cards, len(cards)))


def check_reading(played, per_line):
    """A reader of the text alone makes the chart's plays, on deals from every line."""
    rng, game = random.Random(5), played.spot.game
    lines = [(line.section, line.text) for line in played.lines]
    reader = Reader(lines, game.deck, dict(glossary(played.chart)).get("High card", ""))
    cards = deals_of(game.deck, game.special_royals).cards
    for number in range(len(lines)):
        deals = np.flatnonzero(played.line_by_deal == number).tolist()
        for index in rng.sample(deals, min(per_line, len(deals))):
            counted = tuple(cards[index].tolist())
            deal = counted if game.special_royals else shuffled(counted, rng)
            line, masks = reader.play(deal)
            play, about = played.chart.play(deal), f"{hand_text(deal)}: {lines[number][1]}"
            assert line - 1 == play.line == number, about
            assert play.hold in masks, about
            scored = Solution(counted, Spot(game, played.spot.coins))[
                int(played.hold_by_deal[index])
            ]
            assert Solution(deal, Spot(game, played.spot.coins))[play.hold].ev == scored.ev, about
