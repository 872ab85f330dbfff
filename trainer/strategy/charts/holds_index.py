"""Every hold of every deal of a deck, numbered by what a chart can see of it.

A cell is `32 * deal + hold`, for the classes of deal in `deals_of(deck, royals)`.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from trainer.memory import large_cache
from trainer.rules.cards import (
    HAND_SIZE,
    HOLDS,
    JOKER,
    RANKS,
    Deck,
    held_cards,
    rank_mask,
    ranks_in,
)
from trainer.rules.lines import Royal
from trainer.solver.chart_scan import find_cells
from trainer.solver.deals import deals_of
from trainer.solver.jit import Ints, Rows
from trainer.solver.kernels import BLOCK
from trainer.strategy.charts.forms import ROYAL_DRAWS, Form, Held, Kept, forms_of, held_of, reach
from trainer.strategy.charts.rules import Pattern, Sight
from trainer.strategy.holds import ROYALS, royals_in_reach

#: The holds that one pattern chooses among: wild cards dealt, form, size, wild cards kept,
#: and a royal that they can still make.
Family = tuple[int, Form, int, Kept, Royal | None]

_HOLDS = np.array(HOLDS)


def family_of(pattern: Pattern, wilds: int) -> Family:
    return wilds, pattern.form, pattern.size, pattern.kept, pattern.royal


class HoldsIndex:
    def __init__(self, deck: Deck, royals: frozenset[Royal]) -> None:
        self.deck, self.royals, self.deals = deck, royals, deals_of(deck, royals)
        cards = self.deals.cards
        wild = (cards >= JOKER) | (cards >> 2 == (-1 if deck.wild is None else deck.wild))
        #: The wild cards in each deal.
        self.wilds = wild.sum(axis=1, dtype=np.int8)
        self._naturals = np.packbits(~wild, axis=1, bitorder="little").ravel()
        # `[place, deal]`: a natural card's rank as a bit, and all the ranks dealt in its suit.
        self._ranks = np.where(wild, 0, np.int16(1) << (cards >> 2)).T.astype(np.int16, order="C")
        suits = np.ascontiguousarray(cards.T & 3)
        self._suits = np.array(
            [((suits == suit) * self._ranks).sum(axis=0, dtype=np.int16) for suit in suits]
        ) * (self._ranks != 0)

        # Among deals with the same wild cards, a *group*, the solver's row tells holds apart.
        kinds = self.wilds * 3 + (cards >= JOKER).sum(axis=1, dtype=np.int8)
        self._groups = np.cumsum(np.diff(kinds, prepend=kinds[:1]) != 0, dtype=np.uint8)
        #: The distinct holds that have a form. The number after the last stands for any other.
        self.helds, self._held_by_row = self._classify()
        self.families: dict[Family, list[int]] = defaultdict(list)
        for number, held in enumerate(self.helds):
            for form in forms_of(held):
                reached = [ROYALS[bit] for bit in ranks_in(held.royals) if form in ROYAL_DRAWS]
                for royal in (None, *reached):
                    kept = held.kept or Kept.ALL
                    self.families[held.wilds, form, held.size, kept, royal].append(number)
        self._reach = np.array([reach(rank_mask(held.ranks)) for held in self.helds], np.int16)
        self._suited = np.array([held.suited for held in self.helds])

    def helds_of(self, cells: NDArray[np.signedinteger]) -> Rows:
        """Each cell's place in `helds`."""
        deals = cells >> 5
        rows = self.deals.block_rows[deals // BLOCK, cells & 31, deals % BLOCK]
        helds: Rows = self._held_by_row[self._groups[deals], rows]
        return helds

    def named_cells(self, span: range, names: Rows, holds: Ints = _HOLDS) -> tuple[Ints, Ints]:
        """In order, the span's cells whose `names[held]` is not 0, and those names."""
        found = np.empty(len(span) * len(holds), np.int64)
        table = self.deals.block_rows, self._groups, names[self._held_by_row]
        found = found[: find_cells(*table, holds, span.start, span.stop, found)]
        return found & 0xFFFFFFFF, found >> 32

    def cells_of(self, helds: list[int]) -> Iterator[tuple[Ints, Ints]]:
        """Span by span: the cells of these holds of one size, and each one's place in the list."""
        names = np.zeros(len(self.helds) + 1, np.uint16)
        names[helds] = np.arange(1, len(helds) + 1)
        sizes = [self.helds[number].size for number in helds[:1]]
        holds = _HOLDS[np.isin(np.bitwise_count(_HOLDS), sizes)]
        for span in self.deals.spans:
            cells, places = self.named_cells(span, names, holds)
            yield cells, places - 1

    def sight(self, cells: Ints) -> Sight:
        helds, held = self.helds_of(cells), _joined(self._ranks, cells)
        in_suit = (_joined(self._suits, cells) ^ held) * self._suited[helds]
        return Sight(held, self._reach[helds], _joined(self._ranks, cells ^ 31), in_suit)

    def crowding(self, cells: Ints) -> Ints:
        """The sum of `rules.crowding` over the natural cards held."""
        suits = _of_held_cards(self._suits, cells).astype(np.int32)
        total: Ints = (np.bitwise_count(suits).astype(np.int32) << len(RANKS) | suits).sum(axis=0)
        return total

    def _classify(self) -> tuple[list[Held], Rows]:
        """The holds, and `[group, row]`: the number of each row's."""
        numbers: dict[Held, int] = {}
        samples, formless = self._sample_cells(), np.iinfo(np.uint16).max
        by_row = np.full(samples.shape, formless, np.uint16)
        for group, sample in enumerate(samples):
            used = np.flatnonzero(sample >= 0)
            used = used[self._may_have_form(sample[used])]
            cells = sample[used]
            _, firsts, alike = np.unique(self._looks(cells), return_index=True, return_inverse=True)
            cells, found = cells[firsts], []
            deals = self.deals.cards[cells >> 5].tolist()
            for deal, hold in zip(deals, (cells & 31).tolist(), strict=True):
                held = held_of(deal, held_cards(deal, hold), self.deck)
                if self.royals:
                    held = held._replace(royals=royals_in_reach(deal, hold, self.royals))
                found.append(numbers.setdefault(held, len(numbers)) if forms_of(held) else formless)
            by_row[group, used] = np.array(found)[alike]
        return list(numbers), np.minimum(by_row, len(numbers))

    def _sample_cells(self) -> NDArray[np.int32]:
        """`[group, row]`: a cell that has that row, or -1."""
        block_rows = self.deals.block_rows
        samples = np.full((self._groups[-1] + 1, int(block_rows.max()) + 1), -1, np.int32)
        for span in self.deals.spans:
            deals = np.arange(span.start, span.stop, dtype=np.int32)
            offsets = self._groups[deals].astype(np.int64) * samples.shape[1]
            blocks = block_rows[span.start // BLOCK : -(-span.stop // BLOCK)]
            for hold in HOLDS:
                samples.ravel()[offsets + blocks[:, hold].ravel()[: len(span)]] = deals << 5 | hold
        return samples

    def _may_have_form(self, cells: NDArray[np.int32]) -> NDArray[np.bool_]:
        """Most holds are a pair among three or more ranks, which only Quick Quads may name."""
        naturals = np.bitwise_count(cells & self._naturals[cells >> 5])
        ranks = np.bitwise_count(_joined(self._ranks, cells))
        possible: NDArray[np.bool_] = (ranks <= (2 if self.deck.wild_count else 3)) | (
            ranks == naturals
        )
        return possible

    def _looks(self, cells: NDArray[np.int32]) -> Ints:
        """A number that is equal for holds of the same ranks, suitedness and royals in reach."""
        cards = self.deals.cards[cells >> 5].astype(np.int64)
        held = cells[:, None] >> np.arange(HAND_SIZE) & 1
        natural = held & self._naturals[cells >> 5, None] >> np.arange(HAND_SIZE)
        suited = np.bitwise_count(np.bitwise_or.reduce(natural << (cards & 3), axis=1)) <= 1
        looks: Ints = (held << 3 * (cards >> 2)).sum(axis=1) * 2 + suited
        if self.royals:
            holds = zip(cards.tolist(), (cells & 31).tolist(), strict=True)
            looks = looks << len(ROYALS) | [royals_in_reach(*each, self.royals) for each in holds]
        return looks


def _of_held_cards(masks: NDArray[np.int16], cells: NDArray[np.signedinteger]) -> NDArray[np.int16]:
    """`[place, cell]` from `masks[place, deal]`, with 0 for a card that is not held."""
    places = np.arange(HAND_SIZE, dtype=np.int16)[:, None]
    held: NDArray[np.int16] = masks.take(cells >> 5, axis=1) * (
        (cells & 31).astype(np.int16) >> places & 1
    )
    return held


def _joined(masks: NDArray[np.int16], cells: NDArray[np.signedinteger]) -> NDArray[np.int16]:
    """For each cell, the masks of its held cards, joined."""
    joined: NDArray[np.int16] = np.bitwise_or.reduce(_of_held_cards(masks, cells))
    return joined


@large_cache(keep=1)
def holds_index(deck: Deck, royals: frozenset[Royal]) -> HoldsIndex:
    return HoldsIndex(deck, royals)
