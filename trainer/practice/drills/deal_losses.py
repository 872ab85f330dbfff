"""Every deal of a game, with the kind and the loss of every hold: where drills find their hands."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from trainer.memory import large_cache
from trainer.rules.cards import HAND_SIZE, HOLDS, JOKER
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values
from trainer.solver.jit import Ints
from trainer.strategy.hold_kind import HoldKind
from trainer.strategy.kinds import hold_kinds

_NEVER = np.iinfo(np.int64).max


class DealLosses:
    """A *deal* here is a number into `deals`."""

    def __init__(self, spot: Spot) -> None:
        values, kinds = deal_values(spot), hold_kinds(spot.game)
        self.deck, self.deals, self.unit = spot.deck, values.deals, values.unit
        #: `losses[deal, hold] / unit` is the hold's exact loss in bets.
        self.losses: Ints = values.table()
        np.subtract(self.losses.max(axis=1, keepdims=True), self.losses, out=self.losses)
        self._kinds = kinds.numbers
        self._numbers = {name: number for number, name in enumerate(kinds.names)}
        best = np.flatnonzero(self.losses == 0)
        self._best_deals, self._best_kinds = best // len(HOLDS), self._kinds.ravel()[best]

    def where_right(self, kind: HoldKind) -> Ints:
        """The deals in which a hold of this kind is best, or ties for best."""
        deals: Ints = self._best_deals[self._best_kinds == self._numbers.get(kind, -1)]
        return deals[np.diff(deals, prepend=-1) > 0]

    def tempting(self, deals: Ints, kind: HoldKind) -> NDArray[np.bool_]:
        """Which of these deals have a wrong hold of this kind."""
        wrong = (self._kinds[deals] == self._numbers.get(kind, -1)) & (self.losses[deals] > 0)
        return np.asarray(wrong.any(axis=1))

    def loss_of(self, deals: Ints, kind: HoldKind) -> Ints:
        """In each deal, the loss of the best hold of this kind; a vast number if there is none."""
        of_kind = self._kinds[deals] == self._numbers.get(kind, -1)
        least: Ints = np.where(of_kind, self.losses[deals], _NEVER).min(axis=1)
        return least

    def posing(self, chosen: HoldKind, best: HoldKind) -> Ints:
        """The deals in which one kind of hold is best, and the other can wrongly be chosen."""
        deals = self.where_right(best)
        return deals[self.tempting(deals, chosen)]

    @cached_property
    def margins(self) -> Ints:
        """For each deal, the loss of the best wrong hold. Holds that tie are one play."""
        margins: Ints = self.losses.min(axis=1, where=self.losses > 0, initial=_NEVER)
        return margins

    def one_card_from(self, deals: Ints) -> Ints:
        """The deals that are made by changing one card of any of these."""
        size = self.deck.size
        hands = np.repeat(self.deals.cards[deals], HAND_SIZE * size, axis=0)
        step = np.arange(len(hands))
        new = (step % size).astype(np.uint8)
        is_new = (hands != new[:, None]).all(axis=1)
        hands[step, step // size % HAND_SIZE] = new
        keys, order = self._index
        found, classes = np.zeros(len(keys), dtype=np.bool_), self.deals.classes
        found[classes[order[np.searchsorted(keys, self._keys(hands[is_new]))]]] = True
        return np.flatnonzero(found[classes])

    @cached_property
    def _index(self) -> tuple[Ints, Ints]:
        keys = self._keys(self.deals.cards)
        order = np.argsort(keys)
        return keys[order], order

    def _keys(self, hands: NDArray[np.uint8]) -> Ints:
        """A number that is the same for hands that differ only by the names of suits."""
        bits = [
            (card >= JOKER) << 52 if self.deck.is_wild(card) else 1 << 13 * (card & 3) + (card >> 2)
            for card in range(self.deck.size)
        ]
        held = np.array(bits, dtype=np.int64)[hands].sum(axis=1)
        shifts = np.arange(0, 52, 13)
        suits = np.sort(held[:, None] >> shifts & 0x1FFF, axis=1)
        keys: Ints = (suits << shifts).sum(axis=1) + (held >> 52 << 52)
        return keys


@large_cache(keep=1)  # It is about 45 MB.
def deal_losses(spot: Spot) -> DealLosses:
    return DealLosses(spot)
