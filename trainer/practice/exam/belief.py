"""What the answers so far say about the player's habits.

The belief is a crowd of imagined players, each with a few habits. After an answer, those who
would have given it are copied over those who would not, and each then swaps some habits for
others that fit all the answers (a particle filter with Gibbs moves). Only *suspects*, the habits
that would explain some miss, need that. Any other is independent of the rest: its odds are its
prior times the chance that it stayed hidden.
"""

import numpy as np
from numpy.typing import NDArray

from trainer.practice.exam.habits import FIRM, SPARED, Habits
from trainer.practice.exam.pool import Floats, Pool
from trainer.rules.cards import Hold
from trainer.solver.jit import Ints

#: The imagined players, and the most habits that one has.
_CROWD, _SLOTS = 64, 12
#: A swap chooses among this many suspects.
_LINE_UP = 150
#: The result is drawn from this many crowds, with up to this many unseen habits added to a player.
_FINAL_CROWDS, _UNSEEN = 10, 4
#: How well a habit explains a miss with another hold of the same kind, or of another kind.
_SAME_KIND, _OTHER_KIND = 0.4, 0.06
#: The lower this is, the more a player with some habits is taken to have others.
_EVENNESS = 1.5
#: The loss is sought on a log scale that starts here: a small one needs no fine estimate.
_FLOOR = 0.002
#: How much more a habit not yet seen counts than its odds say. The crowd is too small to be
#: fair to it: each of its members stands for a chance of 1 in 64.
_CURIOSITY = 6.0
#: How many answers a habit's own rate is worth, beside those given in deals of the same sort.
_TRUST = 1.5


def slip(loss_bets: Floats) -> Floats:
    """The chance of a miss that no habit explains. It is high only between near ties."""
    return 0.0004 + 0.012 * np.exp(-loss_bets / 0.1) + 0.1 * np.exp(-loss_bets / 0.008)


class Belief:
    def __init__(self, pool: Pool, habits: Habits, rng: np.random.Generator) -> None:
        self._pool, self._habits, self._rng = pool, habits, rng
        self.answers: dict[int, Hold] = {}
        self._deals, self._empty = np.arange(len(pool.cards)), len(habits.holds) - 1
        self._crowd = np.full((_CROWD, _SLOTS), self._empty)
        self._noise = 0.01 + slip(pool.losses[self._deals, pool.rivals])
        #: Each habit's prior, times its chance of the right answers given.
        self._odds = habits.priors.copy()
        #: `[habit, miss]`: the log of how much likelier than a slip the habit makes that miss.
        self._explains = np.zeros((len(habits.holds), 0), dtype=np.float32)
        self._explains_all = np.zeros(len(habits.holds))
        parts = np.array_split(np.arange(len(habits.holds)), 10)
        #: For each deal, the chance of a miss by the habits at their odds, and what they cost.
        self._hidden = sum(self._tally(part, self._odds[part]) for part in parts)
        #: Kept for the present crowd: what each habit loses on each deal, and each player in all.
        self._lost: dict[int, NDArray[np.float32]] = {}
        self._totals: dict[frozenset[int], float] = {}

    def observe(self, deal: int, hold: Hold) -> None:
        self.answers[deal] = hold
        pool, holds, rates = self._pool, self._habits.holds[:, deal], self._habits.rates
        chances, loss = rates * (holds != SPARED), pool.losses[deal, hold]
        if loss:
            alike = np.where(pool.kinds[deal] == pool.kinds[deal, hold], _SAME_KIND, _OTHER_KIND)
            alike[hold] = 1
            explains = np.log(np.maximum(1, chances * alike[holds & 31] / slip(loss)))
            self._explains = np.column_stack([self._explains, explains.astype(np.float32)])
            self._explains_all += explains
            # Newcomers make up most of those who explain a first miss, so the copying is gentle.
            fit = np.exp(explains[self._crowd].max(axis=1) / 4)
        else:
            showing = np.flatnonzero(chances * self._odds > 1e-9)
            self._hidden -= self._tally(showing, (self._odds * chances)[showing])
            self._odds *= 1 - chances
            fit = (1 - chances[self._crowd]).prod(axis=1)
        ends = np.cumsum(fit)
        ticks = (np.arange(_CROWD) + self._rng.random()) * ends[-1] / _CROWD
        self._crowd = self._crowd[np.searchsorted(ends, ticks)]
        self._swap(5 if loss else 3)

    def worths(self) -> Floats:
        """For each deal, how much its answer would cut the variance of the loss."""
        habits, losses = self._habits, self._crowd_losses() + _FLOOR
        used, crowd = np.unique(self._crowd, return_inverse=True)
        shows = (habits.holds[used] != SPARED) * (habits.rates[used, None] * 255).astype(np.uint8)
        levels = np.stack([np.ones(_CROWD), np.log(losses) - np.log(losses).mean()])
        weights = (levels / (255 * _CROWD)).astype(np.float32)
        known, covariance = weights @ shows[crowd].max(axis=1).astype(np.float32)
        found = np.count_nonzero(self._crowd != self._empty) / _CROWD
        chance, cost = self._hidden * self._proneness(found) * (1 - known)
        miss = np.clip(known + chance, 0, 1)
        covariance = np.abs(covariance) + _CURIOSITY * cost / (losses.mean() + 2 * _FLOOR)
        worths: Floats = covariance**2 / (miss * (1 - miss) + self._noise)
        return worths

    def expected(self) -> Floats:
        """The part of the loss that the crowd puts on each deal."""
        self._crowd_losses()
        used, counts = np.unique(self._crowd, return_counts=True)
        expected: Floats = counts / _CROWD @ np.array([self._lost[h] for h in used.tolist()])
        return expected

    def sample(self) -> tuple[Floats, Floats]:
        """Draws of the player's loss, and the mean part of it that falls on each deal."""
        pool, rng, crowds = self._pool, self._rng, []
        for _ in range(_FINAL_CROWDS):
            self._swap(_SLOTS)
            crowds.append(self._crowd.copy())
        players = np.concatenate(crowds)
        hidden = np.where(self._explains_all > 0, 0, self._odds)
        counts = rng.poisson(hidden.sum() * self._proneness((players != self._empty).sum(axis=1)))
        tickets = rng.random((len(players), _UNSEEN)) * hidden.sum()
        unseen = np.searchsorted(hidden.cumsum(), tickets)
        unseen[np.arange(_UNSEEN) >= counts[:, None]] = self._empty
        used, players = np.unique(np.hstack([players, unseen]), return_inverse=True)
        lost = np.array([self._measured(habit) for habit in used.tolist()])
        by_deal = np.array([lost[player].max(axis=0) for player in players])
        asked, held = np.array(list(self.answers.items())).T
        seen = (pool.weights[asked] * pool.losses[asked, held]).astype(np.float32)
        by_deal[:, asked] = np.where(by_deal[:, asked], by_deal[:, asked], seen)
        return by_deal.sum(axis=1, dtype=np.float64), by_deal.mean(axis=0, dtype=np.float64)

    def _misses(self, habit: int) -> Floats:
        """What the habit's hold loses in each deal."""
        holds = self._habits.holds[habit]
        misses: Floats = self._pool.losses[self._deals, holds & 31] * (holds != SPARED)
        return misses

    def _crowd_losses(self) -> Floats:
        """Where two habits of a player meet in a deal, only one is paid for."""
        players = list(map(frozenset, self._crowd.tolist()))
        lost = {}
        for habit in frozenset().union(*players):
            if (known := self._lost.get(habit)) is None:
                weights = self._pool.weights * self._habits.rates[habit]
                known = (self._misses(habit) * weights).astype(np.float32)
            lost[habit] = known
        self._lost = lost
        self._totals = {
            player: self._totals.get(player) or np.max([lost[h] for h in player], axis=0).sum()
            for player in set(players)
        }
        return np.array([self._totals[player] for player in players], dtype=np.float64)

    def _measured(self, habit: int) -> NDArray[np.float32]:
        """What a habit loses on each deal, corrected by what the player lost in deals like it."""
        pool, misses, rate = self._pool, self._misses(habit), self._habits.rates[habit]
        deals = np.flatnonzero(misses)
        asked = np.intersect1d(deals, list(self.answers))
        ratios = pool.losses[asked, [self.answers[deal] for deal in asked.tolist()]] / misses[asked]
        scale = np.exp(np.log(ratios[ratios > 0]).sum() / (1 + np.count_nonzero(ratios)))
        sizes = np.log2(np.maximum(1, misses * 100)).astype(np.int64)
        sorts = pool.choices(self._habits.holds[habit] & 31) * 64 + sizes
        like = sorts[deals, None] == sorts[asked]
        usual = scale * (1 if rate == FIRM else rate)
        misses[deals] *= like @ np.minimum(ratios, 4 * scale) + _TRUST * usual
        misses[deals] /= like.sum(axis=1) + _TRUST
        misses = np.minimum(misses, pool.worst)
        return (misses * pool.weights).astype(np.float32)

    def _tally(self, habits: Ints, odds: Floats) -> Floats:
        costs, chances = self._habits.costs[habits], odds * self._habits.rates[habits]
        weights = np.stack([chances, chances * costs / (1 + costs / (5 * _FLOOR))])
        shows = (self._habits.holds[habits] != SPARED).astype(np.float32)
        return np.asarray(weights.astype(np.float32) @ shows, dtype=np.float64)

    def _proneness(self, found: Ints | float) -> Floats:
        """How many times the usual number of habits a player has, when this many are found."""
        looked_for = self._habits.priors.sum() - self._odds @ (self._explains_all == 0)
        proneness: Floats = (_EVENNESS + found) / (_EVENNESS + looked_for)
        return proneness

    def _swap(self, times: int) -> None:
        """Each player in the crowd redraws one slot, given the rest, this many times over."""
        odds = np.log(self._odds + 1e-300)
        hope = odds + self._explains_all / 2 + self._rng.gumbel(0, 2, len(odds))
        hope[self._explains_all == 0] = -np.inf
        is_live = hope > max(-10, np.sort(hope)[-_LINE_UP:][0])
        is_live[self._crowd] = True
        suspects = np.append(np.flatnonzero(is_live[:-1]), self._empty)
        if len(suspects) == 1:
            return
        rows, misses = np.nonzero(self._explains[suspects])
        gains = self._explains[suspects[rows], misses, None]
        starts = np.flatnonzero(np.diff(rows, prepend=-1))
        everyone, fit = np.arange(_CROWD), np.empty((len(suspects), _CROWD), dtype=np.float32)
        for slots in self._rng.integers(_SLOTS, size=(times, _CROWD)):
            self._crowd[everyone, slots] = self._empty
            explained = self._explains[self._crowd].max(axis=1)
            fit[:-1] = np.add.reduceat(np.maximum(gains - explained.T[misses], 0), starts)
            fit[:-1] += odds[suspects[:-1], None]
            others = (self._crowd != self._empty).sum(axis=1)
            fit[-1] = np.log((_SLOTS - others) / self._proneness(others))
            ends = np.exp(fit - fit.max(axis=0)).cumsum(axis=0)
            tickets = ends[-1] * (1 - self._rng.random(_CROWD))
            self._crowd[everyone, slots] = suspects[(ends < tickets).sum(axis=0)]
