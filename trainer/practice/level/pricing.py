"""What a cause of misses costs, priced on deals like those in which it showed.

No tendency is quite the player's: they may have it in some of its deals and not in others. So its
deals are divided by the two kinds of hold, and those again by what the miss loses. Each part has a
rate of its own, which is near the whole's until the player has been seen in that part.
"""

import numpy as np

from trainer.practice.level import rates
from trainer.practice.level.causes import Cause
from trainer.practice.level.deals import Deals, Floats
from trainer.practice.level.evidence import Evidence
from trainer.practice.level.tendencies import Tendencies
from trainer.solver.jit import Ints

#: This many tendencies stand for all that a cause of several misses may be.
_STAND_INS = 5
#: Losses within this factor of each other are alike. There are fewer than this many such bands.
_BAND, _BANDS = 1.5, 64
#: Only this many parts, the costliest, have a rate of their own.
_MOST_PARTS = 16
#: The rate of the whole counts as this many answers in each part, or more if it is low.
_TRUST = 2.0


def pick(rng: np.random.Generator, odds: Floats, count: int) -> Ints:
    """Places in `odds`, each as often as its odds say, in a random order."""
    ends = odds.cumsum()
    tickets = (np.arange(count) + rng.random()) * ends[-1] / max(1, count)
    return rng.permutation(np.searchsorted(ends, tickets).clip(max=len(odds) - 1))


def draw_costs(
    cause: Cause,
    evidence: Evidence,
    tendencies: Tendencies,
    chances: Ints,
    rng: np.random.Generator,
    draws: int,
) -> Floats:
    """What it has cost over all the evidence, as a share of the bet."""
    places, columns = np.divmod(pick(rng, cause.odds.ravel(), draws), cause.odds.shape[1])
    drawn = cause.tendencies[places]
    rate = rates.draw_rates(rng, columns, len(cause.misses), chances[drawn])
    costs: Floats = rate * tendencies.costs[drawn]
    habits = np.flatnonzero(drawn < tendencies.habits)
    if len(cause.misses) > 1 and len(habits):
        # The draws are put in order of cost, and each run of them is adjusted as its middle one.
        habits = habits[np.argsort(tendencies.costs[drawn[habits]], kind="stable")]
        for run in np.array_split(habits, min(_STAND_INS, len(np.unique(drawn[habits])))):
            habit = int(drawn[run[len(run) // 2]])
            whole = rate[run].clip(1e-4, 1 - 1e-4)
            costs[run] *= _by_parts(habit, cause, evidence, tendencies, whole, rng) / whole
    return costs * cause.severity[places]


def _by_parts(
    habit: int,
    cause: Cause,
    evidence: Evidence,
    tendencies: Tendencies,
    whole: Floats,
    rng: np.random.Generator,
) -> Floats:
    """Given draws of a habit's rate, draws of its parts' rates, averaged by their costs."""
    sample, count = tendencies.sample, len(tendencies.kinds)
    rows, holds = tendencies.wrong_holds(tendencies.sample_chances, habit)
    parts, places = np.unique(_parts(sample.deals, rows, holds, count), return_inverse=True)
    shares = np.bincount(places, sample.weights[rows] * sample.deals.losses[rows, holds])
    shares = shares / shares.sum()
    costliest = np.argsort(-shares, kind="stable")[:_MOST_PARTS]
    parts, shares = parts[costliest], shares[costliest]

    rows, holds = tendencies.wrong_holds(evidence.chances, habit)
    seen, is_missed = _parts(evidence.deals, rows, holds, count), np.isin(rows, cause.misses)

    def draw(around: Floats, is_in: Floats) -> Floats:
        trust = np.maximum(_TRUST, 1 / whole)[:, None]
        misses, right = is_in @ is_missed, is_in @ ~is_missed
        drawn: Floats = rng.beta(trust * around + misses, trust * (1 - around) + right)
        return drawn.clip(1e-4, 1 - 1e-4)

    choices, choice_of = np.unique(parts // _BANDS, return_inverse=True)
    by_choice = draw(whole[:, None], 1.0 * (choices[:, None] == seen // _BANDS))
    by_part = draw(by_choice[:, choice_of], 1.0 * (parts[:, None] == seen))
    rate: Floats = by_part @ shares + whole * (1 - shares.sum())
    return rate


def _parts(deals: Deals, rows: Ints, holds: Ints, kinds: int) -> Ints:
    """A number for each wrong hold's kind, the best hold's kind and the band of its loss."""
    best = deals.kinds[rows, deals.losses[rows].argmin(axis=1)]
    bands = np.log(np.maximum(1, 500 * deals.losses[rows, holds])) / np.log(_BAND)
    parts: Ints = (best * kinds + deals.kinds[rows, holds]) * _BANDS + bands.astype(np.int64)
    return parts
