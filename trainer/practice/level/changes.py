"""Whether each cause of misses has been mended, or has come or changed, and when.

This is how recent hands count most: once a change is likely, only the hands since set the rate.
"""

from typing import NamedTuple

import numpy as np

from trainer.practice.level import rates
from trainer.practice.level.deals import Floats
from trainer.practice.level.evidence import Evidence
from trainer.solver.jit import Ints

#: The odds of a change: at each chance, but no more than this for each hand; and at a fresh start.
_EACH_CHANCE, _EACH_HAND, _FRESH_START = 0.03, 0.001, 0.1
#: Of changes, those that end a cause, those that begin it, and those that only alter its rate.
_MENDED, _BEGUN, _ALTERED = 0.6, 0.15, 0.25
#: When a player changes altogether, as by learning a chart, this share of causes change.
_TOGETHER = 0.75
_MOST_FRESH_STARTS = 30


class Histories(NamedTuple):
    """Each cause's answers."""

    #: `[cause, answer]`: 1 where it had a chance to show, and 1 where it did.
    chances: Floats
    misses: Floats
    #: `[cause, rate]`: the logs of its priors.
    log_priors: Floats


class Outcomes(NamedTuple):
    """`[cause, outcome]`: what may have happened. The first outcome is no change."""

    chances: Floats
    #: The cause's rate now, and its rate before the change.
    now: Floats
    before: Floats


def find_changes(histories: Histories, evidence: Evidence) -> Outcomes:
    hands = len(evidence.answers)
    starts = evidence.fresh_starts[-_MOST_FRESH_STARTS:]
    ages = np.geomspace(4, max(4, hands), 60).astype(np.int64)
    cuts = np.union1d(hands - ages[ages < hands], starts)

    def split(each: Floats) -> tuple[Ints, Ints]:
        """The sums before each cut and from it on. A last cut, after everything, is added."""
        before = np.add.reduceat(each, np.append(0, cuts), axis=-1).cumsum(axis=-1).round()
        return before.astype(np.int64), (before[..., -1:] - before).astype(np.int64)

    old_chances, new_chances = split(histories.chances)
    old_misses, new_misses = split(histories.misses)
    log_priors = histories.log_priors - rates.log_sum(histories.log_priors)[:, None]
    old, old_rates = _fit(log_priors, old_misses, old_chances)
    new, new_rates = _fit(log_priors, new_misses, new_chances)
    unchanged, never = old[:, -1:], np.zeros_like(old)
    # `[cause, sort of change, cut]`: how much better than no change it explains the answers.
    logs = np.stack(
        [np.where(new_misses, -np.inf, old), np.where(old_misses, -np.inf, new), old + new], 1
    )
    ratios = np.exp(np.minimum(logs - unchanged[:, None], 200))[..., :-1]
    ratios *= np.array([_MENDED, _BEGUN, _ALTERED])[:, None]

    # Nothing is learned during an exam, which gives no feedback.
    taught = np.diff(np.cumsum(~evidence.is_examined)[cuts - 1], prepend=0)
    at_once = _EACH_HAND * taught + _FRESH_START * np.isin(cuts, starts)
    alone = np.minimum(_EACH_CHANCE * np.diff(old_chances[:, :-1], prepend=0), _EACH_HAND * taught)
    odds = alone + _FRESH_START * np.isin(cuts, starts) + _with_others(ratios.sum(axis=1), at_once)
    # With no chance on one side of a cut, a change there would be a mere guess.
    odds *= ((old_chances > 0) & (new_chances > 0))[:, :-1]

    def outcomes(first: Floats, each: Floats) -> Floats:
        return np.hstack([first, each.reshape(len(each), -1)])

    chances = outcomes(np.ones_like(unchanged), ratios * odds[:, None])
    now = np.stack([never, new_rates, new_rates], 1)[..., :-1]
    before = np.stack([old_rates, never, old_rates], 1)[..., :-1]
    return Outcomes(
        chances / chances.sum(axis=1, keepdims=True),
        outcomes(old_rates[:, -1:], now),
        outcomes(old_rates[:, -1:], before),
    )


def _fit(log_priors: Floats, misses: Ints, chances: Ints) -> tuple[Floats, Floats]:
    """`[cause, cut]`: the log of the chance of these answers, and the rate that they point to."""
    logs = log_priors[:, None] + rates.log_likelihood(misses, chances)
    total = rates.log_sum(logs)
    return total, (np.exp(logs - total[..., None]) * rates.mean_rate(misses, chances)).sum(axis=2)


def _with_others(ratios: Floats, odds: Floats) -> Floats:
    """`[cause, cut]`: the odds of a change there, from what the other causes did there."""
    each = np.log(1 - _TOGETHER + _TOGETHER * ratios)
    logs = each.sum(axis=0) - each + np.log(odds + 1e-300)
    logs = np.hstack([np.zeros((len(logs), 1)), logs])
    altogether: Floats = np.exp(logs - rates.log_sum(logs)[:, None])[:, 1:]
    return altogether * _TOGETHER / (1 - _TOGETHER)
