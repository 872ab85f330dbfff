"""A few changes to a chart that the player knows: for another game, or for a moving meter."""

from bisect import bisect_right
from fractions import Fraction
from typing import NamedTuple

from trainer.rules.cards import Hold
from trainer.rules.meters import with_jackpots
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.report import ChartReport
from trainer.strategy.charts.rules import Chart, ChartLine, Example


class Change(NamedTuple):
    """One line, added or moved."""

    #: A whole instruction: `Add “Three aces” just above “Full house”`.
    text: str
    #: What it adds to the return, once the changes before it are made.
    gain: Fraction
    #: A deal with its new hold, and what the chart held before.
    example: Example
    old_hold: Hold
    line: ChartLine
    #: The places, in the ChartSet, of the charts that it changes.
    bands: tuple[int, ...]
    #: The share of deals whose play it changes.
    frequency: float
    #: On a meter's card, the coins from which it applies.
    from_jackpot: int = 0


class ChartChanges(NamedTuple):
    """The changes that suit a chart to a game, in the order to learn them."""

    spot: Spot
    start_return: Fraction
    optimal_return: Fraction
    changes: tuple[Change, ...]
    #: The charts before any change, and after each.
    versions: tuple[ChartSet, ...]
    #: Where a line leaves the player to take the better hold, and that is not the one that it was
    #: in their own game. The returns assume the new choice; each `gain` is what the old one costs.
    choices: tuple[Change, ...] = ()

    def after(self, count: int) -> ChartSet:
        """The charts after at most this many changes, with those marked."""
        return self.versions[min(count, len(self.changes))]

    def return_after(self, count: int) -> Fraction:
        return self.start_return + sum(change.gain for change in self.changes[:count])


class MeterChanges(NamedTuple):
    """What the search finds for a `MeterCard`, which describes these fields."""

    changes: tuple[Change, ...]
    versions: tuple[ChartSet, ...]
    worst_loss: Fraction
    worst_loss_unchanged: Fraction


class MeterCard(NamedTuple):
    """A chart, and the changes to make as one meter rises. Amounts are in coins."""

    #: The chart with no change, when the meter is at `low`.
    report: ChartReport
    title: str
    line_name: str
    #: What one coin is worth, in money.
    coin: Fraction
    low: int
    high: int
    #: None if no amount is enough.
    break_even: int | None
    #: Rising by `from_jackpot`. Their gains are those at `high`.
    changes: tuple[Change, ...]
    #: The charts before any change, and after each.
    versions: tuple[ChartSet, ...]
    #: The most that is given up against perfect play at any amount, with and without the changes.
    worst_loss: Fraction
    worst_loss_unchanged: Fraction
    #: The place of the meter's line in the paytable.
    line: int

    def spot_at(self, jackpot: Fraction | int) -> Spot:
        return with_jackpots(self.report.spot, {self.line: Fraction(jackpot)})

    def at(self, jackpot: Fraction | int) -> ChartSet:
        """The charts to play at this amount, with their changes marked."""
        return self.versions[bisect_right([each.from_jackpot for each in self.changes], jackpot)]


class Mend(NamedTuple):
    """A chart with one more line, which plays a deal rightly."""

    chart: Chart
    #: Where the new line is.
    place: int
    text: str
    #: What it adds to the mean value of a deal, in bets.
    gain: Fraction
