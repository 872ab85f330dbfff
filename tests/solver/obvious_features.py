"""Slow, obvious solvers for the features: every hold of every deal, in every state.

They take how each hold's draws end from the trainer, which `obvious.py` checks by dealing them out.
"""

from itertools import product

import numpy as np

from trainer.rules.spot import Spot
from trainer.solver.deals import deals_of
from trainer.solver.game import outcome_counts


class EveryHold:
    def __init__(self, game):
        deals = deals_of(game.deck)
        cells = np.arange(32 * len(deals.weights))
        counts = outcome_counts(Spot(game, 5), cells // 32, cells % 32)
        marks = counts @ np.random.default_rng(1).integers(2**62, size=counts.shape[1])
        _, firsts, rows = np.unique(marks, return_index=True, return_inverse=True)
        #: `chances[rows[hold, deal]]` is how a hold ends.
        self.rows = rows.reshape(-1, 32).T.copy()
        self.chances = counts[firsts] / counts[firsts].sum(axis=1, keepdims=True)
        self.weights = deals.weights / deals.total

    def mean_best(self, values):
        return self.weights @ values[self.rows].max(axis=0)

    def played(self, values):
        """How often each row of `chances` is the best."""
        best = values[self.rows].argmax(axis=0)
        rows = self.rows[best, np.arange(len(best))]
        return np.bincount(rows, self.weights, len(self.chances))


def future(chances, awards, hands, worths):
    """The mean worth of the next sum, adding one hand's award at a time."""
    sums = np.ones((1, len(chances)))
    for _ in range(hands):
        grown = np.zeros((len(sums) + max(awards), len(chances)))
        for award in set(awards):
            grown[award : award + len(sums)] += sums * (chances @ np.equal(awards, award))
        sums = grown
    return worths @ sums[hands:]


def ultimate_x_values(chances, pays, awards, hands, worths):
    """For each sum from `hands` up, the value of each row of chances, in wagers."""
    later, wins = future(chances, awards, hands, worths), chances @ pays
    return [total * wins / (2 * hands) + later for total in range(hands, hands + len(worths))]


def ultimate_x_step(every, pays, awards, hands, worths):
    """One more deal: the return, and what each sum is worth."""
    values = ultimate_x_values(every.chances, pays, awards, hands, worths)
    best = np.array([every.mean_best(each) for each in values])
    return best[0], best - best[0]


def two_hand_variance(every, pays, awards, worths):
    """Over pairs of multipliers: a deal's variance, plus twice its covariance with later ones."""
    values = ultimate_x_values(every.chances, pays, awards, 2, worths)
    states = list(product(sorted(set(awards)), repeat=2))
    moves, paid, squares = np.zeros((3, len(states), len(states)))
    both = {}
    for at, (one, two) in enumerate(states):
        if one + two not in both:
            both[one + two] = every.chances.T * every.played(values[one + two - 2]) @ every.chances
        for (a, b), chance in np.ndenumerate(both[one + two]):
            to, win = states.index((awards[a], awards[b])), (one * pays[a] + two * pays[b]) / 2
            moves[at, to] += chance
            paid[at, to] += chance * win
            squares[at, to] += chance * win**2
    shares = np.linalg.matrix_power(moves, 200)[0]
    mean = shares @ paid.sum(axis=1)
    later = sum(np.linalg.matrix_power(moves, n) @ (paid.sum(axis=1) - mean) for n in range(200))
    return (shares @ squares.sum(axis=1) - mean**2 + 2 * shares @ paid @ later) / 2


def multi_strike_games(every, pays, levels, free_rides):
    """Every way that a game can go under perfect play: its chances, and its totals in wagers."""
    chances, totals = np.ones(1), np.zeros(1)
    for times, ride in reversed(list(zip(levels, [*free_rides, 0], strict=True))):
        wins, games = pays * times / len(levels), []
        for luck, climbs in ((1 - ride, pays > 0), (ride, pays >= 0)):
            values = every.chances @ (wins + climbs * (chances @ totals))
            ends = luck * every.played(values) @ every.chances
            for end, win, up in zip(ends, wins, climbs, strict=True):
                games.append((end * chances, win + totals) if up else ([end], [win]))
        chances, totals = (np.concatenate(part) for part in zip(*games, strict=True))
    return chances, totals
