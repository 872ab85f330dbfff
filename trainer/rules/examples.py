"""An example hand for each line of a paytable."""

import random
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from trainer.rules.cards import HAND_SIZE, JOKER, RANKS, TEN, Deck, Hand, make_card
from trainer.rules.classify import Makes, classify
from trainer.rules.paytable import Paytable

#: In each suit: in no order, backward and forward.
_ROYALS = [
    tuple(make_card(TEN + step, suit) for step in order)
    for order in ((2, 4, 0, 3, 1), (4, 3, 2, 1, 0), (0, 1, 2, 3, 4))
    for suit in range(4)
]


@lru_cache(maxsize=16)
def example_hands(game: Paytable, coins: int) -> tuple[Hand | None, ...]:
    """For each line, a hand that is paid on it, with few wild cards; None if no hand is."""
    examples: dict[int, Hand] = {}
    for makes, hand in _specimens(game.deck):
        examples.setdefault(game.outcome_of(makes, coins), hand)
    for hand in _ROYALS if game.special_royals else ():
        examples.setdefault(game.outcome(hand, coins), hand)
    return tuple(examples.get(line) for line in range(len(game.lines)))


@cache
def _specimens(deck: Deck) -> list[tuple[Makes, Hand]]:
    """One hand for each thing that a hand can make, the plainest first."""
    hands = list(_every_kind(deck))
    random.Random(0).shuffle(hands)  # So that the examples do not all begin 2-2-3.
    found: dict[Makes, Hand] = {}
    for hand in sorted(hands, key=lambda hand: sum(map(deck.is_wild, hand))):
        found.setdefault(classify(hand, deck), hand)
    return sorted(found.items(), key=lambda item: (sum(map(deck.is_wild, item[1])), item[0].pair))


def _every_kind(deck: Deck) -> Iterator[Hand]:
    of_rank = [card for card in range(JOKER) if deck.is_wild(card)]
    ranks = [rank for rank in RANKS if rank != deck.wild]
    for jokers in range(deck.jokers + 1):
        for count in range(min(len(of_rank), HAND_SIZE - jokers) + 1):
            wilds = (*of_rank[:count], *range(JOKER, JOKER + jokers))
            for chosen in combinations_with_replacement(ranks, HAND_SIZE - len(wilds)):
                ordered = sorted(chosen, key=lambda rank: -chosen.count(rank))
                mixed = [make_card(rank, (3 - place) % 4) for place, rank in enumerate(ordered)]
                if len(set(mixed)) == len(mixed):
                    yield (*mixed, *wilds)
                if len(set(chosen)) == len(chosen):
                    yield (*(make_card(rank, 2) for rank in chosen), *wilds)
