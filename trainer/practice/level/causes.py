"""Groups a player's misses by their cause.

A miss on its own is explained by any tendency that could have made it. Several misses are put down
to one cause when a single tendency explains them better than that, allowing for the chances at
which it did not show. Causes are added while any helps, and then each is reconsidered.
"""

from typing import NamedTuple

import numpy as np

from trainer.practice.level import rates
from trainer.practice.level.deals import Floats
from trainer.practice.level.evidence import Evidence
from trainer.practice.level.temptations import Way
from trainer.practice.level.tendencies import Tendencies
from trainer.solver.jit import Ints

#: How well a habit explains a miss with another hold of the same kind. A habit of passing over
#: the best hold also explains, this well, any other hold.
_SAME_KIND, _ANY_HOLD = 0.3, 0.01
#: Many tendencies are nearly alike, so together they are likelier than the best of them: the log
#: of how much.
_ALIKE = 2.0
#: The log of the chance of a miss that no tendency explains.
_UNEXPLAINED = -22.0
_MOST_SEVERITY = 4.0


class Cause(NamedTuple):
    """Some misses with one cause, and the tendencies that it may be."""

    #: Numbers of answers, rising.
    misses: Ints
    tendencies: Ints
    #: `[tendency, rate]`: the chance of each, which add up to 1.
    odds: Floats
    #: For each tendency, what the misses lost over what it would have.
    severity: Floats

    @property
    def likeliest(self) -> int:
        return int(self.tendencies[self.odds.sum(axis=1).argmax()])


class _Matches(NamedTuple):
    """Pairs of a tendency and a miss that it could have made, in order of tendency."""

    tendencies: Ints
    #: Places in `Evidence.misses`.
    misses: Ints
    #: The log of the chance that the tendency, if it acted, made that very hold.
    fits: Floats
    #: What its own hold would have lost.
    losses: Floats

    def take(self, rows: Ints) -> "_Matches":
        return _Matches(
            self.tendencies[rows], self.misses[rows], self.fits[rows], self.losses[rows]
        )


def find_causes(evidence: Evidence, tendencies: Tendencies, chances: Ints) -> list[Cause]:
    """`chances` is how many each tendency had. Every miss is in just one cause."""
    if not len(evidence.misses):
        return []
    search = _Search(_matches(evidence, tendencies), tendencies, chances, len(evidence.misses))
    lost = evidence.losses[evidence.misses]
    return [search.cause(group, evidence.misses, lost) for group in search.groups()]


def _matches(evidence: Evidence, tendencies: Tendencies) -> _Matches:
    rows = evidence.misses
    deals, chosen = evidence.deals.take(rows), evidence.chosen[rows, None]
    holds, least = evidence.chances.holds[rows].astype(np.int64), evidence.chances.habits[rows]
    losses, lost = deals.loss_of(holds), evidence.losses[rows]
    passes_over = np.array([way is Way.PASSES_OVER for way in tendencies.ways])
    is_alike = np.take_along_axis(deals.kinds, holds, 1) == np.take_along_axis(
        deals.kinds, chosen, 1
    )
    fits = np.where(is_alike, _SAME_KIND, _ANY_HOLD * passes_over[tendencies.column_families])
    fits[losses == lost[:, None]] = 1
    miss, column = np.nonzero(fits * (least < tendencies.habits))
    # Each habit that makes a hold is followed by those of its group with a longer reach.
    first = least[miss, column]
    counts = tendencies.group_ends[first] - first
    habits = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())
    miss, column = np.repeat(miss, counts), np.repeat(column, counts)
    slipped, slip = np.nonzero(evidence.slip_matches[rows] > 1e-5)
    found = _Matches(
        np.concatenate([habits, tendencies.habits + slip]),
        np.concatenate([miss, slipped]),
        np.log(np.concatenate([fits[miss, column], evidence.slip_matches[rows[slipped], slip]])),
        np.concatenate([losses[miss, column], lost[slipped]]),
    )
    return found.take(np.argsort(found.tendencies, kind="stable"))


class _Search:
    """A *support* is the log of how well a miss is explained, for each miss."""

    def __init__(
        self, matches: _Matches, tendencies: Tendencies, chances: Ints, misses: int
    ) -> None:
        self._all, self._chances, self._log_priors = matches, chances, tendencies.log_priors
        self._by_miss = np.argsort(matches.misses, kind="stable")
        self._miss_starts = np.searchsorted(matches.misses[self._by_miss], np.arange(misses + 1))
        used, places = np.unique(matches.tendencies, return_inverse=True)
        once = rates.log_sum(self._log_odds(used, 1))[places] + matches.fits
        self._alone = np.log(
            np.bincount(matches.misses, np.exp(once), misses) + np.exp(_UNEXPLAINED)
        )

    def groups(self) -> list[Ints]:
        """The misses of each cause."""
        promising = self._gains(self._all, self._alone)[0]
        supports = self._added([], promising)
        for _ in range(len(supports)):
            dropped = supports.pop(0)
            touched = np.unique(promising.tendencies[np.isfinite(dropped[promising.misses])])
            rivals = promising.take(np.flatnonzero(np.isin(promising.tendencies, touched)))
            supports = self._added(supports, rivals, most=1)
        groups = self._grouped(self._added(supports, promising), np.arange(len(self._alone)))
        return [part for group in groups for part in self._split(group)]

    def cause(self, group: Ints, answers: Ints, lost: Floats) -> Cause:
        tendencies, logs, expected = self._explanations(group)
        odds = np.exp(logs - logs.max())
        # Half a miss of just the expected size keeps one odd miss from setting the price.
        half = expected / len(group) / 2
        severity = np.minimum(_MOST_SEVERITY, (lost[group].sum() + half) / (expected + half))
        return Cause(answers[group], tendencies, odds / odds.sum(), severity)

    def _matches_of(self, group: Ints) -> _Matches:
        starts = self._miss_starts
        rows = np.concatenate([self._by_miss[starts[miss] : starts[miss + 1]] for miss in group])
        return self._all.take(np.sort(rows))

    def _explanations(self, group: Ints) -> tuple[Ints, Floats, Floats]:
        """The tendencies that fit all these misses, their log odds, and what they would lose."""
        found = self._matches_of(group)
        used, places, counts = np.unique(found.tendencies, return_inverse=True, return_counts=True)
        fit = counts == len(group)
        logs = self._log_odds(used[fit], len(group)) + np.bincount(places, found.fits)[fit, None]
        return used[fit], logs, np.bincount(places, found.losses)[fit].astype(np.float64)

    def _score(self, group: Ints) -> float:
        """The log of how well one cause explains these misses."""
        if len(group) == 1:
            return float(self._alone[group[0]])
        return float(rates.log_sum(self._explanations(group)[1].ravel()))

    def _split(self, group: Ints) -> list[Ints]:
        """Taking the greatest gain first can join what a few narrow causes explain better."""
        if len(group) < 3:
            return [group]
        parts = self._grouped(self._added([], self._matches_of(group), each_miss=True), group)
        is_better = len(parts) > 1 and sum(map(self._score, parts)) > self._score(group)
        return parts if is_better else [group]

    def _grouped(self, supports: list[Floats], misses: Ints) -> list[Ints]:
        """Each miss goes to the cause that explains it best, or else stands alone."""
        owners = np.array([self._alone, *supports]).argmax(axis=0)[misses]
        shared = [misses[owners == owner] for owner in np.unique(owners[owners > 0])]
        return shared + list(misses[owners == 0, None])

    def _added(
        self, supports: list[Floats], matches: _Matches, most: int = 1000, each_miss: bool = False
    ) -> list[Floats]:
        """With up to `most` more causes, each the one that gains most, in all or for each miss."""
        support = np.max([self._alone, *supports], axis=0)
        for _ in range(most):
            matches, best = self._gains(matches, support, each_miss)
            if best is None:
                break
            supports, support = [*supports, best], np.maximum(support, best)
        return supports

    def _gains(
        self, matches: _Matches, support: Floats, each_miss: bool = False
    ) -> tuple[_Matches, Floats | None]:
        """The matches of the tendencies that would help, and the support of the best of them."""
        if not len(matches.tendencies):
            return matches, None
        is_first = np.diff(matches.tendencies, prepend=-1) > 0
        used, places = matches.tendencies[is_first], is_first.cumsum() - 1
        chances, is_taken = self._chances[used], np.ones(len(places), dtype=np.bool_)
        for _ in range(2):  # Its rate decides which misses it takes, and they decide its rate.
            taken = np.bincount(places, is_taken, len(used)).astype(np.int64)
            log_odds = np.log((taken + 0.01) / (np.maximum(0, chances - taken) + 1))
            offered = matches.fits + log_odds[places]
            is_taken &= offered > support[matches.misses]
        taken = np.bincount(places, is_taken, len(used)).astype(np.int64)
        gained = is_taken * (matches.fits - support[matches.misses])
        gains = np.bincount(places, gained, len(used)).astype(np.float64)
        several = np.flatnonzero(taken > 1)
        gains[several] += rates.log_sum(self._log_odds(used[several], taken[several])) + _ALIKE
        gains[taken < 2] = 0
        if gains.max() <= 0:
            return matches.take(several[:0]), None
        if each_miss:
            gains /= np.maximum(1, taken)
        best, rows = np.full(len(support), -np.inf), is_taken & (places == gains.argmax())
        best[matches.misses[rows]] = offered[rows]
        return matches.take(np.flatnonzero(gains[places] > 0)), best

    def _log_odds(self, tendencies: Ints, misses: Ints | int) -> Floats:
        """`[tendency, rate]`: that the player has it, and missed just so many of its chances."""
        logs: Floats = self._log_priors[tendencies]
        return logs + rates.log_likelihood(misses, self._chances[tendencies])
