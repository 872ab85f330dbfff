"""Scripted players, each with their exact loss over every deal."""

import random
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tests.support import FakeClock, with_pays
from trainer.paytables.library import library, library_game
from trainer.practice.exam.exam import Exam
from trainer.practice.exam.result import ExamState
from trainer.rules.features.base import PLAIN
from trainer.rules.paytable import COINS
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, deal_values
from trainer.solver.hand import Solution
from trainer.strategy.charts import edit
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.presets import SIMPLE, chart_of
from trainer.strategy.kind_names import kind_namer
from trainer.strategy.kinds import hold_kinds

GAMES = (
    "jacks-or-better-9-6",
    "double-bonus-10-7-5",
    "double-double-bonus-9-6",
    "triple-double-bonus-9-7",
    "deuces-wild-nsud",
    "joker-poker-kings-or-better-20-7-5",
)
DRAWS = (
    "4 to a flush",
    "4 to an outside straight",
    "4 to an inside straight",
    "3 to a straight flush",
    "4 to a straight flush",
    "3 to a royal",
    "2 to a royal",
    "straight",
    "to a flush",
    "to a royal",
    " to a",
)


@lru_cache(maxsize=1)
def _tables(game):
    values = deal_values(Spot(game, 5))
    losses = ((table := values.table()).max(axis=1, keepdims=True) - table) / values.unit
    return losses, values.deals.weights / values.deals.total


def _cost(game, holds):
    losses, shares = _tables(game)
    return float(shares @ losses[np.arange(len(holds)), holds])


def _is_ordinary(game):
    return game.bets == COINS and game.feature == PLAIN and not game.special_royals


@dataclass
class OtherGame:
    """Plays perfectly for another paytable: one of the library, or one made up."""

    game: object
    other: object

    @classmethod
    def pick(cls, game, rng):
        other = rng.choice([g for g in library() if g.deck == game.deck and _is_ordinary(g)])
        if other == game or rng.random() < 0.6:
            pays = {
                line.name: max(1, round(other.pay(place, 5) / 5 * rng.lognormvariate(0, 0.3)))
                for place, line in enumerate(other.lines)
            }
            other = with_pays(other, pays)
        return cls(game, other)

    def loss(self):
        return _cost(self.game, best_holds(Spot(self.other, 5)))

    def hold(self, hand, rng):
        return Solution(hand, Spot(self.other, 5)).best[0].mask


@dataclass
class GarbledChart:
    """Follows a simple chart, with up to four lines moved or dropped."""

    game: object
    chart: object

    @classmethod
    def pick(cls, game, rng):
        chart = chart_of(Spot(game, 5), SIMPLE)
        for _ in range(rng.randint(1, 4)):
            line = rng.randrange(len(chart.lines))
            step = rng.choice([0, 0, 1, 1, -1, 2, -2, 3])
            chart = edit.moved(chart, line, step) if step else edit.removed(chart, line)
        return cls(game, chart)

    def loss(self):
        return float(play_chart(self.chart, Spot(self.game, 5)).loss)

    def hold(self, hand, rng):
        return self.chart.hold(hand)


@dataclass
class Taste:
    """Adds to the value of some kinds of hold, or takes from it."""

    game: object
    bonuses: dict

    @classmethod
    def pick(cls, game, rng):
        kinds, (losses, shares) = hold_kinds(game), _tables(game)
        near = np.bincount(kinds.numbers.ravel(), (shares[:, None] * (losses < 0.3)).ravel())
        count, size = rng.choice([(1, 0.25), (2, 0.2), (3, 0.15), (6, 0.08), (30, 0.04)])
        liked = rng.choices(kinds.names, np.sqrt(near), k=count)
        return cls(game, {kind: rng.gauss(size / 2, size) for kind in liked})

    def loss(self):
        kinds = hold_kinds(self.game)
        bonuses = np.array([self.bonuses.get(name, 0) for name in kinds.names])
        return _cost(self.game, (bonuses[kinds.numbers] - _tables(self.game)[0]).argmax(axis=1))

    def hold(self, hand, rng):
        solution, kinds = Solution(hand, Spot(self.game, 5)), kind_namer(self.game).kinds(hand)
        return max(range(32), key=lambda h: float(solution[h].ev) + self.bonuses.get(kinds[h], 0))


@dataclass
class Overlooks:
    """Some of the time, does not see one sort of draw."""

    game: object
    draw: str
    rate: float

    @classmethod
    def pick(cls, game, rng):
        return cls(game, rng.choice(DRAWS), rng.uniform(0.05, 0.5))

    def _is_unseen(self, kind):
        return self.draw in kind and " to a" in kind

    def loss(self):
        kinds = hold_kinds(self.game)
        unseen = np.array([self._is_unseen(name) for name in kinds.names])[kinds.numbers]
        seen = np.where(unseen, np.inf, _tables(self.game)[0])
        return self.rate * _cost(self.game, seen.argmin(axis=1))

    def hold(self, hand, rng):
        solution, kinds = Solution(hand, Spot(self.game, 5)), kind_namer(self.game).kinds(hand)
        blind = rng.random() < self.rate
        seen = [hold for hold in range(32) if not (blind and self._is_unseen(kinds[hold]))]
        return max(seen, key=lambda hold: solution[hold].ev)


SORTS = (OtherGame, GarbledChart, Taste, Overlooks)


def population(seed, each):
    """Players and their losses: `each` of every sort in every game, all losing under 3 points."""
    rng = random.Random(seed)
    for game in map(library_game, GAMES):
        for sort in SORTS:
            found = 0
            while found < each:
                player = sort.pick(game, rng)
                if 0 < (loss := player.loss()) < 0.03:
                    found += 1
                    yield player, loss


def sit(player, seed, hands=150):
    exam, rng = Exam(Spot(player.game, 5), ExamState(seed, hands)), random.Random(seed)
    while not exam.is_over:
        exam.answer(player.hold(exam.question().deal, rng))
    return exam.result(FakeClock().now())
