"""A game's charts, followed in the real game: what they return, miss and change."""

from fractions import Fraction
from typing import NamedTuple

from trainer.figures import counted
from trainer.rules.spot import Spot
from trainer.solver.game import followed_return, optimal_return
from trainer.strategy.charts.bands import Band, bands_of
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.misplays import Misplay, departures, misplays
from trainer.strategy.charts.played import PlayedLine, play_chart
from trainer.strategy.charts.rules import Chart

#: The returns of a game with stages are not exact fractions.
_ROUNDING = 1e-11


class BandReport(NamedTuple):
    """One chart. Its figures are those of a deal in the band's own state."""

    band: Band
    chart: Chart
    lines: tuple[PlayedLine, ...]
    misplays: list[Misplay]
    #: Where it parts from the plain game's chart.
    departures: list[Misplay]

    @property
    def changed_lines(self) -> set[int]:
        return {found.line for found in self.departures}


class ChartReport(NamedTuple):
    spot: Spot
    bands: tuple[BandReport, ...]
    #: In the real game, with each chart played in its band.
    chart_return: Fraction
    optimal_return: Fraction

    @property
    def loss(self) -> Fraction:
        loss = self.optimal_return - self.chart_return
        return Fraction(0) if self.scope and loss < _ROUNDING else loss

    @property
    def cost(self) -> tuple[int, Fraction]:
        """The lines of the longest chart, and the loss of them all."""
        return max(len(each.lines) for each in self.bands), self.loss

    @property
    def charts(self) -> ChartSet:
        starts = tuple(each.band.low for each in self.bands[1:])
        return ChartSet(tuple(each.chart for each in self.bands), starts)

    @property
    def current(self) -> BandReport:
        """The one for the spot's state."""
        return self.bands[self.charts.place(self.spot)]

    @property
    def scope(self) -> str:
        """What the charts go by: "by sum, for 10 hands". Empty if no state changes a hold."""
        feature = self.spot.feature
        if not feature.stage(self.spot):
            return ""
        hands = f", for {counted(feature.hands(self.spot) or 1, 'hand')}"
        return f"by {feature.stage_name}{hands * feature.stages_share_charts}"


def report_on(charts: ChartSet, spot: Spot, plain: Chart | None = None) -> ChartReport:
    """`plain` is the plain game's chart to set them against."""
    top = max(spot.feature.stages(spot))  # The game may have been edited since they were kept.
    charts = charts._replace(starts=tuple(start for start in charts.starts if start <= top))
    usual = play_chart(plain, spot.plain) if plain else None
    bands, holds = [], []
    for band, chart in zip(bands_of(spot, charts.starts), charts.charts, strict=False):
        played = play_chart(chart, band.spot)
        changed = departures(played, usual) if usual else []
        bands.append(BandReport(band, played.chart, played.lines, misplays(played), changed))
        holds.append(played.hold_by_deal)
    followed = followed_return(spot, lambda state: holds[charts.place(state)])
    return ChartReport(spot, tuple(bands), followed, optimal_return(spot))
