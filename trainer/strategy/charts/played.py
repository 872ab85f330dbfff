"""A chart played on every deal: its exact return, and what each line does."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.errors import InputError
from trainer.memory import large_cache
from trainer.rules.cards import Deck, Rank
from trainer.rules.lines import Royal
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, deal_values
from trainer.solver.jit import Bytes, Ints
from trainer.solver.sweep import DealValues
from trainer.strategy.charts.examples import tidy_example
from trainer.strategy.charts.holds_index import family_of, holds_index
from trainer.strategy.charts.report import PlayedLine
from trainer.strategy.charts.rules import Chart, ChartLine, Pattern, last_resort
from trainer.strategy.charts.wording import line_text, pattern_text, section_title, spoken

#: In `PlayedChart.holds_by_line`, a line that does not match.
NO_MATCH = 255


@dataclass(frozen=True, slots=True, eq=False)
class PlayedChart:
    """The arrays run over the classes of deal in `deals_of`."""

    chart: Chart
    spot: Spot
    lines: tuple[PlayedLine, ...]
    chart_return: Fraction
    optimal_return: Fraction
    line_by_deal: NDArray[np.int16]
    hold_by_deal: Bytes
    #: `[line, deal]`: what the line would hold if the reader got to it, or NO_MATCH.
    holds_by_line: Bytes

    @property
    def loss(self) -> Fraction:
        return self.optimal_return - self.chart_return


class Matches(NamedTuple):
    """The deals that a pattern matches, its hold in each, and whether other ranks match too."""

    deals: NDArray[np.int32]
    holds: Bytes
    two_ways: NDArray[np.bool_]


def matches_of(pattern: Pattern, wilds: int, chart: Chart) -> Matches:
    return _matches(pattern, wilds, chart.deck, chart.royals, chart.high)


@large_cache(keep=512)
def _matches(
    pattern: Pattern, wilds: int, deck: Deck, royals: frozenset[Royal], high: Rank | None
) -> Matches:
    index = holds_index(deck, royals)
    family = index.families.get(family_of(pattern, wilds), [])
    helds = [number for number in family if pattern.fits(index.helds[number], high)]
    helds.sort(key=lambda number: pattern.preference(index.helds[number]))
    # Holds that differ only in the wild cards dealt never meet in one deal.
    kinds: dict[tuple[Rank, ...], int] = {}
    kind = np.array([kinds.setdefault(index.helds[n].ranks, len(kinds)) for n in helds], np.int64)
    none = np.iinfo(np.int64).max
    best, two_ways = np.full(len(index.wilds), none), np.zeros(len(index.wilds), np.bool_)
    for cells, places in index.cells_of(helds):
        permitted = pattern.permits(index.sight(cells)) if pattern.clauses else slice(None)
        at, ranked = cells[permitted], places[permitted]
        deals = at >> 5
        np.minimum.at(best, deals, ranked << 32 | index.crowding(at) << 5 | at & 31)
        two_ways[deals[kind[ranked] != kind[best[deals] >> 32]]] = True
    matched = np.flatnonzero(best != none).astype(np.int32)
    return Matches(matched, (best[matched] & 31).astype(np.uint8), two_ways[matched])


def play_chart(chart: Chart, spot: Spot) -> PlayedChart:
    """Play every deal. The result's chart has its examples, its notes, and no deal uncovered."""
    if chart.deck == spot.deck and not chart.is_for(spot.game):
        raise InputError("This chart is for a game with other royals by suit or order.")
    if chart.deck != spot.deck:
        raise InputError(f"This chart is for a game with {chart.deck.describe()}.")
    index, values = holds_index(chart.deck, chart.royals), deal_values(spot)
    count = len(index.wilds)
    rules: list[ChartLine] = []
    rows: list[Bytes] = []
    line_by_deal, hold_by_deal = np.full(count, -1, np.int16), np.zeros(count, np.uint8)
    for wilds in range(int(index.wilds.max()) + 1):
        section = [line for line in chart.lines if line.wilds == wilds]
        for place, line in enumerate([*section, last_resort(wilds)]):
            row = np.full(count, NO_MATCH, np.uint8)
            for pattern in reversed(line.patterns):
                deals, holds, _ = matches_of(pattern, wilds, chart)
                row[deals] = holds
            taken = np.flatnonzero((row != NO_MATCH) & (line_by_deal < 0))
            if place < len(section) or len(taken):
                line_by_deal[taken], hold_by_deal[taken] = len(rules), row[taken]
                rules.append(line)
                rows.append(row)

    holds_by_line = np.array(rows)
    del rows
    chosen, best = values.of(hold_by_deal), values.of(best_holds(spot))
    losses = best - chosen
    awkward = _awkwardness(holds_by_line, losses > 0, values)
    noted = tuple(
        _annotate(line, chart, line_by_deal == number, hold_by_deal, awkward)
        for number, line in enumerate(rules)
    )
    chart = replace(chart, lines=noted)
    lines = tuple(
        _summarise(line, chart, line_by_deal == number, losses, values)
        for number, line in enumerate(noted)
    )
    returns = values.mean(chosen), values.mean(best)
    return PlayedChart(chart, spot, lines, *returns, line_by_deal, hold_by_deal, holds_by_line)


def _awkwardness(holds_by_line: Bytes, wrong: NDArray[np.bool_], values: DealValues) -> Ints:
    """A good example is played rightly, matches few other lines, and is of a common kind."""
    others = sum(((row != NO_MATCH) for row in holds_by_line), np.zeros(len(wrong), np.int64))
    variety = np.arange(len(wrong)) * 2654435761 % 1021
    weights = values.deals.weights
    common = weights >> max(int(weights.max()).bit_length() - 10, 0)
    awkward: Ints = (((wrong * 256 + others) << 10) - common << 10) + variety
    return awkward


def _annotate(
    line: ChartLine, chart: Chart, applies: NDArray[np.bool_], played: Bytes, awkward: Ints
) -> ChartLine:
    patterns, competing = [], False
    for pattern in line.patterns:
        deals, holds, two_ways = matches_of(pattern, line.wilds, chart)
        reached = applies[deals]
        own = reached & (holds == played[deals])
        competing |= bool((reached & ~own).any())
        example = None
        if len(deals):
            pick = np.argmin(awkward[deals] + (~own << 40))
            deal = tuple(holds_index(chart.deck, chart.royals).deals.cards[deals[pick]].tolist())
            example = tidy_example(deal, int(holds[pick]), chart)
            # Where two holds have the same ranks and suits alike, the cards' names decide.
            alone = replace(chart, lines=(ChartLine(line.wilds, (pattern,)),))
            example = example._replace(hold=alone.hold(example.deal))
        patterns.append(replace(pattern, two_ways=bool(two_ways[own].any()), example=example))
    return ChartLine(line.wilds, tuple(patterns), competing)


def described(line: ChartLine, chart: Chart) -> PlayedLine:
    """A line's words and examples, with no figures yet."""
    return PlayedLine(
        rule=line,
        text=line_text(line, chart),
        phrases=tuple((pattern_text(p, line.wilds, chart), p.example) for p in spoken(line)),
        section=section_title(line.wilds, chart.deck),
        frequency=Fraction(0),
        loss=Fraction(0),
    )


def _summarise(
    line: ChartLine, chart: Chart, applies: NDArray[np.bool_], losses: Ints, values: DealValues
) -> PlayedLine:
    weights, deals = values.deals.weights, np.flatnonzero(applies)
    return replace(
        described(line, chart),
        frequency=Fraction(int(weights[deals].sum()), values.deals.total),
        loss=values.mean(losses[deals], deals),
    )
