"""Royals that pay by their suit or their order.

The shapes know nothing of either, and count every natural royal on the line that a plain one is
paid on. Just one hold can reach a suit's royal: all the deal's royal cards of it, and no more.
So each suit has a *chase*, which says how many cards that hold has and which orders are still open,
and which moves one way of drawing to the line that really pays. A whole game must tell more deals
apart, and gives each set of cards that lies inside such a hold a row of its own.
"""

from collections.abc import Callable
from itertools import permutations
from math import factorial
from typing import TypeAlias

import numpy as np

from trainer.rules.cards import ACE, HAND_SIZE, HOLDS, JOKER, TEN, make_card
from trainer.rules.classify import BACKWARD, FORWARD
from trainer.rules.lines import Royal
from trainer.solver.jit import Bytes, Flags, Ints, Rows

Royals: TypeAlias = frozenset[Royal]

_SUITS, _PLACES = np.arange(4), np.arange(HAND_SIZE)
_ORDERS = np.array(list(permutations(range(HAND_SIZE))))
_RENAMINGS = np.array(list(permutations(range(4))))
#: Chases are numbered by suit, cards held and orders open. One more number stands for no chase.
_CHASES = (4, HAND_SIZE + 1, 4)
NO_CHASE = int(np.prod(_CHASES))


def orders_of(royals: Royals) -> int:
    """How many final hands each set of five cards counts as."""
    return len(_ORDERS) if any(royal.is_ordered for royal in royals) else 1


def moved(royals: Royals, outcome: Callable[[int], int], outcomes: int) -> Ints:
    """`[chase, outcome]`: the draws gained or lost. `outcome` takes the bits of `Makes.royal`."""
    moves = np.zeros((NO_CHASE + 1, outcomes), dtype=np.int64)
    whole = orders_of(royals)
    for chase, (suit, held, orders) in enumerate(np.ndindex(_CHASES)):
        one_order = whole // factorial(HAND_SIZE - held) if whole > 1 else 0
        moves[chase, outcome(0)] -= whole
        moves[chase, outcome(1 << suit)] += whole
        for order in (FORWARD, BACKWARD):
            if orders * FORWARD & order:
                moves[chase, outcome(1 << suit)] -= one_order
                moves[chase, outcome(1 << suit | order)] += one_order
    return moves


def chases(hands: Bytes) -> tuple[Ints, Ints]:
    """`[hand, suit]`: the hold that can reach that suit's royal, and its chase."""
    own = _is_royal(hands)[:, None] & (hands[:, None] & 3 == _SUITS[:, None])
    ranks = hands[:, None] >> 2
    forward, backward = (
        ~(own & (ranks != wanted)).any(axis=2) for wanted in (TEN + _PLACES, ACE - _PLACES)
    )
    numbers = np.ravel_multi_index((_SUITS, own.sum(axis=2), forward + 2 * backward), _CHASES)
    return own @ (1 << _PLACES), np.asarray(numbers)


def told_apart(hands: Bytes, weights: Ints, royals: Royals) -> tuple[Ints, Bytes, Ints]:
    """Split classes of deal by all that these royals can see: each part's class, cards, weight."""
    classes = np.arange(len(hands))
    if named := [suit for suit in range(4) if any(royal.bits >> suit & 1 for royal in royals)]:
        in_suit = (hands[:, None] & 3 == _SUITS[:, None]) & (hands[:, None] < JOKER)
        ranks = (in_suit << (hands[:, None] >> 2).astype(np.int64)).sum(axis=2)
        ranks *= ranks >> TEN > 0
        became = np.argsort(_RENAMINGS, axis=1)
        keys = np.sum([ranks[:, became[:, suit]] << 13 * suit for suit in named], axis=0)
        classes, picks, ways = _variants(keys)
        hands = hands[classes]
        renamed = hands & 0xFC | np.take_along_axis(_RENAMINGS[picks], hands & 3, axis=1)
        hands = np.where(hands < JOKER, renamed, hands).astype(np.uint8)
        weights = weights[classes] * ways // len(_RENAMINGS)
    if orders_of(royals) > 1:
        patterns, _, pattern = _patterns(hands)
        orders = chases(patterns[:, _ORDERS].reshape(-1, HAND_SIZE))[1] & 3
        if Royal.REVERSIBLE not in royals:
            orders &= 1
        elif Royal.SEQUENTIAL not in royals:
            orders[orders == 2] = 1
        owners, picks, ways = _variants((orders @ 4**_SUITS).reshape(len(patterns), -1))
        counts = np.bincount(owners)[pattern]
        parents = np.repeat(np.arange(len(hands)), counts)
        firsts = np.searchsorted(owners, pattern) - (np.cumsum(counts) - counts)
        variant = firsts[parents] + np.arange(len(parents))
        hands = np.take_along_axis(hands[parents], _ORDERS[picks[variant]], axis=1)
        classes, weights = classes[parents], weights[parents] * ways[variant]
    return classes, hands, weights


def give_rows(hands: Bytes, rows: Rows, shapes: int) -> Ints:
    """Renumber `rows[block, subset, deal]`, and return the rows that each new one is the sum of.

    The first `shapes` rows are followed by one for each chase, and then by the new ones.
    """
    patterns, firsts, pattern = _patterns(hands)
    holds, chased = chases(patterns)
    block = rows.shape[2]
    parts: list[Ints] = []
    for subset in HOLDS:
        inside = holds & subset == subset
        (some,) = np.nonzero(inside.any(axis=1))
        own = rows[firsts[some] // block, subset, firsts[some] % block]
        sums = np.column_stack([own, shapes + np.where(inside, chased, NO_CHASE)[some]])
        distinct, number = np.unique(sums, axis=0, return_inverse=True)
        renumbered = np.zeros(len(patterns), dtype=np.uint16)
        renumbered[some] = shapes + NO_CHASE + 1 + sum(map(len, parts)) + number.ravel()
        new = renumbered[pattern].reshape(-1, block)
        rows[:, subset] = np.where(new, new, rows[:, subset])
        parts.append(distinct)
    return np.concatenate(parts)


def _is_royal(hands: Bytes) -> Flags:
    return (hands >= make_card(TEN, 0)) & (hands < JOKER)


def _patterns(hands: Bytes) -> tuple[Bytes, Ints, Ints]:
    """The distinct hands when only royal cards show, a hand for each, and which each hand is."""
    shown = hands * _is_royal(hands)
    _, firsts, pattern = np.unique(shown @ 64**_PLACES, return_index=True, return_inverse=True)
    return shown[firsts], firsts, pattern


def _variants(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """For each distinct key in each row: the row, the first column that has it, and how many do."""
    order = np.argsort(keys, axis=1, kind="stable")
    (starts,) = np.nonzero(np.diff(np.take_along_axis(keys, order, axis=1), prepend=-1).ravel())
    return starts // keys.shape[1], order.ravel()[starts], np.diff(starts, append=keys.size)
