"""What a pattern, a line or a whole chart holds in every deal. Deals are those of `deals_of`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.memory import large_cache
from trainer.rules.cards import Deck, Rank
from trainer.rules.lines import Royal
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values
from trainer.solver.jit import Bytes, Flags, Ints
from trainer.strategy.charts.holds_index import HoldsIndex, family_of, holds_index
from trainer.strategy.charts.rules import Chart, ChartLine, Pattern

#: In place of a hold, where a line does not match.
NO_MATCH = 255


class Matches(NamedTuple):
    """The deals that a pattern matches, its hold in each, and whether other ranks match too."""

    deals: NDArray[np.int32]
    holds: Bytes
    two_ways: Flags


def matches_of(pattern: Pattern, wilds: int, chart: Chart) -> Matches:
    if pattern.better:
        assert chart.spot, "A pattern that takes the better hold needs Chart.played_on"
        return _better_matches(pattern, wilds, chart.high, chart.spot)
    return _matches(pattern, wilds, chart.deck, chart.royals, chart.high)


def holds_of_line(line: ChartLine, chart: Chart) -> Bytes:
    """For each deal, what the line would hold if the reader got to it, or NO_MATCH."""
    row = np.full(len(holds_index(chart.deck, chart.royals).wilds), NO_MATCH, np.uint8)
    for deals, holds in _line_matches(line, chart):
        row[deals] = holds
    return row


def follow(chart: Chart) -> tuple[NDArray[np.int16], Bytes]:
    """For each deal, the first line that matches, or -1, and what it holds."""
    return _follow(chart, chart.spot)


@large_cache(keep=8)
def _follow(chart: Chart, _spot: Spot | None) -> tuple[NDArray[np.int16], Bytes]:
    """Charts that differ only in their spots are equal, so the spot is a key of its own."""
    count = len(holds_index(chart.deck, chart.royals).wilds)
    line_by_deal, hold_by_deal = np.full(count, -1, np.int16), np.zeros(count, np.uint8)
    for number, line in reversed(list(enumerate(chart.lines))):
        for deals, holds in _line_matches(line, chart):
            line_by_deal[deals], hold_by_deal[deals] = number, holds
    return line_by_deal, hold_by_deal


def _line_matches(line: ChartLine, chart: Chart) -> list[tuple[NDArray[np.int32], Bytes]]:
    """Deals and their holds. Where a deal is in two of these, the later one is played."""
    found = [matches_of(pattern, line.wilds, chart)[:2] for pattern in line.patterns]
    if not line.better or len(found) == 1:
        return found[::-1]
    assert chart.spot, "A line that takes the better hold needs Chart.played_on"
    deals = np.concatenate([deals for deals, _ in found])
    holds = np.concatenate([holds for _, holds in found])
    order = np.argsort(deals, kind="stable")
    taken = order[_best_of_each_deal(deals[order], holds[order], chart.spot)]
    return [(deals[taken], holds[taken])]


@large_cache(keep=512)
def _matches(
    pattern: Pattern, wilds: int, deck: Deck, royals: frozenset[Royal], high: Rank | None
) -> Matches:
    """With `pattern.better`, a deal is listed once for each set of ranks that matches in it."""
    index = holds_index(deck, royals)
    family = index.families.get(family_of(pattern, wilds), [])
    helds = [number for number in family if pattern.fits(index.helds[number], high)]
    helds.sort(key=lambda number: pattern.preference(index.helds[number]))
    # Holds that differ only in the wild cards dealt never meet in one deal.
    numbers: dict[tuple[Rank, ...], int] = {}
    ranks = np.array([numbers.setdefault(index.helds[n].ranks, len(numbers)) for n in helds], int)
    parts = []
    for cells, places in index.cells_of(helds):
        permitted = pattern.permits(index.sight(cells)) if pattern.clauses else slice(None)
        parts.append(_preferred(cells[permitted], places[permitted], ranks, pattern, index))
    return Matches._make(np.concatenate(field) for field in zip(*parts, strict=True))


def _preferred(
    cells: Ints, places: Ints, ranks: Ints, pattern: Pattern, index: HoldsIndex
) -> Matches:
    """`places` say how the pattern ranks each cell's hold, and `ranks[place]` names its ranks."""
    # From the highest bits: 24 of the deal, 16 of the place, 18 of crowding and 5 of the hold.
    keys = np.sort((cells >> 5 << 16 | places) << 23 | index.crowding(cells) << 5 | cells & 31)
    deals, held_ranks = keys >> 39, ranks[keys >> 23 & 0xFFFF]
    new_deal = np.diff(deals, prepend=-1) != 0
    new_ranks = new_deal | (np.diff(held_ranks, prepend=-1) != 0)
    keys, new_deal = keys[new_ranks], new_deal[new_ranks]
    two_ways = ~(new_deal & np.append(new_deal[1:], True))
    kept = slice(None) if pattern.better else new_deal
    return Matches(
        (keys[kept] >> 39).astype(np.int32), (keys[kept] & 31).astype(np.uint8), two_ways[kept]
    )


@large_cache(keep=256)
def _better_matches(pattern: Pattern, wilds: int, high: Rank | None, spot: Spot) -> Matches:
    choices = _matches(pattern, wilds, spot.deck, spot.game.special_royals, high)
    if not choices.two_ways.any():
        return choices
    taken = _best_of_each_deal(choices.deals, choices.holds, spot)
    return Matches(choices.deals[taken], choices.holds[taken], choices.two_ways[taken])


def _best_of_each_deal(deals: NDArray[np.int32], holds: Bytes, spot: Spot) -> Ints:
    """In a list that is sorted by deal, the place of each deal's first hold of greatest value."""
    if not len(deals):
        return np.zeros(0, np.int64)
    worths = deal_values(spot).of(holds, deals.astype(np.int64))
    starts = np.flatnonzero(np.diff(deals, prepend=-1))
    most = np.repeat(np.maximum.reduceat(worths, starts), np.diff(starts, append=len(deals)))
    best = np.flatnonzero(worths == most)
    firsts: Ints = best[np.diff(deals[best], prepend=-1) != 0]
    return firsts
