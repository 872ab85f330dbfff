"""The ways in which a player might sort holds, from "a draw or not" down to their very ranks."""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto

import numpy as np

from trainer.practice.level.deals import HELD, Deals
from trainer.rules.cards import ACE, HAND_SIZE, JACK, Deck
from trainer.solver.jit import Ints
from trainer.strategy.hold_kind import Height, HoldForm, HoldKind

STRAIGHT_DRAWS = (
    HoldForm.STRAIGHT_DRAW,
    HoldForm.OUTSIDE_STRAIGHT_DRAW,
    HoldForm.INSIDE_STRAIGHT_DRAW,
)
SETS = (HoldForm.OF_A_KIND, HoldForm.TWO_PAIR, HoldForm.ADDS_UP)


class Sorting(Enum):
    IS_DRAW = auto()
    #: Matching cards, a made hand, a draw, high cards, or none of those.
    IDEA = auto()
    #: What a hold is drawing to.
    GOAL = auto()
    CARDS_HELD = auto()
    #: The kind of hold, whatever its kickers and wild cards.
    PLAIN_KIND = auto()
    KIND = auto()
    #: The kind, with its number of high cards and its gaps.
    HIGH_CARDS = auto()
    #: The kind, with its highest rank.
    TOP_RANK = auto()
    #: The kind, with both ranks of a two-card hold, and the gaps of a longer one.
    RANKS = auto()


def idea_of(kind: HoldKind) -> str:
    if kind.form in SETS:
        return "matching cards"
    if kind.form is HoldForm.MADE:
        return "a made hand"
    if kind.is_draw and kind.size > 2:
        return "a draw"
    is_high = kind.form in (HoldForm.HIGH_CARDS, HoldForm.ROYAL_DRAW) or kind.height is Height.HIGH
    return "high cards" if is_high else "other cards"


def plain_kind(kind: HoldKind) -> HoldKind:
    return kind._replace(kickers=0, wilds=kind.wilds if kind.form is HoldForm.WILDS_ALONE else ())


_BY_KIND: dict[Sorting, Callable[[HoldKind], Hashable]] = {
    Sorting.IS_DRAW: lambda kind: kind.is_draw and kind.size > 2,
    Sorting.IDEA: idea_of,
    Sorting.GOAL: lambda kind: STRAIGHT_DRAWS if kind.form in STRAIGHT_DRAWS else kind.form,
    Sorting.PLAIN_KIND: plain_kind,
}


class Sorter:
    """Sorts the holds of one game. A sort has the same number in every deal."""

    def __init__(self, deck: Deck, kinds: Sequence[HoldKind]) -> None:
        self._is_wild = np.array([deck.is_wild(card) for card in range(deck.size)])
        runs = (*STRAIGHT_DRAWS, HoldForm.STRAIGHT_FLUSH_DRAW)
        self._has_gaps = np.array([kind.form in runs for kind in kinds])
        self._by_kind = {}
        for sorting, trait in _BY_KIND.items():
            numbers: dict[Hashable, int] = {}
            sorts = [numbers.setdefault(trait(kind), len(numbers)) for kind in kinds]
            self._by_kind[sorting] = np.array(sorts)

    def natural_ranks(self, deals: Deals) -> Ints:
        """`[deal, place]`, with -1 for a wild card."""
        return np.where(self._is_wild[deals.cards], -1, deals.cards.astype(np.int64) >> 2)

    def sorts(self, deals: Deals) -> dict[Sorting, Ints]:
        """For each sorting, `[deal, hold]`: a number that is the same for holds of one sort."""
        ranks = self.natural_ranks(deals)
        is_wild, ace_low = ranks < 0, np.where(ranks == ACE, -1, ranks)
        top, low_top = (_highest(np.where(is_wild, 0, each)) for each in (ranks, ace_low))
        bottom, low_bottom = (
            ACE - _highest(np.where(is_wild, 0, ACE - each)) for each in (ranks, ace_low)
        )
        span = np.minimum(top - bottom, low_top - low_bottom).clip(0, HAND_SIZE)
        span *= self._has_gaps[deals.kinds]
        high_cards, sizes = (ranks >= JACK) @ HELD.T, HELD.sum(axis=1)

        def kind_with(*traits: Ints) -> Ints:
            sorts = deals.kinds
            for trait in traits:
                sorts = sorts * 16 + trait
            return sorts

        return {sorting: sorts[deals.kinds] for sorting, sorts in self._by_kind.items()} | {
            Sorting.CARDS_HELD: np.broadcast_to(sizes, deals.kinds.shape),
            Sorting.KIND: deals.kinds,
            Sorting.HIGH_CARDS: kind_with(high_cards, span),
            Sorting.TOP_RANK: kind_with(top),
            Sorting.RANKS: kind_with(
                top * (sizes <= 2), bottom * (sizes <= 2) + span * (sizes > 2)
            ),
        }


def _highest(values: Ints) -> Ints:
    """`[deal, hold]`: the highest of `values[deal, place]` among the cards held, or else 0."""
    highest = np.zeros((len(values), 1), dtype=np.int64)
    for place in range(HAND_SIZE):
        highest = np.hstack([highest, np.maximum(highest, values[:, place, None])])
    return highest
