"""A chart played on every deal: its exact return, and what each line does."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.errors import InputError
from trainer.rules.cards import HOLDS
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, deal_values
from trainer.solver.jit import Bytes, Flags, Ints
from trainer.solver.sweep import DealValues
from trainer.strategy.charts.examples import tidy_example, vagueness_of
from trainer.strategy.charts.holds_index import holds_index
from trainer.strategy.charts.matching import Matches, follow, holds_of_line, matches_of
from trainer.strategy.charts.report import PlayedLine
from trainer.strategy.charts.rules import Chart, ChartLine, Example, Pattern, last_resort
from trainer.strategy.charts.wording import line_text, pattern_text, section_title, spoken


@dataclass(frozen=True, eq=False)
class PlayedChart:
    """The arrays run over the classes of deal in `deals_of`."""

    chart: Chart
    spot: Spot
    lines: tuple[PlayedLine, ...]
    chart_return: Fraction
    optimal_return: Fraction
    line_by_deal: NDArray[np.int16]
    hold_by_deal: Bytes

    @cached_property
    def holds_by_line(self) -> Bytes:
        """`[line, deal]`: what the line would hold if the reader got to it, or NO_MATCH."""
        return np.array([holds_of_line(line, self.chart) for line in self.chart.lines])

    @property
    def loss(self) -> Fraction:
        return self.optimal_return - self.chart_return


def play_chart(chart: Chart, spot: Spot) -> PlayedChart:
    """Play every deal. The result's chart has its examples, its notes, and no deal uncovered."""
    if chart.deck == spot.deck and not chart.is_for(spot.game):
        raise InputError("This chart is for a game with other royals by suit or order.")
    if chart.deck != spot.deck:
        raise InputError(f"This chart is for a game with {chart.deck.describe()}.")
    chart = chart.played_on(spot)
    line_by_deal, hold_by_deal = follow(chart)
    if (complete := _completed(chart, line_by_deal < 0)) != chart:
        chart, (line_by_deal, hold_by_deal) = complete, follow(complete)

    values = deal_values(spot)
    chosen, best = values.of(hold_by_deal), values.of(best_holds(spot))
    losses = best - chosen
    unfit = _unfitness_as_example(chart, losses > 0)
    annotated = tuple(
        _annotated(line, chart, line_by_deal == number, hold_by_deal, unfit)
        for number, line in enumerate(chart.lines)
    )
    chart = replace(chart, lines=annotated)
    lines = tuple(
        _with_figures(line, chart, line_by_deal == number, losses, values)
        for number, line in enumerate(annotated)
    )
    returns = values.mean(chosen), values.mean(best)
    return PlayedChart(chart, spot, lines, *returns, line_by_deal, hold_by_deal)


def _completed(chart: Chart, uncovered: Flags) -> Chart:
    """In the order of its sections, with a last resort for each that leaves a deal uncovered."""
    wilds = holds_index(chart.deck, chart.royals).wilds
    lines = (*chart.lines, *map(last_resort, np.unique(wilds[uncovered]).tolist()))
    ordered, most = sorted(lines, key=lambda line: line.wilds), wilds.max()
    return replace(chart, lines=tuple(line for line in ordered if line.wilds <= most))


class _Unfitness(NamedTuple):
    """What counts against each deal as an example."""

    misplayed: Flags
    #: Lower for a deal that matches few lines and is of a common kind.
    clutter: Ints


def _unfitness_as_example(chart: Chart, misplayed: Flags) -> _Unfitness:
    weights = holds_index(chart.deck, chart.royals).deals.weights
    matches = np.zeros(len(weights), np.int16)
    for line in chart.lines:
        for pattern in line.patterns:
            matches[matches_of(pattern, line.wilds, chart).deals] += 1
    rarity = 1023 - (weights >> max(int(weights.max()).bit_length() - 10, 0))
    return _Unfitness(misplayed, matches.astype(np.int64) << 10 | rarity)


def _annotated(
    line: ChartLine, chart: Chart, applies: Flags, played: Bytes, unfit: _Unfitness
) -> ChartLine:
    patterns, competing = [], False
    for pattern in line.patterns:
        found = matches_of(pattern, line.wilds, chart)
        reached = np.flatnonzero(applies[found.deals])
        own = reached[found.holds[reached] == played[found.deals[reached]]]
        competing |= len(own) < len(reached)
        two_ways = bool(found.two_ways[own].any())
        shown = Matches._make(each[own] for each in found) if len(own) else found
        example = _example(pattern, line.wilds, chart, shown, unfit) if len(shown.deals) else None
        patterns.append(replace(pattern, two_ways=two_ways, example=example))
    return replace(line, patterns=tuple(patterns), competing=competing)


def _example(
    pattern: Pattern, wilds: int, chart: Chart, among: Matches, unfit: _Unfitness
) -> Example:
    """A deal that is played rightly, shows what the pattern is about, and shows little else."""
    index, deals = holds_index(chart.deck, chart.royals), among.deals.astype(np.int64)
    helds = index.helds_of(deals * len(HOLDS) + among.holds)
    vagueness = np.zeros(len(index.helds), np.int64)
    for held in np.flatnonzero(np.bincount(helds)).tolist():
        vagueness[held] = vagueness_of(index.helds[held], pattern, chart.high)
    variety = deals * 2654435761 % 1021  # Without this, every example would have the same discards.
    kept = np.arange(len(deals))
    for fault in (unfit.misplayed[deals], vagueness[helds], ~among.two_ways, unfit.clutter[deals]):
        kept = kept[fault[kept] == fault[kept].min()]
    pick = kept[np.argmin(variety[kept])]
    deal = tuple(index.deals.cards[deals[pick]].tolist())
    example = tidy_example(deal, int(among.holds[pick]), chart)
    if len({card >> 2 for card in deal}) == len(deal):
        return example
    # Where two holds have the same ranks and suits alike, the cards' names decide.
    alone = replace(chart, lines=(ChartLine(wilds, (pattern,)),))
    return example._replace(hold=alone.hold(example.deal))


def _with_figures(
    line: ChartLine, chart: Chart, applies: Flags, losses: Ints, values: DealValues
) -> PlayedLine:
    weights, deals = values.deals.weights, np.flatnonzero(applies)
    return PlayedLine(
        rule=line,
        text=line_text(line, chart),
        phrases=tuple((pattern_text(p, line.wilds, chart), p.example) for p in spoken(line)),
        section=section_title(line.wilds, chart.deck),
        frequency=Fraction(int(weights[deals].sum()), values.deals.total),
        loss=values.mean(losses[deals], deals),
    )
