"""Every deal of a game, with the kind and the loss of every hold: where drills find their hands."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from trainer.memory import large_cache
from trainer.practice.drills.states import strata
from trainer.practice.leaks import Choice, Leak, Price, count_evidence, find_leaks, sight_record
from trainer.practice.record import HandRecord
from trainer.rules.cards import HAND_SIZE, HOLDS, JOKER
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values
from trainer.solver.jit import Ints
from trainer.strategy.hold_kind import HoldKind
from trainer.strategy.kinds import hold_kinds

_NEVER = np.iinfo(np.int64).max
_CHUNK = 8192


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

    def posing(self, choice: Choice) -> Ints:
        """The deals in which this mistake can be made."""
        deals = self.where_right(choice.best)
        return deals[self.tempting(deals, choice.chosen)]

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

    def prices_against(self, best: HoldKind) -> dict[HoldKind, Price]:
        """Price every kind against this one. A miss is taken to be the best hold of its kind."""
        right = self.where_right(best)
        sums = np.zeros((2, len(self._numbers)), dtype=object)
        for start in range(0, len(right), _CHUNK):
            deals = right[start : start + _CHUNK]
            losses = self.losses[deals]
            least = np.full((len(deals), len(self._numbers)), _NEVER)
            cells = self._kinds[deals] + np.arange(len(deals))[:, None] * len(self._numbers)
            np.minimum.at(least.ravel(), cells.ravel(), np.where(losses, losses, _NEVER).ravel())
            posed = least < _NEVER
            least *= posed
            sums += [self.deals.weights[deals] @ posed, self.deals.weigh(least, deals)]
        total = self.deals.total
        return {
            kind: Price(Fraction(ways, total), Fraction(lost, total * self.unit))
            for kind, (ways, lost) in zip(self._numbers, sums.T.tolist(), strict=True)
            if ways
        }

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
def survey_of(spot: Spot) -> DealLosses:
    return DealLosses(spot)


@large_cache(keep=2000)
def _prices_against(spot: Spot, best: HoldKind) -> dict[HoldKind, Price]:
    return survey_of(spot).prices_against(best)


def prices(spot: Spot, choices: Collection[Choice]) -> dict[Choice, Price]:
    """The price of each choice that some deal poses, over the states as often as they come up."""
    priced: dict[Choice, Price] = {}
    for group in strata(spot):
        for choice in choices:
            if price := _prices_against(group.spot, choice.best).get(choice.chosen):
                often, cost = priced.get(choice, (0, 0))
                often += group.deals * price.frequency
                priced[choice] = Price(often, cost + group.weight * price.always_bets)
    return priced


def leaks_among(records: Iterable[HandRecord], spot: Spot) -> list[Leak]:
    """The leaks that some hands show by themselves. Hands of other games are passed over."""
    sightings = [
        sight_record(record)
        for record in records
        if record.counts_in_leaks and record.stake.spot.opening == spot.opening
    ]
    totals = {choice: seen for choice, seen in count_evidence(sightings).items() if seen.misses}
    return find_leaks(totals, sightings, prices(spot, totals)) if totals else []
