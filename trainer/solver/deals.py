"""Every deal of a deck, with those that differ only by the names of suits counted as one."""

from dataclasses import dataclass
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trainer.memory import large_cache
from trainer.rules.cards import HAND_SIZE, HOLDS, JOKER, RANKS, TEN, Deck, make_card
from trainer.solver import kernels, royals
from trainer.solver.jit import Ints, Rows, in_parallel
from trainer.solver.royals import Royals
from trainer.solver.shapes import shapes_of

#: Enough for a plain deck to be one span.
_SPAN = 160_000


@dataclass(frozen=True, slots=True, eq=False)
class Deals:
    """52 cards have 134,459 classes of deal. The suits of wild cards are not told apart."""

    #: `cards[deal]`: five cards that stand for the class, wild cards first, then suit by suit.
    cards: NDArray[np.uint8]
    #: How many real deals each class stands for, and how many there are in all.
    weights: Ints
    total: int
    #: Each deal's number in the plain deck. Where order matters, a real deal is an ordered one.
    classes: Ints
    #: The same deals in the kernels' blocks, padded with deals of no weight.
    block_rows: Rows
    block_weights: Ints
    #: For each row past those that folding makes, the rows that it is the sum of.
    summed_rows: Ints

    @property
    def spans(self) -> list[range]:
        """Runs of deals to work on in turn. Special royals make up to ten times the deals."""
        count, step = len(self.weights), _SPAN // kernels.BLOCK * kernels.BLOCK
        return [range(start, min(start + step, count)) for start in range(0, count, step)]

    @property
    def royals(self) -> Ints:
        """The deals that are the ten to the ace of one suit."""
        cards = self.cards
        are_royal = (cards >= 4 * TEN) & (cards < JOKER) & (cards % 4 == cards[:, :1] % 4)
        return np.flatnonzero(are_royal.all(axis=1))

    def shapes(self) -> Rows:
        """`[deal, hold]`: a number that is the same for holds of one shape."""
        return self.block_rows.transpose(0, 2, 1).reshape(-1, len(HOLDS))[: len(self.weights)]

    def weigh(self, values: Ints, among: Ints | slice = slice(None)) -> Any:
        """Sum `values[deal, ...]` over the real deals of some classes, exactly, past 64 bits."""
        weights = self.weights[among]
        halves = np.array([weights @ (values >> 32), weights @ (values & 0xFFFFFFFF)])
        high, low = halves.astype(object)
        return (high << 32) + low

    def widen(self, totals: Any) -> Any:
        """Folded totals, with those of the rows that only these deals have."""
        if not len(self.summed_rows):
            return totals
        return np.concatenate([totals, totals[..., self.summed_rows].sum(axis=-1)], axis=-1)


def deals_of(deck: Deck, special: Royals = frozenset()) -> Deals:
    """For a game with special royals, the classes are split by the suits and orders that matter."""
    return _deals(deck, special)


@large_cache(keep=2)
def _deals(deck: Deck, special: Royals) -> Deals:
    packed, weights = _classes(deck)
    cards = packed.astype("<i8").view(np.uint8).reshape(-1, 8)[:, :HAND_SIZE].copy()
    classes, cards, weights = royals.told_apart(cards, weights, special)
    padding = -len(cards) % kernels.BLOCK
    padded = np.pad(cards, ((0, padding), (0, 8 - HAND_SIZE)), mode="edge")
    shapes, hands = shapes_of(deck), padded.view("<i8").ravel()
    rows = np.empty((len(padded) // kernels.BLOCK, 32, kernels.BLOCK), dtype=np.uint16)
    in_parallel(
        lambda *span: kernels.index_deals(shapes.cards, shapes.steps, hands, rows, *span), len(rows)
    )
    summed = royals.give_rows(padded[:, :HAND_SIZE], rows, shapes.count) if special else classes[:0]
    return Deals(
        cards=cards,
        weights=weights,
        total=comb(deck.size, HAND_SIZE) * royals.orders_of(special),
        classes=classes,
        block_rows=rows,
        block_weights=np.pad(weights, (0, padding)).reshape(-1, kernels.BLOCK),
        summed_rows=summed,
    )


def _classes(deck: Deck) -> tuple[Ints, Ints]:
    """One hand of each class, a card to a byte, and the size of the class."""
    ranks = [rank for rank in RANKS if rank != deck.wild]
    clubs = [make_card(rank, 0) for rank in ranks]
    suits = [
        np.array([int.from_bytes(cards, "little") for cards in combinations(clubs, size)], np.int64)
        for size in range(HAND_SIZE + 1)
    ]
    hands, weights = [], []
    for jokers in range(deck.jokers + 1):
        for of_rank in range(min(deck.wild_count - deck.jokers, HAND_SIZE - jokers) + 1):
            wilds = [JOKER + joker for joker in range(jokers)]
            wilds += [make_card(deck.wild or 0, suit) for suit in range(of_rank)]
            for lengths in _suit_lengths(HAND_SIZE - len(wilds), 4, HAND_SIZE):
                naturals, ways = _naturals(suits, lengths)
                hands.append(naturals << 8 * len(wilds) | int.from_bytes(wilds, "little"))
                weights.append(ways * comb(deck.jokers, jokers) * comb(4, of_rank))
    return np.concatenate(hands), np.concatenate(weights)


def _suit_lengths(cards: int, suits: int, longest: int) -> list[tuple[int, ...]]:
    """The ways to share cards among suits, longest suit first."""
    if not suits:
        return [] if cards else [()]
    firsts = range(min(cards, longest), -1, -1)
    return [(n, *rest) for n in firsts for rest in _suit_lengths(cards - n, suits - 1, n)]


def _naturals(suits: list[Ints], lengths: tuple[int, ...]) -> tuple[Ints, Ints]:
    """Hands with these suit lengths, suits of equal length in order, and each one's renamings."""
    hands, last = np.zeros(1, np.int64), np.zeros(1, np.int64)
    ways, alike = np.full(1, 24, np.int64), np.zeros(1, np.int64)
    placed = 0
    for suit, length in enumerate(lengths):
        choices = np.arange(len(suits[length]))
        tied = suit > 0 and length == lengths[suit - 1]
        old, new = np.nonzero((choices >= last[:, None]) | (not tied))
        alike = np.where(tied & (new == last[old]), alike[old] + 1, 1)
        in_suit = suits[length][new] + int.from_bytes([suit] * length, "little")
        hands, ways, last = hands[old] | in_suit << 8 * placed, ways[old] // alike, new
        placed += length
    return hands, ways
