"""Mistakes of no one kind of hold: a wrong key, or a close call decided by chance."""

import numpy as np

from trainer.practice.level import rates
from trainer.practice.level.deals import HELD, Deals, Floats
from trainer.rules.cards import HOLD_ALL, HOLDS

#: `[best hold, hold]`: how many cards of the best hold it lets go, and how many others it keeps.
_DROPPED, _ADDED = HELD @ (1 - HELD).T, (1 - HELD) @ HELD.T
_ANY_HOLD = np.broadcast_to(np.array(HOLDS), _DROPPED.shape)
#: For each slip of the hand: the holds that it turns each best hold into, and how common it is.
_WRONG_KEYS = (
    ((_DROPPED == 1) & (_ADDED == 0), 0.3),
    ((_DROPPED == 0) & (_ADDED == 1), 0.2),
    (_DROPPED + _ADDED == 1, 0.05),
    ((_DROPPED == 1) & (_ADDED == 1), 0.1),
    (_ANY_HOLD >= 0, 0.25),
    (_ANY_HOLD == 0, 0.06),
    (_ANY_HOLD == HOLD_ALL, 0.04),
)
_KEY_CHANCES = np.array(
    [holds / np.maximum(1, holds.sum(axis=1, keepdims=True)) for holds, _ in _WRONG_KEYS]
)
#: A player who judges holds roughly picks each the less often, the more of these bets it loses.
_ROUGHNESS = np.geomspace(0.002, 0.25, 10)
#: Each deal counts as this many chances for that, so that its rate is low. A rate near 1 would
#: claim that every chance is missed, though most are only a part of a chance.
_ROUGH_CHANCES = 4

WRONG_KEYS = len(_WRONG_KEYS)
SLIPS = WRONG_KEYS + len(_ROUGHNESS)
#: How many of each a player has: wrong keys at each rate, and rough judgment.
_KEYS_OFTEN, _KEYS_SOMETIMES, _KEYS_RARELY, _ROUGH = 0.03, 0.11, 1.2, 0.1


def slip_priors() -> Floats:
    """`[slip, rate]`: the chance that a player has it."""
    priors, shares = np.zeros((SLIPS, 5)), np.array([share for _, share in _WRONG_KEYS])
    priors[:WRONG_KEYS, rates.LAPSE] = _KEYS_OFTEN * shares
    priors[:WRONG_KEYS, rates.SLIP] = _KEYS_SOMETIMES * shares
    priors[:WRONG_KEYS, rates.RARE_SLIP] = _KEYS_RARELY * shares
    priors[WRONG_KEYS:, rates.LAPSE] = _ROUGH / len(_ROUGHNESS)
    return priors


def slip_holds(deals: Deals) -> Floats:
    """`[slip, deal, hold]`: the chance of each wrong hold, when that slip is made."""
    rough = np.exp(-(np.minimum(deals.losses / _ROUGHNESS[:, None, None], 12) ** 1.5))
    rough *= _ROUGH_CHANCES / rough.sum(axis=2, keepdims=True)
    chances: Floats = np.concatenate([_KEY_CHANCES[:, deals.losses.argmin(axis=1)], rough])
    chances *= deals.losses > 0
    return chances
