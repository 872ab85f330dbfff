"""Which deal of a game's sample the exam should ask next."""

import numpy as np

from trainer.practice.level import rates
from trainer.practice.level.belief import Belief
from trainer.practice.level.deals import Deals, Floats
from trainer.practice.level.slips import SLIPS, WRONG_KEYS
from trainer.practice.level.tendencies import Tendencies
from trainer.solver.jit import Ints

#: In the search for habits, one that costs more than this share of the bet counts for no more.
_COSTLY = 0.02
#: The higher this is, the more surely the search asks the very best deal.
_GREED = 6
#: A deal in which a slip costs nothing is still asked, as if it cost this many bets.
_LEAST_STAKE = 0.1
#: A deal is asked this many times as often until the player has been seen with its kind of hold.
_NEW = 20


def searching(tendencies: Tendencies, chances: Ints) -> Floats:
    """Odds for the deals that would bring out the most loss that has not shown so far."""
    rate = rates.mean_rate(0, chances)
    costs = rate * tendencies.costs[:, None]
    hidden = tendencies.priors * rates.never_shown(chances) * rate * costs / (1 + costs / _COSTLY)
    found = np.maximum(0, tendencies.total(tendencies.sample_chances, hidden.sum(axis=1)))
    odds: Floats = (found / found.max()) ** _GREED * tendencies.sample.weights**0.5
    return odds


def checking(belief: Belief) -> tuple[Floats, float]:
    """Odds for the deals in which the causes found so far may lie, and the doubt in their cost."""
    tendencies, sample = belief.tendencies, belief.tendencies.sample
    values, doubts = np.zeros(len(tendencies.costs)), belief.now.std(axis=1)
    for cause, doubt in zip(belief.causes, doubts.tolist(), strict=True):
        rate = rates.mean_rate(len(cause.misses), belief.chances[cause.tendencies])
        expected = (cause.odds * rate).sum(axis=1)
        values[cause.tendencies] += (
            expected * doubt / (expected @ tendencies.costs[cause.tendencies] + 1e-12)
        )
    chances = tendencies.sample_chances
    by_habits = tendencies.by_column(chances, values) * sample.deals.loss_of(chances.holds)
    lost = np.maximum(0, by_habits.sum(axis=1) + values[-SLIPS:] @ tendencies.slip_losses)
    return lost * sample.weights, float(np.sqrt(np.sum(doubts**2)))


def ordinary(tendencies: Tendencies, answered: Deals) -> Floats:
    """Odds for deals as they come up in play, but the more often the more a slip would cost."""
    stakes = tendencies.slip_losses[:WRONG_KEYS].mean(axis=0)
    is_new = ~np.isin(tendencies.sample.deals.best_kinds(), answered.best_kinds())
    odds: Floats = tendencies.sample.weights * (_LEAST_STAKE + stakes) * np.where(is_new, _NEW, 1)
    return odds
