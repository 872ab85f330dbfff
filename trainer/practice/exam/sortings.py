"""The ways in which a player might sort holds, from "a draw or not" down to their very ranks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from trainer.practice.exam.pool import HELD, Pool
from trainer.rules.cards import ACE, HAND_SIZE, JACK
from trainer.solver.jit import Ints


class Sorting(NamedTuple):
    #: `[deal, hold]`: a small number that is the same for holds of one sort.
    sorts: Ints
    #: Its share of a player's firm habits, and of their lapses.
    firm: float
    lapses: float


def sortings(pool: Pool) -> Iterator[Sorting]:
    def by_kind(word: Callable[[str], object]) -> Ints:
        numbers: dict[object, int] = {}
        kinds = (name.text.partition(" using ")[0] for name in pool.kind_names)
        sorts: Ints = np.array([numbers.setdefault(word(kind), len(numbers)) for kind in kinds])
        return sorts[pool.kinds]

    def refined(*traits: Ints) -> Ints:
        keys = pool.kinds
        for trait in traits:
            keys = keys * 16 + trait
        return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)

    wild = np.array([pool.deck.is_wild(card) for card in range(pool.deck.size)])[pool.cards]
    held = HELD.astype(np.bool_) & ~wild[:, None]
    ranks = (pool.cards >> 2).astype(np.int8)[:, None]
    ace_low = np.where(ranks == ACE, -1, ranks)
    top, low_top = (np.where(held, each, 0).max(axis=2) for each in (ranks, ace_low))
    bottom, low_bottom = (np.where(held, each, ACE).min(axis=2) for each in (ranks, ace_low))
    is_run = np.array([" to " in name.text and "straight" in name.text for name in pool.kind_names])
    span = np.minimum(top - bottom, low_top - low_bottom).clip(0, HAND_SIZE) * is_run[pool.kinds]
    highs, sizes = (held & (ranks >= JACK)).sum(axis=2), HELD.sum(axis=1)

    yield Sorting(by_kind(lambda kind: " to a" in kind), 0.02, 0.08)
    yield Sorting(by_kind(lambda kind: kind.split()[-1].rstrip("s")), 0.1, 0.15)
    yield Sorting(by_kind(lambda kind: kind.rpartition(" to ")[2]), 0.1, 0.15)
    yield Sorting(np.broadcast_to(sizes, pool.kinds.shape), 0.05, 0.005)
    yield Sorting(by_kind(str), 0.2, 0.3)
    yield Sorting(pool.kinds, 0.2, 0.3)
    yield Sorting(refined(highs), 0.1, 0.02)
    yield Sorting(refined(highs, span), 0.1, 0.02)
    yield Sorting(refined(top), 0.1, 0)
    yield Sorting(refined(top * (sizes <= 2), bottom * (sizes <= 2), span), 0.1, 0)
