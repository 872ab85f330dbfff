"""Taking a chart that the player knows to another game, in a few changes."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

import numpy as np

from trainer.progress import report_progress
from trainer.rules.spot import Spot
from trainer.solver.game import followed_return, optimal_return
from trainer.solver.jit import Flags
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.change_search import Case, best_steps
from trainer.strategy.charts.change_text import described_change
from trainer.strategy.charts.changes import Change, ChartChanges
from trainer.strategy.charts.chart_set import ChangeMarks, ChartSet
from trainer.strategy.charts.edit import Placement, fitted_to, placed
from trainer.strategy.charts.matching import follow
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.report import Band
from trainer.strategy.charts.rules import MAX_LINES


def fewest_changes(known: ChartSet, spot: Spot, most: int, came_from: str = "") -> ChartChanges:
    """The first few of a longer list are the same changes as a shorter list has."""
    charts = carried_over(known, spot)
    bands = bands_of(spot, charts.starts)
    cases = [Case(chart, b.spot, b.weight) for chart, b in zip(charts.charts, bands, strict=True)]
    runs, most = band_runs(len(bands)), min(most, MAX_LINES)
    changes, versions = list[Change](), [charts]
    start_return = reached = return_of(charts, spot)
    for step in best_steps(cases, runs, most):
        places = tuple(np.flatnonzero(runs[step.scope]).tolist())
        after = changed(versions[-1], step.placement, bands, places, came_from)
        gain = return_of(after, spot) - reached
        if gain <= 0:  # In a game with stages, the search's score is only an estimate.
            break
        change = described_change(step.placement, versions[-1], after, bands, places)
        changes.append(change._replace(gain=gain))
        versions.append(after)
        reached += gain
        report_progress(len(changes) / most)
    return ChartChanges(spot, start_return, optimal_return(spot), tuple(changes), tuple(versions))


def carried_over(known: ChartSet, spot: Spot) -> ChartSet:
    """A chart for each of the game's bands, which plays as the known charts do.

    Bands are kept where the game has the same ones. Otherwise the last chart is played in all:
    with the highest multipliers, play is nearest to the plain game's.
    """
    stages = spot.feature.stages(spot)
    if spot.feature.stages_share_charts:
        fits = bool(known.starts) and min(stages) < known.starts[0] and known.starts[-1] in stages
    else:
        fits = list(known.starts) == list(stages)[1:]
    bands = bands_of(spot, known.starts if fits else None)
    charts = known.charts if fits else known.charts[-1:] * len(bands)
    played = (
        play_chart(fitted_to(chart, spot.game), band.spot).chart
        for chart, band in zip(charts, bands, strict=True)
    )
    return ChartSet(tuple(played), tuple(band.low for band in bands[1:]))


def band_runs(count: int) -> Flags:
    """`[run, band]`: every run of neighboring bands, the longest first."""
    ends = sorted(combinations(range(count + 1), 2), key=lambda end: end[0] - end[1])
    return np.array([[start <= band < stop for band in range(count)] for start, stop in ends])


def return_of(charts: ChartSet, spot: Spot) -> Fraction:
    bands = bands_of(spot, charts.starts)
    holds = [follow(c.played_on(b.spot))[1] for c, b in zip(charts.charts, bands, strict=True)]
    return followed_return(spot, lambda state: holds[charts.place(state)])


def changed(
    charts: ChartSet,
    placement: Placement,
    bands: Sequence[Band],
    places: Sequence[int],
    came_from: str = "",
) -> ChartSet:
    """With the change made in some of the charts, and marked."""
    marks = list(charts.marks or (ChangeMarks(chart, (), came_from) for chart in charts.charts))
    for place in places:
        chart = play_chart(placed(charts.charts[place], placement), bands[place].spot).chart
        charts = charts.with_chart(place, chart)
        keys = dict.fromkeys((*marks[place].lines, placement.line.key))
        marks[place] = marks[place]._replace(lines=tuple(keys))
    return charts._replace(marks=tuple(marks))
