"""A change to a chart in a player's words, with a deal that shows it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from trainer.rules.cards import Hold
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, deal_values
from trainer.strategy.charts.changes import Change
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.edit import Placement
from trainer.strategy.charts.examples import tidy_example
from trainer.strategy.charts.matching import follow
from trainer.strategy.charts.report import Band
from trainer.strategy.charts.rules import Chart, ChartLine, Example
from trainer.strategy.charts.wording import line_text, section_title


def described_change(
    placement: Placement,
    before: ChartSet,
    after: ChartSet,
    bands: Sequence[Band],
    places: tuple[int, ...],
) -> Change:
    """All but its gain. Its example is from the first band in which it changes a play."""
    frequency, shown = 0.0, []
    for place in places:
        spot = bands[place].spot
        old, new = (charts.charts[place].played_on(spot) for charts in (before, after))
        if not np.array_equal(follow(old)[1], follow(new)[1]):
            share, example, old_hold = best_example(old, new, spot)
            frequency += share * bands[place].share
            shown.append((example, old_hold))
    changed = [after.charts[place] for place in places]
    text = instruction(placement, before.charts[places[0]], changed)
    if len(places) < len(bands):
        low, high = bands[places[0]].low, bands[places[-1]].high
        noun = bands[0].spot.feature.stage_name
        stages = f"{noun} {low}" if low == high else f"{noun}s {low} to {high}"
        text = _led_by(f"At {stages}:", text)
    line = _as_in(changed[0], placement.line)
    return Change(text, Fraction(0), *shown[0], line, places, frequency)


def instruction(placement: Placement, old: Chart, new: Sequence[Chart]) -> str:
    """`Add “Three aces” just above “Full house”`, in the words that the charts themselves use."""
    line, neighbor, below = placement
    # In one band a line may need "take the lowest", and in another not. The longer is always safe.
    text = max((line_text(_as_in(chart, line), chart) for chart in new), key=len)
    verb, side = "Move" if line in old.lines else "Add", "below" if below else "above"
    return _in_section(line, old, f"{verb} “{text}” just {side} “{_name(neighbor, old)}”")


def choice_text(placement: Placement, chart: Chart) -> str:
    """`Under “Full house; or three of a kind”, now take “Three aces”`."""
    line, neighbor, _ = placement
    text = f"Under “{_name(neighbor, chart)}”, now take “{_name(line, chart)}”"
    return _in_section(line, chart, text)


def best_example(old: Chart, new: Chart, spot: Spot) -> tuple[float, Example, Hold]:
    """The share of deals whose play changes, and one of them with its new hold and its old one.

    It is the deal that gains most, of those that are now played perfectly if there are any.
    """
    values, old_holds, new_holds = deal_values(spot), follow(old)[1], follow(new)[1]
    deals = np.flatnonzero(old_holds != new_holds)
    worths, weights = values.of(new_holds[deals], deals), values.deals.weights[deals]
    gains = (worths - values.of(old_holds[deals], deals)) * weights.astype(float)
    perfect = (worths == values.of(best_holds(spot)[deals], deals)) & (gains > 0)
    pick = deals[np.lexsort((gains, perfect))[-1]]
    deal = tidy_example(tuple(values.deals.cards[pick].tolist()), int(new_holds[pick]), new).deal
    return float(weights.sum() / values.deals.total), Example(deal, new.hold(deal)), old.hold(deal)


def _name(line: ChartLine, chart: Chart) -> str:
    """A line's text without its notes on ties, which is enough to find it by."""
    patterns = tuple(replace(pattern, two_ways=False) for pattern in line.patterns)
    return line_text(replace(line, patterns=patterns, competing=False), chart)


def _in_section(line: ChartLine, chart: Chart, sentence: str) -> str:
    section = section_title(line.wilds, chart.deck)
    return _led_by(f"With {section.lower()},", sentence) if section else sentence


def _led_by(lead: str, sentence: str) -> str:
    return f"{lead} {sentence[0].lower()}{sentence[1:]}"


def _as_in(chart: Chart, line: ChartLine) -> ChartLine:
    """The chart's own copy, with its examples and notes."""
    return chart.lines[chart.lines.index(line)]
