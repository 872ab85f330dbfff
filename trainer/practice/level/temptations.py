"""The wrong holds that each deal offers, filed under the habits that would lead to them."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from trainer.practice.level.deals import HELD, Deals
from trainer.practice.level.sortings import Sorter, Sorting
from trainer.rules.cards import ACE, JACK
from trainer.solver.jit import Ints


class Way(Enum):
    """How a habit goes wrong."""

    #: Where one sort of hold is best, it plays the best of another sort.
    PASSES_OVER = auto()
    #: It plays one sort of hold whenever it can.
    FAVORS = auto()
    #: It plays one sort of hold where a certain other sort is best.
    CONFUSES = auto()
    #: It adds a card to one sort of hold, or keeps only its highest card.
    ADDS_A_CARD = auto()
    KEEPS_ONE_CARD = auto()


class Family(NamedTuple):
    """Habits that go wrong in one way. `holds` and `groups` are `[deal, column]`."""

    way: Way
    sorting: Sorting | None
    #: Its share of a player's habits that go wrong in that way.
    share: float
    holds: Ints
    #: The holds of one group are one habit's. No deal has a group twice; -1 is no group.
    groups: Ints


#: For each sorting: its share of habits, and how many of a deal's next best sorts can tempt.
_SORTINGS = {
    Sorting.IS_DRAW: (0.02, 1),
    Sorting.IDEA: (0.05, 4),
    Sorting.GOAL: (0.13, 6),
    Sorting.CARDS_HELD: (0.05, 5),
    Sorting.PLAIN_KIND: (0.25, 7),
    Sorting.KIND: (0.2, 6),
    Sorting.HIGH_CARDS: (0.12, 4),
    Sorting.TOP_RANK: (0.08, 4),
    Sorting.RANKS: (0.1, 4),
}
#: More than the number of any sort.
_SORTS = 1 << 20


def families(deals: Deals, sorter: Sorter) -> Iterator[Family]:
    """The same families, with the same columns, for any deals of a game."""
    by_loss = np.argsort(deals.losses, axis=1, kind="stable")
    best, all_sorts = by_loss[:, :1], sorter.sorts(deals)
    best_sorts = {sorting: _at(sorts, best) for sorting, sorts in all_sorts.items()}
    for sorting, (share, count) in _SORTINGS.items():
        holds, sorts = _next_best(_at(all_sorts[sorting], by_loss), by_loss, count)
        right = best_sorts[sorting]
        yield Family(Way.PASSES_OVER, sorting, share, holds[:, :1], right)
        yield Family(Way.FAVORS, sorting, share, holds, sorts)
        yield Family(Way.CONFUSES, sorting, share, holds, right * _SORTS + sorts)
        if sorting is Sorting.IDEA:  # Such as "a low pair, broken for high cards of any sort".
            right = best_sorts[Sorting.PLAIN_KIND]
            yield Family(Way.CONFUSES, Sorting.PLAIN_KIND, 0.1, holds, right * _SORTS + sorts)

    next_best = np.where(deals.losses > 0, deals.losses, np.inf).argmin(axis=1)[:, None]
    yield Family(Way.PASSES_OVER, None, 0.08, next_best, np.zeros_like(best))

    ranks, is_held = sorter.natural_ranks(deals), HELD[best[:, 0]] == 1
    spare, kept = np.where(is_held, -1, ranks), np.where(is_held, ranks, -1)
    lowest_kickers = np.array([0, *range(JACK, ACE + 1)])
    kickers = (spare.max(axis=1)[:, None] >= lowest_kickers) << spare.argmax(axis=1)[:, None]
    top_card = best & 1 << kept.argmax(axis=1)[:, None]
    for sorting in (Sorting.GOAL, Sorting.CARDS_HELD, Sorting.KIND):
        groups = best_sorts[sorting] * _SORTS + lowest_kickers
        yield Family(Way.ADDS_A_CARD, sorting, 1 / 3, best | kickers, groups)
        yield Family(Way.KEEPS_ONE_CARD, sorting, 1 / 3, top_card, best_sorts[sorting])


def _at(table: Ints, holds: Ints) -> Ints:
    return np.take_along_axis(table, holds, axis=1)


def _next_best(sorts: Ints, holds: Ints, count: int) -> tuple[Ints, Ints]:
    """Given each deal's holds best first, the best hold of each of the next sorts, and the sort.

    Where the sorts run out, the best hold of all is given, which tempts nobody.
    """
    is_left, places = sorts != sorts[:, :1], []
    for _ in range(count):
        places.append(is_left.argmax(axis=1)[:, None])
        is_left &= sorts != _at(sorts, places[-1])
    return _at(holds, np.hstack(places)), _at(sorts, np.hstack(places))
