"""A few thousand real deals that, with their weights, stand for a whole game."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from trainer.practice.drills.drill import reordered, resuited
from trainer.practice.drills.states import StateGroup, strata
from trainer.practice.drills.survey import survey_of
from trainer.rules.cards import HAND_SIZE, HOLDS, Deck
from trainer.rules.spot import Spot
from trainer.solver.jit import Bytes, Ints
from trainer.strategy.hold_kind import HoldKind
from trainer.strategy.kinds import hold_kinds

Floats: TypeAlias = NDArray[np.float64]

SIZE = 3000
#: `HELD[hold, place]` is 1 if the hold keeps the card in that place.
HELD = np.array(HOLDS)[:, None] >> np.arange(HAND_SIZE) & 1


@dataclass(frozen=True, eq=False)
class Pool:
    #: Each deal's game and state, and its cards.
    spots: Sequence[Spot]
    cards: Bytes
    #: `weights @ losses[deals, holds]` is what those holds cost, as a share of the bet.
    weights: Floats
    #: `[deal, hold]`, in bets.
    losses: Floats
    kinds: Ints
    kind_names: tuple[HoldKind, ...]

    @property
    def deck(self) -> Deck:
        return self.spots[0].deck

    @cached_property
    def rivals(self) -> Ints:
        """Each deal's best wrong hold."""
        rivals: Ints = np.where(self.losses > 0, self.losses, np.inf).argmin(axis=1)
        return rivals

    @cached_property
    def worst(self) -> Floats:
        """The most that each deal can lose."""
        worst: Floats = self.losses.max(axis=1)
        return worst

    @cached_property
    def best_kinds(self) -> Ints:
        kinds: Ints = self.kinds[np.arange(len(self.kinds)), self.losses.argmin(axis=1)]
        return kinds

    def choices(self, holds: Ints | Bytes) -> Ints:
        """For a hold in each deal, a number for its kind and that of the best hold."""
        kinds: Ints = self.kinds[np.arange(len(holds)), holds]
        return self.best_kinds * len(self.kind_names) + kinds


def sample_pool(spot: Spot, seed: int) -> Pool:
    """A feature's states share it as often as they come up."""
    groups, rng = strata(spot), random.Random(seed)
    total = sum(group.deals for group in groups)
    parts = [_sample(group, ceil(SIZE * group.deals / total), rng) for group in groups]
    spots = [group.spot for group, part in zip(groups, parts, strict=True) for _ in part[0]]
    cards, weights, losses, kinds = (np.concatenate(each) for each in zip(*parts, strict=True))
    return Pool(spots, cards, weights, losses, kinds, hold_kinds(spot.game).names)


def _sample(group: StateGroup, size: int, rng: random.Random) -> tuple[Bytes, Floats, Floats, Ints]:
    game = group.spot.game
    survey, kinds = survey_of(group.spot), hold_kinds(game)
    losses, rows = survey.losses, np.arange(len(survey.losses))
    best = kinds.numbers[rows, losses.argmin(axis=1)].astype(np.int64)
    # Less one, a loss of nothing wraps round to the largest number, and so is never least.
    rival = (losses - 1).view(np.uint64).argmin(axis=1)
    gap = losses[rows, rival] / survey.unit
    choice = best * len(kinds.names) + kinds.numbers[rows, rival]
    share = survey.deals.weights / survey.deals.total
    # Rare choices get more than their share of the pool, and so do those that cost much.
    stake = share * np.clip(gap, 0.03, 20) ** 0.5
    appeal = stake / np.bincount(choice, stake)[choice] ** 0.3
    appeal /= np.bincount(best, stake)[best] ** 0.2
    # Even steps through the deals, in order of choice and gap, leave little to chance.
    order = np.argsort(choice + gap / (1 + gap), kind="stable")
    ends = np.cumsum(appeal[order])
    deals = order[np.searchsorted(ends, (np.arange(size) + rng.random()) * ends[-1] / size)]
    cards, places = [], []
    for hand in survey.deals.cards[deals].tolist():
        suited = resuited(hand, game, rng)
        cards.append(reordered(suited, game, rng))
        places.append([suited.index(card) for card in cards[-1]])
    holds = deals[:, None], (1 << np.array(places)) @ HELD.T
    weights = float(group.weight) * share[deals] / appeal[deals] * ends[-1] / size
    # A loss is put in bets on this one deal, so that it means the same at any multiplier.
    scale = float(group.spot.multiplier * group.spot.coins / group.spot.wager)
    return (
        np.array(cards, dtype=np.uint8),
        weights * scale,
        losses[holds] / (survey.unit * scale),
        kinds.numbers[holds].astype(np.int64),
    )
