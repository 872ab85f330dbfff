"""Every way of going wrong that a player might have in one game, with its price and its odds.

A *tendency* says "in these deals, hold that". Most are possible habits: a group of wrong holds
(see `temptations`), up to some cost in bets, which is its *reach*. The last few are slips.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.practice.level import rates
from trainer.practice.level.deals import Deals, Floats, sample_of
from trainer.practice.level.slips import SLIPS, WRONG_KEYS, slip_holds, slip_priors
from trainer.practice.level.sortings import Sorter, Sorting
from trainer.practice.level.temptations import Family, Way, families
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return
from trainer.solver.jit import Bytes, Ints
from trainer.strategy.kinds import hold_kinds

_REACHES = np.append(np.geomspace(0.004, 1.5, 13), np.inf)
#: How many firm habits a player has that go wrong in each way, and how many lapses.
_EXPECTED = {
    Way.PASSES_OVER: (1.0, 0.8),
    Way.FAVORS: (0.6, 0.1),
    Way.CONFUSES: (2.0, 0.3),
    Way.ADDS_A_CARD: (0.2, 0.15),
    Way.KEEPS_ONE_CARD: (0.05, 0.03),
}
#: How many wavering habits there are for each firm one, and how many firm ones for each lapse.
_WAVERING, _NEVER_SEES = 0.25, 0.15
#: A habit is half as likely if it gives up this many bets on a deal, or this share of all bets.
_USUAL_MISS, _USUAL_COST = 0.15, 0.01
#: The chance that a kind of hold is quite unknown, like a line missing from a chart, if that costs
#: this share of the bet or more. It keeps the range wide until rare, costly hands have been seen.
_MISSING_LINE, _COSTLY_LINE = 0.05, 0.002


class Chances(NamedTuple):
    """The chances that some deals give to go wrong."""

    #: `[deal, column]`: a wrong hold, and the habit of least reach that makes it. Those of the
    #: same group with a longer reach make it too. `Tendencies.habits` stands for no habit.
    holds: Bytes
    habits: NDArray[np.int32]
    #: `[deal, slip]`: the chance that this slip would be a mistake here.
    slips: Floats

    def take(self, rows: Ints) -> "Chances":
        return Chances(self.holds[rows], self.habits[rows], self.slips[rows])


class Tendencies:
    """A tendency is a number into `costs` and `priors`. A group's habits are in order of reach."""

    def __init__(self, spot: Spot) -> None:
        self.spot, self.sample = spot, sample_of(spot)
        self.optimal_return = float(optimal_return(spot))
        self.kinds = hold_kinds(spot.game).names
        self.kind_numbers = {kind: number for number, kind in enumerate(self.kinds)}
        self._sorter = Sorter(spot.deck, self.kinds)
        deals, weights = self.sample.deals, self.sample.weights
        found = list(families(deals, self._sorter))
        self._codes, costs, priors = zip(*map(self._price, found), strict=True)
        sizes = [len(codes) for codes in self._codes]
        self._firsts = np.cumsum([0, *sizes])
        #: How many of the tendencies are habits.
        self.habits = int(self._firsts[-1])
        self.ways = [family.way for family in found]
        self.sortings = [family.sorting for family in found]
        #: Each habit's family, and each column's.
        self.family_of = np.repeat(np.arange(len(found)), sizes)
        self.column_families = np.repeat(np.arange(len(found)), [f.holds.shape[1] for f in found])
        is_last = np.concatenate(self._codes) % len(_REACHES) == len(_REACHES) - 1
        ends = np.flatnonzero(is_last) + 1
        lengths = np.diff(ends, prepend=0)
        #: For each habit, the first of its group, and the one after its group's last.
        self.group_starts, self.group_ends = (np.repeat(n, lengths) for n in (ends - lengths, ends))
        slips = slip_holds(deals)
        #: `[slip, deal]`: what it loses in each of the sample's deals.
        self.slip_losses: Floats = (slips * deals.losses).sum(axis=2)
        #: What each would cost if it showed at every chance, as a share of the bet.
        self.costs: Floats = np.concatenate([*costs, self.slip_losses @ weights])
        #: `[tendency, rate]`: the chance that a player has it.
        self.priors: Floats = np.vstack([*priors, slip_priors()])
        self.log_priors: Floats = np.log(self.priors + 1e-300)
        self.sample_chances = self._chances(deals, found, slips)

    def chances(self, deals: Deals, slips: Floats) -> Chances:
        """`slips` is `slip_holds(deals)`."""
        return self._chances(deals, list(families(deals, self._sorter)), slips)

    def count(self, habits: NDArray[np.int32], slips: Floats) -> Ints:
        """For each tendency, how many chances it had, given some rows of `Chances`."""
        least = np.bincount(habits.ravel(), minlength=self.habits + 1)[:-1]
        so_far = least.cumsum()
        by_habit = so_far - (so_far - least)[self.group_starts]
        return np.concatenate([by_habit, slips.sum(axis=0).round().astype(np.int64)])

    def by_column(self, chances: Chances, values: Floats) -> Floats:
        """`[deal, column]`: the sum of `values` over the habits that make that wrong hold."""
        before = np.append(0, values[: self.habits].cumsum())
        return np.append(before[self.group_ends] - before[:-1], 0).take(chances.habits)

    def total(self, chances: Chances, values: Floats) -> Floats:
        """For each deal, the sum of `values` over the tendencies that it gives a chance to."""
        totals: Floats = self.by_column(chances, values).sum(axis=1)
        return totals + chances.slips @ values[-SLIPS:]

    def shown_in(self, chances: Chances, tendency: int) -> Floats:
        """For each deal, the chance that this tendency would make a mistake, if it acted."""
        if tendency >= self.habits:
            return chances.slips[:, tendency - self.habits]
        shown = np.zeros(len(chances.slips))
        shown[self.wrong_holds(chances, tendency)[0]] = 1
        return shown

    def wrong_holds(self, chances: Chances, habit: int) -> tuple[Ints, Ints]:
        """The deals that give this habit a chance, and the hold that it makes in each."""
        first, last = np.searchsorted(self.column_families, self.family_of[habit] + np.arange(2))
        least = chances.habits[:, first:last]
        rows, columns = np.nonzero((least >= self.group_starts[habit]) & (least <= habit))
        return rows, chances.holds[rows, first + columns].astype(np.int64)

    def is_wrong_key(self, tendency: int) -> bool:
        return 0 <= tendency - self.habits < WRONG_KEYS

    def _chances(self, deals: Deals, found: list[Family], slips: Floats) -> Chances:
        habits = []
        for family, known, first in zip(found, self._codes, self._firsts, strict=False):
            losses = deals.loss_of(family.holds)
            places = np.searchsorted(known, _codes(family.groups, losses))
            is_known = np.append(known, -1)[places] // len(_REACHES) == family.groups
            habits.append(np.where(is_known & (losses > 0), first + places, self.habits))
        holds = np.hstack([family.holds for family in found]).astype(np.uint8)
        return Chances(holds, np.hstack(habits).astype(np.int32), slips.sum(axis=2).T)

    def _price(self, family: Family) -> tuple[Ints, Floats, Floats]:
        """The code, the cost and the priors of each of a family's habits."""
        losses = self.sample.deals.loss_of(family.holds)
        deals, columns = np.nonzero(losses)
        losses, weights = losses[deals, columns], self.sample.weights[deals]
        groups, numbers = np.unique(family.groups[deals, columns], return_inverse=True)
        cells, shape = _codes(numbers, losses), (len(groups), len(_REACHES))
        shares, costs = (
            np.bincount(cells, each, shape[0] * shape[1]).reshape(shape).cumsum(axis=1)
            for each in (weights, weights * losses)
        )
        # A reach makes another habit only if it takes in more deals. The last has no limit.
        is_habit = (np.diff(shares, axis=1, prepend=0) > 0) & (shares < shares[:, -1:])
        is_habit[:, -1] = True
        group, reach = np.nonzero(is_habit)
        share, cost = shares[group, reach], costs[group, reach]
        is_whole = reach == len(_REACHES) - 1
        # Players go wrong where the choice is common and close, and often in every such hand.
        firm = share**0.25 / (1 + cost / share / _USUAL_MISS) * np.where(is_whole, 5, 1)
        # A hold can be overlooked however good it is.
        is_overlooking = family.way is Way.PASSES_OVER and family.sorting is not None
        lapse = share**0.3 * is_whole if is_overlooking else firm * share**0.25
        priors = np.zeros((len(cost), 5))
        habits, lapses = _EXPECTED[family.way]
        priors[:, rates.LAPSE] = lapse * family.share * lapses / (lapse.sum() or 1)
        priors[:, rates.FIRM] = firm * family.share * habits / (firm.sum() or 1)
        priors[:, rates.FIRM] += _NEVER_SEES * priors[:, rates.LAPSE]
        priors[:, rates.WAVERING] = _WAVERING * priors[:, rates.FIRM]
        priors /= 1 + cost[:, None] * rates.mean_rate(0, np.zeros(1, np.int64)) / _USUAL_COST
        if is_overlooking and family.sorting is Sorting.PLAIN_KIND:
            priors[:, rates.FIRM] += _MISSING_LINE * is_whole * np.minimum(1, cost / _COSTLY_LINE)
        return groups[group] * len(_REACHES) + reach, cost, priors


def _codes(groups: Ints, losses: Floats) -> Ints:
    """A number for a group together with the least reach that takes in this loss."""
    return groups * len(_REACHES) + np.searchsorted(_REACHES, losses)
