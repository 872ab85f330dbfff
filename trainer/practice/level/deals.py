"""Deals with every hold's loss and kind: the player's own, and a sample that stands for a game."""

import random
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from trainer.practice.drills.deal_losses import deal_losses
from trainer.practice.drills.states import StateGroup, state_groups
from trainer.practice.level.answers import bets_per_wager
from trainer.rules.cards import HAND_SIZE, HOLDS, Hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.solver.jit import Bytes, Ints
from trainer.strategy.hold_kind import HoldKind
from trainer.strategy.kind_names import kind_namer
from trainer.strategy.kinds import hold_kinds

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

SAMPLE_SIZE = 5000
#: `HELD[hold, place]` is 1 if the hold keeps the card in that place.
HELD = np.array(HOLDS)[:, None] >> np.arange(HAND_SIZE) & 1


class Deals(NamedTuple):
    #: `[deal, place]`.
    cards: Bytes
    #: `[deal, hold]`, in bets before any multiplier, so that a loss means the same in every state.
    losses: Floats
    #: `[deal, hold]`: a number into the game's `hold_kinds`.
    kinds: Ints

    def take(self, rows: Ints) -> "Deals":
        return Deals(self.cards[rows], self.losses[rows], self.kinds[rows])

    def best_kinds(self) -> Ints:
        kinds: Ints = self.kinds[np.arange(len(self.kinds)), self.losses.argmin(axis=1)]
        return kinds

    def loss_of(self, holds: Ints | Bytes) -> Floats:
        """Given one hold for each deal, or a row of holds for each."""
        rows = holds[:, None] if holds.ndim == 1 else holds
        return np.take_along_axis(self.losses, rows, axis=1).reshape(holds.shape)


class Sample(NamedTuple):
    deals: Deals
    #: Each deal's game and state.
    spots: Sequence[Spot]
    #: `weights @ deals.loss_of(holds)` is what those holds cost, as a share of the bet.
    weights: Floats


def solve_deals(
    dealt: Sequence[tuple[Spot, Hand]], game: Paytable, numbers: Mapping[HoldKind, int]
) -> Deals:
    """Each deal is solved as it was played. Its holds are named as in `game`."""
    namer, scales = kind_namer(game), {id(spot): spot for spot, _ in dealt}
    scale = {key: bets_per_wager(spot) for key, spot in scales.items()}
    losses = np.array([Solution(deal, spot).losses for spot, deal in dealt]).reshape(-1, len(HOLDS))
    losses /= np.array([scale[id(spot)] for spot, _ in dealt])[:, None]
    kinds = [[numbers[kind] for kind in namer.kinds(deal)] for _, deal in dealt]
    return Deals(
        np.array([deal for _, deal in dealt], dtype=np.uint8).reshape(-1, HAND_SIZE),
        losses,
        np.array(kinds, dtype=np.int64).reshape(losses.shape),
    )


def sample_of(spot: Spot) -> Sample:
    """Always the same deals. A feature's states share them as often as they come up."""
    groups, rng = state_groups(spot), random.Random(0)
    total = sum(group.deals for group in groups)
    parts = [_sample(group, ceil(SAMPLE_SIZE * group.deals / total), rng) for group in groups]
    return Sample(
        Deals(*map(np.concatenate, zip(*(part.deals for part in parts), strict=True))),
        [spot for part in parts for spot in part.spots],
        np.concatenate([part.weights for part in parts]),
    )


def _sample(group: StateGroup, size: int, rng: random.Random) -> Sample:
    every_deal, kinds = deal_losses(group.spot), hold_kinds(group.spot.game)
    losses, rows = every_deal.losses, np.arange(len(every_deal.losses))
    best = kinds.numbers[rows, losses.argmin(axis=1)].astype(np.int64)
    # Less one, a loss of nothing wraps round to the largest number, and so is never least.
    next_best = (losses - 1).view(np.uint64).argmin(axis=1)
    margin = losses[rows, next_best] / every_deal.unit
    choice = best * len(kinds.names) + kinds.numbers[rows, next_best]
    share = every_deal.deals.weights / every_deal.deals.total
    # Rare choices get more than their share of the sample, and so do those that cost much.
    stake = share * np.clip(margin, 0.1, 20) ** 0.4
    appeal = stake / np.bincount(choice, stake)[choice] ** 0.35
    appeal /= np.bincount(best, stake)[best] ** 0.1
    # Even steps through the deals, in order of choice and margin, leave little to chance.
    order = np.argsort(choice + margin / (1 + margin), kind="stable")
    ends = np.cumsum(appeal[order])
    picked = order[np.searchsorted(ends, (np.arange(size) + rng.random()) * ends[-1] / size)]
    weights = float(group.weight) * share[picked] / appeal[picked] * ends[-1] / size
    scale = bets_per_wager(group.spot)
    deals = Deals(
        every_deal.deals.cards[picked],
        losses[picked] / (every_deal.unit * scale),
        kinds.numbers[picked].astype(np.int64),
    )
    return Sample(deals, [group.spot] * size, weights * scale)
