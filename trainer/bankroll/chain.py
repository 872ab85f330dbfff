"""What a game carries from deal to deal, as tables that a kernel can follow.

Each hand is on a step, such as a multiplier or a level, and the line that it ends on gives its
next one. The feature is asked what happens when all the hands are on the same step. Where they
are on different ones, the deal's stage is the mean of their steps' stages.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from typing import NamedTuple

import numpy as np

from trainer.rules.cards import A_ROYAL, HAND_SIZE
from trainer.rules.features.base import MULTIPLIERS
from trainer.rules.spot import Spot
from trainer.solver.jit import Flags, Floats, Ints


class Chain(NamedTuple):
    #: Each hand's first step, or one step for all of them.
    starts: Ints
    #: By step: whether a deal on it costs a bet, and the chance of each luck.
    is_paid: Flags
    lucks: Floats
    #: By step and luck: the stage, counted from the lowest, and what a win is multiplied by.
    #: Where a dealt royal changes the luck, two more stages follow: no royal dealt, and one dealt.
    stages: Ints
    factors: Floats
    #: By step, luck and line: the next step.
    moves: Ints

    @property
    def is_plain(self) -> bool:
        return bool((self.factors == 1).all() and self.is_paid.all())


def chain_of(spot: Spot) -> Chain:
    feature, outcomes = spot.feature, range(len(spot.game.outcome_names))
    hands = feature.hands(spot) or 1
    steps = {spot.opening.state: 0}
    starts = [
        steps.setdefault(
            feature.state(spot.coins, hands, {MULTIPLIERS.name: (times,) * hands}), len(steps)
        )
        for times in (feature.shown(spot).get(MULTIPLIERS.name, ()) if feature.carries else ())
    ]
    is_paid, found = list[bool](), []
    while len(is_paid) < len(steps):
        step = len(is_paid)
        carried = spot.in_state(list(steps)[step])
        is_paid.append(feature.cost(carried) > 0)
        for luck, (dealt, chance, stage) in enumerate(_lucks(carried)):
            after = (feature.carry(dealt, [outcome] * hands) for outcome in outcomes)
            moves = [steps.setdefault(state, len(steps)) for state in after]
            found.append((step, luck, chance, stage, dealt, moves))
    shape = len(steps), 1 + max(luck for _, luck, *_ in found)
    chain = Chain(
        np.array(starts or [0], np.int64),
        np.array(is_paid),
        np.zeros(shape),
        np.zeros(shape, np.int64),
        np.ones(shape),
        np.zeros((*shape, len(outcomes)), np.int64),
    )
    for step, luck, chance, stage, dealt, moves in found:
        chain.lucks[step, luck], chain.stages[step, luck] = chance, stage
        chain.factors[step, luck], chain.moves[step, luck] = feature.paid_multiplier(dealt), moves
    return chain


def _lucks(carried: Spot) -> Iterator[tuple[Spot, Fraction, int]]:
    """Each state that a deal can be played in, with its chance and its stage."""
    feature, deck = carried.feature, carried.deck
    stages = list(feature.stages(carried))
    royal = Fraction(4, comb(deck.size, HAND_SIZE))
    for state, chance in feature.lucks(carried).items():
        dealt = carried.in_state(state)
        if (with_royal := dealt.after_deal(A_ROYAL)) == dealt:
            yield dealt, chance, feature.stage(dealt) - stages[0]
        else:
            yield dealt, chance * (1 - royal), len(stages)
            yield with_royal, chance * royal, len(stages) + 1
