"""The shapes of a deck: every set of up to five cards, less all that cannot matter.

A card's *symbol* is its rank, or 13 for a joker. A *bag* is a multiset of symbols. A shape is
a bag, plus whether its natural cards share a suit. Shapes are numbered by size, smallest
first, and that number is a *row* in every table of the solver.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from trainer.rules.cards import HAND_SIZE, Deck, rank_of, suit_of
from trainer.rules.classify import Makes, classify_kind
from trainer.solver.jit import Ints, Rows

_JOKER_SYMBOL, _SYMBOLS = 13, 14


@dataclass(frozen=True, slots=True, eq=False)
class Shapes:
    #: For each card, its symbol and a bit for its suit (no bit for a wild card).
    cards: Ints
    #: `steps[bag, symbol]` is the bag with one more card; the last two columns are the bag's
    #: rows when its natural cards are of mixed suits, and of one suit.
    steps: Rows
    #: For each row under five cards: its size, and the end of its run in `children` and `ways`.
    parents: Ints
    #: The rows that one more card leads to, and how many cards lead to each.
    children: Rows
    ways: Rows
    #: The different things that five cards can make, and which one each five-card row makes.
    makes: tuple[Makes, ...]
    made_by_row: Ints

    @property
    def count(self) -> int:
        return len(self.parents) + len(self.made_by_row)


@cache
def shapes_of(deck: Deck) -> Shapes:
    supply = np.array([4] * _JOKER_SYMBOL + [deck.jokers])
    natural = np.array([symbol not in (deck.wild, _JOKER_SYMBOL) for symbol in range(_SYMBOLS)])
    bags, grown = _bags(supply)
    naturals = bags[:, natural]

    # Column 0 is the shape of mixed suits, column 1 that of one suit. A bag may lack either.
    exists = np.stack([naturals.sum(axis=1) > 1, naturals.max(axis=1) <= 1], axis=1)
    bag_of_row, suited = np.nonzero(exists)
    rows = (np.cumsum(exists) - 1).reshape(-1, 2)
    sizes = bags.sum(axis=1)[bag_of_row]
    small = int(np.count_nonzero(sizes < HAND_SIZE))

    # How many cards of each symbol are left, and how many of those keep a set suited.
    counts = bags[bag_of_row[:small]]
    left = supply - counts
    free_suit = ~natural | (counts[:, natural].sum(axis=1) == 0)[:, None]
    keep_suit = np.where(free_suit, left, counts == 0) * suited[:small, None]
    ways = np.stack([left - keep_suit, keep_suit], axis=2)
    children = rows[grown[bag_of_row[:small]]]
    ends = np.cumsum(np.count_nonzero(ways, axis=(1, 2)))

    makes, made_by_row = _classify(deck, bags[bag_of_row[small:]], natural, suited[small:])
    cards = [(rank_of(c), 0 if deck.is_wild(c) else 1 << suit_of(c)) for c in range(deck.size)]
    return Shapes(
        cards=np.array(cards, dtype=np.int64),
        steps=np.concatenate([grown, rows], axis=1).astype(np.uint16),
        parents=np.stack([sizes[:small], ends], axis=1).astype(np.int64),
        children=children[ways > 0].astype(np.uint16),
        ways=ways[ways > 0].astype(np.uint16),
        makes=makes,
        made_by_row=made_by_row,
    )


def _bags(supply: Ints) -> tuple[Ints, Ints]:
    """Each bag's count of each symbol, and the bag that one more of each symbol leads to."""
    places = 8 ** np.arange(_SYMBOLS, dtype=np.int64)
    levels, grown, first = [np.zeros(1, dtype=np.int64)], [], 0
    for _ in range(HAND_SIZE):
        keys = levels[-1][:, None]
        possible = keys // places % 8 < supply
        larger, position = np.unique((keys + places)[possible], return_inverse=True)
        first += len(keys)
        step = np.zeros(possible.shape, dtype=np.int64)
        step[possible] = first + position
        levels.append(larger)
        grown.append(step)
    grown.append(np.zeros((len(levels[-1]), _SYMBOLS), dtype=np.int64))
    return np.concatenate(levels)[:, None] // places % 8, np.concatenate(grown)


def _classify(
    deck: Deck, bags: Ints, natural: Ints, suited: Ints
) -> tuple[tuple[Makes, ...], Ints]:
    counts = bags * natural
    ranks = np.repeat(np.tile(np.arange(_SYMBOLS), len(bags)), counts.ravel()).tolist()
    ends = np.cumsum(counts.sum(axis=1)).tolist()
    kinds = zip([0, *ends], ends, suited.tolist(), bags[:, _JOKER_SYMBOL].tolist(), strict=False)
    numbers: dict[Makes, int] = {}
    made = [
        numbers.setdefault(classify_kind(ranks[start:end], bool(flush), jokers, deck), len(numbers))
        for start, end, flush, jokers in kinds
    ]
    return tuple(numbers), np.array(made, dtype=np.int64)
