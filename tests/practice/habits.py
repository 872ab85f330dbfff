"""Scripted players. A habit reads only the cards, and gives the hold that it insists on, if any."""

from collections import Counter

from trainer.practice.leaks import Choice
from trainer.rules.cards import DEUCE, JACK, STRAIGHTS, rank_mask


def _hold(hand, keep):
    return sum(1 << place for place, card in enumerate(hand) if keep(card))


def _pairs(hand):
    """The paired ranks, when the hand has nothing more alike than pairs."""
    ranks = [card >> 2 for card in hand]
    distinct = set(ranks)
    if len(distinct) == 5 or any(ranks.count(rank) > 2 for rank in distinct):
        return []
    return [rank for rank in distinct if ranks.count(rank) == 2]


def _low_pair(hand):
    pairs = _pairs(hand)
    return _hold(hand, lambda c: c >> 2 == pairs[0]) if len(pairs) == 1 and pairs[0] < JACK else 0


def keeps_a_kicker(hand, best):
    pair = _low_pair(hand)
    if pair and pair == best:
        kicker = max(card for place, card in enumerate(hand) if not pair >> place & 1)
        return pair | 1 << hand.index(kicker)
    return None


def prefers_a_low_pair_to_four_to_a_flush(hand, best):
    """4 to a straight flush or to a royal is another hold, which this player does see."""
    pair = _low_pair(hand)
    if not pair:
        return None
    suit, count = Counter(card & 3 for card in hand).most_common(1)[0]
    ranks = rank_mask(card >> 2 for card in hand if card & 3 == suit)
    return pair if count == 4 and all(ranks & ~run for run in STRAIGHTS) else None


def holds_both_pairs(hand, best):
    pairs = _pairs(hand)
    if len(pairs) == 2 and all(card >> 2 != DEUCE for card in hand):
        return _hold(hand, lambda card: card >> 2 in pairs)
    return None


KICKER = Choice("low pair with a kicker", "low pair")
PAIR_OVER_FLUSH = Choice("low pair", "4 to a flush")
BOTH_PAIRS = Choice("two pair", "pair")

#: Each habit, its game, and the leak that it should be found as.
HABITS = [
    (keeps_a_kicker, "jacks-or-better-9-6", KICKER),
    (prefers_a_low_pair_to_four_to_a_flush, "jacks-or-better-9-6", PAIR_OVER_FLUSH),
    (holds_both_pairs, "deuces-wild-full-pay", BOTH_PAIRS),
]
