"""The few changes that keep a chart right while a meter rises. Amounts are in coins."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from trainer.progress import report_progress
from trainer.rules.meters import with_jackpots
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values, optimal_return
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.change_search import Case, best_steps
from trainer.strategy.charts.change_text import described_change
from trainer.strategy.charts.changes import Change, MeterChanges
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.edit import Placement, placed
from trainer.strategy.charts.fewest_changes import band_runs, changed, return_of
from trainer.strategy.charts.matching import follow
from trainer.strategy.charts.report import Band

#: The search looks at about this many amounts for one chart, and fewer where there are bands.
_CASES, _FEWEST_AMOUNTS = 6, 3


class MeterRange(NamedTuple):
    spot: Spot
    #: The place of the meter's line in the paytable.
    line: int
    low: int
    high: int
    #: What one coin is worth, so that each change starts at a round amount of money.
    coin: Fraction

    def at(self, jackpot: int) -> Spot:
        return with_jackpots(self.spot, {self.line: Fraction(jackpot)})


class _Chosen(NamedTuple):
    placement: Placement
    bands: tuple[int, ...]


def meter_changes(charts: ChartSet, meter: MeterRange, most: int) -> MeterChanges:
    """Each change starts at the amount from which it gains, given those that start before it."""
    waiting, top = _chosen(charts, meter, most), meter.at(meter.high)
    ends = [bands_of(meter.at(end), charts.starts) for end in (meter.low, meter.high)]
    changes, versions = list[Change](), [charts]
    start, reached = meter.low, return_of(charts, top)
    while starts := {
        each: amount
        for each in waiting
        if (amount := _gains_from(each, versions[-1], ends, meter)) is not None
    }:
        report_progress(0.5 + len(changes) / most / 2)
        first = min(starts, key=starts.__getitem__)
        waiting.remove(first)
        start = max(start, starts[first])
        bands = bands_of(meter.at(start), charts.starts)
        after = changed(versions[-1], first.placement, bands, first.bands)
        change = described_change(first.placement, versions[-1], after, bands, first.bands)
        gain = return_of(after, top) - reached
        changes.append(change._replace(gain=gain, from_jackpot=start))
        versions.append(after)
        reached += gain
    # Perfect play's return curves upward and a chart's does not, so a chart is worst at an end
    # of its range. Where a change starts it gains, so the chart before it is the worse there.
    starts_at = [meter.low, *(change.from_jackpot for change in changes), meter.high]
    tops = [(each, starts_at[n + 1]) for n, each in enumerate(versions)]
    used = [(each, amount) for each, amount in tops if amount > meter.low] or tops[-1:]
    worst = max(_loss(each, meter.at(amount)) for each, amount in [(used[0][0], meter.low), *used])
    unchanged = max(_loss(charts, meter.at(amount)) for amount in (meter.low, meter.high))
    return MeterChanges(tuple(changes), tuple(versions), worst, unchanged)


def _chosen(charts: ChartSet, meter: MeterRange, most: int) -> list[_Chosen]:
    """A chart gives up most at the highest amounts, so gains there count most."""
    runs = band_runs(len(charts.charts))
    count = max(_CASES // len(charts.charts), _FEWEST_AMOUNTS)
    heights = np.arange(1, count + 1) / count
    cases = [
        Case(chart.played_on(band.spot), band.spot, band.weight * height**2)
        for height in heights
        for spot in [meter.at(round(meter.low + height * (meter.high - meter.low)))]
        for chart, band in zip(charts.charts, bands_of(spot, charts.starts), strict=True)
    ]
    choices = [(heights >= height, run) for height in heights for run in runs]
    scopes = np.array([np.outer(*choice).ravel() for choice in choices])
    return [
        _Chosen(step.placement, tuple(np.flatnonzero(choices[step.scope][1]).tolist()))
        for step in best_steps(cases, scopes, most)
    ]


def _gains_from(
    change: _Chosen, charts: ChartSet, ends: Sequence[Sequence[Band]], meter: MeterRange
) -> int | None:
    """None if it cannot be made yet, or never gains. Its gain is a straight line in the amount."""
    gains = [0.0, 0.0]
    for place in change.bands:
        chart = charts.charts[place].played_on(ends[-1][place].spot)
        if change.placement.neighbor not in chart.lines:
            return None
        old, new = follow(chart)[1], follow(placed(chart, change.placement))[1]
        deals = np.flatnonzero(old != new)
        for end, bands in enumerate(ends):
            values = deal_values(bands[place].spot)
            more = values.of(new[deals], deals) - values.of(old[deals], deals)
            gains[end] += float(values.mean(more, deals)) * bands[place].weight
    at_low, at_high = gains
    if at_high <= 0:
        return None
    if at_low >= 0:
        return meter.low
    money = (meter.low + (meter.high - meter.low) * at_low / (at_low - at_high)) * meter.coin
    step = Fraction(10) ** (floor(log10(money)) - 2)
    return min(ceil(ceil(money / step) * step / meter.coin), meter.high)


def _loss(charts: ChartSet, spot: Spot) -> Fraction:
    return optimal_return(spot) - return_of(charts, spot)
