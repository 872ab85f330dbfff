"""The charts of one game, and which of them a state is played by."""

import re
from bisect import bisect_right
from typing import NamedTuple

from trainer.errors import InputError, quoted
from trainer.rules.spot import Spot
from trainer.strategy.charts.rules import Chart

MAX_BANDS = 3


class ChangeMarks(NamedTuple):
    """How a chart differs from one that the player already knew."""

    #: The chart before the changes.
    known: Chart
    #: The key of each line that was added or moved, in the order to learn them.
    lines: tuple[str, ...]
    #: The name of the game that `known` was for, if it was another.
    came_from: str = ""

    def places_in(self, chart: Chart) -> list[int]:
        """Where those lines are, leaving out any that the player has since removed."""
        keys = [line.key for line in chart.lines]
        return [keys.index(key) for key in self.lines if key in keys]


class ChartSet(NamedTuple):
    """A game's charts: one, or one for each band of its feature's stages."""

    charts: tuple[Chart, ...]
    #: The stage from which each chart after the first is played.
    starts: tuple[int, ...] = ()
    #: One for each chart, if they were made by changing charts that the player knew.
    marks: tuple[ChangeMarks, ...] = ()

    def place(self, spot: Spot) -> int:
        return bisect_right(self.starts, spot.feature.stage(spot))

    def at(self, spot: Spot) -> Chart:
        return self.charts[self.place(spot)].played_on(spot)

    def changed_lines(self, place: int) -> list[int]:
        """The marked lines of one chart, in the order to learn them."""
        return self.marks[place].places_in(self.charts[place]) if self.marks else []

    def with_chart(self, place: int, chart: Chart) -> "ChartSet":
        return self._replace(charts=(*self.charts[:place], chart, *self.charts[place + 1 :]))


def read_starts(text: str, spot: Spot) -> tuple[int, ...]:
    """The starts of the later bands, from `10-19,20-34,35-120` or from the starts `20,35`."""
    feature, stages = spot.feature, spot.feature.stages(spot)
    low, high, noun = min(stages), max(stages), feature.stage_name
    if not (low and feature.stages_share_charts):
        raise InputError(f"{quoted(spot.game.name)} has no bands to choose at this bet.")
    band = r"([0-9]{1,4})(?:\s*(?:-|–|to)\s*([0-9]{1,4})|\+)?"
    if not re.fullmatch(rf"\s*(?:{band}(?:[\s,;]+|$))+", text):
        raise InputError(f"Give the {noun} at which each band starts, such as 20,35.")
    bands = re.findall(band, text)
    firsts = [int(first) for first, _ in bands]
    if wrong := [first for first in firsts if not low <= first <= high]:
        raise InputError(f"This game's {noun}s run from {low} to {high}, not {wrong[0]}.")
    for (first, last), after in zip(bands, [*firsts[1:], high + 1], strict=True):
        if int(first) >= after or (last and min(int(last), high) + 1 != after):
            raise InputError(f"Bands rise from {low} to {high}, with no gap and no overlap.")
    if len(starts := tuple(first for first in firsts if first > low)) >= MAX_BANDS:
        raise InputError(f"There are at most {MAX_BANDS} bands, not {len(starts) + 1}.")
    return starts
