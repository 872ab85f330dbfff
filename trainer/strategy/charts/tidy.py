"""Putting a chart in the order that a player expects, best hands first, with no play changed."""

from dataclasses import replace
from itertools import groupby, product

import numpy as np

from trainer.solver.jit import Ints
from trainer.strategy.charts.matching import follow, matches_of
from trainer.strategy.charts.rules import MAX_PATTERNS, Chart, ChartLine, Pattern


def tidied(chart: Chart, deal_values: Ints, most_lines: int) -> Chart:
    """Patterns that play no deal are dropped."""
    chart = _without_competition(chart, most_lines)
    lines = []
    for _, section in groupby(chart.lines, lambda line: line.wilds):
        lines += _tidy_section(list(section), chart, deal_values)
    return replace(chart, lines=tuple(lines))


def _without_competition(chart: Chart, most_lines: int) -> Chart:
    """While there is room, a pattern that competes with one before it starts a new line.

    The search bans such patterns, but now and then one is hidden from it by the merging of deals.
    """
    lines, spare = list[ChartLine](), most_lines - len(chart.lines)
    line_by_deal, hold_by_deal = follow(chart)
    for number, line in enumerate(chart.lines):
        for place, pattern in enumerate(line.patterns):
            deals, holds, _ = matches_of(pattern, line.wilds, chart)
            competes = (holds != hold_by_deal[deals])[line_by_deal[deals] == number].any()
            if not place or (competes and spare):
                spare -= bool(place)
                lines.append(ChartLine(line.wilds, ()))
            lines[-1] = replace(lines[-1], patterns=(*lines[-1].patterns, pattern))
    return replace(chart, lines=tuple(lines))


def _tidy_section(section: list[ChartLine], chart: Chart, deal_values: Ints) -> list[ChartLine]:
    wilds = section[0].wilds
    owners = np.full(len(deal_values), -1)
    patterns: list[Pattern] = []
    places, worths, matched = [], [], []
    for place, line in enumerate(section):
        for pattern in line.patterns:
            deals = matches_of(pattern, wilds, chart).deals
            played = deals[owners[deals] < 0]
            if len(played):
                owners[played] = len(patterns)
                patterns.append(pattern)
                places.append(place)
                worths.append(int(np.median(deal_values[played])))
                matched.append(deals)
    # `overlap[a, b]`: one plays a deal that the other matches, so their order must not change.
    overlap = (
        np.array([np.bincount(owners[deals], minlength=len(patterns)) for deals in matched]) > 0
    )
    at = _arrange(np.array(places), np.array(worths), overlap | overlap.T)
    order = sorted(range(len(patterns)), key=lambda number: (at[number], -worths[number]))
    return [
        ChartLine(wilds, tuple(patterns[number] for number in numbers))
        for _, numbers in groupby(order, lambda number: at[number])
    ]


def _arrange(places: Ints, worths: Ints, overlap: np.ndarray) -> Ints:
    """Move and swap patterns between lines while that puts fewer of them above better ones."""
    required = np.sign(places[:, None] - places)[overlap]
    better = worths[:, None] > worths

    def disorder(at: Ints) -> int:
        gaps = at[:, None] - at
        if np.bincount(at).max() > MAX_PATTERNS or (np.sign(gaps)[overlap] != required).any():
            return gaps.size
        return int(np.count_nonzero(better & (gaps > 0)))

    least, moved = disorder(places), True
    while moved:
        moved = False
        for one, other in product(range(len(places)), repeat=2):
            if overlap[one, other] or not better[one, other] or places[one] <= places[other]:
                continue
            high, low = places[other], places[one]
            trials = np.tile(places, (4, 1))
            trials[0, one] = trials[1, one] = high
            trials[1, other] = trials[2, other] = low
            trials[3, places == low], trials[3, places == high] = high, low
            for trial in trials:
                if (found := disorder(trial)) < least:
                    places, least, moved = trial, found, True
                    break
    return places
