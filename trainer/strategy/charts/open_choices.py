"""The plays that a chart leaves to the player, and that a new game changes.

A line such as "full house or three of a kind" is priced by the better hold. A player who knows it
from another game will take the hold that is better there, unless they are told.
"""

from fractions import Fraction

import numpy as np

from trainer.rules.spot import Spot
from trainer.solver.game import deal_values
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.change_search import Case, best_steps
from trainer.strategy.charts.change_text import best_example, choice_text
from trainer.strategy.charts.changes import Change
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.edit import placed
from trainer.strategy.charts.matching import follow

_MOST = 4
#: A choice is worth telling if it gains this share of the return.
_LEAST_GAIN = 5e-5


def changed_choices(charts: ChartSet, known: Spot, spot: Spot) -> tuple[Change, ...]:
    """Each as a line that would settle it, with what making it the old way would cost."""
    needs_values = any(line.needs_values for chart in charts.charts for line in chart.lines)
    if not needs_values or known.game.special_royals != spot.game.special_royals:
        return ()
    bands = bands_of(spot, charts.starts)
    place = max(range(len(bands)), key=lambda place: bands[place].share)
    band, chart = bands[place], charts.charts[place].played_on(known)
    case = Case(chart, band.spot, 1, target=follow(chart.played_on(band.spot))[1])
    values, choices = deal_values(band.spot), []
    for step in best_steps([case], np.ones((1, 1), np.bool_), _MOST):
        after = placed(chart, step.placement)
        old, new = (values.mean(values.of(follow(each)[1])) for each in (chart, after))
        gain = (new - old) * Fraction(band.weight)
        if gain < _LEAST_GAIN:
            break
        share, example, old_hold = best_example(chart, after, band.spot)
        text, line = choice_text(step.placement, chart), step.placement.line
        choices.append(Change(text, gain, example, old_hold, line, (place,), share * band.share))
        chart = after
    return tuple(choices)
