"""A game's charts, followed in the real game: what they return, miss and change.

These are plain values, so a report is read from the disk cache without loading numpy.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from trainer.figures import counted
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChangeMarks, ChartSet
from trainer.strategy.charts.rules import Chart, ChartLine, Example

#: The returns of a game with stages are not exact fractions.
_ROUNDING = 1e-11


class Band(NamedTuple):
    """A run of stages. A game whose state never changes a hold has one, with no title."""

    low: int
    high: int
    title: str
    #: Its mean stage. A hold's value is linear in the stage, so what is best there is best overall.
    spot: Spot
    #: The share of all deals that fall in it, under perfect play.
    share: float
    #: A loss on one deal at `spot`, times this, is about what it takes from the return.
    weight: float


@dataclass(frozen=True, slots=True)
class PlayedLine:
    rule: ChartLine
    text: str
    #: The text and the example of each pattern.
    phrases: tuple[tuple[str, Example | None], ...]
    #: The section's title; empty in a game without wild cards.
    section: str
    #: The share of all deals that it plays, and the return that it loses on them.
    frequency: Fraction
    loss: Fraction

    @property
    def key(self) -> str:
        return self.rule.key

    @property
    def example(self) -> Example:
        return next((example for _, example in self.phrases if example), Example((), 0))


@dataclass(frozen=True, slots=True)
class Misplay:
    """Deals that reach one line of a chart, and on which one kind of hold beats another."""

    line: int
    better: str
    worse: str
    frequency: Fraction
    loss: Fraction
    #: The deal of the group that costs most, with its worse hold and its better one.
    deal: Hand
    chart_hold: Hold
    best_hold: Hold


class BandReport(NamedTuple):
    """One chart. Its losses and gains are shares of the whole game's return."""

    band: Band
    chart: Chart
    lines: tuple[PlayedLine, ...]
    misplays: list[Misplay]
    #: Where it parts from the plain game's chart.
    departures: list[Misplay]
    marks: ChangeMarks | None = None

    @property
    def changed_lines(self) -> set[int]:
        """Those changed from a chart that the player knew, or else from the plain game's."""
        if self.marks:
            return set(self.marks.places_in(self.chart))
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
        marks = tuple(each.marks for each in self.bands if each.marks)
        return ChartSet(tuple(each.chart for each in self.bands), starts, marks)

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
        if not feature.stages_share_charts:
            return f"by {feature.stage_name}"
        return f"by {feature.stage_name}, for {counted(feature.hands(self.spot) or 1, 'hand')}"

    def named_for(self, spot: Spot) -> "ChartReport":
        """The same figures, for a spot that differs only in its state or its game's name."""
        bands = tuple(
            each._replace(band=each.band._replace(spot=each.band.spot._replace(game=spot.game)))
            for each in self.bands
        )
        return self._replace(spot=spot, bands=bands)
