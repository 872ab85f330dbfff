"""Following a game's charts in the real game, to find what they return and miss."""

from dataclasses import replace
from fractions import Fraction

from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, followed_return, optimal_return
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.misplays import departures, misplays
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.report import BandReport, ChartReport
from trainer.strategy.charts.rules import Chart


def report_on(charts: ChartSet, spot: Spot, plain: Chart | None = None) -> ChartReport:
    """`plain` is the plain game's chart to set them against."""
    top = max(spot.feature.stages(spot))  # The game may have been edited since they were kept.
    charts = charts._replace(starts=tuple(start for start in charts.starts if start <= top))
    usual = play_chart(plain, spot.plain) if plain else None
    bands, holds = [], []
    for place, band in enumerate(bands_of(spot, charts.starts)):
        played = play_chart(charts.charts[place], band.spot)
        changed = departures(played, usual) if usual else []
        weight, marks = Fraction(band.weight), charts.marks[place] if charts.marks else None
        gains = [replace(found, loss=found.loss * weight) for found in changed]
        report = BandReport(band, played.chart, played.lines, misplays(played), gains, marks)
        bands.append(report.scaled(weight))
        holds.append(played.hold_by_deal)
    followed = followed_return(spot, lambda state: holds[charts.place(state)])
    best = attainable = optimal_return(spot)
    if any(each.band.low < each.band.high for each in bands):
        perfect = [best_holds(each.band.spot) for each in bands]
        attainable = followed_return(spot, lambda state: perfect[charts.place(state)])
    # A mistake also changes how often each state comes up, which the weights cannot know.
    if weighed := sum(each.loss for each in bands):
        bands = [each.scaled(max(attainable - followed, Fraction(0)) / weighed) for each in bands]
    return ChartReport(spot, tuple(bands), followed, best)
