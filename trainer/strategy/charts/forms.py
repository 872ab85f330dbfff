"""What a chart can see of a hold: its ranks, whether it is suited, and the forms it takes."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from trainer.rules.cards import (
    ACE,
    HAND_SIZE,
    JOKER,
    ROYAL,
    STRAIGHTS,
    Card,
    Deck,
    Rank,
    rank_mask,
)
from trainer.strategy.holds import quick_rank


class Form(StrEnum):
    """Forms overlap as a player reads them: 3 to a royal is also 3 to a flush."""

    ROYAL = "royal flush"
    WILD_ROYAL = "wild royal flush"
    STRAIGHT_FLUSH = "straight flush"
    FULL_HOUSE = "full house"
    FLUSH = "flush"
    STRAIGHT = "straight"
    KIND = "of a kind"
    KICKER = "of a kind with a kicker"
    TWO_PAIR = "two pair"
    TO_ROYAL = "to a royal"
    TO_STRAIGHT_FLUSH = "to a straight flush"
    TO_FLUSH = "to a flush"
    TO_STRAIGHT = "to a straight"
    UNSUITED = "unsuited"
    #: Cards of different ranks, suited or not.
    ANY_SUITS = "of any suits"
    SINGLE = "one card"
    NOTHING = "no natural card"
    #: These three are for Quick Quads.
    QUICK_QUADS = "quick quads"
    ADDED = "with two cards that add up"
    CAN_ADD = "with a card that can add up"


SUITED_DRAWS = (Form.TO_ROYAL, Form.TO_STRAIGHT_FLUSH, Form.TO_FLUSH)
DRAWS = (*SUITED_DRAWS, Form.TO_STRAIGHT, Form.UNSUITED, Form.ANY_SUITS)
QUICK = (Form.QUICK_QUADS, Form.ADDED, Form.CAN_ADD)
#: The forms that may ask for a royal of one suit or order.
ROYAL_DRAWS = (Form.TO_ROYAL, Form.SINGLE)


class Kept(StrEnum):
    """Which of the wild cards dealt are held."""

    ALL = "all"
    NONE = "none"
    NOT_JOKERS = "not jokers"

    def count_of(self, wilds: int) -> int:
        """How many are held of so many dealt, taking one of them for the joker."""
        return {Kept.ALL: wilds, Kept.NONE: 0, Kept.NOT_JOKERS: wilds - 1}[self]


class Held(NamedTuple):
    #: How many wild cards were dealt, and how many of those are jokers.
    wilds: int
    jokers: int
    #: None for a choice of wild cards that no chart names.
    kept: Kept | None
    #: The cards held, wild ones included.
    size: int
    #: The natural ranks, the most repeated first and then the highest.
    ranks: tuple[Rank, ...]
    suited: bool
    #: The game's royals by suit or order that it can still make: see `royals_in_reach`.
    royals: int = 0


def held_of(deal: Sequence[Card], cards: Sequence[Card], deck: Deck) -> Held:
    """The hold that keeps `cards` of `deal`."""
    wilds = [card for card in deal if deck.is_wild(card)]
    naturals = [card for card in cards if card not in wilds]
    thrown = [card for card in wilds if card not in cards]
    jokers = [card for card in wilds if card >= JOKER]
    kept: Kept | None = Kept.ALL
    if thrown:
        kept = Kept.NONE if thrown == wilds else Kept.NOT_JOKERS if thrown == jokers else None
    ranks = ordered(tuple(sorted(card >> 2 for card in naturals)))
    suited = len({card & 3 for card in naturals}) <= 1
    return Held(len(wilds), len(jokers), kept, len(cards), ranks, suited)


@cache
def ordered(ranks: tuple[Rank, ...]) -> tuple[Rank, ...]:
    return tuple(sorted(sorted(ranks, reverse=True), key=ranks.count, reverse=True))


@cache
def forms_of(held: Held) -> tuple[Form, ...]:
    """Every form that a hold takes, the most specific first."""
    ranks, naturals, distinct = held.ranks, len(held.ranks), len(set(held.ranks))
    if held.kept is None:
        return ()
    if naturals < 2:
        return (Form.SINGLE if ranks else Form.NOTHING,)
    mask, whole, quick = rank_mask(ranks), held.size == HAND_SIZE, quick_rank(ranks)
    adding: tuple[Form, ...] = ()
    if quick is not None and not held.wilds:
        one_more = naturals - ranks.count(quick) == 1
        adding = (Form.CAN_ADD if one_more else Form.QUICK_QUADS if whole else Form.ADDED,)
    if distinct > 2 and distinct < naturals:
        return adding
    if distinct < naturals:
        tests = {
            Form.KIND: distinct == 1,
            Form.KICKER: distinct == 2 and ranks[-1] != ranks[-2],
            Form.FULL_HOUSE: whole and ranks.count(ranks[0]) <= 3,
            Form.TWO_PAIR: held.size == naturals == 4 and ranks.count(ranks[0]) == 2,
        }
    elif whole:
        royal = held.suited and mask & ROYAL == mask
        tests = {
            Form.ROYAL if naturals == HAND_SIZE else Form.WILD_ROYAL: royal,
            Form.STRAIGHT_FLUSH: held.suited and bool(straights(mask)),
            Form.FLUSH: held.suited,
            Form.STRAIGHT: bool(straights(mask)),
            Form.FULL_HOUSE: distinct == 2,
        }
    else:
        tests = {
            Form.TO_ROYAL: held.suited and mask & ROYAL == mask,
            Form.TO_STRAIGHT_FLUSH: held.suited and bool(straights(mask)),
            Form.TO_FLUSH: held.suited,
            Form.TO_STRAIGHT: held.size > 2 and bool(straights(mask)),
            Form.UNSUITED: not held.suited,
            Form.ANY_SUITS: True,
        }
    return tuple(form for form, met in tests.items() if met) + adding


def main_ranks(held: Held, form: Form) -> int:
    """The mask of ranks that a pattern's limits speak of: all but a kicker."""
    if form in QUICK:
        return 1 << (quick_rank(held.ranks) or 0)
    return 1 << held.ranks[0] if form is Form.KICKER else rank_mask(held.ranks)


@cache
def straights(mask: int) -> tuple[int, ...]:
    """The straights that contain these ranks."""
    return tuple(run for run in STRAIGHTS if run & mask == mask)


@cache
def reach(mask: int) -> int:
    """The other ranks that could join these in a straight."""
    joined = 0
    for run in straights(mask):
        joined |= run
    return joined & ~mask


def is_ace_low(mask: int) -> bool:
    return bool(mask >> ACE) and straights(mask) == STRAIGHTS[:1]


def most_straights(cards: int) -> int:
    """How many straights contain this many natural cards in a row, away from either end."""
    return HAND_SIZE + 1 - cards


def insides(mask: int) -> int:
    """How many fewer straights contain these ranks than contain an open run of as many."""
    return most_straights(mask.bit_count()) - len(straights(mask))


def gaps(mask: int) -> int:
    """The ranks missing between the lowest card and the highest."""
    if is_ace_low(mask):
        mask = (mask ^ 1 << ACE) << 1 | 1
    return mask.bit_length() - (mask & -mask).bit_length() + 1 - mask.bit_count()
