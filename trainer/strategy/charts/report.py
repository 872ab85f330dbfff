"""A game's charts, followed in the real game: what they return, miss and change."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from trainer.figures import counted
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, followed_return, optimal_return
from trainer.strategy.charts.bands import Band, bands_of
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.misplays import Misplay, departures, misplays
from trainer.strategy.charts.played import PlayedLine, play_chart
from trainer.strategy.charts.rules import Chart

#: The returns of a game with stages are not exact fractions.
_ROUNDING = 1e-11


class BandReport(NamedTuple):
    """One chart. Its losses and gains are shares of the whole game's return."""

    band: Band
    chart: Chart
    lines: tuple[PlayedLine, ...]
    misplays: list[Misplay]
    #: Where it parts from the plain game's chart.
    departures: list[Misplay]

    @property
    def changed_lines(self) -> set[int]:
        return {found.line for found in self.departures}

    @property
    def loss(self) -> Fraction:
        return sum((line.loss for line in self.lines), Fraction())

    def scaled(self, times: Fraction) -> "BandReport":
        """With its losses this many times over."""
        return self._replace(
            lines=tuple(replace(line, loss=line.loss * times) for line in self.lines),
            misplays=[replace(found, loss=found.loss * times) for found in self.misplays],
        )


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
    def sharing_loss(self) -> Fraction:
        """The part of the loss that no line can mend, as each chart serves many stages."""
        loss = self.loss - sum(band.loss for band in self.bands)
        return loss if loss > _ROUNDING else Fraction(0)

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
        weight = Fraction(band.weight)
        gains = [replace(found, loss=found.loss * weight) for found in changed]
        bands.append(
            BandReport(band, played.chart, played.lines, misplays(played), gains).scaled(weight)
        )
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
