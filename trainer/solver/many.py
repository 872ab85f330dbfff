"""Some deals, each played perfectly in many games."""

from collections.abc import Sequence

import numpy as np

from trainer.rules.spot import Spot
from trainer.solver.folding import Folded, outcomes_of
from trainer.solver.jit import Bytes
from trainer.solver.valuation import pays_of


def picks_in(spots: Sequence[Spot], hands: Bytes) -> Bytes:
    """`[spot, hand]`: a best hold. The games share a deck, and have no feature or special royal."""
    picks = np.empty((len(spots), len(hands)), dtype=np.uint8)
    if spots:
        totals = np.concatenate([Folded(outcomes_of(s), pays_of(s)).totals for s in spots])
        outcomes = outcomes_of(spots[-1])
        for place, hand in enumerate(hands.tolist()):
            picks[:, place] = (outcomes.score(totals, hand) * outcomes.scales).argmax(axis=1)
    return picks
