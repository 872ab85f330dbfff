"""Every hold of every deal of a deck, sorted by what a chart can see of it.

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
from trainer.solver.deals import deals_of
from trainer.solver.jit import Ints
from trainer.strategy.charts.forms import ROYAL_DRAWS, Form, Held, Kept, forms_of, held_of, reach
from trainer.strategy.charts.rules import Pattern, Sight
from trainer.strategy.holds import ROYALS, royals_in_reach

#: The holds that one pattern chooses among: wild cards dealt, form, size, wild cards kept,
#: and a royal that they can still make.
Family = tuple[int, Form, int, Kept, Royal | None]


def family_of(pattern: Pattern, wilds: int) -> Family:
    return wilds, pattern.form, pattern.size, pattern.kept, pattern.royal


class HoldsIndex:
    def __init__(self, deck: Deck, royals: frozenset[Royal]) -> None:
        self.deck, self.royals, self.deals = deck, royals, deals_of(deck, royals)
        cards = self.deals.cards
        wild = (cards >= JOKER) | (cards >> 2 == (-1 if deck.wild is None else deck.wild))
        #: The wild cards in each deal.
        self.wilds: Ints = wild.sum(axis=1)
        self._naturals = (~wild @ (1 << np.arange(HAND_SIZE))).astype(np.uint8)
        bits = np.where(wild, 0, 1 << (cards >> 2).astype(np.int16)).astype(np.int16)
        self._ranks = _RanksHeld(bits)
        same_suit = ((cards & 3)[:, :, None] == (cards & 3)[:, None, :]) & ~wild[:, :, None]
        suits = np.einsum("dij,dj->di", same_suit, bits)
        self._suits = _RanksHeld(suits)
        self._crowding = np.bitwise_count(suits).astype(np.uint16) << len(RANKS) | suits.view(
            np.uint16
        )

        #: The distinct holds that have a form, and which of them each cell is (or the count).
        self.helds, self.held_by_cell = self._classify((cards >= JOKER).sum(axis=1))
        self.families: dict[Family, list[int]] = defaultdict(list)
        for number, held in enumerate(self.helds):
            for form in forms_of(held):
                reached = [ROYALS[bit] for bit in ranks_in(held.royals) if form in ROYAL_DRAWS]
                for royal in (None, *reached):
                    kept = held.kept or Kept.ALL
                    self.families[held.wilds, form, held.size, kept, royal].append(number)
        self._reach = np.array([reach(rank_mask(held.ranks)) for held in self.helds], np.int16)
        self._suited = np.array([held.suited for held in self.helds])
        self._sorted = list(map(self._sort, self.deals.spans))

    def _sort(self, span: range) -> tuple[NDArray[np.int32], Ints]:
        """The span's cells that have a form, hold by hold, and where each hold's start."""
        helds = self.held_by_cell[span.start * len(HOLDS) : span.stop * len(HOLDS)]
        starts = np.append(0, np.cumsum(np.bincount(helds, minlength=len(self.helds))))
        cells = np.argsort(helds, kind="stable")[: starts[len(self.helds)]].astype(np.int32)
        return cells + span.start * len(HOLDS), starts

    def _classify(self, jokers: Ints) -> tuple[list[Held], NDArray[np.uint16]]:
        """Deals with the same wild cards are a block, in which the solver's row names a hold."""
        cards = self.deals.cards
        blocks = np.flatnonzero(np.diff(self.wilds * 3 + jokers, prepend=-1, append=-1))
        numbers: dict[Held, int] = {}
        by_cell = self.deals.shapes().ravel()  # Each row gives way to its hold's number.
        formless = np.iinfo(np.uint16).max
        for start, stop in zip(blocks[:-1].tolist(), blocks[1:].tolist(), strict=True):
            block = by_cell[start * len(HOLDS) : stop * len(HOLDS)]
            sample = np.full(formless + 1, -1, np.int32)
            sample[block] = np.arange(start * len(HOLDS), stop * len(HOLDS), dtype=np.int32)
            used = np.flatnonzero(sample >= 0)
            used = used[self._may_have_form(sample[used])]
            cells = sample[used]
            _, firsts, alike = np.unique(self._looks(cells), return_index=True, return_inverse=True)
            found = []
            cells = cells[firsts]
            for deal, hold in zip(cards[cells >> 5].tolist(), (cells & 31).tolist(), strict=True):
                held = held_of(deal, held_cards(deal, hold), self.deck)
                held = held._replace(royals=royals_in_reach(deal, hold, self.royals))
                found.append(numbers.setdefault(held, len(numbers)) if forms_of(held) else formless)
            by_row = np.full(formless + 1, formless, np.uint16)
            by_row[used] = np.array(found)[alike]
            block[:] = by_row[block]
        return list(numbers), np.minimum(by_cell, len(numbers), out=by_cell)

    def _may_have_form(self, cells: NDArray[np.int32]) -> NDArray[np.bool_]:
        """Most holds are a pair among three or more ranks, which only Quick Quads may name."""
        naturals = np.bitwise_count(cells & self._naturals[cells >> 5])
        ranks = np.bitwise_count(self._ranks[cells])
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

    def cells_of(self, helds: list[int]) -> Iterator[tuple[Ints, Ints]]:
        """Span by span: the cells of these holds, and for each its hold's place in the list."""
        numbers = np.array(helds, np.int64)
        for cells, starts in self._sorted:
            counts = starts[numbers + 1] - starts[numbers]
            places = np.repeat(np.arange(len(helds)), counts)
            shifts = starts[numbers] - (np.cumsum(counts) - counts)
            yield cells[np.arange(len(places)) + shifts[places]].astype(np.int64), places

    def sight(self, cells: Ints) -> Sight:
        helds, held = self.held_by_cell[cells], self._ranks[cells]
        in_suit = (self._suits[cells] ^ held) * self._suited[helds]
        return Sight(held, self._reach[helds], self._ranks[cells ^ 31], in_suit)

    def crowding(self, cells: Ints) -> Ints:
        """The sum of `rules.crowding` over the natural cards held."""
        total = np.zeros(len(cells), np.int64)
        for place in range(HAND_SIZE):
            total += self._crowding[cells >> 5, place] * (cells >> place & 1)
        return total


class _RanksHeld:
    """For any cell, a mask of ranks for each card, joined over the cards held."""

    def __init__(self, per_card: NDArray[np.int16]) -> None:
        # A table for the first three cards and one for the other two are far smaller than one.
        self._first, self._last = map(self._table, (per_card[:, :3], per_card[:, 3:]))

    @staticmethod
    def _table(per_card: NDArray[np.int16]) -> NDArray[np.int16]:
        table = np.zeros((1 << per_card.shape[1], len(per_card)), np.int16)
        for place, masks in enumerate(per_card.T):
            table[1 << place : 2 << place] = table[: 1 << place] | masks
        return table.T.ravel()

    def __getitem__(self, cells: NDArray[np.signedinteger]) -> NDArray[np.int16]:
        return np.asarray(self._first[cells >> 5 << 3 | cells & 7] | self._last[cells >> 3])


@large_cache(keep=1)  # It is 25 MB, or 250 with four suited royals.
def holds_index(deck: Deck, royals: frozenset[Royal]) -> HoldsIndex:
    return HoldsIndex(deck, royals)
