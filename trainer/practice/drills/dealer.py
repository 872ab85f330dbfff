"""Turns classes of deal into real cards, with the suits and the order shuffled if they can be."""

import random
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations, product

import numpy as np

from trainer.practice.drills.disguise import disguise, identity, renamed, reordered, royal_look
from trainer.rules.cards import Card, Hand, Rank, make_card, rank_of
from trainer.rules.paytable import Paytable
from trainer.solver.deals import deals_of
from trainer.solver.jit import Ints

_SUITS = range(4)


class Dealer:
    """Never deals the same five cards twice, nor any whose `identity` is in `seen`."""

    def __init__(self, game: Paytable, rng: random.Random, seen: Iterable[bytes] = ()) -> None:
        self._game, self._deck, self._rng, self._seen = game, game.deck, rng, set(seen)
        self._deals = deals_of(game.deck, game.special_royals)

    def fresh(self, deals: Ints, count: int) -> list[tuple[int, Hand]]:
        """Up to `count` hands, each with its class, drawn as often as they come up in play."""
        weights = self._deals.weights[deals]
        dealt: list[tuple[int, Hand]] = []
        while len(dealt) < count and weights.any():
            ends = np.cumsum(weights)
            tickets = [self._rng.randrange(int(ends[-1])) for _ in range(count - len(dealt))]
            for pick in np.searchsorted(ends, tickets, side="right").tolist():
                hand = self._unseen(int(deals[pick])) if weights[pick] else None
                if hand is None:
                    weights[pick] = 0
                else:
                    dealt.append((int(deals[pick]), hand))
        return dealt

    def exactly(self, deals: Ints, count: int) -> list[tuple[int, Hand]]:
        """`count` hands, repeated only when these classes have no more. None if there are none."""
        dealt = self.fresh(deals, count)
        while len(deals) and len(dealt) < count:
            dealt += Dealer(self._game, self._rng).fresh(deals, count - len(dealt))
        return dealt

    def _unseen(self, deal: int) -> Hand | None:
        cards: list[Card] = self._deals.cards[deal].tolist()
        hand = _with_wilds(cards, self._deck.wild, self._rng.sample(_SUITS, len(_SUITS)))
        dealt = disguise(hand, self._game, self._rng)
        if identity(dealt) in self._seen:
            left = [other for other in self._variants(cards) if identity(other) not in self._seen]
            if not left:
                return None
            dealt = reordered(self._rng.choice(left), self._game, self._rng)
        self._seen.add(identity(dealt))
        return dealt

    def _variants(self, cards: list[Card]) -> Iterator[list[Card]]:
        wild, look = self._deck.wild, royal_look(cards, self._game)
        wilds = combinations(_SUITS, sum(rank_of(card) == wild for card in cards))
        for suits, wild_suits in product(permutations(_SUITS), wilds):
            if royal_look(hand := renamed(cards, suits), self._game) == look:
                yield _with_wilds(hand, wild, wild_suits)


def _with_wilds(cards: list[Card], wild: Rank | None, suits: Iterable[int]) -> list[Card]:
    """The suits of wild cards are no part of a class, so they are given afresh."""
    each = iter(suits)
    return [make_card(rank_of(c), next(each)) if rank_of(c) == wild else c for c in cards]
