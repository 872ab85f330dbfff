"""How often a tendency shows when it can: before any answer, a mix of beta distributions."""

import numpy as np

from trainer.practice.level.answers import LATEST_ANSWERS
from trainer.practice.level.deals import Floats
from trainer.solver.jit import Ints

#: The columns of a prior: nearly always, about half the time, now and then, in about one hand in
#: a hundred, and in one of a few thousand.
FIRM, WAVERING, LAPSE, SLIP, RARE_SLIP = range(5)
_ALPHA = np.array([6.0, 2.0, 0.7, 2.0, 1.0])
_BETA = np.array([0.4, 2.0, 4.0, 120.0, 5000.0])


def _log_rising(starts: Floats) -> Floats:
    """`[n, column]`: the log of start × (start + 1) × ... to n factors."""
    steps = np.arange(4 * sum(LATEST_ANSWERS.values()) + 1)[:, None]
    return np.vstack([np.zeros(len(starts)), np.log(starts + steps).cumsum(axis=0)])


_MISSED, _RIGHT, _EITHER = map(_log_rising, (_ALPHA, _BETA, _ALPHA + _BETA))
_NEVER_SHOWN = np.exp(_RIGHT - _EITHER)


def log_likelihood(misses: Ints | int, chances: Ints) -> Floats:
    """`[..., column]`: the log of the chance of missing just these of the chances."""
    chances = np.maximum(chances, misses)
    logs: Floats = _MISSED[misses] + _RIGHT[chances - misses] - _EITHER[chances]
    return logs


def never_shown(chances: Ints) -> Floats:
    """`[..., column]`: the chance of missing none of them."""
    return _NEVER_SHOWN.take(chances, axis=0)


def mean_rate(misses: Ints | int, chances: Ints) -> Floats:
    """`[..., column]`."""
    both = _ALPHA + _BETA + np.maximum(chances, misses)[..., None]
    rates: Floats = (_ALPHA + np.asarray(misses)[..., None]) / both
    return rates


def draw_rates(rng: np.random.Generator, columns: Ints, misses: int, chances: Ints) -> Floats:
    right = np.maximum(0, chances - misses)
    rates: Floats = rng.beta(_ALPHA[columns] + misses, _BETA[columns] + right)
    return rates


def log_sum(logs: Floats) -> Floats:
    """The log of the sum over the last axis, given logs."""
    top = logs.max(axis=-1)
    total: Floats = top + np.log(np.exp(logs - top[..., None]).sum(axis=-1))
    return total
