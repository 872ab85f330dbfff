"""What a final hand can be made into. This is the one classifier: everything else asks it."""

from collections.abc import Sequence
from enum import Enum
from itertools import combinations, compress
from typing import NamedTuple

from trainer.rules.cards import (
    ACE,
    HOLD_ALL,
    JOKER,
    RANKS,
    ROYAL,
    STRAIGHTS,
    TEN,
    Card,
    Deck,
    Hold,
    Rank,
    rank_mask,
    rank_of,
    ranks_in,
    suit_of,
)

ALL_RANKS = (1 << len(RANKS)) - 1
#: In `Makes.royal`, above the suits' bits: from the left it reads 10-J-Q-K-A, or A-K-Q-J-10.
FORWARD, BACKWARD = 16, 32


class Category(Enum):
    """The hands whose name says nothing of ranks, best first."""

    FIVE_WILDS = "five wilds"
    ROYAL_FLUSH = "royal flush"
    WILD_ROYAL_FLUSH = "wild royal flush"
    FIVE_OF_A_KIND = "five of a kind"
    STRAIGHT_FLUSH = "straight flush"
    FOUR_OF_A_KIND = "four of a kind"
    FULL_HOUSE = "full house"
    FLUSH = "flush"
    STRAIGHT = "straight"
    THREE_OF_A_KIND = "three of a kind"
    TWO_PAIR = "two pair"

    __hash__ = object.__hash__  # Enum's own is slow enough to show in building a deck's tables.


_BEST_FIRST = tuple(Category)
#: Every set of ranks that wild cards could fill up to a straight.
_IN_A_STRAIGHT = frozenset(
    rank_mask(ranks)
    for run in STRAIGHTS
    for size in range(6)
    for ranks in combinations(ranks_in(run), size)
)


class Makes(NamedTuple):
    """Everything that a pay line can ask of a final hand."""

    #: Every category that the hand contains, best first.
    categories: tuple[Category, ...]
    #: The rank of the best pair in a hand with no category; otherwise -1.
    pair: Rank
    #: Each rank that the hand can hold four of, with the mask of ranks its fifth card can then be.
    fours: tuple[tuple[Rank, int], ...]
    #: The mask of ranks that the hand can hold five of.
    fives: int
    #: The rank of a natural three of a kind whose other two cards add up to it; otherwise -1.
    quick: Rank = -1
    #: For a natural royal, a bit for its suit, and FORWARD or BACKWARD if it is in order.
    royal: int = 0


NOTHING_MADE = Makes((), -1, (), 0)


def classify(hand: Sequence[Card], deck: Deck) -> Makes:
    naturals = [card for card in hand if not deck.is_wild(card)]
    makes = classify_kind(
        sorted(map(rank_of, naturals)),
        suited=len(set(map(suit_of, naturals))) <= 1,
        jokers=sum(card >= JOKER for card in hand),
        deck=deck,
    )
    if Category.ROYAL_FLUSH in makes.categories:
        return makes._replace(royal=royal_in_reach(hand, HOLD_ALL, suit_of(hand[0])))
    return makes


def royal_in_reach(hand: Sequence[Card], hold: Hold, suit: int) -> int:
    """The bits of `Makes.royal` that a hold can still draw to in one suit; 0 for no royal."""
    reach = 1 << suit | FORWARD | BACKWARD
    for place, card in enumerate(hand):
        is_royal = suit_of(card) == suit and TEN <= rank_of(card) <= ACE
        if is_royal != hold >> place & 1:
            return 0
        if is_royal:
            reach &= ~(FORWARD * (rank_of(card) != TEN + place))
            reach &= ~(BACKWARD * (rank_of(card) != ACE - place))
    return reach


def classify_kind(ranks: Sequence[Rank], suited: bool, jokers: int, deck: Deck) -> Makes:
    """Classify by all that can matter: the natural ranks in order, and whether they share a suit.

    Of the five cards, those that are neither natural nor jokers are of the wild rank.
    """
    wilds = 5 - len(ranks)
    counts = dict.fromkeys(ranks, 0)
    mask = 0
    for rank in ranks:
        counts[rank] += 1
        mask |= 1 << rank
    most, second, *_ = [*sorted(counts.values(), reverse=True), 0, 0]
    straight = most <= 1 and mask in _IN_A_STRAIGHT
    if not (suited or straight or second > 1 or most + wilds > 2):
        if most + wilds < 2:
            return NOTHING_MADE
        return Makes((), max(rank for rank in counts if counts[rank] == most), (), 0)

    royal = suited and mask & ROYAL == mask
    contains = (
        wilds == 5,
        royal and not wilds,
        royal,
        most + wilds == 5,
        straight and suited,
        most + wilds >= 4,
        len(counts) <= 2 and most <= 3,
        suited,
        straight,
        most + wilds >= 3,
        min(most, 2) + min(second, 2) + wilds >= 4,
    )
    categories = tuple(compress(_BEST_FIRST, contains))
    if most + wilds < 4:
        return Makes(categories, -1, (), 0, _quick_rank(ranks) if most == 3 and not wilds else -1)

    fours = []
    for rank in RANKS if wilds > 2 else counts:
        others = [other for other in ranks if other != rank]
        # Four of the wild rank means those four cards themselves.
        if (wilds - jokers == 4) if rank == deck.wild else (len(others) <= 1):
            fours.append((rank, 1 << others[0] if others else ALL_RANKS))
    fives = (mask or ALL_RANKS) if len(counts) <= 1 else 0
    return Makes(categories, -1, tuple(fours), fives)


def _quick_rank(ranks: Sequence[Rank]) -> Rank:
    """Of five sorted ranks, three alike. An ace counts 1, and a face card is too many."""
    three = ranks[2]
    pips = sum(1 if rank == ACE else rank + 2 for rank in ranks if rank != three)
    return three if three <= TEN and pips == three + 2 else -1
