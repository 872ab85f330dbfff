"""Makes a hand look new, by renaming its suits and moving its cards, and keeps its answer."""

import random
from collections.abc import Iterable, Sequence

from trainer.rules.cards import JOKER, TEN, Card, Hand, make_card, rank_mask, rank_of, suit_of
from trainer.rules.classify import royal_in_reach
from trainer.rules.paytable import Paytable


def identity(hand: Iterable[Card]) -> bytes:
    """The same for the same five cards in any order. One joker is as good as the other."""
    return bytes(sorted([card if card < JOKER else JOKER for card in hand]))


def disguise(hand: Sequence[Card], game: Paytable, rng: random.Random) -> Hand:
    """The same problem, with its suits renamed and its cards in a new order."""
    return reordered(resuited(hand, game, rng), game, rng)


def resuited(hand: Sequence[Card], game: Paytable, rng: random.Random) -> list[Card]:
    suits, look = rng.sample(range(4), 4), royal_look(hand, game)
    while royal_look(cards := renamed(hand, suits), game) != look:
        rng.shuffle(suits)
    return cards


def renamed(hand: Sequence[Card], suits: Sequence[int]) -> list[Card]:
    return [c if c >= JOKER else make_card(rank_of(c), suits[suit_of(c)]) for c in hand]


def reordered(hand: Sequence[Card], game: Paytable, rng: random.Random) -> Hand:
    cards, look = rng.sample(hand, len(hand)), royal_look(hand, game)
    while royal_look(cards, game) != look:
        rng.shuffle(cards)
    return tuple(cards)


def royal_look(hand: Sequence[Card], game: Paytable) -> list[tuple[int, list[bool]]]:
    """What a shuffle must keep where royals pay by suit or order.

    It is each suit's ranks, with which of those royals its royal cards can still make.
    """
    if not (royals := sorted(game.special_royals, key=lambda royal: royal.bits)):
        return []
    look = []
    for suit in range(4):
        own = [card for card in hand if suit_of(card) == suit and not game.deck.is_wild(card)]
        ranks = map(rank_of, own)
        hold = sum(1 << hand.index(card) for card in own if rank_of(card) >= TEN)
        reach = royal_in_reach(hand, hold, suit) if hold else 0
        look.append((rank_mask(ranks), [bool(reach & royal.bits) for royal in royals]))
    return sorted(look)
