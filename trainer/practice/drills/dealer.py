"""Turns classes of deal into real cards, with the suits and the order shuffled."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations, product

import numpy as np

from trainer.practice.drills.drill import disguise, identity
from trainer.rules.cards import HAND_SIZE, JOKER, Card, Deck, Hand, make_card, rank_of, suit_of
from trainer.solver.deals import deals_of
from trainer.solver.jit import Ints

_SUITS = range(4)


def identities(packed: Sequence[int]) -> list[bytes]:
    """The `identity` of many hands, each packed a card to a byte."""
    cards = np.array(packed, dtype="<i8").view(np.uint8).reshape(-1, 8)[:, :HAND_SIZE]
    found: list[bytes] = np.sort(np.minimum(cards, JOKER)).view(f"V{HAND_SIZE}").ravel().tolist()
    return found


class Dealer:
    """Never deals the same five cards twice, nor any whose `identity` is in `seen`."""

    def __init__(self, deck: Deck, rng: random.Random, seen: Iterable[bytes] = ()) -> None:
        self._deck, self._rng, self._seen = deck, rng, set(seen)
        self._deals = deals_of(deck)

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
            dealt += Dealer(self._deck, self._rng).fresh(deals, count - len(dealt))
        return dealt

    def _unseen(self, deal: int) -> Hand | None:
        cards: list[Card] = self._deals.cards[deal].tolist()
        # The suits of wild cards are no part of a class, so they are drawn afresh.
        wild_suits = iter(self._rng.sample(_SUITS, len(_SUITS)))
        wild = self._deck.wild
        hand = [make_card(rank_of(c), next(wild_suits)) if rank_of(c) == wild else c for c in cards]
        if identity(hand := list(disguise(hand, self._rng))) in self._seen:
            left = [other for other in self._variants(cards) if identity(other) not in self._seen]
            if not left:
                return None
            hand = self._rng.sample(self._rng.choice(left), len(cards))
        self._seen.add(identity(hand))
        return tuple(hand)

    def _variants(self, cards: list[Card]) -> Iterator[list[Card]]:
        naturals = [card for card in cards if not self._deck.is_wild(card)]
        jokers = [card for card in cards if card >= JOKER]
        of_rank = [card for card in range(JOKER) if self._deck.is_wild(card)]
        wilds = combinations(of_rank, len(cards) - len(naturals) - len(jokers))
        for suits, held in product(permutations(_SUITS), wilds):
            yield [*jokers, *held, *(make_card(rank_of(c), suits[suit_of(c)]) for c in naturals)]
